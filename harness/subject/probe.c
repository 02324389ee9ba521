// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/subject/probe.h"

#include <unistd.h>

/* Whether the subject prints one of @phrases, between bars, when it reads that fixture or none. */
static bool answers(struct prober *p, const char *arguments, const char *fixture,
		    const char *phrases)
{
	struct command command = subject_command(p->subject, p->home, &p->arena);
	char *rest = must(arena_strdup(&p->arena, phrases));
	struct process process;
	bool found = false;

	words_add(&command.words, &p->arena, arguments);
	words_add(&command.words, &p->arena, "-f -i");
	append(&command.words.all,
	       fixture ? format(&p->arena, "%s/%s/perf.data", p->fixtures, fixture) :
			 format(&p->arena, "%s/absent.data", p->home));
	if (fixture) {
		append(&command.words.all, "--symfs");
		append(&command.words.all,
		       format(&p->arena, "%s/%s/../symfs", p->fixtures, fixture));
	}
	process_run(&process, &command);
	while (rest && !found) {
		const char *phrase = strsep(&rest, "|");

		found = strstr(text_string(&process.err), phrase) ||
			strstr(text_string(&process.out), phrase);
	}
	process_free(&process);
	command_free(&command);
	return found;
}

static bool has_fixture(struct prober *p, const char *fixture)
{
	return p->fixtures &&
	       access(format(&p->arena, "%s/%s/perf.data", p->fixtures, fixture), F_OK) == 0;
}

static bool is_built_without(const struct prober *p, const char *option)
{
	return words_contain(&p->subject->built_without, option);
}

/*
 * With both unwinders, 6.x uses libunwind, and 7.x libdw unless it is told otherwise. Only the
 * first looks up "proc info", and says so when it is verbose.
 */
static const char *find_unwinder(struct prober *p)
{
	static const char arguments[] =
		"script -vvv --no-inline -F ip --comms wl-thread --max-stack 2";
	const char *fixture = format(&p->arena, "%s/dwarf", p->subject->identity.arch);

	if (is_built_without(p, "dwarf-unwind") ||
	    (is_built_without(p, "libunwind") && is_built_without(p, "libdw-dwarf-unwind")))
		return "none";
	if (is_built_without(p, "libunwind"))
		return "libdw";
	if (!has_fixture(p, fixture))
		fixture = "x86_64/dwarf";
	if (!p->subject->identity.is_perf || !has_fixture(p, fixture) ||
	    !words_contain(&p->subject->built_with, "libdw-dwarf-unwind") ||
	    answers(p, arguments, fixture, "find_proc_info|unwind: reg |platform="))
		return "libunwind";
	return "libdw";
}

/* The caller of the workload's second thread is found only by unwinding. */
static bool unwinds_other_arches(struct prober *p)
{
	const char *fixture = same_string(p->subject->identity.arch, "s390x") ? "x86_64/dwarf" :
										"s390x/dwarf";

	return p->subject->identity.is_perf && has_fixture(p, fixture) &&
	       answers(p, "script --no-inline -F ip,sym --comms wl-thread", fixture, "thread_main");
}

static bool lacks_unwinder(struct prober *p)
{
	return same_string(p->subject->identity.unwinder, "none");
}

static bool lacks_auxtrace(struct prober *p)
{
	return is_built_without(p, "HAVE_AUXTRACE_SUPPORT");
}

/* Older perfs do not list it. Without it they fail with -1, which reads as EPERM, or say so. */
static bool lacks_opencsd(struct prober *p)
{
	static const char fixture[] = "arm64.etm/version0";

	return lacks_auxtrace(p) || (has_fixture(p, fixture) &&
				     answers(p, "script --itrace=i1000i -F ip", fixture,
					     "not linked in|type: 70 [Operation not permitted]"));
}

/* An unwinder that can say "no unwind information" is one that has looked at the code as well. */
static bool lacks_stack_ends(struct prober *p)
{
	return answers(p, "script -F ip,unwind", NULL, "Invalid field");
}

static bool lacks_lazy_build_ids(struct prober *p)
{
	return answers(p, "inject -B", NULL, "unknown switch|-B is not supported");
}

