// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/facts/symbol_name.h"

#include "base/text.h"

#define PLT_SUFFIX "@plt"

/* The length of @name without what a demangler may put after the parameters. */
static size_t without_qualifiers(const char *name)
{
	static const char *const qualifiers[] = { " &&", " &", " volatile", " const" };
	const char *clone = strstr(name, " [clone ");
	size_t length = clone ? (size_t)(clone - name) : strlen(name);

	for (size_t i = 0; i < ARRAY_SIZE(qualifiers); i++) {
		size_t size = strlen(qualifiers[i]);

		if (length > size && !memcmp(name + length - size, qualifiers[i], size))
			length -= size;
	}
	return length;
}

static bool ends_in_operator(const char *name, size_t length)
{
	size_t size = strlen("operator");

	return length >= size && starts_with(name + length - size, "operator");
}

/* Where the parameters begin, or 0 if there are none. */
static size_t find_parameters(const char *name)
{
	size_t at = without_qualifiers(name);
	int depth = 0;

	if (!at || name[at - 1] != ')')
		return 0;
	while (at--) {
		depth += (name[at] == ')') - (name[at] == '(');
		if (!depth)
			return ends_in_operator(name, at) ? 0 : at;
	}
	return 0;
}

/* Only a template has its return type in its name. That ends at the last space outside brackets. */
static size_t skip_return_type(const char *name, size_t length)
{
	size_t start = 0;
	int depth = 0;

	if (name[length - 1] != '>')
		return 0;
	for (size_t at = 0; at < length && !ends_in_operator(name, at); at++) {
		if (strchr("<({", name[at]))
			depth++;
		else if (strchr(">)}", name[at]))
			depth--;
		else if (name[at] == ' ' && !depth && !starts_with(name + at, " const::"))
			start = at + 1;
	}
	return start;
}

struct bytes bare_symbol_name(const char *name)
{
	size_t end = find_parameters(name), start;

	if (!end)
		return (struct bytes){ .data = (const u8 *)name, .size = strlen(name) };
	start = skip_return_type(name, end);
	return (struct bytes){ .data = (const u8 *)name + start, .size = end - start };
}

static bool is_bare_form_of(const char *bare, const char *full)
{
	struct bytes part = bare_symbol_name(full);

	return part.size == strlen(bare) && !memcmp(part.data, bare, part.size);
}

/* The name of a PLT entry is that of its function, in either form, and a suffix. */
static bool is_bare_stub_of(const char *bare, const char *full)
{
	size_t stem = strlen(bare) - strlen(PLT_SUFFIX);

	return ends_with(bare, PLT_SUFFIX) && ends_with(full, ")" PLT_SUFFIX) &&
	       !strncmp(bare, full, stem) && full[stem] == '(';
}

bool same_symbol_name(const char *a, const char *b)
{
	if (is_bare_stub_of(a, b) || is_bare_stub_of(b, a))
		return true;
	return same_string(a, b) || is_bare_form_of(a, b) || is_bare_form_of(b, a);
}
