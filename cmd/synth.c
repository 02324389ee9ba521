// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cmd/commands.h"
#include "session/filter.h"
#include "synth/etm.h"
#include "synth/spe.h"
#include "synth/steps.h"

enum { MOST_CPUS = 40, HIGHEST_CPU = 4095, LARGEST_DUMP = 65000 };
enum { DEFAULT_SLICE = 2000, DEFAULT_DUMP = 32768, DEFAULT_SPE_PERIOD = 64 };
#define ANY_COUNT UINT32_MAX

struct synth {
	struct synth_options common;
	const char *kind;
	int argc;
	char **argv;
	struct arena arena;
	struct pp_error error;
};

static int parse_cpus(void *target, const char *list, struct pp_error *error)
{
	struct schedule_options *schedule = target;
	struct ranges ranges = { 0 };
	int result = ranges_parse(&ranges, "--cpus", list, error);

	schedule->cpus.count = 0;
	array_for_each(range, &ranges.all) {
		for (u64 cpu = range->first; !result && cpu <= range->last; cpu++) {
			size_t count = schedule->cpus.count;

			if (count == MOST_CPUS || cpu > HIGHEST_CPU ||
			    (count && cpu <= schedule->cpus.at[count - 1]))
				result = fail(error,
					      "--cpus %s: expected up to %d CPUs in rising order",
					      list, MOST_CPUS);
			append(&schedule->cpus, cpu);
		}
	}
	array_free(&ranges.all);
	return result;
}

/* 0 if the program is to be run. */
static int parse(struct synth *s, const struct option *own, struct schedule_options *schedule,
		 const char *example)
{
	const struct option common[] = {
		{ .letter = 'o',
		  .name = "output",
		  .argument = "DIR",
		  .help = "for perf.data, truth and manifest (synth)",
		  .string = &s->common.folder },
		{ .letter = 'f',
		  .name = "force",
		  .help = "replace those files, and binaries that differ",
		  .flag = &s->common.force },
		{ .name = "symfs",
		  .argument = "DIR",
		  .help = "for the binaries (symfs, in the output)",
		  .string = &s->common.symfs },
		{ .name = "root",
		  .argument = "DIR",
		  .help = "an emulated program's libraries (/usr/TRIPLET)",
		  .string = &s->common.root },
		{ 0 },
	};
	struct schedule_options unused, *to = schedule ? schedule : &unused;
	const struct option scheduling[] = {
		{ .name = "cpus",
		  .argument = "LIST",
		  .help = "to run the threads on (0,1)",
		  .parse = parse_cpus,
		  .target = to },
		{ .name = "slice",
		  .argument = "N",
		  .help = "instructions between switches (2000)",
		  NUMBER(&to->slice, 1, ANY_COUNT) },
		{ .name = "seed",
		  .argument = "N",
		  .help = "for the schedule (1)",
		  NUMBER(&to->seed, 0, UINT64_MAX) },
		{ 0 },
	};
	struct command_line line = {
		.name = format(&s->arena, "synth %s", s->kind),
		.synopsis = "[OPTION...] -- PROGRAM [ARGUMENT...]",
		.example = example,
		.lists = { own, common, schedule ? scheduling : NULL },
		.takes_operands = true,
	};
	struct text command = { 0 };
	int operands;

	text_printf(&command, "perfproof %s", line.name);
	for (int i = 0; i < s->argc; i++)
		text_printf(&command, " %s", s->argv[i]);
	s->common.command = make_printable(keep_text(&s->arena, &command));
	s->common.folder = "synth";
	*to = (struct schedule_options){ .slice = DEFAULT_SLICE, .seed = 1 };
	if (schedule)
		parse_cpus(schedule, "0,1", &s->error);
	operands = options_parse(&line, s->argc, s->argv, &s->error);
	if (!operands)
		return fail(&s->error, "%s: no program is given", line.name);
	s->common.program.all.at = (const char **)s->argv;
	s->common.program.all.count = (size_t)MAX(operands, 0);
	return MIN(operands, 0);
}

static int run_steps(struct synth *s)
{
	struct steps_options o = { .dump = DEFAULT_DUMP };
	const struct option options[] = {
		{ .name = "from",
		  .argument = "FUNCTION",
		  .help = "sample nothing before this is reached",
		  .string = &o.from },
		{ .name = "repeat",
		  .argument = "N",
		  .help = "sample each instruction at most N times",
		  NUMBER(&o.repeat, 1, ANY_COUNT) },
		{ .name = "dump",
		  .argument = "BYTES",
		  .help = "of stack in a sample (32768)",
		  NUMBER(&o.dump, 8, LARGEST_DUMP) },
		{ 0 },
	};
	int result = parse(s, options, NULL, "-o steps --from main -- ./a.out");

	return result ? result : synth_steps(&s->common, &o, &s->error);
}

