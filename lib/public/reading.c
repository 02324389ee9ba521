// SPDX-License-Identifier: LGPL-2.1-or-later
/* Opening a recording, and going through its records. The public headers have the contracts. */
#include "public/recording.h"

static int accept_all(void *context, struct item *item, struct pp_error *error)
{
	(void)context, (void)item, (void)error;
	return 1;
}

/*
 * Copies a struct that begins with its size into the zeroed @known. A program built against a later
 * release may pass more, as long as it asks for nothing new.
 */
static int read_sized(void *known, size_t known_size, const void *given, const char *name,
		      struct pp_error *error)
{
	size_t size;

	if (!given)
		return 0;
	memcpy(&size, given, sizeof(size));
	if (size < sizeof(size))
		return fail(error, "%s.size is not set", name);
	memcpy(known, given, MIN(size, known_size));
	for (size_t i = known_size; i < size; i++)
		if (((const u8 *)given)[i])
			return fail(error, "%s has a member that this library does not know", name);
	return 0;
}

static int read_options(struct session_options *session, const struct pp_options *given,
			struct pp_error *error)
{
	struct pp_options o = { 0 };

	if (read_sized(&o, sizeof(o), given, "pp_options", error) < 0)
		return -1;
	if (o.flags & ~PP_INLINES)
		return fail(error, "pp_options.flags has a flag that this library does not know");
	if (o.max_stack > LARGEST_MAX_STACK)
		return fail(error, "pp_options.max_stack is above %d", LARGEST_MAX_STACK);
	session->images.symfs = o.symfs;
	session->images.cache = o.buildid_dir;
	session->images.kallsyms = o.kallsyms;
	session->images.vmlinux = o.vmlinux;
	session->unwinder = o.unwinder;
	session->max_stack = (size_t)o.max_stack;
	session->inlines = o.flags & PP_INLINES;
	return 0;
}

static int read_decoding(struct session_options *session, const struct pp_decoding *given,
			 struct pp_error *error)
{
	struct pp_decoding d = { 0 };

	if (read_sized(&d, sizeof(d), given, "pp_decoding", error) < 0)
		return -1;
	if (d.flags & ~(PP_DECODE_LINES | PP_DECODE_SPE))
		return fail(error, "pp_decoding.flags has a flag that this library does not know");
	session->images.lines = d.flags & PP_DECODE_LINES;
	session->itrace.whole_records = d.flags & PP_DECODE_SPE;
	return d.itrace ? itrace_parse(&session->itrace, d.itrace, error) : 0;
}

struct pp_recording *pp_open_decoding(const char *path, const struct pp_options *options,
				      const struct pp_decoding *decoding, struct pp_error *error)
{
	struct session_options chosen = { .input = path };
	struct pp_recording *r;
	struct session *session;

	if (read_options(&chosen, options, error) < 0 ||
	    read_decoding(&chosen, decoding, error) < 0)
		return NULL;
	session = session_open(&chosen, error);
	if (!session)
		return NULL;
	session->batcher.accept = accept_all;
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

struct pp_recording *pp_open(const char *path, const struct pp_options *options,
			     struct pp_error *error)
{
	return pp_open_decoding(path, options, NULL, error);
}

void pp_close(struct pp_recording *r)
{
	if (!r)
		return;
	batch_free(&r->session->batcher, &r->batch);
	payload_formats_free(&r->formats);
	resolver_free(r->resolver);
	session_close(r->session);
	free(r);
}

static void describe_sample(struct pp_recording *r, const struct item *item)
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
	r->item = item;
	r->frames = stack->frames.at;
}

/* NULL at the end, and after a failure. */
static const struct item *next_item(struct pp_recording *r, struct pp_error *error)
{
	const struct item *item;

	r->item = NULL;
	while (r->next == r->batch.items.count && !r->ended) {
		int result;

		batch_empty(&r->session->batcher, &r->batch);
		r->next = 0;
		result = batch_fill(&r->session->batcher, &r->batch, &r->end);
		r->ended = result <= 0;
		/* A failure or damage is kept in @end, and told only after the items before it. */
		if (!result)
			session_check_damage(r->session, &r->end);
	}
	item = r->next < r->batch.items.count ? &r->batch.items.at[r->next++] : NULL;
	if (item && item->record.type == RECORD_SAMPLE)
		describe_sample(r, item);

	if (r->out_of_memory || r->resolver->out_of_memory ||
	    images_out_of_memory(r->session->images)) {
		r->item = NULL;
		(void)fail_memory(error);
		return NULL;
	}
	if (!item)
		*error = r->end;
	return item;
}

