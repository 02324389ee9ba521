// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/stat_text.h"

struct stat_count {
	const struct event *event;
	size_t event_index;
	u32 thread;
	s32 cpu;
	u64 value, enabled, running;
};

static int compare_counts(const void *left, const void *right)
{
	const struct stat_count *a = left, *b = right;

	if (a->event_index != b->event_index)
		return COMPARE(a->event_index, b->event_index);
	return a->thread != b->thread ? COMPARE(a->thread, b->thread) : COMPARE(a->cpu, b->cpu);
}

static void print_round(struct stat_printer *p, struct text *out, u64 time)
{
	if (p->round.count && !p->has_heading) {
		text_printf(out, "%3s %8s %15s %15s %15s %15s %s\n", "CPU", "THREAD", "VAL", "ENA",
			    "RUN", "TIME", "EVENT");
		p->has_heading = true;
	}
	array_sort(&p->round, compare_counts);
	array_for_each(count, &p->round) {
		s64 tid = count->thread < p->threads.count ? p->threads.at[count->thread] : -1;
		const char *name = count->event ? count->event->name : "[unknown]";

		text_printf(out,
			    "%3d %8d %15" PRIu64 " %15" PRIu64 " %15" PRIu64 " %15" PRIu64 " %s\n",
			    count->cpu, (int)tid, count->value, count->enabled, count->running,
			    time, name);
	}
	p->round.count = 0;
}

static bool is_same_counter(const void *left, const void *right)
{
	return compare_counts(left, right) == 0;
}

/* The records hold totals. One that has fallen is a reading and not a total, and stays as it is. */
static u64 growth(u64 total, u64 before)
{
	return total < before ? total : total - before;
}

/* Turns a count into its growth since the round before. False when memory has run out. */
static bool subtract_previous(struct stat_printer *p, struct stat_count *count)
{
	u64 key =
		hash_mix(hash_mix(hash_mix(0, count->event_index), count->thread), (u32)count->cpu);
	struct stat_count *previous = hash_find(&p->previous, key, is_same_counter, count);
	const struct stat_count total = *count;

	if (!previous) {
		previous = arena_copy(&p->arena, count, sizeof(*count));
		return previous && hash_add(&p->previous, key, previous);
	}
	count->value = growth(total.value, previous->value);
	count->enabled = growth(total.enabled, previous->enabled);
	count->running = growth(total.running, previous->running);
	*previous = total;
	return true;
}

static bool keep_count(struct stat_printer *p, const struct record *record,
		       const struct event *event)
{
	struct stat_count count = { .event = event,
				    .event_index = event ? event_index(event) : SIZE_MAX,
				    .thread = record->stat.thread,
				    .cpu = (s32)record->stat.cpu,
				    .value = record->stat.value,
				    .enabled = record->stat.enabled,
				    .running = record->stat.running };

	return subtract_previous(p, &count) && array_add(&p->round, count);
}

static bool keep_threads(struct stat_printer *p, const struct record *record)
{
	p->threads.count = 0;
	array_for_each(thread, &record->thread_map)
		if (!array_add(&p->threads, thread->pid))
			return false;
	return true;
}

void stat_print_record(struct stat_printer *p, struct text *out, const struct record *record,
		       const struct event *event)
{
	if (record->type == RECORD_STAT_ROUND)
		print_round(p, out, record->stat_round.time);
	else if (record->type == RECORD_STAT)
		out->failed |= !keep_count(p, record, event);
	else
		out->failed |= !keep_threads(p, record);
}

void stat_print_rest(struct stat_printer *p, struct text *out)
{
	print_round(p, out, 0);
}

void stat_printer_free(struct stat_printer *p)
{
	array_free(&p->round);
	array_free(&p->threads);
	hash_free(&p->previous);
	arena_free(&p->arena);
}
