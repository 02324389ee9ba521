// SPDX-License-Identifier: GPL-2.0
/* A program or script that was written for release 0.1 keeps working. */
#include "tests/harness/subjects.h"
#include "tests/released/released.h"
#include "tests/unit.h"
#include "util/statements.h"

#define DWARF_FIXTURE "fixtures/ppc32/dwarf/perf.data fixtures/ppc32/symfs"

static struct arena arena;

static struct ran run_released_program(const char *name, const char *arguments)
{
	return shell("$PERFPROOF_RUN '%s/%s' %s", built("tests/released"), name, arguments);
}

TEST(its_example_runs_with_the_new_library)
{
	struct ran ran;

	EXPECT_STATUS(unpack_released_share(), 0);
	ran = run_released_program("hottest", DWARF_FIXTURE);
	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, " 20  leaf_spin < chain6 < chain5 < chain4 < chain3\n");
}

TEST(its_structs_have_the_same_values)
{
	EXPECT_STATUS(unpack_released_share(), 0);
	EXPECT_STREQ((const char *)contents(released("members.txt")).data,
		     run_released_program("members", DWARF_FIXTURE " fixtures/ppc32/kallsyms").out);
}

/* A program that was linked then asks the loader for these very names. */
TEST(the_library_keeps_its_name_and_its_symbols_their_version)
{
	static const char *const functions[] = { "pp_open", "pp_next", "pp_frame", "pp_close",
						 "pp_stack_end_name" };
	const char *linked =
		shell("readelf -W --dynamic --dyn-syms '%s'", built("tests/released/members")).out;

	EXPECT_HAS(linked, "[libperfproof.so.1]");
	for (size_t i = 0; i < ARRAY_SIZE(functions); i++)
		EXPECT_HAS(linked, printed(" %s@LIBPERFPROOF_1 ", functions[i]));
}

/* A line of the stored help, such as "  -j, --jobs N    tests at a time". */
struct released_option {
	const char *command, *name;
	char letter; /* or 0 */
	const char *argument; /* or NULL */
};

struct released_options {
	ARRAY(struct released_option) all;
};

/* "usage: perfproof synth etm [OPTION...]" gives "synth etm". */
static const char *command_in_usage(char *words)
{
	const char *command = next_word(&words);

	return same_string(command, "synth") ? printed("synth %s", next_word(&words)) : command;
}

static struct released_option option_in_help(const char *command, const char *line)
{
	struct released_option option = { .command = command };
	const char *name = strstr(line, "--") + strlen("--");
	const char *after = name + strcspn(name, " ");

	if (starts_with(line, "  -"))
		option.letter = line[strlen("  -")];
	option.name = printed("%.*s", (int)(after - name), name);
	if (after[1] != ' ')
		option.argument = printed("%.*s", (int)strcspn(after + 1, " "), after + 1);
	return option;
}

static struct released_options options_in_help(void)
{
	static const char usage[] = "usage: perfproof ";
	const char *help = (const char *)contents(released("help")).data, *command = NULL;
	struct released_options options = { 0 };

	for (char *line; (line = take_line(&help, &arena));) {
		if (starts_with(line, usage))
			command = command_in_usage(line + strlen(usage));
		else if (*line == ' ')
			append(&options.all, option_in_help(command, line));
	}
	return options;
}

