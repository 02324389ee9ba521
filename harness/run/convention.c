// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/run/convention.h"

static const struct convention conventions[] = {
	{ .command = "inject", .lacks_symbol_options = true },
	{ .command = "c2c", .lacks_symbol_options = true },
	{ .command = "mem", .subcommand = "-D", .lacks_symbol_options = true },
	{ .command = "evlist", .lacks_symbol_options = true },
	{ .command = "buildid-list", .lacks_symbol_options = true },
	{ .command = "data", .subcommand = "convert", .lacks_symbol_options = true },
	{ .command = "sched", .subcommand = "latency", .lacks_symbol_options = true },
	{ .command = "sched", .subcommand = "map", .lacks_symbol_options = true },
	{ .command = "diff", .input = INPUT_AS_OPERANDS },
	{ .command = "stat",
	  .subcommand = "report",
	  .lacks_force = true,
	  .lacks_symbol_options = true,
	  .prints_to_stderr = true },
	{ .command = "stat",
	  .subcommand = "record",
	  .input = INPUT_FROM_WORKLOAD,
	  .lacks_force = true,
	  .lacks_symbol_options = true },
};

const struct convention *convention_of(const struct words *arguments)
{
	static const struct convention usual = { .input = INPUT_BY_OPTION };

	for (const struct convention *c = conventions; c < conventions + ARRAY_SIZE(conventions);
	     c++)
		if (words_contain(arguments, c->command) &&
		    (!c->subcommand || words_contain(arguments, c->subcommand)))
			return c;
	return &usual;
}
