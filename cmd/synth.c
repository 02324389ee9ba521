// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/text.h"
#include "cmd/commands.h"

static const struct {
	const char *name, *job;
	enum status (*run)(int argc, char **argv);
} kinds[] = {
	{ "steps", "a DWARF sample at every instruction", command_synth_steps },
	{ "etm", "a CoreSight trace of an arm64 program", command_synth_etm },
	{ "spe", "Arm SPE records of an arm64 program", command_synth_spe },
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
	(void)global;
	if (argc && (same_string(*argv, "--help") || same_string(*argv, "-h")))
		return print_usage();
	for (size_t i = 0; argc && i < ARRAY_SIZE(kinds); i++)
		if (same_string(*argv, kinds[i].name) && kinds[i].run)
			return kinds[i].run(argc - 1, argv + 1);
	warn("synth: expected steps, etm or spe; see perfproof synth --help");
	return STATUS_CANNOT_RUN;
}
