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

static enum stack_part part_of(const struct frame *frame)
{
	if (frame->inlined)
		return PART_INLINED;
	return frame->mode == MODE_KERNEL ? PART_KERNEL : PART_USER;
}

static struct labels *labels_of(const struct item *item, bool annotated, struct resolver *resolver,
				struct arena *arena)
{
	const struct stack *stack = resolve_some_stack(resolver, &item->view, &item->record);
	struct labels *l =
		arena_alloc(arena, sizeof(*l) + (stack->frames.count + 2) * sizeof(l->at[0]));

	if (!l)
		return NULL;
	l->at[l->count++] = (struct call_label){ .name = item->view.comm, .address = PART_THREAD };
	if (annotated && stack->end != PP_STACK_COMPLETE && stack->end != PP_STACK_AS_RECORDED)
		l->at[l->count++] = (struct call_label){ .image = pp_stack_end_name(stack->end),
							 .address = PART_CUT };
	for (size_t i = stack->frames.count; i--;) {
		const struct frame *frame = &stack->frames.at[i];

		l->at[l->count++] = (struct call_label){
			.name = frame_function(frame),
			.image = frame->image ? frame->image->name : "unknown",
			.address = annotated ? part_of(frame) : PART_USER,
		};
	}
	return l;
}

/* An item that the filter leaves out gets no labels. */
static bool work(void *context, struct batch *batch, struct resolver *resolver)
{
	const struct filling *f = context;

	array_for_each(item, &batch->items) {
		if (!filter_passes_code(f->filter, item, resolver))
			continue;
		item->note = labels_of(item, f->stacks->annotated, resolver, &batch->arena);
		if (!item->note)
			return false;
	}
	return true;
}

/*
 * The length of a name without the list of parameters that ends it. Other parentheses tell
 * functions apart, and stay: "f()::{lambda()#1}::operator()", Go's "(*T).Run", a JIT's "stubs (2)".
 */
static size_t length_without_parameters(const char *name)
{
	static const char call_operator[] = "operator";
	const size_t whole = strlen(name), operator_length = strlen(call_operator);
	size_t at = ends_with(name, ") const") ? whole - strlen(" const") : whole;
	size_t depth = 0;

	if (!at || name[at - 1] != ')')
		return whole;
	do {
		at--;
		depth += name[at] == ')';
		depth -= name[at] == '(';
	} while (depth && at);
	if (!at || strchr(" :", name[at - 1]))
		return whole;
	if (name[at + 1] == ')' && at >= operator_length &&
	    starts_with(name + at - operator_length, call_operator))
		return whole;
	return at;
}

/* Flame graph tools expect no quotes and no parameters. */
static void tidy_function(struct text *out, const char *name)
{
	size_t length = length_without_parameters(name);

	for (size_t i = 0; i < length; i++)
		if (name[i] != '"' && name[i] != '\'')
			text_putc(out, name[i]);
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
	for (char *c = f->name.data; c < f->name.data + f->name.size; c++) {
		if (*c == ';')
			*c = ':';
		else if (*c == ' ' && label->address == PART_THREAD)
			*c = '_';
	}
	name = string_pool_add(&f->stacks->names, text_string(&f->name));
	if (!name || f->name.failed || !hash_add(known, (uintptr_t)lasting, (void *)name))
		return NULL;
	return name;
}

static int finish(void *context, struct batch *batch, struct pp_error *error)
{
	struct filling *f = context;

	array_for_each(item, &batch->items) {
		struct labels *l = item->note;

		if (!l)
			continue;
		for (struct call_label *label = l->at; label < l->at + l->count; label++) {
			*label = (struct call_label){ .name = tidy(f, label),
						      .address = label->address };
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
	struct filling f = { .stacks = stacks, .filter = filter };
	const struct consumer consumer = {
		.context = &f, .accept = accept, .work = work, .finish = finish
	};
	int result = session_run(session, &consumer, error);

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
