// SPDX-License-Identifier: LGPL-2.1-or-later
#include "export/stacks.h"

struct filling {
	struct stacks *stacks;
	const struct filter *filter;
	struct hash tidied[2]; /* by the address of a lasting string: functions', and images' */
	struct text name;
	u64 of_other_events;
};

/* Until a label is added, it has a function's name or else an image's, as the resolver gave it. */
struct labels {
	size_t count;
	struct call_label at[];
};

static int accept(void *context, struct item *item, struct pp_error *error)
{
	struct filling *f = context;

	(void)error;
	if (item->record.type != RECORD_SAMPLE || !filter_passes(f->filter, item))
		return 0;
	if (!f->stacks->event)
		f->stacks->event = item->record.event;
	f->of_other_events += item->record.event != f->stacks->event;
	return item->record.event == f->stacks->event;
}

static struct labels *labels_of(const struct item *item, bool annotated, struct resolver *resolver,
				struct arena *arena)
{
	const struct stack *stack = resolve_some_stack(resolver, &item->view, &item->record);
	struct labels *l =
		arena_alloc(arena, sizeof(*l) + (stack->frames.count + 2) * sizeof(l->at[0]));

	if (!l)
		return NULL;
	l->at[l->count++] = (struct call_label){ item->view.comm, .address = PART_THREAD };
	if (annotated && stack->end != PP_STACK_COMPLETE && stack->end != PP_STACK_AS_RECORDED)
		l->at[l->count++] = (struct call_label){ .image = pp_stack_end_name(stack->end),
							 .address = PART_CUT };
	for (size_t i = stack->frames.count; i--;) {
		const struct frame *frame = &stack->frames.at[i];
		enum stack_part part = frame->inlined		  ? PART_INLINED :
				       frame->mode == MODE_KERNEL ? PART_KERNEL :
								    PART_USER;

		l->at[l->count++] =
			(struct call_label){ frame_function(frame),
					     frame->image ? frame->image->name : "unknown",
					     annotated ? part : PART_USER };
	}
	return l;
}

static bool work(void *context, struct batch *batch, struct resolver *resolver)
{
	const struct filling *f = context;

	array_for_each(item, &batch->items) {
		item->note = labels_of(item, f->stacks->annotated, resolver, &batch->arena);
		if (!item->note)
			return false;
	}
	return true;
}

/* As stackcollapse-perf.pl does: no quotes and no parameters, but Go's receivers stay. */
static void tidy_function(struct text *out, const char *name)
{
	bool is_method = strstr(name, ".(") && strstr(strstr(name, ".("), ").");

	for (const char *c = name; *c; c++) {
		if (*c == '(' && c > name && !is_method && !starts_with(c, "(anonymous namespace)"))
			break;
		if (*c != '"' && *c != '\'')
			text_putc(out, *c);
	}
}

static const char *tidy(struct filling *f, const struct call_label *label)
{
	const char *lasting = label->name ? label->name : label->image;
	struct hash *known = &f->tidied[!label->name];
	const char *name = hash_get(known, (uintptr_t)lasting);

	if (name)
		return name;
	f->name.size = 0;
	if (!label->name)
		text_printf(&f->name, "[%s]", last_component(lasting));
	else if (label->address == PART_THREAD)
		text_puts(&f->name, lasting);
	else
		tidy_function(&f->name, lasting);
	for (char *c = f->name.data; c < f->name.data + f->name.size; c++)
		if (*c == ';' || (*c == ' ' && label->address == PART_THREAD))
			*c = *c == ';' ? ':' : '_';
	name = string_pool_add(&f->stacks->names, text_string(&f->name));
	return name && !f->name.failed && hash_add(known, (uintptr_t)lasting, (void *)name) ? name :
											      NULL;
}

static int finish(void *context, struct batch *batch, struct pp_error *error)
{
	struct filling *f = context;

	array_for_each(item, &batch->items) {
		struct labels *l = item->note;

		for (struct call_label *label = l->at; label < l->at + l->count; label++) {
			*label = (struct call_label){ tidy(f, label), .address = label->address };
			if (!label->name)
				return fail_memory(error);
		}
		if (!call_tree_add(&f->stacks->trees, &f->stacks->root, l->at, l->count,
				   MAX(item->record.sample.period, 1)))
			return fail_memory(error);
	}
	return 0;
}

int stacks_fill(struct stacks *stacks, struct session *session, const struct filter *filter,
		struct pp_error *error)
{
	struct filling f = { stacks, filter };
	int result = session_run(session, &(struct consumer){ &f, accept, work, finish }, error);

	if (f.of_other_events)
		images_warn(session->images,
			    "only %s is exported, and not %" PRIu64
			    " samples of other events; --event chooses",
			    stacks->event->name, f.of_other_events);
	hash_free(&f.tidied[0]);
	hash_free(&f.tidied[1]);
	text_free(&f.name);
	return result;
}

void stacks_free(struct stacks *stacks)
{
	call_trees_free(&stacks->trees);
	string_pool_free(&stacks->names);
}