static int run_etm(struct synth *s)
{
	struct etm_options o = { .header_version = 1 };
	const struct option options[] = {
		{ .name = "thread-id",
		  .argument = "context|vmid|both|none",
		  .help = "where the thread is traced",
		  .choice = &o.thread_id },
		{ .name = "timestamps",
		  .argument = "1ghz|50mhz|zero|none",
		  .help = "the counter",
		  .choice = &o.clock },
		{ .name = "header-version",
		  .argument = "N",
		  .help = "0, 1, or 2 with ids in records (1)",
		  NUMBER(&o.header_version, 0, 2) },
		{ .name = "per-thread", .help = "a buffer for each thread", .flag = &o.per_thread },
		{ .name = "raw", .help = "ETE into TRBE, without a formatter", .flag = &o.raw },
		{ .name = "shared-sink",
		  .help = "all CPUs in one formatter",
		  .flag = &o.shared_sink },
		{ .name = "sink-ids",
		  .help = "trace ids that are unique only in a sink",
		  .flag = &o.sink_ids },
		{ .name = "lose-id",
		  .help = "leave out the last CPU's id record",
		  .flag = &o.lose_id },
		{ .name = "return-stack",
		  .help = "leave out the targets of returns",
		  .flag = &o.return_stack },
		{ .name = "snapshot", .help = "buffers that have wrapped", .flag = &o.snapshot },
		{ .name = "cut", .help = "end each AUX record inside a packet", .flag = &o.cut },
		{ .name = "no-padding",
		  .help = "no empty frame ends an AUX record",
		  .flag = &o.no_padding },
		{ .name = "traced-switches",
		  .help = "switch threads without stopping the trace",
		  .flag = &o.traced_switches },
		{ .name = "kernel",
		  .help = "a static program stands in for the kernel",
		  .flag = &o.kernel },
		{ .name = "overflow",
		  .argument = "N",
		  .help = "in every Nth slice",
		  NUMBER(&o.overflow, 1, ANY_COUNT) },
		{ .name = "noise",
		  .argument = "N",
		  .help = "in every Nth slice",
		  NUMBER(&o.noise, 1, ANY_COUNT) },
		{ 0 },
	};
	int result =
		parse(s, options, &o.schedule, "-o trace --cpus 0-3 --thread-id vmid -- ./a.out");

	if (!result)
		result = synth_etm(&s->common, &o, &s->error);
	array_free(&o.schedule.cpus);
	return result;
}

static int run_spe(struct synth *s)
{
	struct spe_options o = { .period = DEFAULT_SPE_PERIOD, .metadata_version = 1 };
	const struct option options[] = {
		{ .name = "period",
		  .argument = "N",
		  .help = "instructions between records (64)",
		  NUMBER(&o.period, 1, ANY_COUNT) },
		{ .name = "core",
		  .argument = "neoverse|ampere|unknown|mixed",
		  .help = "whose data sources",
		  .choice = &o.core },
		{ .name = "thread-id",
		  .argument = "context|switch|disagree",
		  .help = "what tells the thread",
		  .choice = &o.thread_id },
		{ .name = "metadata-version",
		  .argument = "N",
		  .help = "1 or 2 (1)",
		  NUMBER(&o.metadata_version, 1, 2) },
		{ .name = "per-thread", .help = "a buffer for each thread", .flag = &o.per_thread },
		{ .name = "timeless", .help = "no timestamps", .flag = &o.timeless },
		{ .name = "no-time-conv", .help = "no TIME_CONV record", .flag = &o.no_time_conv },
		{ .name = "no-physical", .help = "as without pa_enable=1", .flag = &o.no_physical },
		{ .name = "single-events",
		  .help = "give each record one event bit, in turn",
		  .flag = &o.single_events },
		{ .name = "all-levels",
		  .help = "move records to EL0, EL1 and EL2 in turn",
		  .flag = &o.all_levels },
		{ 0 },
	};
	int result = parse(s, options, &o.schedule, "-o spe --period 100 --core ampere -- ./a.out");

	if (!result)
		result = synth_spe(&s->common, &o, &s->error);
	array_free(&o.schedule.cpus);
	return result;
}

static const struct {
	const char *name, *job;
	int (*run)(struct synth *synth);
} kinds[] = {
	{ .name = "steps", .job = "a DWARF sample at every instruction", .run = run_steps },
	{ .name = "etm", .job = "a CoreSight trace of an arm64 program", .run = run_etm },
	{ .name = "spe", .job = "Arm SPE records of an arm64 program", .run = run_spe },
};

static enum status print_usage(void)
{
	puts("usage: perfproof synth KIND [OPTION...] -- PROGRAM [ARGUMENT...]\n");
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		printf("  %-6s %s\n", kinds[i].name, kinds[i].job);
	puts("\nperfproof synth KIND --help lists a kind's options.");
	puts("\nexample: perfproof synth steps -- /bin/true");
	return STATUS_DONE;
}

enum status command_synth(int argc, char **argv, const struct global_options *global)
{
	struct synth s = { .kind = argc ? *argv : "", .argc = argc - 1, .argv = argv + 1 };
	int result =
		fail(&s.error, "synth: expected steps, etm or spe; see perfproof synth --help");

	(void)global;
	if (same_string(s.kind, "--help") || same_string(s.kind, "-h"))
		return print_usage();
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		if (same_string(s.kind, kinds[i].name))
			result = kinds[i].run(&s);
	arena_free(&s.arena);
	return result == -1 ? report_error(&s.error) : STATUS_DONE;
}
