// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/parse.h"
#include "cmd/commands.h"
#include "synth/import/blank.h"
#include "synth/import/describe.h"
#include "synth/import/manifest.h"
#include "synth/import/sampled_truth.h"

#define SYNOPSIS "manifest|truth|printer DIR | lines|stubs BINARY | blank FILE..."

struct request {
	struct sampled_truth_options truth;
	const char *command, *build_options;
	u64 bias;
	int shape;
};

static int parse_bias(void *bias, const char *value, struct pp_error *error)
{
	return parse_u64(value, 0, bias) ? 0 : fail(error, "--bias %s: expected an address", value);
}

static int lacks(const char *part, const char *option, struct pp_error *error)
{
	return fail(error, "fixture %s: it needs %s", part, option);
}

/* Adds that part of the fixture or the binary at @path to @out. */
static int print_part(struct text *out, const char *part, const char *path, struct request *r,
		      struct pp_error *error)
{
	const struct describe_options described = {
		.binary = path, .objdump = r->truth.objdump, .bias = r->bias, .shape = r->shape
	};

	r->truth.fixture = path;
	if (same_string(part, "lines"))
		return describe_lines(out, &described, error);
	if (same_string(part, "stubs"))
		return describe_stubs(out, &described, error);
	if (same_string(part, "manifest"))
		return r->command ? manifest_print(out, path, r->command, error) :
				    lacks(part, "--command", error);
	if (same_string(part, "truth"))
		return r->truth.chains ? sampled_truth_print(out, &r->truth, error) :
					 lacks(part, "--chains", error);
	if (same_string(part, "printer"))
		return r->build_options ?
			       manifest_print_printer(out, path, r->build_options, error) :
			       lacks(part, "--build-options", error);
	return fail(error, "fixture: expected " SYNOPSIS);
}

static int run(int count, char **operands, struct request *request, struct pp_error *error)
{
	struct text out = { 0 };
	int result = 0;

	if (count > 1 && same_string(operands[0], "blank")) {
		for (int i = 1; !result && i < count; i++)
			result = blank_code(operands[i], error);
		return result;
	}
	if (count != 2)
		return fail(error, "fixture: expected " SYNOPSIS);
	result = print_part(&out, operands[0], operands[1], request, error);
	if (!result)
		result = text_flush(&out, stdout, error);
	text_free(&out);
	return result;
}

enum status command_fixture(int argc, char **argv, const struct global_options *global)
{
	struct request r = { .truth = { .objdump = "objdump" } };
	const struct option options[] = {
		{ .name = "command",
		  .argument = "TEXT",
		  .help = "manifest: what made the recording",
		  .string = &r.command },
		{ .name = "chains",
		  .argument = "FILE",
		  .help = "truth: the stacks that the source allows",
		  .string = &r.truth.chains },
		{ .name = "leaves",
		  .argument = "FILE",
		  .help = "truth: the origin's samples without stacks",
		  .string = &r.truth.leaves },
		{ .name = "objdump",
		  .argument = "PROGRAM",
		  .help = "one for that architecture (objdump)",
		  .string = &r.truth.objdump },
		{ .name = "build-options",
		  .argument = "FILE",
		  .help = "printer: what the origin's perf lists",
		  .string = &r.build_options },
		{ .name = "bias",
		  .argument = "N",
		  .help = "lines, stubs: what to add to the addresses",
		  .parse = parse_bias,
		  .target = &r.bias },
		{ .name = "with",
		  .argument = SAMPLE_SHAPES,
		  .help = "lines: what else a sample has",
		  .choice = &r.shape },
		{ 0 },
	};
	struct command_line line = {
		.name = "fixture",
		.synopsis = SYNOPSIS,
		.example = "truth arm64/dwarf --chains workload.chains",
		.lists = { options },
		.takes_operands = true,
	};
	struct pp_error error;
	int count = options_parse(&line, argc, argv, &error);

	(void)global;
	if (count == OPTIONS_HELPED)
		return STATUS_DONE;
	return count < 0 || run(count, argv, &r, &error) < 0 ? report_error(&error) : STATUS_DONE;
}
