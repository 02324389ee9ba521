// SPDX-License-Identifier: LGPL-2.1-or-later
#include "doctor/examination.h"

#include "data/off_cpu.h"

enum {
	MOST_LACKING = 4, /* images that are noted of one stack */
	/* The last return address may lie a little above the outermost stack pointer. */
	ABOVE_LAST_SP = 256,
	DUMP_STEP = 1024,
	LARGEST_STACK = 1 << 30, /* two addresses that are further apart are not on one */
};

/* What a worker finds out about a sample. */
struct observation {
	struct image *lacking[MOST_LACKING];
	enum pp_stack_end end;
	struct stack_fault fault;
	enum unmapped unmapped;
	u64 first_sp, last_sp;
	u64 map_end; /* of the map that the stack is in, or 0 */
};

/* One stack of a thread. An exec, or a switch of context, gives the thread another. */
struct thread_stack {
	u64 map_end;
	u64 top; /* the highest stack pointer of a whole stack, or 0 */
	u64 deepest_cut; /* the lowest stack pointer whose dump was too small, or 0 */
};

struct examiner {
	struct examination *e;
	const struct filter *filter;
	struct hash lacking; /* by image */
	struct hash faults[NR_STACK_CAUSES]; /* by image: how many stacks */
	struct hash stacks; /* by thread and map */
};

