// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/form.h"

#include <ctype.h>

#include "base/parse.h"
#include "util/words.h"

enum { MOST_HOLES = 2048, MOST_STEPS = 1 << 20, LONGEST_NAME = 48 };

/* "{name:d}" or "{name=value}", and what it read. */
struct hole {
	const char *name, *end; /* in the form; @end is after the brace */
	size_t name_length;
	char type; /* '=' for a constant */
	const char *text;
	size_t length;
	u64 number, resolution;
};

/* A <...> that is being matched. */
struct group {
	const char *form, *line; /* where it began in each */
	const struct group *outer;
};

struct matcher {
	ARRAY(struct hole) holes;
	size_t steps;
};

static bool match(struct matcher *m, const char *form, const char *line, const struct group *group);

static struct hole parse_hole(const char *form)
{
	struct hole hole = { .name = form + 1, .end = strchr(form, '}') + 1 };
	const char *separator;

	hole.name_length = strcspn(hole.name, ":=");
	separator = hole.name + hole.name_length;
	hole.type = *separator == '=' ? '=' : separator[1];
	if (hole.type == '=') {
		hole.text = separator + 1;
		hole.length = (size_t)(hole.end - 1 - hole.text);
	}
	return hole;
}

/* These four return what follows the number, or NULL. */
static const char *read_digits(const char *line, unsigned int base, u64 *number)
{
	const char *start = line;

	for (*number = 0;; line++) {
		int digit = hex_digit_value(*line);

		if (digit < 0 || (unsigned int)digit >= base)
			return line > start ? line : NULL;
		if (__builtin_mul_overflow(*number, base, number) ||
		    __builtin_add_overflow(*number, (u64)digit, number))
			return NULL;
	}
}

static const char *read_decimal(const char *line, u64 *number)
{
	bool negative = *line == '-';
	const char *end = read_digits(line + negative, 10, number);

	if (negative)
		*number = -*number;
	return end;
}

static const char *read_time(const char *line, struct hole *hole)
{
	const char *point = read_digits(line, 10, &hole->number), *end;
	u64 fraction;

	if (!point || *point != '.')
		return NULL;
	end = read_digits(point + 1, 10, &fraction);
	if (!end)
		return NULL;
	hole->resolution = NSEC_PER_SEC;
	for (const char *digit = point + 1; digit < end; digit++)
		hole->resolution /= 10;
	hole->number = hole->number * NSEC_PER_SEC + fraction * hole->resolution;
	return hole->resolution ? end : NULL;
}

static const char *read_size(const char *line, u64 *number)
{
	static const char units[] = "BKMG";
	const char *end = read_digits(line, 10, number);
	const char *unit = end && *end ? strchr(units, *end) : NULL;

	if (!unit)
		return NULL;
	*number <<= 10 * (unit - units);
	return end + 1;
}

/* Goes on after the hole, which has read the line up to @end. */
static bool match_after(struct matcher *m, const struct hole *hole, const char *end,
			const struct group *group)
{
	if (m->holes.count == MOST_HOLES)
		return false;
	append(&m->holes, *hole);
	if (match(m, hole->end, end, group))
		return true;
	m->holes.count--;
	return false;
}

static bool match_number(struct matcher *m, struct hole *hole, const char *line,
			 const struct group *group)
{
	const char *end;

	if (hole->type == 'd')
		end = read_decimal(line, &hole->number);
	else if (hole->type == 'x')
		end = read_digits(starts_with(line, "0x") ? line + 2 : line, 16, &hole->number);
	else if (hole->type == 't')
		end = read_time(line, hole);
	else
		end = read_size(line, &hole->number);
	/* "12" must not be found at the start of "12ab". */
	if (!end || (isalnum((u8)*end) && *end != *hole->end))
		return false;
	return match_after(m, hole, end, group);
}

/* The "cc" of "jcc" is no address. */
static bool splits_a_word(const struct hole *hole)
{
	const char *end = hole->text + hole->length;

	return hole->length && isalnum((u8)end[-1]) && isalnum((u8)*end);
}

static bool match_word(struct matcher *m, struct hole *hole, const char *line,
		       const struct group *group)
{
	hole->text = line;
	for (hole->length = strcspn(line, " \t"); hole->length; hole->length--)
		if (!splits_a_word(hole) && match_after(m, hole, line + hole->length, group))
			return true;
	return false;
}

