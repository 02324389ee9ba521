// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/catalogue/signature.h"

#include "base/lines.h"

/* A misspelt value would never match, and after "!=" always. */
static const char *check_value(const struct condition *condition, const char *pattern,
			       struct arena *arena)
{
	static const struct {
		const char *keys, *values;
	} choices[] = {
		{ .keys = "foreign cross unwinds impossible", .values = "yes|no" },
		{ .keys = "order", .values = "big|little" },
		{ .keys = "container", .values = "file|pipe" },
		{ .keys = "writer-bits arch-bits", .values = "32|64" },
		{ .keys = "unwinder", .values = "libdw|libunwind|none" },
	};
	u64 number;

	if (condition->relation == RELATION_ABOVE)
		return parse_u64(pattern, 0, &number) ? NULL : "a number must follow \">\"";
	if (ends_with(pattern, ",") && word_index("how item fact", " ", condition->key) >= 0)
		return "put only spaces between conditions";
	if (strpbrk(pattern, "*?["))
		return NULL;
	for (size_t i = 0; i < ARRAY_SIZE(choices); i++)
		if (word_index(choices[i].keys, " ", condition->key) >= 0 &&
		    word_index(choices[i].values, "|", pattern) < 0)
			return format(arena, "%s is %s, not \"%s\"", condition->key,
				      choices[i].values, pattern);
	return NULL;
}

static const char *add_condition(struct signature *signature, char *word, struct arena *arena)
{
	size_t length = strcspn(word, "!=>");
	struct condition condition = { .key = must(arena_strndup(arena, word, length)) };
	char *patterns = word + length + 1;

	if (word[length] == '>') {
		condition.relation = RELATION_ABOVE;
	} else if (starts_with(word + length, "!=")) {
		condition.relation = RELATION_IS_NOT;
		patterns++;
	} else if (word[length] != '=') {
		return format(arena, "expected KEY=PATTERN, KEY!=PATTERN or KEY>NUMBER, not \"%s\"",
			      word);
	}
	condition.is_of_setting = is_setting_key(condition.key);
	if (!condition.is_of_setting && !is_symptom_key(condition.key))
		return format(arena, "there is no key \"%s\"", condition.key);
	while (patterns)
		append(&condition.patterns.all, strsep(&patterns, "|"));
	append(&signature->conditions, condition);
	array_for_each(pattern, &condition.patterns.all)
		if (check_value(&condition, *pattern, arena))
			return check_value(&condition, *pattern, arena);
	return NULL;
}

const char *signature_add(struct signature *signature, char *text, struct arena *arena)
{
	const char *mistake = NULL;

	for (char *word; !mistake && (word = next_quoted_word(&text));)
		mistake = add_condition(signature, word, arena);
	return mistake;
}

void signature_free(struct signature *signature)
{
	array_for_each(condition, &signature->conditions)
		array_free(&condition->patterns.all);
	array_free(&signature->conditions);
}

unsigned int signature_deviations(const struct signature *signature)
{
	unsigned int deviations = 0;

	array_for_each(condition, &signature->conditions) {
		if (!same_string(condition->key, "how") || condition->relation != RELATION_IS)
			continue;
		array_for_each(pattern, &condition->patterns.all) {
			enum deviation how = deviation_named(*pattern);

			if (how == NR_DEVIATIONS)
				return 0;
			deviations |= 1U << how;
		}
	}
	return deviations;
}

static bool value_fits(const struct condition *condition, const char *value)
{
	u64 number, limit;

	if (condition->relation != RELATION_ABOVE)
		return words_match(&condition->patterns, value);
	return parse_u64(value, 0, &number) &&
	       parse_u64(condition->patterns.all.at[0], 0, &limit) && number > limit;
}

/* Frees @values. */
static bool holds(const struct condition *condition, struct words *values)
{
	bool any = false;

	array_for_each(value, &values->all)
		any = any || value_fits(condition, *value);
	array_free(&values->all);
	return any != (condition->relation == RELATION_IS_NOT);
}

bool signature_fits_setting(const struct signature *signature, const struct setting *setting)
{
	array_for_each(condition, &signature->conditions) {
		struct words values = { 0 };

		if (!condition->is_of_setting)
			continue;
		setting_values(setting, condition->key, &values);
		if (!holds(condition, &values))
			return false;
	}
	return true;
}

bool signature_fits_symptom(const struct signature *signature, const struct symptom *symptom)
{
	array_for_each(condition, &signature->conditions) {
		struct words values = { 0 };

		if (condition->is_of_setting)
			continue;
		symptom_values(symptom, condition->key, &values);
		if (!holds(condition, &values))
			return false;
	}
	return true;
}