static int accept(void *context, struct item *item, struct pp_error *error)
{
	const struct examiner *x = context;
	const struct record *r = &item->record;

	(void)error;
	x->e->dropped_by_bpf += record_filtered_samples(r);
	if (r->type == RECORD_THROTTLE) {
		x->e->throttles++;
		x->e->throttled = r->event;
	}
	x->e->all_samples += r->type == RECORD_SAMPLE;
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

static enum unmapped why_unmapped(const struct item *item, const struct stack *stack)
{
	const struct frame *first = stack->frames.at;

	if (!stack->frames.count || first->image)
		return MAPPED;
	/* Without an address there is nothing to look up. */
	if (!first->ip && !event_samples(item->record.event, SAMPLE_IP))
		return MAPPED;
	if (first->mode == MODE_USER && !item->view.user)
		return UNMAPPED_PROCESS;
	return first->mode >= MODE_HYPERVISOR ? UNMAPPED_GUEST : UNMAPPED_ADDRESS;
}

static struct observation *observe(const struct item *item, struct resolver *resolver,
				   struct arena *arena)
{
	const struct stack *stack = resolve_some_stack(resolver, &item->view, &item->record);
	const struct map *map = maps_find(item->view.user, stack->first_sp);
	struct observation o = { .end = stack->end,
				 .fault = find_stack_fault(item, stack),
				 .unmapped = why_unmapped(item, stack),
				 .first_sp = stack->first_sp,
				 .last_sp = stack->last_sp,
				 .map_end = map ? map->end : 0 };
	size_t count = 0;

	array_for_each(frame, &stack->frames)
		if (frame->image && count < MOST_LACKING &&
		    (!count || o.lacking[count - 1] != frame->image) && is_lacking(frame))
			o.lacking[count++] = frame->image;
	return arena_copy(arena, &o, sizeof(o));
}

/* An item that the filter leaves out gets no observation. */
static bool work(void *context, struct batch *batch, struct resolver *resolver)
{
	const struct examiner *x = context;

	array_for_each(item, &batch->items) {
		if (!filter_passes_code(x->filter, item, resolver))
			continue;
		item->note = observe(item, resolver, &batch->arena);
		if (!item->note)
			return false;
	}
	return true;
}

/* The key's value, which is zeroed when it is new. NULL when memory has run out. */
static void *find_or_add(struct examiner *x, struct hash *table, u64 key, size_t size)
{
	return hash_get_or_new(table, key, &x->e->arena, size);
}

static bool count_lacking(struct examiner *x, struct image *image)
{
	struct lacking_image *l = find_or_add(x, &x->lacking, (uintptr_t)image, sizeof(*l));

	if (!l)
		return false;
	if (!l->image) {
		l->image = image;
		image_binary(image, &l->why);
		if (!array_add(&x->e->lacking, l))
			return false;
	}
	/* A stack can enter one image several times, and its sample counts once. */
	l->samples += l->last_sample != x->e->samples;
	l->last_sample = x->e->samples;
	return true;
}

static bool count_fault(struct examiner *x, const struct attr *attr, struct stack_fault fault)
{
	struct cause_count *count = &x->e->causes[fault.cause];
	u64 *in_image;

	count->stacks++;
	count->attr = attr;
	if (fault.cause == CAUSE_DUMP_TOO_SMALL)
		x->e->dump_used = MAX(x->e->dump_used, attr->sample_stack_user);
	if (!fault.image)
		return true;
	in_image = find_or_add(x, &x->faults[fault.cause], (uintptr_t)fault.image, sizeof(u64));
	if (!in_image)
		return false;
	if (++*in_image > count->in_worst) {
		count->worst = fault.image;
		count->in_worst = *in_image;
	}
	return true;
}

static bool measure_stack(struct examiner *x, s32 tid, const struct observation *o)
{
	u64 key = hash_mix(hash_mix(0, o->map_end), (u32)tid);
	struct thread_stack *t = find_or_add(x, &x->stacks, key, sizeof(*t));

	if (!t)
		return false;
	t->map_end = o->map_end;
	if (o->end == PP_STACK_COMPLETE)
		t->top = MAX(t->top, o->last_sp);
	if (o->fault.cause == CAUSE_DUMP_TOO_SMALL &&
	    (!t->deepest_cut || o->first_sp < t->deepest_cut))
		t->deepest_cut = o->first_sp;
	return true;
}

static bool count_sample(struct examiner *x, const struct record *record,
			 const struct observation *o)
{
	struct examination *e = x->e;

	e->samples++;
	if (record->id.time && record->id.time < OFF_CPU_SUMS_TIME) {
		if (!e->first_time || record->id.time < e->first_time)
			e->first_time = record->id.time;
		e->last_time = MAX(e->last_time, record->id.time);
	}
	e->ends[o->end]++;
	e->unmapped[o->unmapped]++;
	for (size_t i = 0; i < MOST_LACKING && o->lacking[i]; i++)
		if (!count_lacking(x, o->lacking[i]))
			return false;
	return count_fault(x, &record->event->attr, o->fault) &&
	       (!o->first_sp || measure_stack(x, record->id.tid, o));
}

static int finish(void *context, struct batch *batch, struct pp_error *error)
{
	array_for_each(item, &batch->items)
		if (item->note && !count_sample(context, &item->record, item->note))
			return fail_memory(error);
	return 0;
}

/* 0 if nothing shows where the stack's top is. */
static u64 dump_for(const struct thread_stack *t)
{
	u64 top = t->top > t->deepest_cut ? t->top + ABOVE_LAST_SP : t->map_end;

	return t->deepest_cut && top - t->deepest_cut < LARGEST_STACK ? top - t->deepest_cut : 0;
}

static void estimate_dump(struct examiner *x)
{
	struct examination *e = x->e;
	u64 needed = 0;

	hash_for_each(slot, &x->stacks)
		needed = MAX(needed, dump_for(slot->value));
	if (needed <= LARGEST_DUMP)
		needed = MIN(ROUND_UP(needed, DUMP_STEP), LARGEST_DUMP);
	/* The dump that was used did not do, whatever the tops suggest. */
	e->dump_needed = needed > e->dump_used ? needed : 0;
}

static int compare_costs(const void *left, const void *right)
{
	const struct lacking_image *a = *(struct lacking_image *const *)left;
	const struct lacking_image *b = *(struct lacking_image *const *)right;

	if (a->samples != b->samples)
		return COMPARE(b->samples, a->samples);
	return strcmp(a->image->name, b->image->name);
}

int examine(struct examination *e, struct session *session, const struct filter *filter,
	    struct pp_error *error)
{
	struct examiner x = { .e = e, .filter = filter };
	const struct consumer consumer = {
		.context = &x, .accept = accept, .work = work, .finish = finish
	};
	int result = session_run(session, &consumer, error);

	estimate_dump(&x);
	array_sort(&e->lacking, compare_costs);
	hash_free(&x.lacking);
	for (size_t cause = 0; cause < NR_STACK_CAUSES; cause++)
		hash_free(&x.faults[cause]);
	hash_free(&x.stacks);
	return result;
}

void examination_free(struct examination *e)
{
	array_free(&e->lacking);
	arena_free(&e->arena);
}
