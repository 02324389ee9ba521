// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/traces.h"

enum { CLOCK_SHIFT = 21 };

bool trace_ask(struct query *query, const char *letters, struct text *command)
{
	const struct sketch *sketch = query->setup->sketch;
	const char *option = format(query->arena, "--itrace=%s", letters);

	text_puts(command, "script --ns");
	if (!sketch_has(sketch, WITH_INJECT) || sketch_has(sketch, WITH_PIPE)) {
		text_printf(command, " %s", option);
		return false;
	}
	/* perf would want the fields of the samples from the traced event too. */
	query_inject_first(query, option);
	query_condition(query, "reader", "perfproof");
	return true;
}

void trace_print_clock(struct recorder *r)
{
	const bool is_slow = sketch_has(r->setup->sketch, WITH_SLOW_CLOCK);

	text_printf(r->out, "record    TIME_CONV shift=%d mult=%d cycles=0 has_zero=1\n",
		    is_slow ? CLOCK_SHIFT : 0, is_slow ? SLOW_TICK_NS << CLOCK_SHIFT : 1);
}

void trace_begin_statement(struct recorder *r, const char *kind, u64 delay)
{
	const u64 time = r->step->time + delay;

	text_printf(r->out, "trace     %s cpu=%u", kind, r->setup->cpus[r->place]);
	if (!(r->setup->common_type & SAMPLE_TIME))
		return;
	text_printf(r->out, " time=%" PRIu64, time);
	if (sketch_has(r->setup->sketch, WITH_SLOW_CLOCK))
		text_printf(r->out, " counter=%" PRIu64, time / SLOW_TICK_NS);
}

void step_trace_round(struct recorder *r)
{
	text_puts(r->out, "trace     copy\n");
	memset(r->is_tracing, 0, sizeof(r->is_tracing));
	recorder_end_round(r);
}
