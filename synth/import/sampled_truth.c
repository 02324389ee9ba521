// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/import/sampled_truth.h"

#include "base/parse.h"
#include "harness/scenario/scenario.h"
#include "synth/import/chains.h"
#include "synth/import/origin.h"
#include "util/fixture.h"

enum {
	PLACE_IN_PAGE = 0xfff,
	DEFAULT_DUMP = 8192, /* of "--call-graph dwarf" */
	FRAMES_UP_TO_SIGNAL = 3, /* the workload's two, and the trampoline */
};

struct maker {
	const struct sampled_truth_options *options;
	struct text *out;
	struct scenario scenario;
	struct call_sites calls;
	struct chains chains;
	struct facts samples, leaves;
	struct hash leaves_by_sample;
	u64 dump; /* the bytes of stack in a sample; 0 if the kernel recorded the chains */
	struct arena arena;
};

static u64 dump_size(const struct words *command)
{
	u64 size;

	array_for_each(word, &command->all)
		if (starts_with(*word, "dwarf,") && parse_u64(*word + strlen("dwarf,"), 10, &size))
			return size;
	return words_contain(command, "dwarf") ? DEFAULT_DUMP : 0;
}

/* The first word of the command that the recording maps as a binary; or NULL. */
static const struct binary *recorded_program(const struct scenario *scenario)
{
	array_for_each(word, &scenario->command.all)
		array_for_each(file, &scenario->files.all)
			if ((*file)->binary && same_string((*file)->path, *word))
				return (*file)->binary;
	return NULL;
}

static u64 number_of(const struct fact_item *sample, const char *name)
{
	const struct fact *fact = item_fact(sample, name, 0);

	return fact ? fact->number : 0;
}

static u64 identity_of(const struct fact_item *sample)
{
	return hash_mix(hash_mix(0, number_of(sample, "tid")), number_of(sample, "time"));
}

/* A module is printed with its path. */
static bool is_in_kernel(const struct fact_frame *frame)
{
	return !frame_is_in_user_space(frame) || (frame->file && strstr(frame->file, ".ko"));
}

/* The sample's first frame in user space, and how many come before it. False if it has none. */
static bool find_leaf(const struct maker *m, const struct fact_item *sample,
		      struct fact_frame *leaf, size_t *nr_kernel_frames)
{
	const struct fact_item *plain = hash_get(&m->leaves_by_sample, identity_of(sample));
	size_t count = 0;

	*nr_kernel_frames = 0;
	if (plain && origin_place(plain, leaf) && !is_in_kernel(leaf))
		return true;
	while (count < sample->nr_frames && is_in_kernel(&sample->frames[count]))
		count++;
	if (count == sample->nr_frames)
		return false;
	*leaf = sample->frames[count];
	*nr_kernel_frames = count;
	return leaf->file;
}

static void print_sample(struct maker *m, const struct fact_item *sample)
{
	const struct fact *thread = item_fact(sample, "comm", 0);
	u64 microseconds = number_of(sample, "time") / 1000;
	size_t nr_kernel_frames;
	struct fact_frame leaf;
	const char *phase;

	if (!thread || !find_leaf(m, sample, &leaf, &nr_kernel_frames))
		return;
	phase = chains_phase_of(&m->chains, thread->text, leaf.symbol, leaf.file);
	if (!phase)
		return;
	text_printf(m->out, "sample %" PRIu64 " %" PRIu64 ".%06" PRIu64 " %s %zu ",
		    number_of(sample, "tid"), microseconds / 1000000, microseconds % 1000000, phase,
		    nr_kernel_frames);
	if (leaf.symbol)
		text_printf(m->out, "%s+0x%" PRIx64, leaf.symbol, leaf.offset);
	else
		text_printf(m->out, "%s@%03" PRIx64, last_component(leaf.file),
			    leaf.address & PLACE_IN_PAGE);
	if (same_string(phase, "signal") && m->dump &&
	    m->dump <= m->calls.machine->least_signal_frame)
		text_printf(m->out, " cut=%d", FRAMES_UP_TO_SIGNAL);
	text_putc(m->out, '\n');
}

static int read_chains(struct maker *m, struct pp_error *error)
{
	const char *fixture = m->options->fixture;
	const struct binary *program;

	if (scenario_read(&m->scenario, fixture, format(&m->arena, "%s/../symfs", fixture), error) <
	    0)
		return -1;
	program = recorded_program(&m->scenario);
	if (!program)
		return fail(
			error,
			"%s: the manifest's command names no program that perf.data maps and symfs has",
			fixture);
	m->dump = dump_size(&m->scenario.command);
	m->chains.calls = &m->calls;
	m->chains.callers = m->dump ? "unwound" : "recorded";
	if (call_sites_read(&m->calls, program->path, m->options->objdump, error) < 0)
		return -1;
	return chains_read(&m->chains, m->options->chains, error);
}

static int read_samples(struct maker *m, struct pp_error *error)
{
	const struct sampled_truth_options *o = m->options;

	if (o->leaves && origin_read_leaves(&m->leaves, o->leaves, error) < 0)
		return -1;
	array_for_each(leaf, &m->leaves.items)
		if (same_string((*leaf)->kind, KIND_SAMPLE))
			(void)must(hash_set(&m->leaves_by_sample, identity_of(*leaf), *leaf));
	return origin_read_samples(&m->samples, o->fixture, error);
}

int sampled_truth_print(struct text *out, const struct sampled_truth_options *options,
			struct pp_error *error)
{
	struct maker m = { .options = options, .out = out };
	int result = read_chains(&m, error) < 0 ? -1 : read_samples(&m, error);

	if (!result) {
		text_printf(out, "version %d\ncallers %s\n%s", FIXTURE_VERSION, m.chains.callers,
			    text_string(&m.chains.truth));
		array_for_each(sample, &m.samples.items)
			print_sample(&m, *sample);
	}
	hash_free(&m.leaves_by_sample);
	facts_free(&m.leaves);
	facts_free(&m.samples);
	chains_free(&m.chains);
	call_sites_free(&m.calls);
	scenario_free(&m.scenario);
	arena_free(&m.arena);
	return result;
}
