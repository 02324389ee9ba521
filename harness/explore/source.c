// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/source.h"

/* Each address costs the subject a question to addr2line. */
enum { MOST_SAMPLES = 12, STATEMENTS_OF_A_SAMPLE = 2 };
/* That of the descriptions' samples. */
enum { DESCRIBED_TID = 5000007 };

static void add_machine(struct query *query, const struct described_program *program)
{
	const char *with_chains = "sample_type=0x23";
	const char *with_stacks =
		"sample_type=0x3023 sample_regs_user=0x1c0 sample_stack_user=8 exclude_callchain_user=1";

	query_condition(query, "machine", "x86_64.source");
	query_condition(query, "requires", "program addr2line");
	if (!program->has_chains)
		query_condition(query, "requires", "feature unwind");
	query_condition(query, "feature", "HOSTNAME hostname=made-up");
	query_condition(query, "feature", "ARCH arch=x86_64");
	query_condition(query, "event", "name=cpu-clock type=1 size=128 sample_period=1 %s",
			program->has_chains ? with_chains : with_stacks);
	query_condition(query, "record",
			"MMAP misc=2 pid=%d tid=%d start=%#" PRIx64
			" length=0x1000 file_offset=%#" PRIx64 " path=/w/%s",
			DESCRIBED_TID, DESCRIBED_TID, program->start, program->file_offset,
			program->name);
}

static void add_samples(struct query *query, const struct described_program *program)
{
	const size_t count = program->samples.all.count / STATEMENTS_OF_A_SAMPLE;

	array_for_each(step, &query->setup->sketch->steps) {
		size_t first;

		if (step->kind != STEP_SAMPLE || !count || query->nr_samples == MOST_SAMPLES)
			continue;
		first = (size_t)STATEMENTS_OF_A_SAMPLE *
			chance_below(step->seed, "instruction", count);
		for (size_t i = first; i < first + STATEMENTS_OF_A_SAMPLE; i++)
			query_condition(query, program->samples.all.at[i].keyword, "%s",
					program->samples.all.at[i].rest);
		query->nr_samples++;
	}
}

void ask_source(struct query *query, struct text *command)
{
	static const char *const commands[] = {
		"script -F tid,ip,sym,srcline --inline",
		"script -F tid,ip,sym,srcline --inline",
		"script -F tid,ip,sym,srcline --no-inline",
		"script -F tid,ip,sym,srcline -G",
		"script -F tid,ip,sym --inline",
		"report --stdio -n --no-children --no-inline -g none -s srcline",
		"report --stdio -n --no-children --no-inline -g none -s srcfile",
		"report --stdio -n --children --inline -g none -s sym",
		"report --stdio -n --children --inline -g none -s srcline",
		"report --stdio -n --no-children --inline -s dso -g folded,0,callee,function,count",
		"report --stdio -n --no-children --inline -s dso -g folded,0,caller,srcline,count",
	};
	const struct sketch *sketch = query->setup->sketch;
	const struct described_program *program =
		&chance_of(sketch->seed, "program", sketch->programs->described);

	add_machine(query, program);
	add_samples(query, program);
	text_puts(command, chance_of(sketch->seed, "command", commands));
	query->oracle = "truth source";
}
