// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/labels.h"

#include "base/text.h"

enum { UNNAMED_OTHER, UNNAMED_KERNEL, UNNAMED_USER, UNNAMED_GUEST_KERNEL, UNNAMED_GUEST_USER };

static const struct label unnamed[] = {
	[UNNAMED_OTHER] = { .level = 'H', .rank = RANK_OF_UNNAMED },
	[UNNAMED_KERNEL] = { .level = 'k', .rank = RANK_OF_UNNAMED },
	[UNNAMED_USER] = { .level = '.', .rank = RANK_OF_UNNAMED },
	[UNNAMED_GUEST_KERNEL] = { .level = 'g', .rank = RANK_OF_UNNAMED },
	[UNNAMED_GUEST_USER] = { .level = 'u', .rank = RANK_OF_UNNAMED },
};

static const struct label *unnamed_in(enum cpu_mode mode)
{
	switch (mode) {
	case MODE_KERNEL:
		return &unnamed[UNNAMED_KERNEL];
	case MODE_USER:
		return &unnamed[UNNAMED_USER];
	case MODE_GUEST_KERNEL:
		return &unnamed[UNNAMED_GUEST_KERNEL];
	case MODE_GUEST_USER:
		return &unnamed[UNNAMED_GUEST_USER];
	default:
		return &unnamed[UNNAMED_OTHER];
	}
}

char level_of_mode(enum cpu_mode mode)
{
	return unnamed_in(mode)->level;
}

static bool is_same_label(const void *left, const void *right)
{
	const struct label *a = left, *b = right;

	return call_labels_equal(&a->call, &b->call) && a->process == b->process &&
	       a->level == b->level;
}

/* Equal names then have equal addresses, by which labels are hashed and compared. */
static const char *pooled(struct labels *labels, const char *string)
{
	const char *copy = string ? string_pool_add(&labels->names, string) : NULL;

	labels->out_of_memory |= string && !copy;
	return copy;
}

const struct label *label_add(struct labels *labels, const struct label *wanted)
{
	struct label like = *wanted, *label;
	u64 digest;

	like.call.name = pooled(labels, wanted->call.name);
	like.call.image = pooled(labels, wanted->call.image);
	like.rank = RANK_OF_UNNAMED;
	digest = hash_mix((uintptr_t)like.call.name, like.call.address);
	digest = hash_mix(digest + (uintptr_t)like.call.image, (u32)like.process);

	label = hash_find(&labels->all, digest, is_same_label, &like);
	if (label)
		return label;
	label = arena_copy(&labels->arena, &like, sizeof(like));
	if (label && hash_add(&labels->all, digest, label))
		return label;
	labels->out_of_memory = true;
	return &unnamed[UNNAMED_OTHER];
}

const struct label *label_of_text(struct labels *labels, const char *text)
{
	return text ? label_add(labels, &(struct label){ .call.name = text }) : NULL;
}

const struct label *label_of_lasting(struct labels *labels, const char *string)
{
	const struct label **label;

	if (!string)
		return NULL;
	if (!memo_lookup(&labels->strings, string, 0, &label))
		*label = label_of_text(labels, string);
	return *label;
}

const struct label *label_of_function(struct labels *labels, const struct frame *frame)
{
	const char *name = frame_function(frame);
	struct known_function *known;
	struct label wanted;
	u64 start;

	if (!name || !frame->image)
		return unnamed_in(frame->mode);
	/* An inlined call has the address of the function that it is inlined in. */
	start = frame->place.name ? frame->offset - frame->place.offset : 0;
	if (memo_lookup(&labels->functions, name, start << 1 | (frame->inlined != NULL), &known) &&
	    known->image == frame->image)
		return known->label;

	wanted = (struct label){
		.call = { .name = name,
			  .image = frame->image->short_name,
			  .address = start,
			  .inlined = frame->inlined != NULL },
		.level = level_of_mode(frame->mode),
	};
	known->image = frame->image;
	known->label = label_add(labels, &wanted);
	return known->label;
}

static int by_name_and_address(const void *left, const void *right)
{
	const struct call_label *a = &(*(const struct label *const *)left)->call;
	const struct call_label *b = &(*(const struct label *const *)right)->call;

	if (a->name != b->name)
		return strcmp(a->name, b->name);
	return COMPARE(a->address, b->address);
}

bool labels_rank(struct labels *labels)
{
	ARRAY(struct label *) named = { 0 };
	u32 rank = 0;

	hash_for_each(slot, &labels->all) {
		struct label *label = slot->value;

		if (label->call.name && !array_add(&named, label)) {
			array_free(&named);
			return false;
		}
	}
	array_sort(&named, by_name_and_address);
	for (size_t i = 0; i < named.count; i++) {
		if (i && by_name_and_address(&named.at[i - 1], &named.at[i]))
			rank++;
		named.at[i]->rank = rank;
	}
	array_free(&named);
	return true;
}

void labels_free(struct labels *labels)
{
	hash_free(&labels->all);
	string_pool_free(&labels->names);
	arena_free(&labels->arena);
}
