// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/access_words.h"

/* Where one phrase begins with another, the longer comes first. */
static const struct {
	const char *phrase, *terms;
} phrases[] = {
	{ "N/A", "" },
	{ "or", "" },
	{ "Yes", "yes" },
	{ "No", "no" },

	{ "LOAD", "load" },
	{ "STORE", "store" },
	{ "PFETCH", "prefetch" },
	{ "EXEC", "execute" },

	{ "L1", "l1" },
	{ "L2 MHB", "miss-buffer" },
	{ "L2", "l2" },
	{ "L3", "l3" },
	{ "L4", "l4" },
	{ "LFB/MAB", "fill-buffer" },
	{ "LFB", "fill-buffer" },
	{ "Memory-side Cache", "memory-side" },
	{ "Any cache", "cache" },
	{ "Cache", "cache" },
	{ "Local RAM", "ram" },
	{ "RAM", "ram" },
	{ "PMEM", "persistent" },
	{ "CXL", "cxl" },
	{ "I/O", "io" },
	{ "Uncached", "uncached" },
	{ "Remote", "remote" },
	{ "(1 hop)", "one-hop" },
	{ "(2 hops)", "two-hops" },
	{ "core, same node", "other-core" },
	{ "node, same socket", "other-node" },
	{ "socket, same board", "other-socket" },
	{ "board", "other-board" },

	{ "None", "none" },
	{ "Hit", "hit" },
	{ "Miss", "miss" },
	{ "HitM", "modified" },
	{ "Fwd", "forward" },
	{ "Peer", "peer" },
	{ "Walker", "walker" },
	{ "Fault", "fault" },
	{ "Data", "data" },
	{ "Addr", "address" },

	{ "EL", "elision" },
	{ "TX", "transaction" },
	{ "SYNC", "synchronous" },
	{ "ASYNC", "asynchronous" },
	{ "NEITHER", "" },
	{ "RETRY", "retry" },
	{ "CON", "conflict" },
	{ "CAP-WRITE", "write-capacity" },
	{ "CAP-READ", "read-capacity" },
};

/* Adds the terms of the phrase at the start of @text, and returns its length. */
static size_t read_phrase(struct terms *terms, const char *text)
{
	size_t length;

	for (size_t i = 0; i < ARRAY_SIZE(phrases); i++) {
		length = strlen(phrases[i].phrase);
		if (starts_with(text, phrases[i].phrase) && strchr(" ", text[length])) {
			terms_add(terms, phrases[i].terms);
			return length;
		}
	}
	length = strcspn(text, " ");
	terms_add(terms, must(arena_strndup(terms->arena, text, length)));
	return length;
}

const char *read_access_words(const char *text, struct arena *arena)
{
	struct terms terms = { .arena = arena };

	while (*(text += strspn(text, " ")))
		text += read_phrase(&terms, text);
	return terms_finish(&terms);
}
