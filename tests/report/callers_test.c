// SPDX-License-Identifier: GPL-2.0
/* Children and call graphs, against sums that are made here from the synthetic stacks themselves.
 */
#include <sys/resource.h>

#include "base/hash.h"
#include "tests/report/rows.h"

#define STACKS_EVENT "event name=e type=1 size=128 sample_type=0x123\n" KERNEL_MAP

enum { DEEPEST = 120, FIRST_FUNCTION = 0x2000, FUNCTION_SIZE = 0x10 };

struct shape {
	unsigned int stacks, functions, least_depth, most_depth;
};

/* From the innermost call. */
struct stack {
	unsigned int thread, period, depth;
	unsigned int calls[DEEPEST];
};

static unsigned int random_below(u64 *state, unsigned int limit)
{
	*state = hash_mix(*state, 1) + 1;
	return (unsigned int)(*state % limit);
}

static struct stack *record_stacks(struct shape shape)
{
	struct stack *stacks = calloc(shape.stacks, sizeof(*stacks));
	struct text records = { 0 }, names = { 0 };
	u64 state = shape.functions;

	text_puts(&records, STACKS_EVENT);
	for (struct stack *s = stacks; s < stacks + shape.stacks; s++) {
		s->thread = 1 + random_below(&state, 2);
		s->period = 1 + random_below(&state, 9);
		s->depth = shape.least_depth +
			   random_below(&state, shape.most_depth - shape.least_depth + 1);
		for (unsigned int i = 0; i < s->depth; i++)
			s->calls[i] = random_below(&state, shape.functions);
		text_printf(&records, "record SAMPLE misc=1 tid=%u period=%u ip=%u callchain=-128",
			    s->thread, s->period, FIRST_FUNCTION + s->calls[0] * FUNCTION_SIZE);
		/* Calls from different places in a function are one in the graph. */
		for (unsigned int i = 0; i < s->depth; i++)
			text_printf(&records, ",%u",
				    FIRST_FUNCTION + s->calls[i] * FUNCTION_SIZE + 1 +
					    random_below(&state, 2));
		text_putc(&records, '\n');
	}
	recording("recording", "le64", text_string(&records));

	text_puts(&names, "1000 T _text\n");
	for (unsigned int i = 0; i <= shape.functions; i++)
		text_printf(&names, "%x T f%u\n", FIRST_FUNCTION + i * FUNCTION_SIZE, i);
	put_text("kallsyms", text_string(&names));
	text_free(&records);
	text_free(&names);
	return stacks;
}

/* Few functions make recursion, shared starts, and stacks that end where others go on. */
static const struct shape tangled = {
	.stacks = 3000, .functions = 4, .least_depth = 1, .most_depth = 6
};

static unsigned int call_at(const struct stack *s, unsigned int i, bool callers_first)
{
	return s->calls[callers_first ? s->depth - 1 - i : i];
}

/* A row has its own stacks whole, and others from their first call of it. NULL if there is none. */
static const char *path_for(const struct stack *s, unsigned int function, bool callers_first)
{
	const char *path = NULL;

	for (unsigned int i = 0; i < s->depth; i++) {
		unsigned int call = call_at(s, i, callers_first);

		if (path)
			path = printed("%s;f%u", path, call);
		else if (call == function || s->calls[0] == function)
			path = printed("f%u", call);
	}
	return path;
}

static const char *sorted_sums(const char *file)
{
	return shell("awk '{ sums[$2 \" \" $3 \" \" $4] += $1 } END { for (k in sums) print k, sums[k] }' %s | sort",
		     file)
		.out;
}

TEST(each_row_has_each_of_its_stacks_once)
{
	const struct stack *stacks = record_stacks(tangled);

	for (int callers_first = 0; callers_first < 2; callers_first++) {
		struct text truth = { 0 };

		for (const struct stack *s = stacks; s < stacks + tangled.stacks; s++) {
			for (unsigned int f = 0; f < tangled.functions; f++) {
				const char *path = path_for(s, f, callers_first);

				if (path)
					text_printf(&truth, "%u :%u f%u %s\n", s->period, s->thread,
						    f, path);
			}
		}
		put_text("truth", text_string(&truth));
		text_free(&truth);
		report(printed(
			"-q -s comm,sym -g folded,0,period,%s | "
			"awk '/%%/ { row = $3 \" \" $5; next } NF { print $1, row, $2 }' >got",
			callers_first ? "caller" : "callee"));
		ASSERT_GT(occurrences(sorted_sums("truth"), "\n"), tangled.stacks / 2);
		EXPECT_STREQ(sorted_sums("truth"), sorted_sums("got"));
	}
}

