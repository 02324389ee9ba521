// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/tracepoint.h"

#ifdef HAVE_TRACEEVENT
#include <event-parse.h>
#include <pthread.h>

#include "report/trace_formats.h"

struct tracepoints {
	pthread_mutex_t lock; /* libtraceevent changes its handle even as it only prints */
	struct tep_handle *tep;
	struct pp_error damage;

	/* For the sample that is being printed, under the lock. */
	struct trace_seq line;
	const struct item *item;
	struct resolver *resolver;
	/* libtraceevent follows offsets in a payload unchecked, so it gets a copy among zeros. */
	u8 payload[PAYLOAD_ROOM];
};

struct tracepoints *tracepoints_new(void)
{
	struct tracepoints *t = calloc(1, sizeof(*t));

	if (t) {
		pthread_mutex_init(&t->lock, NULL);
		trace_seq_init(&t->line);
	}
	return t;
}

void tracepoints_free(struct tracepoints *t)
{
	if (!t)
		return;
	trace_seq_destroy(&t->line);
	tep_free(t->tep);
	pthread_mutex_destroy(&t->lock);
	free(t);
}

/* libtraceevent calls this for a "%pS", and wants the function's start in *@address. */
static char *name_kernel_function(void *argument, unsigned long long *address, char **module)
{
	struct tracepoints *t = argument;
	struct frame frame;

	resolve_address(t->resolver, &t->item->view, MODE_KERNEL, *address, &frame);
	if (!frame.place.name)
		return NULL;
	*address -= frame.place.offset;
	*module = frame.image->key.kind == IMAGE_MODULE ? (char *)frame.image->short_name : NULL;
	return (char *)frame.place.name;
}

int tracepoints_load(struct tracepoints *t, const struct header *header, struct pp_error *error)
{
	struct tep_handle *tep;
	bool whole;

	if (t->tep || t->damage.kind)
		return 0;
	if (!header->features.present[FEATURE_TRACING_DATA]) {
		error_format(&t->damage, PP_ERROR_DAMAGED,
			     "the recording lacks its tracepoints' formats");
		return 0;
	}
	tep = trace_formats_read(header->features.opaque[FEATURE_TRACING_DATA], &whole);
	if (!tep)
		return fail_memory(error);
	tep_set_function_resolver(tep, name_kernel_function, t);
	pthread_mutex_lock(&t->lock);
	t->tep = tep;
	pthread_mutex_unlock(&t->lock);
	if (!whole)
		error_format(&t->damage, PP_ERROR_DAMAGED, "the TRACING_DATA feature is damaged");
	return 0;
}

int tracepoints_check_damage(const struct tracepoints *t, struct pp_error *error)
{
	return t->damage.kind ? fail_as(error, PP_ERROR_DAMAGED, "%s", t->damage.message) : 0;
}

static struct tep_event *find_event(struct tracepoints *t, u64 config)
{
	return t->tep && config <= INT32_MAX ? tep_find_event(t->tep, (int)config) : NULL;
}

void tracepoint_name(struct tracepoints *t, struct text *out, u64 config)
{
	struct tep_event *event;

	pthread_mutex_lock(&t->lock);
	event = find_event(t, config);
	if (event) {
		text_printable(out, event->system);
		text_putc(out, ':');
		text_printable(out, event->name);
	}
	pthread_mutex_unlock(&t->lock);
}

void tracepoint_field_names(struct tracepoints *t, struct text *out, u64 config)
{
	const struct tep_event *event;

	pthread_mutex_lock(&t->lock);
	event = find_event(t, config);
	for (const struct tep_format_field *f = event ? event->format.fields : NULL; f;
	     f = f->next) {
		text_printable(out, f->name);
		if (f->next)
			text_putc(out, ',');
	}
	pthread_mutex_unlock(&t->lock);
}

static bool holds_fields(const struct tep_event *event, size_t size)
{
	for (const struct tep_format_field *f = event->format.fields; f; f = f->next)
		if (f->offset < 0 || f->size < 0 || (size_t)f->offset + (size_t)f->size > size)
			return false;
	return true;
}

static void print_payload(struct tracepoints *t, struct text *out, const struct record *sample)
{
	struct bytes raw = sample->sample.raw;
	struct tep_record record = { .data = t->payload,
				     .size = (int)raw.size,
				     .cpu = sample->id.cpu };
	struct tep_event *event;

	memcpy(t->payload, raw.data, raw.size);
	event = t->tep ? find_event(t, (u64)tep_data_type(t->tep, &record)) : NULL;
	if (event && holds_fields(event, raw.size)) {
		trace_seq_reset(&t->line);
		tep_print_event(t->tep, &t->line, &record, "%s", TEP_PRINT_INFO);
		trace_seq_terminate(&t->line);
		text_printable(out, t->line.buffer);
	} else {
		text_puts(out, "[unknown format] ");
		text_hex_bytes(out, raw);
	}
	memset(t->payload, 0, raw.size);
}

void tracepoint_print(struct tracepoints *t, struct text *out, const struct item *item,
		      struct resolver *resolver)
{
	if (!item->record.sample.raw.size)
		return;
	pthread_mutex_lock(&t->lock);
	t->item = item;
	t->resolver = resolver;
	print_payload(t, out, &item->record);
	pthread_mutex_unlock(&t->lock);
}

#else

struct tracepoints {
	char nothing;
};

struct tracepoints *tracepoints_new(void)
{
	return calloc(1, sizeof(struct tracepoints));
}

void tracepoints_free(struct tracepoints *t)
{
	free(t);
}

#pragma GCC diagnostic ignored "-Wunused-parameter"

int tracepoints_load(struct tracepoints *t, const struct header *header, struct pp_error *error)
{
	return fail(error,
		    "cannot print tracepoints: this perfproof was built without libtraceevent");
}

int tracepoints_check_damage(const struct tracepoints *t, struct pp_error *error)
{
	return 0;
}

void tracepoint_name(struct tracepoints *t, struct text *out, u64 config)
{
}

void tracepoint_field_names(struct tracepoints *t, struct text *out, u64 config)
{
}

void tracepoint_print(struct tracepoints *t, struct text *out, const struct item *item,
		      struct resolver *resolver)
{
}

#endif
