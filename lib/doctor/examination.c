// SPDX-License-Identifier: LGPL-2.1-or-later
#include "doctor/examination.h"

enum { MOST_LACKING = 4 };

/* What a worker finds out about a sample. */
struct findings {
	struct image *lacking[MOST_LACKING];
	enum pp_stack_end end;
	bool unmapped;
	u64 first_sp, last_sp, map_end;
};

struct thread_stack {
	u64 top, map_end, deepest_cut;
};

struct examiner {
	struct examination *e;
	const struct filter *filter;
	struct hash images, threads;
};

static int accept(void *context, struct item *item, struct pp_error *error)
{
	const struct examiner *x = context;
	const struct record *r = &item->record;

	(void)error;
	x->e->lost_samples += record_lost_samples(r);
	x->e->lost_records += r->type == RECORD_LOST ? r->lost.lost : 0;
	x->e->throttles += r->type == RECORD_THROTTLE;
	return r->type == RECORD_SAMPLE && filter_passes(x->filter, item);
}

static bool is_lacking(const struct frame *frame)
{
	enum image_kind kind = frame->image->key.kind;
	enum search_result why;

	if (frame->place.name || kind == IMAGE_MEMORY)
		return false;
	return (kind != IMAGE_FILE && kind != IMAGE_VDSO) || !image_binary(frame->image, &why);
}

static struct findings *look_at(const struct item *item, struct resolver *resolver,
				struct arena *arena)
{
	const struct stack *stack = resolve_some_stack(resolver, &item->view, &item->record);
	const struct map *map = maps_find(item->view.user, stack->first_sp);
	struct findings f = {
		.end = stack->end, .first_sp = stack->first_sp, stack->last_sp, map ? map->end : 0
	};
	size_t count = 0;

	array_for_each(frame, &stack->frames) {
		f.unmapped |= !frame->image && frame == stack->frames.at;
		if (frame->image && count < MOST_LACKING &&
		    (!count || f.lacking[count - 1] != frame->image) && is_lacking(frame))
			f.lacking[count++] = frame->image;
	}
	return arena_copy(arena, &f, sizeof(f));
}

static bool work(void *context, struct batch *batch, struct resolver *resolver)
{
	(void)context;
	array_for_each(item, &batch->items) {
		item->note = look_at(item, resolver, &batch->arena);
		if (!item->note)
			return false;
	}
	return true;
}

static bool count_image(struct examiner *x, struct image *image)
{
	struct lacking_image *l = hash_get(&x->images, (uintptr_t)image);

	if (!l) {
		l = arena_copy(&x->e->arena, &(struct lacking_image){ image }, sizeof(*l));
		if (!l || !hash_add(&x->images, (uintptr_t)image, l) ||
		    !array_add(&x->e->lacking, l))
			return false;
		image_binary(image, &l->why);
	}
	l->samples += l->last_sample != x->e->samples;
	l->last_sample = x->e->samples;
	return true;
}

static bool measure_stack(struct examiner *x, s32 tid, const struct findings *f)
{
	struct thread_stack *t = hash_get(&x->threads, (u32)tid);

	if (!t) {
		t = arena_alloc(&x->e->arena, sizeof(*t));
		if (!t || !hash_add(&x->threads, (u32)tid, t))
			return false;
	}
	/* An exec moves the stack, so a top counts only with the map that it was seen in. */
	if (t->map_end != f->map_end && !t->deepest_cut)
		*t = (struct thread_stack){ .map_end = f->map_end };
	if (t->map_end == f->map_end && f->end == PP_STACK_COMPLETE)
		t->top = MAX(t->top, f->last_sp);
	if (t->map_end == f->map_end && f->end == PP_STACK_DUMP_EXHAUSTED)
		t->deepest_cut = t->deepest_cut ? MIN(t->deepest_cut, f->first_sp) : f->first_sp;
	return true;
}

static int finish(void *context, struct batch *batch, struct pp_error *error)
{
	struct examiner *x = context;
	struct examination *e = x->e;

	array_for_each(item, &batch->items) {
		const struct findings *f = item->note;

		if (!e->samples++)
			e->first_time = item->record.id.time;
		e->last_time = MAX(e->last_time, item->record.id.time);
		e->ends[f->end]++;
		e->unmapped += f->unmapped;
		for (size_t i = 0; i < MOST_LACKING && f->lacking[i]; i++)
			if (!count_image(x, f->lacking[i]))
				return fail_memory(error);
		if (f->first_sp && !measure_stack(x, item->record.id.tid, f))
			return fail_memory(error);
	}
	return 0;
}

static int compare_costs(const void *left, const void *right)
{
	const struct lacking_image *a = *(struct lacking_image *const *)left,
				   *b = *(struct lacking_image *const *)right;

	return a->samples != b->samples ? COMPARE(b->samples, a->samples) :
					  strcmp(a->image->name, b->image->name);
}

int examine(struct examination *e, struct session *session, const struct filter *filter,
	    struct pp_error *error)
{
	/* The last return address may lie a little above the outermost stack pointer. */
	enum { SLACK = 256 };
	struct examiner x = { e, filter };
	int result = session_run(session, &(struct consumer){ &x, accept, work, finish }, error);

	hash_for_each(slot, &x.threads) {
		const struct thread_stack *t = slot->value;
		u64 top = t->top ? t->top + SLACK : t->map_end;

		if (t->deepest_cut && top > t->deepest_cut)
			e->dump_needed = MAX(e->dump_needed, top - t->deepest_cut);
	}
	if (e->dump_needed <= LARGEST_DUMP)
		e->dump_needed = MIN(ROUND_UP(e->dump_needed, 1024), LARGEST_DUMP);
	array_sort(&e->lacking, compare_costs);
	hash_free(&x.images);
	hash_free(&x.threads);
	return result;
}

void examination_free(struct examination *e)
{
	array_free(&e->lacking);
	arena_free(&e->arena);
}
