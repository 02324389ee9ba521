// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/json_text.h"

#include "base/parse.h"

enum {
	DEEPEST = 64,
	ESCAPE_DIGITS = 4,
	/* UTF-16 writes what is beyond its first plane as a high and a low surrogate. */
	HIGH_SURROGATES = 0xd800,
	LOW_SURROGATES = 0xdc00,
	SURROGATE_BITS = 10,
	SECOND_PLANE = 0x10000,
};

struct json_parser {
	const char *at;
	struct arena *arena;
};

static bool take(struct json_parser *p, const char *word)
{
	if (!starts_with(p->at, word))
		return false;
	p->at += strlen(word);
	return true;
}

static void skip_spaces(struct json_parser *p)
{
	p->at += strspn(p->at, " \t\r\n");
}

static bool take_mark(struct json_parser *p, const char *mark)
{
	skip_spaces(p);
	return take(p, mark);
}

static bool take_digits(struct json_parser *p)
{
	size_t count = strspn(p->at, "0123456789");

	p->at += count;
	return count;
}

static bool take_number(struct json_parser *p)
{
	take(p, "-");
	if (!take(p, "0") && !take_digits(p))
		return false;
	if (take(p, ".") && !take_digits(p))
		return false;
	if (!take(p, "e") && !take(p, "E"))
		return true;
	if (!take(p, "+"))
		take(p, "-");
	return take_digits(p);
}

static bool take_code_unit(struct json_parser *p, u32 *unit)
{
	if (!take(p, "\\u"))
		return false;
	*unit = 0;
	for (int i = 0; i < ESCAPE_DIGITS; i++, p->at++) {
		if (hex_digit_value(*p->at) < 0)
			return false;
		*unit = *unit << 4 | (u32)hex_digit_value(*p->at);
	}
	return true;
}

/* The layout is that of RFC 3629, section 3. */
static void put_utf8(struct text *out, u32 code)
{
	enum { BITS_OF_A_TAIL = 6, TAIL_MARK = 0x80, TAIL_MASK = 0x3f };
	static const u8 head_marks[] = { 0x00, 0xc0, 0xe0, 0xf0 };
	int tails = (code >= 0x80) + (code >= 0x800) + (code >= SECOND_PLANE);

	text_putc(out, (char)(head_marks[tails] | code >> (tails * BITS_OF_A_TAIL)));
	while (tails--)
		text_putc(out, (char)(TAIL_MARK | (code >> (tails * BITS_OF_A_TAIL) & TAIL_MASK)));
}

static bool take_escape(struct json_parser *p, struct text *out)
{
	static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
	const char *letter = p->at[1] ? strchr(letters, p->at[1]) : NULL;
	u32 code, low;

	if (letter) {
		text_putc(out, meanings[letter - letters]);
		p->at += strlen("\\n");
		return true;
	}
	if (!take_code_unit(p, &code))
		return false;
	if (code >= HIGH_SURROGATES && code < LOW_SURROGATES) {
		if (!take_code_unit(p, &low) || (low - LOW_SURROGATES) >> SURROGATE_BITS)
			return false;
		code = SECOND_PLANE + ((code - HIGH_SURROGATES) << SURROGATE_BITS) +
		       (low - LOW_SURROGATES);
	}
	put_utf8(out, code);
	return true;
}

static bool take_character(struct json_parser *p, struct text *out)
{
	u32 code = 0;
	size_t size = utf8_decode(p->at, &code);

	if (*p->at == '\\')
		return take_escape(p, out);
	if (!size || code < ' ')
		return false;
	text_add(out, p->at, size);
	p->at += size;
	return true;
}

static const char *take_string(struct json_parser *p)
{
	struct text out = { 0 };

	if (!take_mark(p, "\""))
		return NULL;
	while (!take(p, "\"")) {
		if (!take_character(p, &out)) {
			text_free(&out);
			return NULL;
		}
	}
	return keep_text(p->arena, &out);
}

static struct json_value *take_value(struct json_parser *p, int depth);

/* What is inside an object or an array, and the mark that ends it. */
static bool take_contents(struct json_parser *p, struct json_value *outer, bool is_object,
			  int depth)
{
	const char *end = is_object ? "}" : "]";
	const struct json_value **link = &outer->first;

	if (take_mark(p, end))
		return true;
	do {
		const char *key = is_object ? take_string(p) : NULL;
		struct json_value *inner;

		if (is_object && (!key || !take_mark(p, ":")))
			return false;
		inner = take_value(p, depth + 1);
		if (!inner)
			return false;
		inner->key = key;
		*link = inner;
		link = &inner->next;
	} while (take_mark(p, ","));
	return take_mark(p, end);
}

static struct json_value *take_value(struct json_parser *p, int depth)
{
	struct json_value *value = must(arena_alloc(p->arena, sizeof(*value)));
	const char *start;

	*value = (struct json_value){ 0 };
	skip_spaces(p);
	start = p->at;
	if (take(p, "{") || take(p, "["))
		return depth < DEEPEST && take_contents(p, value, *start == '{', depth) ? value :
											  NULL;
	if (*start == '"')
		value->text = take_string(p);
	else if (take(p, "true") || take(p, "false") || take(p, "null") || take_number(p))
		value->text = format(p->arena, "%.*s", (int)(p->at - start), start);
	return value->text ? value : NULL;
}

const struct json_value *json_parse(const char *text, const char **mistake, struct arena *arena)
{
	struct json_parser p = { .at = text, .arena = arena };
	const struct json_value *root = take_value(&p, 0);

	if (root)
		skip_spaces(&p);
	*mistake = p.at;
	return *p.at ? NULL : root;
}

const struct json_value *json_first(const struct json_value *value)
{
	return value ? value->first : NULL;
}

const struct json_value *json_member(const struct json_value *object, const char *key)
{
	const struct json_value *member = json_first(object);

	while (member && !(member->key && same_string(member->key, key)))
		member = member->next;
	return member;
}