/* What is not here is a build option, or nothing. */
static const struct feature {
	const char *name;
	bool (*is_lacking)(struct prober *prober);
	const char *reason; /* NULL for "built without" */
} features[] = {
	{ .name = "unwind", .is_lacking = lacks_unwinder },
	{ .name = "auxtrace", .is_lacking = lacks_auxtrace },
	{ .name = "libopencsd", .is_lacking = lacks_opencsd },
	{ .name = "stack-ends",
	  .is_lacking = lacks_stack_ends,
	  .reason = "the subject has no field for why a stack ends" },
	{ .name = "lazy-build-ids",
	  .is_lacking = lacks_lazy_build_ids,
	  .reason = "the subject's inject has no -B" },
	{ .name = "code-scanning",
	  .is_lacking = lacks_stack_ends,
	  .reason = "the subject does not offer to unwind where the tables are absent or wrong" },
};

static const struct feature *feature_named(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(features); i++)
		if (same_string(features[i].name, name))
			return &features[i];
	return NULL;
}

static bool is_found_lacking(struct prober *p, const struct feature *feature)
{
	bool lacks;

	pthread_mutex_lock(&p->lock);
	if (!words_contain(&p->tried, feature->name)) {
		append(&p->tried.all, feature->name);
		if (feature->is_lacking(p))
			append(&p->lacking.all, feature->name);
	}
	lacks = words_contain(&p->lacking, feature->name);
	pthread_mutex_unlock(&p->lock);
	return lacks;
}

const char *prober_lacks(struct prober *p, const char *name, struct arena *arena)
{
	const struct feature *feature = feature_named(name);

	if (words_contain(&p->subject->built_with, name))
		return NULL;
	/* The cases ask for it in order to have a CoreSight decoder, and perfproof has its own. */
	if (same_string(name, "libopencsd") && !p->subject->identity.is_perf)
		return NULL;
	if (!is_built_without(p, name) && !(feature && is_found_lacking(p, feature)))
		return NULL;
	if (feature && feature->reason)
		return feature->reason;
	return format(arena, "the subject was built without %s", name);
}

static const char *ask_for_help(struct prober *p, const char *name)
{
	struct command command = subject_command(p->subject, p->home, &p->arena);
	struct process process;
	const char *text;

	words_add(&command.words, &p->arena, name);
	append(&command.words.all, "-h");
	process_run(&process, &command);
	text = format(&p->arena, "%s%s", text_string(&process.out), text_string(&process.err));
	/* One that dies or says nothing has refused nothing, and is judged. */
	if (process.ending != ENDED_BY_EXIT || !*text)
		text = NULL;
	process_free(&process);
	command_free(&command);
	return text;
}

static const char *help_of(struct prober *p, const char *command)
{
	struct command_help help = { 0 };

	pthread_mutex_lock(&p->lock);
	array_for_each(known, &p->helps)
		if (same_string(known->command, command))
			help = *known;
	if (!help.command) {
		help.command = must(arena_strdup(&p->arena, command));
		help.text = ask_for_help(p, command);
		append(&p->helps, help);
	}
	pthread_mutex_unlock(&p->lock);
	return help.text;
}

const char *prober_lacks_option(struct prober *p, const char *words, struct arena *arena)
{
	const char *option = strrchr(words, ' ') + 1;
	const char *command = format(arena, "%.*s", (int)(option - 1 - words), words);
	const char *help = help_of(p, command);

	if (!help || has_word(help, " ", option, " ,[=\n"))
		return NULL;
	return format(arena, "the subject offers no \"%s\"", words);
}

void prober_start(struct prober *p, struct subject *subject, const char *home, const char *fixtures)
{
	*p = (struct prober){
		.subject = subject,
		.home = home,
		.fixtures = fixtures,
		.lock = PTHREAD_MUTEX_INITIALIZER,
	};
	subject->identity.unwinder = find_unwinder(p);
	subject->identity.unwinds_other_arches = unwinds_other_arches(p);
}

void prober_free(struct prober *p)
{
	array_free(&p->tried.all);
	array_free(&p->lacking.all);
	array_free(&p->helps);
	arena_free(&p->arena);
}