const struct pp_sample *pp_next(struct pp_recording *r, struct pp_error *error)
{
	while (next_item(r, error))
		if (r->item)
			return &r->sample;
	return NULL;
}

static void set_thread(struct pp_record *out, s32 pid, s32 tid)
{
	out->pid = pid;
	out->tid = tid;
}

static void describe_type(struct pp_recording *r, const struct record *record)
{
	struct pp_record *out = &r->record;

	switch (record->type) {
	case RECORD_SAMPLE:
		out->sample = &r->sample;
		break;
	case RECORD_MMAP:
	case RECORD_MMAP2:
		set_thread(out, record->mmap.pid, record->mmap.tid);
		r->map = (struct pp_map){ .path = record->mmap.path,
					  .start = record->mmap.start,
					  .length = record->mmap.length,
					  .file_offset = record->mmap.file_offset,
					  .build_id = record->mmap.build_id.data,
					  .build_id_size = record->mmap.build_id.size };
		out->map = &r->map;
		break;
	case RECORD_COMM:
		set_thread(out, record->comm.pid, record->comm.tid);
		out->text = record->comm.comm;
		break;
	case RECORD_FORK:
	case RECORD_EXIT:
		set_thread(out, record->task.pid, record->task.tid);
		out->parent_pid = record->task.ppid;
		out->parent_tid = record->task.ptid;
		break;
	case RECORD_LOST:
	case RECORD_LOST_SAMPLES:
		out->lost = record->lost.lost;
		break;
	case RECORD_KSYMBOL:
		out->text = record->ksymbol.name;
		break;
	case RECORD_CGROUP:
		out->text = record->named.name;
		break;
	case RECORD_AUXTRACE_ERROR:
		out->text = record->auxtrace_error.message;
		break;
	default:
		break;
	}
}

const struct pp_record *pp_next_record(struct pp_recording *r, struct pp_error *error)
{
	const struct item *item = next_item(r, error);
	const struct record *record;

	if (!item)
		return NULL;
	record = &item->record;
	r->record = (struct pp_record){ .type = record->type,
					.misc = record->misc,
					.type_name = record_type_name(record->type),
					.time = record->id.time,
					.pid = record->id.pid,
					.tid = record->id.tid,
					.cpu = record->id.cpu };
	if (!item->traced.is_traced) {
		r->record.data = item->raw.data;
		r->record.size = item->raw.size;
	}
	describe_type(r, record);
	return &r->record;
}

const struct pp_health *pp_health(struct pp_recording *r)
{
	const struct merge *merge = session_trace(r->session)->merge;
	struct reader_counts counts = reader_counts(r->session->reader);
	struct pp_health *health = &r->health;
	const struct trace_health *stream;

	/* Until then other threads may be decoding a trace. */
	if (!r->ended || r->next < r->batch.items.count ||
	    (r->end.kind != PP_ERROR_NONE && r->end.kind != PP_ERROR_DAMAGED))
		return NULL;
	*health = (struct pp_health){ .lost = batcher_lost(&r->session->batcher),
				      .unknown_records = counts.unknown_records,
				      .unknown_features = counts.unknown_features,
				      .out_of_order = counts.out_of_order };
	if (r->end.kind == PP_ERROR_DAMAGED)
		health->damage = r->end.message;
	for (size_t i = 0; (stream = merge_health(merge, i)); i++) {
		health->trace_damage += stream->damaged;
		health->trace_losses += trace_losses(stream);
		health->trace_without_code += stream->without_code;
	}
	health->nr_warnings = images_warnings(r->session->images, &health->warnings);
	return health;
}