/* A relative path has no brackets or spaces, or the parameters of a function would pass for one. */
static size_t longest_text(const struct hole *hole, const char *line)
{
	if (hole->type == 'p' && *line != '/' && *line != '[')
		return strcspn(line, " ()");
	return strlen(line);
}

static bool match_text(struct matcher *m, struct hole *hole, const char *line,
		       const struct group *group)
{
	size_t longest = longest_text(hole, line);

	hole->text = line;
	for (hole->length = hole->type != 's'; hole->length <= longest; hole->length++) {
		if (m->steps > MOST_STEPS)
			break;
		if (splits_a_word(hole) || (hole->length && isblank((u8)line[hole->length - 1])))
			continue;
		if (match_after(m, hole, line + hole->length, group))
			return true;
	}
	return false;
}

static bool match_hole(struct matcher *m, const char *form, const char *line,
		       const struct group *group)
{
	struct hole hole = parse_hole(form);

	if (hole.type == '=')
		return match_after(m, &hole, line, group);
	if (hole.type == 'w')
		return match_word(m, &hole, line, group);
	if (strchr("sfp", hole.type))
		return match_text(m, &hole, line, group);
	return match_number(m, &hole, line, group);
}

static const char *after_group(const char *form)
{
	for (int depth = 0;; form++) {
		if (*form == '\\')
			form++;
		else if (*form == '<')
			depth++;
		else if (*form == '>' && !--depth)
			return form + (form[1] == '*' ? 2 : 1);
	}
}

static bool match_group(struct matcher *m, const char *form, const char *line,
			const struct group *outer)
{
	const struct group group = { .form = form, .line = line, .outer = outer };

	return match(m, form + 1, line, &group) || match(m, after_group(form), line, outer);
}

static bool match_group_end(struct matcher *m, const char *form, const char *line,
			    const struct group *group)
{
	if (!group)
		return false;
	if (form[1] != '*')
		return match(m, form + 1, line, group->outer);
	return line > group->line && match_group(m, group->form, line, group->outer);
}

/* Whether the rest of the form matches the rest of the line. A failure leaves no holes behind. */
static bool match(struct matcher *m, const char *form, const char *line, const struct group *group)
{
	if (++m->steps > MOST_STEPS)
		return false;
	for (; *form; form++) {
		if (*form == '{')
			return match_hole(m, form, line, group);
		if (*form == '<')
			return match_group(m, form, line, group);
		if (*form == '>')
			return match_group_end(m, form, line, group);
		if (*form == ' ') {
			line += strspn(line, " \t");
			continue;
		}
		form += *form == '\\';
		if (*form != *line++)
			return false;
	}
	return is_blank(line);
}

static struct fact fact_of_hole(const struct hole *hole, struct facts *facts)
{
	char buffer[LONGEST_NAME] = "";
	const char *name, *text;
	struct fact fact;

	memcpy(buffer, hole->name, MIN(hole->name_length, sizeof(buffer) - 1));
	name = must(string_pool_add(&facts->names, buffer));
	if (hole->type == 'x')
		return hex_fact(name, hole->number);
	if (hole->type == 'd' || hole->type == 'z')
		return decimal_fact(name, hole->number);
	if (hole->type == 't') {
		fact = time_fact(name, hole->number);
		fact.resolution = hole->resolution;
		return fact;
	}
	text = squeeze_spaces(&facts->arena, hole->text, hole->length);
	fact = hole->type == '=' ? written_fact(name, text) : text_fact(name, text);
	if (hole->type == 'f')
		fact.type = FACT_SYMBOL;
	return fact;
}

bool form_read(const char *form, const char *line, struct facts *facts, struct fact_item *item)
{
	struct matcher m = { 0 };
	bool matches = match(&m, form, line + strspn(line, " \t"), NULL);

	array_for_each(hole, &m.holes)
		if (hole->name_length != 1 || *hole->name != '_')
			item_add(facts, item, fact_of_hole(hole, facts));
	array_free(&m.holes);
	return matches;
}

bool form_has(const char *form, const char *name)
{
	return has_word(form, "{", name, ":=");
}

char *next_output_line(char **rest)
{
	char *line = *rest && **rest ? strsep(rest, "\n") : NULL;

	if (line && ends_with(line, "\r"))
		line[strlen(line) - 1] = '\0';
	return line;
}

bool is_blank(const char *line)
{
	return !line[strspn(line, " \t")];
}

bool number_named(const struct named_number *list, const char *word, u64 *number)
{
	for (; list->word; list++) {
		if (same_string(list->word, word)) {
			*number = list->number;
			return true;
		}
	}
	return false;
}
