// SPDX-License-Identifier: LGPL-2.1-or-later
/* <perfproof/perfproof.h>, on a session that runs one batch at a time. */
#include <perfproof/perfproof.h>

#include "session/session.h"

struct pp_recording {
	struct session *session;
	struct resolver *resolver;
	struct batch batch;
	size_t next;
	bool ended;
	struct pp_error end;

	struct pp_sample sample;
	const struct frame *frames;
	struct pp_frame frame;
};

static int is_sample(void *context, struct item *item, struct pp_error *error)
{
	(void)context, (void)error;
	return item->record.type == RECORD_SAMPLE;
}

/* A program built against a later release may pass more, as long as it asks for nothing new. */
static int read_options(struct pp_options *known, const struct pp_options *given,
			struct pp_error *error)
{
	*known = (struct pp_options){ 0 };
	if (!given)
		return 0;
	if (given->size < sizeof(given->size))
		return fail(error, "pp_options.size is not set");
	memcpy(known, given, MIN(given->size, sizeof(*known)));
	for (size_t i = sizeof(*known); i < given->size; i++)
		if (((const u8 *)given)[i])
			return fail(error,
				    "pp_options has a member that this library does not know");
	if (known->flags & ~PP_INLINES)
		return fail(error, "pp_options.flags has a flag that this library does not know");
	if (known->max_stack > LARGEST_MAX_STACK)
		return fail(error, "pp_options.max_stack is above %d", LARGEST_MAX_STACK);
	return 0;
}

struct pp_recording *pp_open(const char *path, const struct pp_options *given,
			     struct pp_error *error)
{
	struct pp_recording *r;
	struct session *session;
	struct pp_options o;

	if (read_options(&o, given, error) < 0)
		return NULL;
	session = session_open(&(struct session_options){ .input = path,
							  .images = { o.symfs, o.buildid_dir,
								      o.kallsyms, o.vmlinux },
							  .unwinder = o.unwinder,
							  .max_stack = (size_t)o.max_stack,
							  .inlines = o.flags & PP_INLINES },
			       error);
	if (!session)
		return NULL;
	session->batcher.accept = is_sample;
	r = calloc(1, sizeof(*r));
	if (r) {
		r->session = session;
		r->resolver = resolver_new(&session->resolving, session->search);
		if (r->resolver)
			return r;
	}
	free(r);
	session_close(session);
	(void)fail_memory(error);
	return NULL;
}

void pp_close(struct pp_recording *r)
{
	if (!r)
		return;
	batch_free(&r->session->batcher, &r->batch);
	resolver_free(r->resolver);
	session_close(r->session);
	free(r);
}

static void describe(struct pp_recording *r, const struct item *item)
{
	const struct record *record = &item->record;
	const struct stack *stack = resolve_some_stack(r->resolver, &item->view, record);

	r->sample = (struct pp_sample){ .event = record->event->name,
					.comm = item->view.comm,
					.time = record->id.time,
					.period = record->sample.period,
					.pid = record->id.pid,
					.tid = record->id.tid,
					.cpu = record->id.cpu,
					.stack_end = stack->end,
					.nr_frames = stack->frames.count };
	r->frames = stack->frames.at;
}

const struct pp_sample *pp_next(struct pp_recording *r, struct pp_error *error)
{
	r->sample.nr_frames = 0;
	while (r->next == r->batch.items.count && !r->ended) {
		int result;

		batch_empty(&r->session->batcher, &r->batch);
		r->next = 0;
		result = batch_fill(&r->session->batcher, &r->batch, &r->end);
		r->ended = result <= 0;
		if (!result)
			session_check_damage(r->session, &r->end);
	}
	if (r->next == r->batch.items.count) {
		*error = r->end;
		return NULL;
	}
	describe(r, &r->batch.items.at[r->next++]);
	if (!r->resolver->out_of_memory && !images_out_of_memory(r->session->images))
		return &r->sample;
	r->sample.nr_frames = 0;
	(void)fail_memory(error);
	return NULL;
}

const struct pp_frame *pp_frame(struct pp_recording *r, size_t index)
{
	const struct frame *frame;

	if (index >= r->sample.nr_frames)
		return NULL;
	frame = &r->frames[index];
	r->frame = (struct pp_frame){ .address = frame->ip,
				      .function = frame_function(frame),
				      .offset = frame->place.offset,
				      .image = frame->image ? frame->image->name : NULL,
				      .is_kernel = frame->mode == MODE_KERNEL,
				      .is_inlined = frame->inlined != NULL };
	return &r->frame;
}