TEST(children_count_a_stack_once_at_each_level)
{
	const struct stack *stacks = record_stacks(tangled);
	const char *out = squeezed(report("-q -H -g none -s sym,comm").out);

	for (unsigned int f = 0; f < tangled.functions; f++) {
		double whole = 0, children = 0, self = 0, in_first_thread = 0;

		for (const struct stack *s = stacks; s < stacks + tangled.stacks; s++) {
			bool passes = path_for(s, f, false);

			whole += s->period;
			children += passes * s->period;
			in_first_thread += (passes && s->thread == 1) * s->period;
			self += (s->calls[0] == f) * s->period;
		}
		EXPECT_HAS(out, printed("%.2f%% %.2f%% [k] f%u", 100 * children / whole,
					100 * self / whole, f));
		EXPECT_HAS(out, printed(" %.2f%% ", 100 * in_first_thread / whole));
	}
}

/* The trees are built without their light branches, which must not change the heavy ones. */
TEST(a_threshold_only_leaves_out)
{
	static const char forks[] =
		"grep -oE -- '--[0-9.]+%--f[0-9]' | awk -F '--' '$2 + 0 > 1.05'";
	const char *heavy;

	record_stacks(tangled);
	heavy = report(printed("-q -s sym -g graph,0 | %s", forks)).out;
	ASSERT_GT(occurrences(heavy, "--1."), 0);
	EXPECT_STREQ(heavy, report(printed("-q -s sym -g graph,1 | %s", forks)).out);
}

TEST(any_number_of_jobs_gives_the_same_text)
{
	static const char *const options[] = { "", "-g fractal,5,callee -s sym", "-H -g flat" };

	record_stacks(tangled);
	for (size_t i = 0; i < ARRAY_SIZE(options); i++) {
		const char *alone = report(printed("-j 1 %s", options[i])).out;

		EXPECT_HAS(alone, "f3");
		EXPECT_STREQ(alone, report(printed("-j 5 %s", options[i])).out);
	}
}

/* With a tree for each row, these would be some 30 million nodes. */
TEST(memory_grows_with_the_stacks_alone)
{
	enum { MOST_KILOBYTES = 64 << 10 };
	const struct shape deep = {
		.stacks = 5000, .functions = 2000, .least_depth = 100, .most_depth = DEEPEST
	};
	struct rusage usage;

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
	SKIP(return, "a sanitiser has memory of its own");
#endif
	if (is_emulated())
		SKIP(return, "an emulator has memory of its own");
	free(record_stacks(deep));
	EXPECT_EQ(deep.functions, occurrences(report("-s sym").out, "[k] f"));
	ASSERT_EQ(0, getrusage(RUSAGE_CHILDREN, &usage));
	EXPECT_LT(usage.ru_maxrss, MOST_KILOBYTES);
}

/* delta calls sys_call and gamma, and sys_call calls alpha from two places. */
static const char few_calls[] = STACKS_EVENT
	"record SAMPLE misc=1 ip=0x1104 period=50 callchain=-128,0x1104,0x1408,0x1301\n"
	"record SAMPLE misc=1 ip=0x1104 period=30 callchain=-128,0x1104,0x1410,0x1301\n"
	"record SAMPLE misc=1 ip=0x1284 period=20 callchain=-128,0x1284,0x900000,0x1302\n";

TEST(a_parent_is_the_nearest_caller_that_matches)
{
	record_as("le64", few_calls);
	EXPECT_ROWS("--no-children -g none -s parent", "80.00% sys_call; 20.00% [other];");
	EXPECT_ROWS("--no-children -g none -s sym -p 'delta|call'",
		    "80.00% [k] alpha sys_call; 20.00% [k] gamma delta;");
	EXPECT_ROWS("--no-children -g none -s sym -x", "80.00% [k] alpha;");
}

TEST(ignored_callees_count_as_their_caller)
{
	record_as("le64", few_calls);
	EXPECT_ROWS("--no-children -g folded,caller -s sym --ignore-callees ^sys -S alpha",
		    "# symbol: alpha; 80.00% [k] sys_call; 80.00% delta;sys_call;");
}

TEST(calls_are_told_apart_by_function_or_by_address)
{
	record_as("le64", few_calls);
	EXPECT_ROWS("--no-children -s dso -g folded -U",
		    "100.00% [kernel.kallsyms]; 80.00% alpha;sys_call;delta; 20.00% gamma;delta;");
	EXPECT_ROWS("--no-children -s dso -g folded,25,address -G",
		    "100.00% [kernel.kallsyms]; 50.00% delta +1;sys_call +8;alpha +4; "
		    "30.00% delta +1;sys_call +16;alpha +4;");
}

TEST(the_limit_of_the_rows_is_that_of_the_graphs)
{
	record_as("le64", few_calls);
	EXPECT_LACKS(rows("-s dso --percent-limit 25"), "gamma");
	EXPECT_HAS(rows("-s dso --percent-limit 25 -g graph,1"), "gamma");
}

TEST(a_filter_chooses_samples_and_keeps_their_callers)
{
	record_as("le64", few_calls);
	EXPECT_ROWS("-g none -s sym -S alpha,beta",
		    "80.00% 80.00% [k] alpha; 80.00% 0.00% [k] delta; 80.00% 0.00% [k] sys_call;");
	EXPECT_ROWS("-g none -s sym --symbol-filter elt", "100.00% 0.00% [k] delta;");
}

TEST_HARNESS_MAIN
