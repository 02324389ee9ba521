// SPDX-License-Identifier: LGPL-2.1-or-later
#include "convert/convert.h"

#include <signal.h>

#include "cmd/commands.h"

enum status command_convert(int argc, char **argv, const struct global_options *global)
{
	struct conversion c = { "perf.data" };
	int order = -1, version = -1, result;
	bool ignored;
	const struct option options[] = {
		{ 'i', "input", "FILE", "the recording; - for a pipe (perf.data)",
		  .string = &c.from },
		{ 'o', "output", "FILE", "the file to write", .string = &c.to },
		{ 0, "endian", "little|big", "its byte order (the input's)", .choice = &order },
		{ 0, "for-perf", "6.1", "leave out what that perf cannot read",
		  .choice = &version },
		{ 'f', "force", NULL, "as in perf; a file's owner is never checked",
		  .flag = &ignored },
		{ 0 },
	};
	struct command_line line = { "convert",
				     "-i FILE -o FILE [OPTION...]",
				     "-i killed.data -o fixed.data",
				     { options } };
	struct text dropped = { 0 };
	struct pp_error error;

	(void)global;
	result = options_parse(&line, argc, argv, &error);
	if (result == OPTIONS_HELPED)
		return STATUS_DONE;
	if (!result && (!c.to || same_string(c.to, "-")))
		result = fail(&error, "convert: give -o the name of a file");
	c.order = order + 1;
	c.for_6_1 = !version;
	/* So that a limit on the file's size is an error like a full disk. */
	signal(SIGXFSZ, SIG_IGN);
	if (!result)
		result = convert_recording(&c, &dropped, &error);
	if (!result || error.kind == PP_ERROR_DAMAGED)
		fputs(text_string(&dropped), stdout);
	text_free(&dropped);
	return result < 0 ? report_error(&error) : STATUS_DONE;
}
