// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/demangle.h"

#include <stdlib.h>

#include "base/parse.h"
#include "base/printable.h"
#include "base/text.h"

#ifdef HAVE_IBERTY
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>
#endif

/* False if @name is not of this language; then whatever was added to @out is to be ignored. */
typedef bool demangler(struct text *out, const char *name);

static bool demangle_cxx_or_rust(struct text *out, const char *name)
{
	char *plain = NULL;

#ifdef HAVE_IBERTY
	if (starts_with(name, "_Z") || starts_with(name, "_R"))
		plain = cplus_demangle(name, DMGL_AUTO);
#else
	(void)name;
#endif
	if (!plain)
		return false;
	text_puts(out, plain);
	free(plain);
	return true;
}

/* The character that "$xx" stands for, or 0 if @name does not begin with that. */
static int ocaml_escape(const char *name)
{
	int high = name[0] == '$' ? hex_digit_value(name[1]) : -1;
	int low = high >= 0 ? hex_digit_value(name[2]) : -1;

	return low >= 0 ? high << 4 | low : 0;
}

/* "camlStdlib__List__map_482". A module begins with a capital; the runtime's C has "caml_". */
static bool demangle_ocaml(struct text *out, const char *name)
{
	static const char prefix[] = "caml";

	if (!starts_with(name, prefix))
		return false;
	name += strlen(prefix);
	if (*name < 'A' || *name > 'Z')
		return false;
	while (*name) {
		if (starts_with(name, "__")) {
			text_putc(out, '.');
			name += strlen("__");
		} else if (ocaml_escape(name)) {
			text_putc(out, (char)ocaml_escape(name));
			name += strlen("$xx");
		} else {
			text_putc(out, *name++);
		}
	}
	return true;
}

/* One type, as in the JVM specification's 4.3.2. Gives what follows it, or NULL if it is none. */
static const char *add_java_type(struct text *out, const char *type)
{
	static const char *const primitives[UINT8_MAX + 1] = {
		['B'] = "byte", ['C'] = "char", ['D'] = "double", ['F'] = "float",
		['I'] = "int",	['J'] = "long", ['S'] = "short",  ['Z'] = "boolean",
	};
	size_t dimensions = strspn(type, "[");

	type += dimensions;
	if (primitives[(u8)*type]) {
		text_puts(out, primitives[(u8)*type]);
	} else if (*type == 'L' && strchr(type, ';')) {
		while (*++type != ';')
			text_putc(out, *type == '/' ? '.' : *type);
	} else {
		return NULL;
	}
	while (dimensions--)
		text_puts(out, "[]");
	return type + 1;
}

/* "Ljava/lang/String;indexOf(II)I" is "java.lang.String.indexOf(int, int)". */
static bool demangle_java(struct text *out, const char *name)
{
	const char *method, *parameter;

	if (*name != 'L' || !strchr(name, '('))
		return false;
	method = add_java_type(out, name);
	parameter = method ? strchr(method, '(') : NULL;
	if (!parameter)
		return false;
	parameter++;
	text_putc(out, '.');
	text_add(out, method, (size_t)(parameter - method));
	while (*parameter != ')') {
		parameter = add_java_type(out, parameter);
		if (!parameter)
			return false;
		if (*parameter != ')')
			text_puts(out, ", ");
	}
	text_putc(out, ')');
	return true;
}

static const char *demangle_with(demangler *const *demanglers, size_t count, struct arena *arena,
				 const char *name)
{
	struct text plain = { 0 };
	bool is_mangled = false;
	const char *shown = name;

	for (size_t i = 0; i < count && !is_mangled; i++) {
		plain.size = 0;
		is_mangled = demanglers[i](&plain, name);
	}
	if (is_mangled)
		shown = text_string(&plain);
	if (is_mangled || !is_printable(name))
		shown = make_printable(arena_strdup(arena, shown));
	if (!shown || plain.failed)
		shown = "[out of memory]";
	text_free(&plain);
	return shown;
}

const char *demangle(struct arena *arena, const char *name)
{
	static demangler *const all[] = { demangle_cxx_or_rust, demangle_ocaml, demangle_java };

	return demangle_with(all, ARRAY_SIZE(all), arena, name);
}

const char *demangle_free_text(struct arena *arena, const char *name)
{
	static demangler *const unmistakable[] = { demangle_cxx_or_rust };

	return demangle_with(unmistakable, ARRAY_SIZE(unmistakable), arena, name);
}
