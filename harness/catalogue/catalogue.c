// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/catalogue/catalogue.h"

#include "util/statements.h"

/* What a limit may excuse. A wrong value or a crash is never one. */
#define DEVIATIONS_OF_LIMITS                                                        \
	(1U << DEVIATION_MISSING | 1U << DEVIATION_SHORT | 1U << DEVIATION_STATUS | \
	 1U << DEVIATION_SILENT)

struct entry_reader {
	struct defect *defect;
	const struct statement *statement;
	struct signature *last; /* which "and" goes on with */
	bool has_kind;
	struct arena *arena;
};

/* Each reader of a line gives NULL, or its mistake. */

static const char *read_kind(struct entry_reader *r, char *rest)
{
	r->has_kind = true;
	r->defect->is_limit = same_string(rest, "limit");
	return r->defect->is_limit || same_string(rest, "defect") ? NULL :
								    "expected defect or limit";
}

static const char *read_owner(struct entry_reader *r, char *rest)
{
	r->defect->is_in_kernel = same_string(rest, "kernel");
	return r->defect->is_in_kernel ? NULL : "expected kernel";
}

static const char *read_sentence(struct entry_reader *r, char *rest)
{
	const char *before = r->defect->sentence;

	r->defect->sentence = before ? format(r->arena, "%s %s", before, rest) : rest;
	return NULL;
}

static const char *read_place(struct entry_reader *r, char *rest)
{
	append(&r->defect->places.all, rest);
	return NULL;
}

static const char *read_versions(struct entry_reader *r, char *rest)
{
	struct sighting sighting = { .has_it = says(r->statement, "has") };

	for (const char *word; (word = strsep(&rest, ", \t"));) {
		const char *dash = strchr(word, '-');
		bool is_range = dash && version_parse(dash + 1, &sighting.version);

		if (!*word)
			continue;
		if (is_range)
			return "list each version that was examined, and no range";
		if (!version_parse(word, &sighting.version))
			return "expected versions such as 6.12";
		append(&r->defect->sightings, sighting);
	}
	return NULL;
}

static const char *read_tests(struct entry_reader *r, char *rest)
{
	words_add(&r->defect->tests, r->arena, rest);
	return NULL;
}

static const char *read_conditions(struct entry_reader *r, char *rest)
{
	if (says(r->statement, "signature")) {
		r->last = must(array_extend(&r->defect->signatures));
		*r->last = (struct signature){ 0 };
	} else if (says(r->statement, "when")) {
		r->last = &r->defect->common;
	}
	return r->last ? signature_add(r->last, rest, r->arena) :
			 "\"and\" must follow \"when\" or \"signature\"";
}

static const struct {
	const char *keyword;
	const char *(*read)(struct entry_reader *reader, char *rest);
} entry_lines[] = {
	{ "kind", read_kind },	     { "says", read_sentence },	       { "place", read_place },
	{ "has", read_versions },    { "lacks", read_versions },       { "tests", read_tests },
	{ "when", read_conditions }, { "signature", read_conditions }, { "and", read_conditions },
	{ "in", read_owner },
};

static int read_line(struct entry_reader *r, const struct statement *s, struct pp_error *error)
{
	r->statement = s;
	for (size_t i = 0; i < ARRAY_SIZE(entry_lines); i++) {
		const char *mistake;

		if (!says(s, entry_lines[i].keyword))
			continue;
		mistake = *s->rest ? entry_lines[i].read(r, s->rest) :
				     "nothing follows the keyword";
		return mistake ? statement_fail(s, error, "%s", mistake) : 0;
	}
	return statement_unknown(s, error);
}

static int compare_sightings(const void *a, const void *b)
{
	return version_compare(((const struct sighting *)a)->version,
			       ((const struct sighting *)b)->version);
}