/* The values to try, between bars. The help itself lists those of a choice in that way. */
static char *values_for(const struct released_option *option)
{
	static const struct {
		const char *name, *value;
	} particular[] = {
		{ .name = "shard", .value = "1/2" },	{ .name = "fields", .value = "comm" },
		{ .name = "itrace", .value = "i100i" }, { .name = "call-graph", .value = "flat" },
		{ .name = "dump", .value = "1024" },	{ .name = "raw", .value = "spe" },
		{ .name = "for-perf", .value = "6.1" }, { .name = "sort", .value = "dso" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(particular); i++)
		if (same_string(option->name, particular[i].name))
			return printed("%s", particular[i].value);
	return printed("%s", strchr(option->argument, '|') ? option->argument : "2");
}

/* The words that give the option, spelled so, with each of its values. */
static const char *uses_of(const struct released_option *option, const char *spelling)
{
	const char *words = "";

	if (!option->argument)
		return printed(" %s", spelling);
	for (char *values = values_for(option), *value; (value = strsep(&values, "|"));)
		words = printed("%s %s %s", words, spelling, value);
	return words;
}

/* Options are read in their order, so the help is printed only if all before it were taken. */
static struct ran try_words(const char *command, const char *words)
{
	return perfproof("%s %s --help", command, words);
}

TEST(every_option_is_accepted)
{
	struct released_options options = options_in_help();

	EXPECT_EQ(190, options.all.count);
	array_for_each(option, &options.all) {
		const char *words = uses_of(option, printed("--%s", option->name));
		struct ran ran;

		if (option->letter)
			words = printed("%s%s", uses_of(option, printed("-%c", option->letter)),
					words);
		ran = try_words(option->command, words);
		EXPECT_STATUS(ran, 0);
		EXPECT_HAS(ran.out, printed("usage: perfproof %s ", option->command));
	}
	array_free(&options.all);
}

static bool began_another(const struct released_options *options,
			  const struct released_option *option, size_t length)
{
	array_for_each(other, &options->all)
		if (other != option && same_string(other->command, option->command) &&
		    strncmp(other->name, option->name, length) == 0)
			return true;
	return false;
}

/* As in perf, three letters or more that began only one option of the command stood for it. */
static const char *abbreviations_of(const struct released_options *options,
				    const struct released_option *option)
{
	enum { FEWEST_LETTERS = 3 };
	const char *words = "";

	for (size_t length = FEWEST_LETTERS; length < strlen(option->name); length++) {
		const char *spelling = printed("--%.*s", (int)length, option->name);

		if (!ends_with(spelling, "-") && !began_another(options, option, length))
			words = printed("%s%s", words, uses_of(option, spelling));
	}
	return words;
}

TEST(a_newer_option_takes_no_abbreviation_away)
{
	struct released_options options = options_in_help();
	const char *words = "";

	array_for_each(option, &options.all) {
		bool is_last = option + 1 == options.all.at + options.all.count;

		words = printed("%s%s", words, abbreviations_of(&options, option));
		if (!is_last && same_string(option[1].command, option->command))
			continue;
		EXPECT_STATUS(try_words(option->command, words), 0);
		words = "";
	}
	array_free(&options.all);
}

static struct statements statements_in(const char *name)
{
	struct statements statements = { 0 };
	struct pp_error error;

	if (statements_read(&statements, released(name), 1, &arena, &error) < 0) {
		fprintf(stderr, "%s\n", error.message);
		abort();
	}
	return statements;
}

TEST(its_commands_end_as_they_did)
{
	struct statements commands = statements_in("commands");

	EXPECT_STATUS(unpack_released_share(), 0);
	shell("cp fixtures/ppc32/dwarf/perf.data . && head -c $(($(wc -c <perf.data) / 2)) perf.data >cut.data");
	script_subject("plain",
		       "perf version 6.1\\n libunwind: [ OFF ]\\n libdw-dwarf-unwind: [ OFF ]",
		       "echo unwinds nothing");
	EXPECT_LT(0, commands.all.count);
	array_for_each(command, &commands.all) {
		struct ran ran = perfproof("%s </dev/null >/dev/null", command->rest);

		EXPECT_STREQ(command->keyword, printed("%d", ran.status))
		TH_LOG("perfproof %s: %s", command->rest, ran.err);
	}
	array_free(&commands.all);
}

static struct words offered_by_make(const char *kind)
{
	struct statements statements = statements_in("make");
	struct words words = { 0 };

	array_for_each(statement, &statements.all)
		if (says(statement, kind))
			words_add(&words, &arena, statement->rest);
	array_free(&statements.all);
	return words;
}

/* In make's database, a target that .PHONY alone still names has no prerequisite and no recipe. */
static bool does_something(const char *database, const char *target)
{
	const char *rule = strstr(database, printed("\n%s:", target)), *recipe;

	if (!rule)
		return false;
	if (!starts_with(rule, printed("\n%s:\n", target)))
		return true;
	recipe = strstr(rule, "\n\t");
	return recipe && recipe < strstr(rule, "\n\n");
}

TEST(every_make_target_is_there)
{
	const char *database = shell("make -C '%s' -p -q O=$PWD/o FORCE", source_tree()).out;
	struct words targets = offered_by_make("targets");

	EXPECT_FALSE(does_something(database, "FORCE"));
	array_for_each(target, &targets.all) {
		EXPECT_TRUE(does_something(database, *target))
		TH_LOG("make %s does nothing", *target);
	}
	array_free(&targets.all);
}

/* Each variable is given a mark of its own, which must reach a command. No command is run. */
TEST(every_make_variable_is_still_read)
{
	struct words targets = offered_by_make("targets"), variables = offered_by_make("variables");
	const char *arguments = "";
	struct ran ran;

	array_for_each(target, &targets.all)
		arguments = printed("%s %s", arguments, *target);
	array_for_each(variable, &variables.all)
		arguments = printed("%s %s=given-%s-", arguments, *variable, *variable);
	ran = shell("make -C '%s' -n MAKE=: O=$PWD/o CACHE=$PWD/cache %s", source_tree(),
		    arguments);
	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, scratch("o/perfproof"));
	EXPECT_HAS(ran.out, scratch("cache"));
	array_for_each(variable, &variables.all) {
		EXPECT_NE(NULL, strstr(ran.out, printed("given-%s-", *variable)))
		TH_LOG("no command has the value of %s", *variable);
	}
	array_free(&targets.all);
	array_free(&variables.all);
}

TEST_HARNESS_MAIN
