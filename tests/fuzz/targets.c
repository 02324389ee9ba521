// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/fuzz/targets.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "doctor/doctor.h"
#include "export/export.h"
#include "harness/expect/reference.h"
#include "harness/scenario/truth.h"
#include "harness/verdict/baseline.h"
#include "image/text_symbols.h"
#include "report/dump.h"
#include "report/header_text.h"
#include "report/script.h"
#include "report/table.h"
#include "tests/fuzz/flow.h"

static void read_recording(const char *path, const char *symfs, unsigned int way, FILE *null)
{
	struct session_options options = { path, { symfs }, .jobs = 1, .inlines = true };
	struct script_options script = { 0 };
	struct filter filter = { 0 };
	struct session *session;
	struct pp_error error;

	options.itrace = (struct itrace){ .only_packets = way == 1,
					  .whole_records = true,
					  .frames = 8,
					  .last_branches = 4,
					  .period = 50 };
	session = session_open(&options, &error);
	if (!session)
		return;
	memset(script.shown, true, sizeof(script.shown));
	print_header(null, session->reader, true, &error);
	if (way == 0)
		print_script(null, session, &script, &filter, &error);
	else if (way == 1)
		print_dump(null, session, true, &error);
	else if (way == 2)
		print_tables(null, session, &(struct table_options){ .graph = DEFAULT_CALL_GRAPH },
			     &filter, &error);
	else if (way == 3)
		print_diagnosis(null, session, &filter, true, &error);
	else
		export_csv(null, session, &filter, &error);
	session_close(session);
}

static void read_elf(const char *path, size_t size)
{
	struct pp_error error;
	struct images *images =
		must(images_new(&(struct images_options){ "/", .lines = true }, &error));
	struct image *image =
		must(images_add(images, &(struct image_key){ IMAGE_FILE, { path } }, "elf", "elf"));
	enum search_result why;

	for (u64 offset = 0; offset < MIN(size, 0x3000) && image_binary(image, &why);
	     offset += 52) {
		image_place(image, offset, &(struct place){ 0 });
		image_source(image, offset);
		image_rule(image, offset, offset & 4);
	}
	images_free(images);
}

/* One half of the text as a subject's output, against the whole as another's. */
static void compare_outputs(const char *command, const char *text, struct arena *arena)
{
	struct expectation expected = { 0 };
	struct outcome outcome = { 0 };
	struct words arguments = { 0 };
	struct facts seen = { 0 };
	struct reference reference = { .arguments = &arguments, .text = text };

	words_add(&arguments, arena, command);
	reference.adapter = adapter_for(&arguments);
	adapter_read(reference.adapter, &seen, &arguments, text + strlen(text) / 2);
	expect_reference(&expected, &seen, &reference);
	compare_facts(&expected, &seen, &outcome);
	array_for_each(difference, &outcome.differences)
		difference_describe(difference, arena);
	outcome_free(&outcome);
	facts_free(&seen);
	expectation_free(&expected);
	array_free(&arguments.all);
}

static void read_text(const char *path, struct bytes input)
{
	static const char *const commands[] = {
		"script --header",
		"script -F comm,tid,time,flags,ip,addr,sym,symoff,dso",
		"script -F event,trace,data_src,ip,uregs,brstack",
		"report",
		"report -D",
		"report --header-only",
		"report --stats",
	};
	struct arena arena = { 0 };
	const char *text = must(arena_strndup(&arena, (const char *)input.data, input.size));
	struct symbols symbols = { 0 }, modules = { 0 };
	struct baseline baseline;
	struct pp_error error;
	struct test_case c;
	struct scenario scenario = { 0 };
	struct lines lines;

	case_read(&c, "fuzz/input", path, &arena, &error);
	case_free(&c);
	baseline_read(&baseline, path, &error);
	baseline_free(&baseline);
	truth_read(&scenario, path, &error);
	scenario_free(&scenario);
	if (lines_open(&lines, path, &error) == 0)
		read_kallsyms(&lines, &symbols, &modules, &error);
	symbols_free(&symbols);
	symbols_free(&modules);
	lines_close(&lines);
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		compare_outputs(commands[i], text, &arena);
	arena_free(&arena);
}

static bool fuzz_file(const char *target, const char *fixtures, struct bytes input)
{
	int kind = word_index("elf harness container zstd tracing etm spe", " ", target);
	int fd = memfd_create("input", 0);
	FILE *null = must(fopen("/dev/null", "w"));
	char path[32], symfs[4096];

	(void)must(file_write_all(fd, input));
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	snprintf(symfs, sizeof(symfs), "%s/%s/symfs", fixtures, kind >= 5 ? "arm64.etm" : "ppc32");
	if (kind == 0)
		read_elf(path, input.size);
	else if (kind == 1)
		read_text(path, input);
	else if (kind > 1)
		read_recording(path, symfs,
			       (unsigned int)(hash_bytes(0, input.data, input.size) % 5), null);
	fclose(null);
	close(fd);
	return kind >= 0;
}

bool fuzz_one(const char *target, const char *fixtures, struct bytes input)
{
	if (!same_string(target, "flow"))
		return fuzz_file(target, fixtures, input);
	fuzz_flow(input);
	return true;
}
