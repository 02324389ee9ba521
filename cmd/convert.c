// SPDX-License-Identifier: LGPL-2.1-or-later
#include "convert/convert.h"

#include "cmd/commands.h"

static enum status convert(int argc, char **argv, const char *name, struct conversion c)
{
	enum { NOT_GIVEN = -1, LITTLE };
	int order = NOT_GIVEN, version = NOT_GIVEN, result;
	bool ignored;
	const struct option options[] = {
		{ .letter = 'i',
		  .name = "input",
		  .argument = "FILE",
		  .help = "the recording; - for a pipe (perf.data)",
		  .string = &c.from },
		{ .letter = 'o',
		  .name = "output",
		  .argument = "FILE",
		  .help = "the file to write",
		  .string = &c.to },
		{ .name = "endian",
		  .argument = "little|big",
		  .help = c.order ? "its byte order (this machine's)" :
				    "its byte order (the input's)",
		  .choice = &order },
		{ .name = "for-perf",
		  .argument = "6.1",
		  .help = "leave out what that perf cannot read",
		  .choice = &version },
		{ .letter = 'f',
		  .name = "force",
		  .help = "as in perf; a file's owner is never checked",
		  .flag = &ignored },
		{ 0 },
	};
	struct command_line line = {
		.name = name,
		.synopsis = "-i FILE -o FILE [OPTION...]",
		.example = "-i killed.data -o fixed.data",
		.lists = { options },
	};
	struct text dropped = { 0 };
	struct pp_error error;

	result = options_parse(&line, argc, argv, &error);
	if (result == OPTIONS_HELPED)
		return STATUS_DONE;
	if (!result && (!c.to || same_string(c.to, "-")))
		result = fail(&error, "%s: give -o the name of a file", name);
	if (order != NOT_GIVEN)
		c.order = order == LITTLE ? LITTLE_ENDIAN_ORDER : BIG_ENDIAN_ORDER;
	c.for_6_1 = version != NOT_GIVEN;
	if (!result)
		result = convert_recording(&c, &dropped, &error);
	if (!result || error.kind == PP_ERROR_DAMAGED)
		fputs(text_string(&dropped), stdout);
	text_free(&dropped);
	return result < 0 ? report_error(&error) : STATUS_DONE;
}

enum status command_convert(int argc, char **argv, const struct global_options *global)
{
	(void)global;
	return convert(argc, argv, "convert", (struct conversion){ .from = "perf.data" });
}

enum status command_inject(int argc, char **argv, const struct global_options *global)
{
	struct conversion c = {
		.from = "perf.data",
		.order = HOST_BIG_ENDIAN ? BIG_ENDIAN_ORDER : LITTLE_ENDIAN_ORDER,
	};

	(void)global;
	return convert(argc, argv, "inject", c);
}
