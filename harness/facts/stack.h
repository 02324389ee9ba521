/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A frame as it was printed, and the rules that say which stacks are right. */
#ifndef PERFPROOF_HARNESS_FACTS_STACK_H
#define PERFPROOF_HARNESS_FACTS_STACK_H

#include "util/words.h"

struct fact_frame {
	u64 address; /* in memory, or an offset in @file: perfs print either */
	const char *symbol; /* NULL if it is unknown, or was not printed */
	u64 offset; /* in the symbol */
	const char *file; /* NULL if it was not printed, UNKNOWN_FILE if it is in none */
	bool has_offset, inlined;
};

#define UNKNOWN_FILE "[unknown]"

enum { MOST_RETURN_SITES = 8 };

/* What the source of a program says about some of its callers. */
struct frame_pattern {
	const char *text; /* as the truth writes it */
	const char *function; /* a shell pattern; NULL for any function in @files */
	const struct words *files; /* patterns for a path's last part; NULL for any file */
	u64 returns[MOST_RETURN_SITES]; /* offsets in the function; none for any offset */
	size_t nr_returns;
	u64 least, most; /* how many frames it stands for */
};

/* Which parts of a rule's frame are known, and so are compared. */
enum frame_part {
	FRAME_ADDRESS = 1 << 0,
	FRAME_PLACE_IN_PAGE = 1 << 1, /* only the address's low bits */
	FRAME_SYMBOL = 1 << 2,
	FRAME_OFFSET = 1 << 3,
	FRAME_FILE = 1 << 4,
	FRAME_INLINED = 1 << 5,
};

/* Either a pattern, or one frame. */
struct frame_rule {
	const struct frame_pattern *pattern;
	struct fact_frame frame;
	unsigned int known; /* of enum frame_part */
	/* A caller is printed as its return address less one. This one may be that address too. */
	bool may_be_return_address;
};

/* The innermost frame comes first. */
struct stack_rule {
	const struct frame_rule *frames;
	size_t count;
	const struct stack_rule *or_else;
};

struct expected_stack {
	struct stack_rule rule;
	/* Not NULL: these come before the rule's frames, and the first of those is the leaf too. */
	const struct frame_rule *leading, *leaf;
	size_t nr_leading;

	size_t enough; /* a stack of so many frames, all of them right, is whole. SIZE_MAX if none
			  is */
	size_t judged; /* the frames from this one on are not compared. SIZE_MAX for none */
	bool needs_offsets; /* they were asked for, so a frame with a name must have one */
};

/* Also if its file was not printed. */
bool frame_is_in_user_space(const struct fact_frame *frame);

/* "main+0x20", or "libc.so.6@2743" for a frame without a name. */
void frame_print(struct text *out, const struct fact_frame *frame);
/* With all that was printed of it: "401020 main+0x20 (/w/program)". */
void frame_print_whole(struct text *out, const struct fact_frame *frame);
void frame_rule_print(struct text *out, const struct frame_rule *rule);

#endif
