// SPDX-License-Identifier: GPL-2.0
/* Which scenarios are possible, and what is known of a fixture's samples. */
#include "harness/scenario/possible.h"
#include "harness/scenario/scenario.h"
#include "tests/unit.h"

static const char *objection(const char *form, const char *text)
{
	struct statements statements = { 0 };
	struct arena arena = { 0 };
	struct pp_error error;
	const char *why;

	if (statements_read(&statements, put_text("a.case", text), 2, &arena, &error) < 0)
		return "unreadable";
	why = why_impossible(&statements, form, &arena);
	return why ? why : "possible";
}

TEST(each_rule_objects_and_only_when_it_should)
{
	static const char *const cases[][3] = {
		{ "feature NRCPUS cpus_available=2\nrecord COMM id.cpu=%d\n",
		  "a.case:2: it names CPU 2" },
		{ "feature NRCPUS cpus_available=1 cpus_online=%d\n", "more CPUs are online" },
		{ "feature NRCPUS cpus_available=%d\nfeature CPU_TOPOLOGY core=0\n",
		  "the topology has another" },
		{ "feature NRCPUS cpus_online=%d\nfeature CPU_DOMAIN_INFO cpu=0\n",
		  "of each CPU that is online" },
		{ "feature CPU_DOMAIN_INFO most=0x%d000\n", NULL },
		{ "event ids=1\nrecord SAMPLE id=%d\n", "no event has the id 0x2" },
		{ "write magic=PERFFILE\nevent size=%d28\n", NULL },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		const char *hole = strstr(cases[i][0], "%d");
		int length = (int)(hole - cases[i][0]);
		const char *with_two =
			objection("le64", printed("%.*s2%s", length, cases[i][0], hole + 2));

		EXPECT_STRNE("possible", with_two);
		if (!cases[i][1])
			continue;
		EXPECT_HAS(with_two, cases[i][1]);
		EXPECT_STREQ("possible",
			     objection("le64", printed("%.*s1%s", length, cases[i][0], hole + 2)));
	}
	EXPECT_HAS(objection("be32", "event size=128\n"), "no HOSTNAME");
	EXPECT_STREQ("possible", objection("be32", "write container=pipe\nevent size=128\n"));
	EXPECT_HAS(objection("le64", "record AUXTRACE\nrecord AUXTRACE_INFO\n"),
		   "no AUXTRACE_INFO");
	EXPECT_HAS(objection("le64", "event size=128\nrecord CALLCHAIN_DEFERRED\n"),
		   "defer_output");
}

static struct scenario *scenario_of(const char *machine, const char *name)
{
	struct scenario *scenario = malloc(sizeof(*scenario));
	struct pp_error error;

	if (scenario_read(scenario, fixture(printed("%s/%s", machine, name)),
			  fixture(printed("%s/symfs", machine)), &error) < 0)
		abort();
	return scenario;
}

/* The share of the steps in @function, in percent, that have the trait. */
static size_t share_with(const struct scenario *s, const char *function, unsigned int trait)
{
	size_t all = 0, with = 0;

	array_for_each(step, &s->samples) {
		if (function && (!step->scope || !same_string(step->scope, function)))
			continue;
		all++;
		with += !!(step->all_traits & trait);
	}
	return all ? (100 * with + all - 1) / all : SIZE_MAX;
}

/* What each program was built to have, by fixtures/synthesise. */
TEST(the_traits_are_those_of_the_programs)
{
	const struct scenario *x86 = scenario_of("x86_64.steps", "gcc");

	EXPECT_EQ(100, share_with(x86, "inner_handler", TRAIT_TRAMPOLINE));
	EXPECT_EQ(0, share_with(x86, "recursion", TRAIT_TRAMPOLINE | TRAIT_SHIFTED | TRAIT_VDSO));
	EXPECT_LT(0, share_with(x86, "library_entry", TRAIT_REPLACED));
	EXPECT_GT(100, share_with(x86, "library_entry", TRAIT_REPLACED));
	EXPECT_LT(0, share_with(x86, NULL, TRAIT_VDSO));
	EXPECT_EQ(100, share_with(scenario_of("x86_64.steps", "clang"), "main", TRAIT_SHIFTED));
	EXPECT_EQ(100,
		  share_with(scenario_of("s390x.steps", "debug-frame"), "main", TRAIT_DEBUG_FRAME));
	EXPECT_LT(50, share_with(scenario_of("arm64.steps", "signed"), "main", TRAIT_SIGNED));
}

/* If they failed to, "by-tables" would ask little of a subject, and nobody would notice. */
TEST(the_tables_lead_to_the_end_of_nearly_every_stack)
{
	static const char *const machines[] = { "x86_64", "i386",  "arm64", "ppc64el",
						"ppc64",  "ppc32", "s390x" };

	for (size_t i = 0; i < ARRAY_SIZE(machines); i++) {
		const struct scenario *s = scenario_of(printed("%s.steps", machines[i]), "gcc");
		size_t whole = 0;

		array_for_each(step, &s->samples)
			whole += step->tabled >= step->nr_frames;
		EXPECT_LT(90, 100 * whole / s->samples.count) TH_LOG("on %s", machines[i]);
	}
}

TEST_HARNESS_MAIN
