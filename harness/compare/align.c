// SPDX-License-Identifier: LGPL-2.1-or-later
/* The search is that of E. Myers, "An O(ND) Difference Algorithm and Its Variations", 1986. */
#include "harness/compare/align.h"

#include "util/memory.h"

enum { MOST_EDITS = 2048, UNREACHED = -1 };

/*
 * A path takes elements from the left (x) and from the right (y). It is on the diagonal x - y, and
 * an edit, which takes an element from one side only, moves it to the next diagonal.
 */
struct search {
	same_fn *same;
	const void *context;
	size_t left, right; /* where this search began */
	long nr_left, nr_right; /* that remain from there */
	/* The x that each number of edits reaches, on each of its diagonals. */
	ARRAY(long) furthest;
};

static long furthest(const struct search *s, long edits, long diagonal)
{
	if (edits < 0 || labs(diagonal) > edits)
		return UNREACHED;
	return s->furthest.at[edits * (edits + 1) / 2 + (diagonal + edits) / 2];
}

/* Where the best path comes onto @diagonal with its last edit, and *@from which diagonal. */
static long arrival(const struct search *s, long edits, long diagonal, long *from)
{
	long down = furthest(s, edits - 1, diagonal + 1),
	     across = furthest(s, edits - 1, diagonal - 1);

	*from = diagonal;
	if (!edits)
		return 0;
	if (down - diagonal > s->nr_right)
		down = UNREACHED;
	across = across == UNREACHED || across == s->nr_left ? UNREACHED : across + 1;
	*from = down >= across ? diagonal + 1 : diagonal - 1;
	return MAX(down, across);
}

static long extend(const struct search *s, long edits, long diagonal)
{
	long from, x = arrival(s, edits, diagonal, &from);

	while (x != UNREACHED && x < s->nr_left && x - diagonal < s->nr_right &&
	       s->same(s->context, s->left + (size_t)x, s->right + (size_t)(x - diagonal)))
		x++;
	return x;
}

static void pair_along(const struct search *s, long edits, long diagonal, size_t *partners)
{
	for (long from; edits >= 0; edits--, diagonal = from)
		for (long x = arrival(s, edits, diagonal, &from); x < furthest(s, edits, diagonal);
		     x++)
			partners[s->left + (size_t)x] = s->right + (size_t)(x - diagonal);
}

/* Pairs along the path that gets furthest, and moves the start of the search to its end. */
static void search_once(struct search *s, size_t *partners)
{
	long best_edits = 0, best_diagonal = 0, best = -1, x;

	s->furthest.count = 0;
	for (long edits = 0; edits <= MOST_EDITS; edits++) {
		for (long diagonal = -edits; diagonal <= edits; diagonal += 2) {
			x = extend(s, edits, diagonal);
			append(&s->furthest, x);
			if (x == UNREACHED || 2 * x - diagonal < best ||
			    (2 * x - diagonal == best && labs(diagonal) >= labs(best_diagonal)))
				continue;
			best = 2 * x - diagonal;
			best_edits = edits;
			best_diagonal = diagonal;
		}
		if (best >= s->nr_left + s->nr_right)
			break;
	}
	pair_along(s, best_edits, best_diagonal, partners);
	x = furthest(s, best_edits, best_diagonal);
	s->left += (size_t)x;
	s->right += (size_t)(x - best_diagonal);
	s->nr_left -= x;
	s->nr_right -= x - best_diagonal;
}

void align(size_t nr_left, size_t nr_right, same_fn *same, const void *context, size_t *partners)
{
	struct search s = {
		.same = same,
		.context = context,
		.nr_left = (long)nr_left,
		.nr_right = (long)nr_right,
	};

	for (size_t i = 0; i < nr_left; i++)
		partners[i] = NO_PARTNER;
	while (s.nr_left && s.nr_right)
		search_once(&s, partners);
	array_free(&s.furthest);
}

/* @ends[n] is the element that ends the best subsequence of length n + 1 so far. */
void find_ordered(const size_t *ranks, size_t count, bool *in_order)
{
	size_t *ends = must(calloc(count + 1, sizeof(*ends)));
	size_t *before = must(calloc(count + 1, sizeof(*before)));
	size_t length = 0;

	for (size_t i = 0; i < count; i++) {
		size_t low = 0, high = length;

		while (low < high) {
			size_t middle = low + (high - low) / 2;

			if (ranks[ends[middle]] <= ranks[i])
				low = middle + 1;
			else
				high = middle;
		}
		before[i] = low ? ends[low - 1] : NO_PARTNER;
		ends[low] = i;
		length = MAX(length, low + 1);
		in_order[i] = false;
	}
	for (size_t i = length ? ends[length - 1] : NO_PARTNER; i != NO_PARTNER; i = before[i])
		in_order[i] = true;
	free(ends);
	free(before);
}
