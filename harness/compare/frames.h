/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Compares a printed stack with the rules for it. */
#ifndef PERFPROOF_HARNESS_COMPARE_FRAMES_H
#define PERFPROOF_HARNESS_COMPARE_FRAMES_H

#include "harness/compare/difference.h"
#include "harness/scenario/mapped.h"

struct frame_context {
	const struct mapped_files *files; /* NULL if addresses can only be equal or not */
	bool checks_places; /* each frame must also be one that those files could have */
};

struct stack_match {
	enum grade grade;
	size_t reach; /* how many frames fit, not counting the leading ones */
	const char *part; /* what is wrong with the next */
	const struct stack_rule *rule; /* the one that fits best */
	bool is_in_leading;
};

struct stack_match stack_compare(const struct frame_context *context,
				 const struct expected_stack *expected,
				 const struct fact_frame *frames, size_t count);

#endif
