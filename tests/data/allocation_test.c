// SPDX-License-Identifier: GPL-2.0
/* Each allocation fails in turn. The library must say so, or else give the whole result. */
#include "doctor/doctor.h"
#include "export/export.h"
#include "report/script.h"
#include "report/table.h"
#include "tests/unit.h"
#include <errno.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *old, size_t size);

static long until_failure = -1;

static void *refuse(void)
{
	errno = ENOMEM;
	return NULL;
}

void *__wrap_malloc(size_t size)
{
	return until_failure-- ? __real_malloc(size) : refuse();
}

void *__wrap_calloc(size_t count, size_t size)
{
	return until_failure-- ? __real_calloc(count, size) : refuse();
}

void *__wrap_realloc(void *old, size_t size)
{
	return until_failure-- ? __real_realloc(old, size) : refuse();
}

/* NULL if it failed, which must then be for lack of memory. */
static char *read_with(const struct session_options *options, int way, long failing,
		       struct pp_error *error)
{
	const struct filter filter = { 0 };
	struct session *session;
	char *text = NULL;
	size_t size;
	FILE *file = open_memstream(&text, &size);
	int result = -1;

	until_failure = failing;
	session = session_open(options, error);
	if (session && way == 0)
		result = print_script(file, session, &(struct script_options){ 0 }, &filter, error);
	else if (session && way == 1)
		result = print_tables(file, session,
				      &(struct table_options){ .graph = DEFAULT_CALL_GRAPH },
				      &filter, error);
	else if (session)
		result = way == 2 ? export_folded(file, session, &filter, error) :
				    print_diagnosis(file, session, &filter, true, error);
	session_close(session);
	fclose(file);
	if (result < 0)
		free(text);
	return result < 0 ? NULL : text;
}

static const char *first_difference(const char *got, const char *whole)
{
	while (*got && *got == *whole)
		got++, whole++;
	return printed("\"%.80s\" in place of \"%.80s\"", got, whole);
}

static void fail_each(struct __test_metadata *_metadata, const char *machine, const char *name,
		      int way)
{
	const struct session_options options = { fixture(printed("%s/%s/perf.data", machine, name)),
						 { fixture(printed("%s/symfs", machine)) },
						 .jobs = 1,
						 .inlines = true };
	struct pp_error error;
	const char *whole = read_with(&options, way, -1, &error);
	long total = -1 - until_failure;

	ASSERT_NE(NULL, whole);
	ASSERT_LT(20, total);
	for (long failing = 0; failing < total; failing++) {
		char *text = read_with(&options, way, failing, &error);

		until_failure = -1;
		ASSERT_TRUE(text ? same_string(text, whole) : error.kind == PP_ERROR_MEMORY)
		TH_LOG("allocation %ld of %ld: %s", failing, total,
		       text ? first_difference(text, whole) : error.message);
		free(text);
	}
}

TEST(script_of_a_compressed_recording)
{
	fail_each(_metadata, "ppc32", "zstd", 0);
}

TEST(report_with_call_graphs)
{
	fail_each(_metadata, "ppc32", "fp", 1);
}

TEST(folded_stacks)
{
	fail_each(_metadata, "ppc32", "pipe", 2);
}

TEST(traces)
{
	fail_each(_metadata, "arm64.etm", "plain", 3);
	fail_each(_metadata, "arm64.spe", "switch", 1);
}

TEST_HARNESS_MAIN
