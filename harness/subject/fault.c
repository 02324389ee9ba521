// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/subject/fault.h"

#include <signal.h>

enum { SIGNAL_STATUS = 128 };

static const struct run_fault *fault(struct arena *arena, enum deviation how, const char *detail,
				     const char *text)
{
	const struct run_fault made = { .how = how, .detail = detail, .text = text };

	return must(arena_copy(arena, &made, sizeof(made)));
}

/* A shell or an emulator around the subject turns its death into 128 plus the signal's number. */
static int fatal_signal(const struct process *p)
{
	static const int crashes[] = { SIGILL, SIGABRT, SIGBUS, SIGFPE, SIGSEGV };

	if (p->ending == ENDED_BY_SIGNAL)
		return p->code;
	for (size_t i = 0; p->ending == ENDED_BY_EXIT && i < ARRAY_SIZE(crashes); i++)
		if (p->code == SIGNAL_STATUS + crashes[i])
			return crashes[i];
	return 0;
}

/* A sanitiser can be told to go on, or to exit with 0, so its report is looked for. */
static const char *sanitiser_in(const char *messages)
{
	static const struct {
		const char *mark, *name;
	} reports[] = {
		{ .mark = ": AddressSanitizer", .name = "AddressSanitizer" },
		{ .mark = "AddressSanitizer:DEADLYSIGNAL", .name = "AddressSanitizer" },
		{ .mark = ": HWAddressSanitizer", .name = "HWAddressSanitizer" },
		{ .mark = ": LeakSanitizer", .name = "LeakSanitizer" },
		{ .mark = ": MemorySanitizer", .name = "MemorySanitizer" },
		{ .mark = ": ThreadSanitizer", .name = "ThreadSanitizer" },
		{ .mark = ": UndefinedBehaviorSanitizer", .name = "UndefinedBehaviorSanitizer" },
		{ .mark = ": runtime error: ", .name = "UndefinedBehaviorSanitizer" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(reports); i++)
		if (strstr(messages, reports[i].mark))
			return reports[i].name;
	return NULL;
}

static const struct run_fault *find_grave_fault(struct process *p, const struct command *command,
						struct arena *arena)
{
	const char *sanitiser = sanitiser_in(text_string(&p->err));
	int number = fatal_signal(p);

	if (p->ending == ENDED_BY_TIME)
		return fault(arena, DEVIATION_HANG, "",
			     format(arena, "did not finish in %u s", command->seconds));
	if (p->ending == ENDED_BY_SIZE)
		return fault(arena, DEVIATION_FLOOD, "",
			     format(arena, "did not stop printing, and was cut off at %zu MiB",
				    (command->most_output ? command->most_output :
							    DEFAULT_MOST_OUTPUT) >>
					    20));
	if (sanitiser)
		return fault(arena, DEVIATION_SANITISER, sanitiser,
			     format(arena, "has a report of %s", sanitiser));
	if (number) {
		const char *name = sigabbrev_np(number) ? sigabbrev_np(number) : "unknown";

		return fault(arena, DEVIATION_CRASH, name,
			     format(arena, "was killed by signal %d (%s)", number, name));
	}
	return NULL;
}

const struct run_fault *find_run_fault(struct process *p, const struct command *command,
				       const struct run_rules *rules, struct arena *arena)
{
	const struct run_fault *grave = find_grave_fault(p, command, arena);

	if (grave)
		return grave;
	if (rules->statuses ? !rules->statuses[p->code] : p->code != 0)
		return fault(arena, DEVIATION_STATUS, format(arena, "%d", p->code),
			     format(arena, "exited with status %d", p->code));
	if (!p->out.size && !rules->may_be_silent)
		return fault(arena, DEVIATION_SILENT, "", "printed nothing");
	for (size_t i = 0; rules->messages && i < rules->messages->all.count; i++)
		if (!strstr(text_string(&p->err), rules->messages->all.at[i]))
			return fault(arena, DEVIATION_MESSAGE, "",
				     format(arena, "did not say \"%s\"",
					    rules->messages->all.at[i]));
	return NULL;
}

const char *run_fault_name(const struct run_fault *fault, struct arena *arena)
{
	return format(arena, "%s%s%s", deviation_name(fault->how), *fault->detail ? "-" : "",
		      fault->detail);
}
