// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/rows.h"

#include "base/lines.h"
#include "data/features.h"

static bool has_name(const void *value, const void *name)
{
	return same_string(((const struct named_value *)value)->name, name);
}

const struct named_value *value_named(const struct named_values *values, const char *name)
{
	return hash_find(&values->by_name, hash_bytes(0, name, strlen(name)), has_name, name);
}

void named_values_free(struct named_values *values)
{
	array_free(&values->all);
	hash_free(&values->by_name);
}

static void add(struct named_values *values, const char *name, const char *value,
		struct arena *arena)
{
	const char *unique = name;
	struct named_value *kept;

	for (unsigned int n = 2; value_named(values, unique); n++)
		unique = format(arena, "%s (%u)", name, n);
	kept = must(arena_copy(arena, &(struct named_value){ unique, value }, sizeof(*kept)));
	append(&values->all, *kept);
	(void)must(hash_add(&values->by_name, hash_bytes(0, unique, strlen(unique)), kept));
}

static char *next_line(const char **output, struct arena *arena)
{
	const char *line = take_line(output, arena);

	return line ? squeezed_line(arena, line) : NULL;
}

/* Its numbers are the value; the rest, with addresses cut to their digits, names the row. */
static void add_row(struct named_values *rows, const char *event, char *line, bool has_count,
		    const struct words *unnamed, struct arena *arena)
{
	struct text name = { 0 }, value = { 0 };
	bool numbers = true, only_presence = false;
	const char *whole;
	u64 number;

	text_printf(&name, "%s:", event);
	for (const char *word; !only_presence && (word = next_word(&line));) {
		if (numbers &&
		    (ends_with(word, "%") || (has_count && parse_u64(word, 10, &number)))) {
			text_printf(&value, "%s%s", value.size ? " " : "", word);
			numbers = ends_with(word, "%");
			continue;
		}
		numbers = false;
		if (word[0] == '0' && parse_u64(word, 16, &number))
			text_printf(&name, " %#" PRIx64, number);
		else
			text_printf(&name, " %s", word);
		only_presence = words_match(unnamed, word);
	}
	whole = keep_text(arena, &name);
	if (!only_presence)
		add(rows, whole, keep_text(arena, &value), arena);
	else if (!value_named(rows, whole))
		add(rows, whole, "some rows", arena);
	text_free(&value);
}

void report_parse(struct named_values *rows, const char *output, const struct words *unnamed,
		  struct arena *arena)
{
	const char *event = "";
	bool has_count = false;

	*rows = (struct named_values){ 0 };
	for (char *line; (line = next_line(&output, arena));) {
		char *quote = strchr(line, '\'');

		if (starts_with(line, "# Samples: ") && quote) {
			event = format(arena, "%.*s", (int)strcspn(quote + 1, "'"), quote + 1);
			line += strlen("# Samples: ");
			add(rows, format(arena, "%s: samples", event), next_word(&line), arena);
		} else if (starts_with(line, "# Event count")) {
			add(rows, format(arena, "%s: event count", event), strrchr(line, ' ') + 1,
			    arena);
		} else if (starts_with(line, "# Total Lost Samples:")) {
			add(rows, "lost samples", strrchr(line, ' ') + 1, arena);
		} else if (starts_with(line, "# Overhead") || starts_with(line, "# Children")) {
			has_count = strstr(line, " Samples");
		} else if (*line && *line != '#') {
			add_row(rows, event, line, has_count, unnamed, arena);
		}
	}
}

/* The comma that ends a field: one outside braces. */
static char *cut_field(char **rest)
{
	char *field = *rest + strspn(*rest, ", "), *end = field;

	for (int depth = 0; *end && (depth || *end != ','); end++)
		depth += (*end == '{') - (*end == '}');
	*rest = end + (*end == ',');
	*end = '\0';
	return *field ? field : NULL;
}

/* Since 6.5 perf prints a zero type and config, and explains both from the host's sysfs. */
static void add_event(struct named_values *values, char *fields, struct arena *arena)
{
	const char *event = "";

	for (char *field; (field = cut_field(&fields));) {
		char *value = strstr(field, " = ");

		if (!value)
			continue;
		*value = '\0';
		value += strlen(" = ");
		if (same_string(field, "name"))
			event = value;
		else if (strstr(value, " ("))
			*strstr(value, " (") = '\0';
		if (!same_string(value, "0"))
			add(values, format(arena, "event %s: %s", event, field), value, arena);
	}
}

/* A perf leaves out of this list the features that it is too old for, or was built without. */
static const char *missing_features(char *list, struct arena *arena)
{
	struct text kept = { 0 };

	for (const char *name; (name = next_word(&list));) {
		unsigned int feature = feature_named(name);

		if (feature > FEATURE_TRACING_DATA && feature <= FEATURE_PMU_CAPS &&
		    !starts_with(name, "BPF_"))
			text_printf(&kept, "%s%s", kept.size ? " " : "", name);
	}
	return keep_text(arena, &kept);
}

void header_parse(struct named_values *values, const char *output, struct arena *arena)
{
	*values = (struct named_values){ 0 };
	for (char *line; (line = next_line(&output, arena));) {
		char *value = line + strcspn(line, ":"), *name;

		if (!starts_with(line, "# ") || starts_with(line, "# ====="))
			continue;
		name = squeeze_spaces(arena, line + 2, (size_t)(value - line - 2));
		value += strspn(value, ": ");
		if (same_string(name, "event"))
			add_event(values, value, arena);
		else if (same_string(name, "missing features"))
			add(values, name, missing_features(value, arena), arena);
		else if (!same_string(name, "captured on"))
			add(values, name, value, arena);
	}
}
