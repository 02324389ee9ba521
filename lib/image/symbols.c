// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/symbols.h"

#include "base/text.h"
#include "image/demangle.h"

enum {
	MOST_NESTED = 256, /* how far back a symbol that encloses smaller ones is looked for */
	MOST_SCANNED = 4, /* a part with more symbols than this is searched by halves */
};

bool symbols_add(struct symbols *symbols, u64 start, u64 size, u64 limit, enum binding binding,
		 const char *name)
{
	return array_add(&symbols->all, (struct symbol){ .start = start,
							 .end = size ? start + size : limit,
							 .name = name,
							 .binding = (u8)binding,
							 .has_size = size });
}

/* There are up to two parts for each symbol, so most hold one or none. */
static bool cut_into_parts(struct symbols *symbols)
{
	const struct symbol *all = symbols->all.at;
	size_t count = symbols->all.count;
	u64 span = all[count - 1].start - all->start;

	for (symbols->shift = 0; span >> symbols->shift > 2 * count;)
		symbols->shift++;
	symbols->nr_parts = (size_t)(span >> symbols->shift) + 1;
	free(symbols->before);
	symbols->before = calloc(symbols->nr_parts + 1, sizeof(u32));
	if (!symbols->before)
		return false;
	for (size_t i = 0; i < count; i++)
		symbols->before[((all[i].start - all->start) >> symbols->shift) + 1]++;
	for (size_t i = 0; i < symbols->nr_parts; i++)
		symbols->before[i + 1] += symbols->before[i];
	return true;
}

bool symbols_sort(struct symbols *symbols)
{
	u64 reach = 0;

	if (!array_sort_by_key(&symbols->all))
		return false;
	array_for_each(symbol, &symbols->all) {
		/* So of several at one address that have no size, only the last covers anything. */
		if (!symbol->has_size && symbol + 1 < symbols->all.at + symbols->all.count)
			symbol->end = MIN(symbol->end, symbol[1].start);
		reach = MAX(reach, symbol->end);
		symbol->reach = reach;
		atomic_init(&symbol->chosen, 0);
	}
	return !symbols->all.count || cut_into_parts(symbols);
}

/* How many start at @address or below. */
static size_t count_below(const struct symbols *symbols, u64 address)
{
	const struct symbol *all = symbols->all.at;
	size_t first, count;
	u64 part;

	if (!symbols->all.count || !symbols->before || address < all->start)
		return 0;
	part = MIN((address - all->start) >> symbols->shift, symbols->nr_parts - 1);
	first = symbols->before[part];
	count = symbols->before[part + 1] - first;
	if (count > MOST_SCANNED)
		return first + count_up_to(all + first, count, sizeof(*all), address);
	while (count-- && all[first].start <= address)
		first++;
	return first;
}

static const char *shown_name(struct symbols *symbols, struct symbol *symbol)
{
	if (symbol->demangled)
		return symbol->name;
	symbol->name = demangle(&symbols->arena, symbol->name);
	symbol->name_length = (u32)strlen(symbol->name);
	symbol->demangled = true;
	return symbol->name;
}

/* A type wins, then the stronger binding, then fewer leading underscores, then the longer name. */
static bool is_better(struct symbols *symbols, struct symbol *symbol, struct symbol *than)
{
	const char *a, *b;

	if (symbol->is_label != than->is_label)
		return than->is_label;
	if (symbol->binding != than->binding)
		return symbol->binding > than->binding;
	a = shown_name(symbols, symbol);
	b = shown_name(symbols, than);
	if (strspn(a, "_") != strspn(b, "_"))
		return strspn(a, "_") < strspn(b, "_");
	return strlen(a) >= strlen(b);
}

/*
 * The best name for @address among the first @next: of those that cover it, one that starts last.
 */
static const struct symbol *choose(struct symbols *symbols, size_t next, u64 address)
{
	struct symbol *best = NULL;

	for (size_t tries = MIN(next, MOST_NESTED); tries--;) {
		struct symbol *symbol = &symbols->all.at[--next];

		if (symbol->reach <= address || (best && symbol->start != best->start))
			break;
		if (address < symbol->end && (!best || is_better(symbols, symbol, best)))
			best = symbol;
	}
	if (best)
		shown_name(symbols, best);
	return best;
}

const struct symbol *symbols_find(struct symbols *symbols, u64 address)
{
	size_t count = count_below(symbols, address);
	struct symbol *last = count ? &symbols->all.at[count - 1] : NULL;
	const struct symbol *first = last ? choose(symbols, count, last->start) : NULL;

	if (!first)
		return NULL;
	last->chosen = (u32)(first - symbols->all.at) + 1;
	return address < first->end ? first : choose(symbols, count, address);
}

bool symbols_recall(const struct symbols *symbols, u64 address, const struct symbol **found)
{
	size_t count = count_below(symbols, address);
	u32 chosen;

	*found = NULL;
	if (!count || symbols->all.at[count - 1].reach <= address)
		return true;
	chosen = symbols->all.at[count - 1].chosen;
	if (chosen && address < symbols->all.at[chosen - 1].end)
		*found = &symbols->all.at[chosen - 1];
	return *found;
}

bool symbols_overlap(const struct symbols *symbols, u64 start, u64 end)
{
	size_t count = count_below(symbols, end - 1);

	return count && symbols->all.at[count - 1].reach > start;
}

const struct symbol *symbols_named(const struct symbols *symbols, const char *name)
{
	array_for_each(symbol, &symbols->all)
		if (same_string(symbol->name, name))
			return symbol;
	return NULL;
}

void symbols_free(struct symbols *symbols)
{
	array_free(&symbols->all);
	free(symbols->before);
	symbols->before = NULL;
	arena_free(&symbols->arena);
}
