// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cmd/reading.h"
#include "image/elf_file.h"
#include "report/build_id_list.h"

/* As in perf, the input may be a binary. 1 if it is, 0 if not, -1 if it has no build id. */
static int print_id_of_binary(const char *path, struct pp_error *error)
{
	struct elf_file binary = { 0 };
	struct text out = { 0 };
	int result;

	elf_version(EV_CURRENT);
	if (same_string(path, "-") || !elf_open(&binary, path))
		return 0;
	text_hex_bytes(&out, build_id_bytes(&binary.id));
	text_putc(&out, '\n');
	if (binary.id.size)
		result = text_flush(&out, stdout, error);
	else
		result = fail(error, "%s: this ELF file has no build id", path);
	text_free(&out);
	elf_close(&binary);
	return result < 0 ? -1 : 1;
}

static int list(struct session_options *options, bool hits, struct pp_error *error)
{
	struct session *session;
	int result;

	if (!options->input)
		options->input = default_input();
	result = print_id_of_binary(options->input, error);
	if (result)
		return MIN(result, 0);
	session = session_open(options, error);
	if (!session)
		return -1;
	result = print_build_ids(stdout, session, hits, error);
	session_close(session);
	return result;
}

enum status command_buildid_list(int argc, char **argv, const struct global_options *global)
{
	struct session_options o = { .images = { .cache = global->buildid_dir },
				     .itrace = { .off = true } };
	bool hits = false, ignored;
	const struct option options[] = {
		{ .letter = 'i',
		  .name = "input",
		  .argument = "FILE",
		  .help = "the recording, or an ELF file; - for a pipe (perf.data)",
		  .string = &o.input },
		{ .letter = 'H',
		  .name = "with-hits",
		  .help = "list the files that samples are in",
		  .flag = &hits },
		{ .name = "symfs",
		  .argument = "DIR",
		  .help = "the recorded machine's files, to unwind stacks with",
		  .string = &o.images.symfs },
		{ .letter = 'f',
		  .name = "force",
		  .help = "as in perf; a file's owner is never checked",
		  .flag = &ignored },
		{ 0 },
	};
	const struct command_line line = { .name = "buildid-list",
					   .synopsis = "[OPTION...]",
					   .example = "--with-hits -i perf.data",
					   .lists = { options } };
	struct pp_error error;
	int result = options_parse(&line, argc, argv, &error);

	if (result == OPTIONS_HELPED)
		return STATUS_DONE;
	if (!result)
		result = list(&o, hits, &error);
	return result < 0 ? report_error(&error) : STATUS_DONE;
}
