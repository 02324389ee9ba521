// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/unwind.h"

/* An unwinder is slow, so only the first steps count. */
enum { MOST_PARTS = 3 };

static const char *const phases[] = { "chain", "signal", "qsort", "thread", "leaf" };
static const char *const functions[] = { "main",       "saves_registers", "shrink_wrapped",
					 "tail_calls", "uses_alloca",	  "recursion",
					 "compare",    "calls_back" };

static const char *choose_parts(struct query *query, bool is_stepped)
{
	struct text parts = { 0 };

	/* A compiler may have left out any other function. */
	text_puts(&parts, is_stepped ? " leaf" : "");
	array_for_each(step, &query->setup->sketch->steps) {
		const char *part = is_stepped ? chance_of(step->seed, "part", functions) :
						chance_of(step->seed, "part", phases);

		if (step->kind != STEP_SAMPLE || query->nr_samples == MOST_PARTS ||
		    has_word(text_string(&parts), " ", part, " "))
			continue;
		text_printf(&parts, " %s", part);
		query->nr_samples++;
	}
	return keep_text(query->arena, &parts);
}

void ask_unwind(struct query *query, struct text *command)
{
	static const char *const others[] = { "i386",  "arm64", "riscv64", "s390x",
					      "ppc32", "ppc64", "ppc64el" };
	static const char *const builds[] = { "gcc", "O0" };
	const struct sketch *sketch = query->setup->sketch;
	const bool is_stepped = chance_one_in(sketch->seed, "stepped", 2);
	const bool is_other = sketch_has(sketch, WITH_OTHER_ARCH);
	const char *arch = is_other ? chance_of(sketch->seed, "arch", others) : "x86_64";
	const char *parts = choose_parts(query, is_stepped);

	if (is_stepped) {
		query->fixtures = format(query->arena, "%s.steps/%s", arch,
					 chance_of(sketch->seed, "build", builds));
		query->oracle = "truth steps by-tables";
		query_condition(query, "samples", "without trampoline untabled");
	} else {
		query->fixtures = format(query->arena, "%s/dwarf", arch);
		query->oracle = format(query->arena, "truth stacks%s", parts);
	}
	query_condition(query, "samples", "in%s", parts);
	query_condition(query, "rewrite", "attr_size=128 container=%s compression=%s",
			sketch_has(sketch, WITH_PIPE) ? "pipe" : "file",
			sketch_has(sketch, WITH_COMPRESSION) ? "COMPRESSED" : "none");
	text_puts(command, "script --no-inline -F tid,time,ip,sym,symoff,dso");
}