static const char *what_is_amiss(const struct entry_reader *r)
{
	const struct defect *defect = r->defect;
	bool is_anywhere = false;

	array_for_each(sighting, &defect->sightings)
		is_anywhere |= sighting->has_it;
	if (!r->has_kind || !defect->sentence || !defect->places.all.count || !is_anywhere ||
	    !defect->tests.all.count || !defect->signatures.count)
		return "an entry needs kind, says, place, has, tests and signature";
	array_for_each(signature, &defect->signatures) {
		unsigned int deviations = signature_deviations(signature);

		if (!deviations)
			return "each signature needs \"how=\", with words such as wrong or crash";
		if (defect->is_limit && deviations & ~DEVIATIONS_OF_LIMITS)
			return "a limit can only be how=missing, short, status or silent";
	}
	return NULL;
}

static int read_entry(struct catalogue *c, const char *path, struct pp_error *error)
{
	struct entry_reader r = { .defect = must(array_extend(&c->defects)), .arena = &c->arena };
	const char *folder = format(r.arena, "%.*s", directory_length(path) - 1, path);
	struct statements statements = { 0 };
	int result = statements_read(&statements, path, DEFECT_VERSION, r.arena, error);

	*r.defect = (struct defect){ .name = last_component(folder) };
	for (size_t i = 0; !result && i < statements.all.count; i++)
		result = read_line(&r, &statements.all.at[i], error);
	array_free(&statements.all);
	array_sort(&r.defect->sightings, compare_sightings);
	if (!result && what_is_amiss(&r))
		return fail(error, "%s: %s", path, what_is_amiss(&r));
	return result;
}

static int compare_names(const void *a, const void *b)
{
	return strcmp(((const struct defect *)a)->name, ((const struct defect *)b)->name);
}

int catalogue_read(struct catalogue *c, const char *directory, struct pp_error *error)
{
	struct words paths = { 0 };
	int result = 0;

	*c = (struct catalogue){ 0 };
	words_add_paths(&paths, &c->arena, directory, "*/defect");
	for (size_t i = 0; !result && i < paths.all.count; i++)
		result = read_entry(c, paths.all.at[i], error);
	array_free(&paths.all);
	array_sort(&c->defects, compare_names);
	return result;
}

void catalogue_free(struct catalogue *c)
{
	array_for_each(defect, &c->defects) {
		array_for_each(signature, &defect->signatures)
			signature_free(signature);
		signature_free(&defect->common);
		array_free(&defect->signatures);
		array_free(&defect->places.all);
		array_free(&defect->sightings);
		array_free(&defect->tests.all);
	}
	array_free(&c->defects);
	arena_free(&c->arena);
}

const struct defect *catalogue_find(const struct catalogue *c, const char *name)
{
	array_for_each(defect, &c->defects)
		if (same_string(defect->name, name))
			return defect;
	return NULL;
}

bool defect_may_be_in(const struct defect *defect, struct version version)
{
	bool older_has_it = false;

	if (!version.major)
		return true;
	array_for_each(sighting, &defect->sightings) {
		int order = version_compare(sighting->version, version);

		if (!order)
			return sighting->has_it;
		if (order > 0)
			return sighting->has_it || older_has_it;
		older_has_it = sighting->has_it;
	}
	return older_has_it;
}

const char *defect_history(const struct defect *defect, struct arena *arena)
{
	const struct sighting *first = defect->sightings.at, *end = first + defect->sightings.count;
	const struct sighting *found = first, *gone = end;
	struct text text = { 0 };

	while (!found->has_it)
		found++;
	while (!gone[-1].has_it)
		gone--;
	if (found == first)
		text_printf(&text, "since %u.%u or earlier", found->version.major,
			    found->version.minor);
	else
		text_printf(&text, "new after %u.%u", found[-1].version.major,
			    found[-1].version.minor);
	if (gone != end)
		text_printf(&text, ", gone by %u.%u", gone->version.major, gone->version.minor);
	return keep_text(arena, &text);
}
