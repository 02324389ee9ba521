// SPDX-License-Identifier: GPL-2.0
/* What is wrong with a run as a whole, from how it ended and what it said. */
#include "harness/subject/fault.h"
#include "tests/unit.h"

static const struct run_rules usual;

/* The fault's name, or "none". */
static const char *fault_of(const struct run_rules *rules, enum ending ending, int code,
			    const char *out, const char *err)
{
	struct process process = { .ending = ending, .code = code };
	struct arena arena = { 0 };
	const struct run_fault *fault;

	text_puts(&process.out, out);
	text_puts(&process.err, err);
	fault = find_run_fault(&process, &(struct command){ .seconds = 1 }, rules, &arena);
	return fault ? run_fault_name(fault, &arena) : "none";
}

TEST(a_warning_is_no_fault_but_silence_is)
{
	EXPECT_STREQ("none", fault_of(&usual, ENDED_BY_EXIT, 0, "x", "Warning: lost 3 chunks"));
	EXPECT_STREQ("silent", fault_of(&usual, ENDED_BY_EXIT, 0, "", ""));
	EXPECT_STREQ("none", fault_of(&(struct run_rules){ .may_be_silent = true }, ENDED_BY_EXIT,
				      0, "", ""));
}

TEST(a_crash_is_seen_through_a_shell_whatever_statuses_are_allowed)
{
	bool any_status[UINT8_MAX + 1];
	const struct run_rules lenient = { .statuses = any_status };

	memset(any_status, true, sizeof(any_status));
	EXPECT_STREQ("status-1", fault_of(&usual, ENDED_BY_EXIT, 1, "x", ""));
	EXPECT_STREQ("none", fault_of(&lenient, ENDED_BY_EXIT, 255, "x", ""));
	EXPECT_STREQ("crash-SEGV", fault_of(&lenient, ENDED_BY_SIGNAL, SIGSEGV, "x", ""));
	EXPECT_STREQ("crash-ABRT", fault_of(&lenient, ENDED_BY_EXIT, 128 + SIGABRT, "x", ""));
}

TEST(a_limit_is_not_taken_for_the_signal_that_enforces_it)
{
	EXPECT_STREQ("hang", fault_of(&usual, ENDED_BY_TIME, SIGKILL, "x", ""));
	EXPECT_STREQ("flood", fault_of(&usual, ENDED_BY_SIZE, SIGKILL, "x", ""));
}

TEST(a_sanitiser_is_noticed_though_the_run_succeeds)
{
	EXPECT_HAS(fault_of(&usual, ENDED_BY_EXIT, 0, "x", "==1==ERROR: LeakSanitizer: leaks"),
		   "-LeakSanitizer");
	EXPECT_HAS(fault_of(&usual, ENDED_BY_EXIT, 0, "x", "a.c:1:2: runtime error: shift"),
		   "-UndefinedBehaviorSanitizer");
	/* A sample may be in a function of that name. */
	EXPECT_STREQ("none", fault_of(&usual, ENDED_BY_EXIT, 0, "1: AddressSanitizer", ""));
}

TEST(each_message_must_be_said)
{
	struct words messages = { 0 };
	const struct run_rules rules = { .messages = &messages };

	append(&messages.all, "cut off");
	append(&messages.all, "byte 8");
	EXPECT_STREQ("none", fault_of(&rules, ENDED_BY_EXIT, 0, "x", "cut off at byte 8"));
	EXPECT_STREQ("message", fault_of(&rules, ENDED_BY_EXIT, 0, "byte 8", "cut off"));
}

TEST_HARNESS_MAIN
