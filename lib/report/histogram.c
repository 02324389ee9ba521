// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/histogram.h"

#include "report/tracepoint.h"
#include "report/value_text.h"

enum { GROUP = 32, CACHED_ROWS = 1024 };

/* What a worker finds out about a sample. */
struct resolved {
	struct frame own;
	struct frame *data;
	const char *trace;
	size_t count;
	struct frame stack[];
};

struct wanted_row {
	struct row_key key;
	u64 digest;
};

struct filling {
	struct histogram *h;
	const struct header *header;
	const struct filter *filter;
	struct tracepoints *tracepoints;
	u32 keys; /* a bit for each */
	struct hash pooled; /* by the address of a string that lasts */
	const struct image *last_image;
	const char *last_image_name;
	ARRAY(struct call_label) labels;
	u64 samples;
	bool out_of_memory;
};

static struct weight weight_of(const struct histogram *h, const struct item *item)
{
	const struct record *record = &item->record;
	u64 latency = sample_weight(&record->event->attr, &record->sample);
	u64 samples = (u64)item->traced.repeats + 1;

	return (struct weight){ samples * (h->by_latency ? MAX(latency, 1) : record->sample.period),
				samples };
}

static int accept(void *context, struct item *item, struct pp_error *error)
{
	const struct record *record = &item->record;
	struct filling *f = context;
	struct histogram *h = f->h;

	h->lost_samples += record_lost_samples(record);
	if (record->type != RECORD_SAMPLE || !filter_passes_place(f->filter, item))
		return 0;
	while (h->totals.count <= event_index(record->event))
		if (!array_add(&h->totals, (struct weight){ 0 }))
			return fail_memory(error);
	add_weight(&h->totals.at[event_index(record->event)], weight_of(h, item));
	if (f->keys & BIT(KEY_TRACE) && record->event->attr.type == EVENT_TRACEPOINT &&
	    tracepoints_load(f->tracepoints, f->header, error) < 0)
		return -1;
	return filter_passes(f->filter, item);
}

static struct resolved *resolve(const struct filling *f, struct batch *batch,
				const struct item *item, struct resolver *resolver)
{
	const struct record *record = &item->record;
	const struct stack *stack = f->h->children || f->h->call_trees ?
					    resolve_stack(resolver, &item->view, record) :
					    NULL;
	size_t count = stack ? stack->frames.count : 0;
	struct resolved *r = arena_alloc(&batch->arena, sizeof(*r) + count * sizeof(r->stack[0]));

	if (!r)
		return NULL;
	resolve_address(resolver, &item->view, record_mode(record), record->sample.ip, &r->own);
	if (f->keys & BIT(KEY_DATA)) {
		r->data = arena_alloc(&batch->arena, sizeof(*r->data));
		if (!r->data)
			return NULL;
		resolve_any_address(resolver, &item->view, record_mode(record), record->sample.addr,
				    r->data);
	}
	for (; r->count < count; r->count++)
		r->stack[r->count] = stack->frames.at[r->count];
	if (f->keys & BIT(KEY_TRACE) && record->event->attr.type == EVENT_TRACEPOINT) {
		batch->text.size = 0;
		tracepoint_print(f->tracepoints, &batch->text, item, resolver);
		r->trace = arena_strdup(&batch->arena, text_string(&batch->text));
		if (!r->trace)
			return NULL;
	}
	return r;
}

static bool work(void *context, struct batch *batch, struct resolver *resolver)
{
	array_for_each(item, &batch->items) {
		item->note = resolve(context, batch, item, resolver);
		if (!item->note)
			return false;
	}
	return true;
}

static const char *pool_copy(struct filling *f, const char *string)
{
	const char *pooled = string ? string_pool_add(&f->h->strings, string) : NULL;

	f->out_of_memory |= string && !pooled;
	return pooled;
}

/* The same file can be several images, whose rows are to be one. */
static const char *pool(struct filling *f, const char *lasting)
{
	const char *pooled = lasting ? hash_get(&f->pooled, (uintptr_t)lasting) : NULL;

	if (pooled || !lasting)
		return pooled;
	pooled = pool_copy(f, lasting);
	f->out_of_memory |= pooled && !hash_add(&f->pooled, (uintptr_t)lasting, (void *)pooled);
	return pooled;
}

static const char *image_name(struct filling *f, const struct image *image)
{
	if (image != f->last_image)
		f->last_image_name = pool(f, image->short_name);
	f->last_image = image;
	return f->last_image_name;
}

/* Its name is not pooled yet. */
static struct call_label label_of(struct filling *f, const struct frame *frame, u64 unnamed_address)
{
	const char *name = frame_function(frame);

	if (!name || !frame->image)
		return (struct call_label){ .address = unnamed_address };
	return (struct call_label){ name, image_name(f, frame->image),
				    frame->place.name ? frame->offset - frame->place.offset : 0,
				    frame->inlined != NULL };
}

static const char *line_of(struct filling *f, const struct frame *frame)
{
	const char *function = frame_function(frame);
	char line[512];

	if (frame_line(frame))
		return pool(f, frame_line(frame));
	if (function)
		snprintf(line, sizeof(line), "%s+%" PRIu64, function, frame->place.offset);
	else
		snprintf(line, sizeof(line), "%s[%" PRIx64 "]",
			 frame->image ? frame->image->short_name : "??", frame->offset);
	return pool_copy(f, line);
}

static bool has_key(const void *row, const void *wanted)
{
	const struct row_key *a = &((const struct row *)row)->key, *b = wanted;

	return a->event == b->event && a->comm == b->comm && a->image == b->image &&
	       a->access == b->access && a->line == b->line && a->trace == b->trace &&
	       a->tid == b->tid && a->cpu == b->cpu && a->function.image == b->function.image &&
	       a->function.address == b->function.address &&
	       a->function.inlined == b->function.inlined &&
	       (a->function.name == b->function.name ||
		(a->function.name && b->function.name &&
		 same_string(a->function.name, b->function.name)));
}

static bool is_same_access(const void *a, const void *b)
{
	return !memcmp(a, b, sizeof(struct access_key));
}

static const struct access_key *access_of(struct filling *f, const struct item *item)
{
	const struct sample *sample = &item->record.sample;
	const struct frame *data = ((const struct resolved *)item->note)->data;
	struct access_key key, *kept;
	u64 digest;

	memset(&key, 0, sizeof(key));
	if (f->keys & BIT(KEY_LATENCY))
		key.latency = sample_weight(&item->record.event->attr, sample);
	key.data_src = sample->data_src & ((f->keys & BIT(KEY_LEVEL) ? SOURCE_LEVEL_BITS : 0) |
					   (f->keys & BIT(KEY_SNOOP) ? SOURCE_SNOOP_BITS : 0) |
					   (f->keys & BIT(KEY_TLB) ? SOURCE_TLB_BITS : 0));
	if (f->keys & BIT(KEY_PHYSICAL))
		key.physical = sample->phys_addr;
	if (f->keys & BIT(KEY_DATA)) {
		key.address = sample->addr;
		key.symbol = pool(f, frame_function(data));
		key.offset = data->place.offset;
		key.in_kernel = data->image ? data->mode == MODE_KERNEL : sample->addr >> 63;
	}
	digest = hash_mix(hash_mix(key.latency, key.data_src), key.address ^ key.physical << 1);
	kept = hash_find(&f->h->accesses, digest, is_same_access, &key);
	if (kept)
		return kept;
	kept = arena_copy(&f->h->arena, &key, sizeof(key));
	f->out_of_memory |= !kept || !hash_add(&f->h->accesses, digest, kept);
	return kept;
}

static void find_key(struct filling *f, const struct item *item, const struct frame *frame,
		     struct wanted_row *wanted)
{
	const struct resolved *resolved = item->note;
	struct row_key *key = &wanted->key;
	u64 digest;

	key->event = item->record.event;
	key->comm = f->keys & BIT(KEY_COMM) ? item->view.comm : NULL;
	key->tid = f->keys & BIT(KEY_PID) ? item->record.id.tid : 0;
	key->cpu = f->keys & BIT(KEY_CPU) ? item->record.id.cpu : 0;
	key->image = f->keys & BIT(KEY_DSO) && frame->image ? image_name(f, frame->image) : NULL;
	key->function = f->keys & BIT(KEY_SYMBOL) ? label_of(f, frame, frame->offset) :
						    (struct call_label){ 0 };
	key->line = f->keys & BIT(KEY_SRCLINE) ? line_of(f, frame) : NULL;
	key->trace = pool_copy(f, resolved->trace);
	key->access = f->keys >= BIT(KEY_LATENCY) ? access_of(f, item) : NULL;
	digest = hash_mix((uintptr_t)key->comm + (uintptr_t)key->event, key->function.address);
	digest = hash_mix(digest + (uintptr_t)key->image, (u64)key->tid << 32 | (u32)key->cpu);
	wanted->digest = hash_mix(digest + (uintptr_t)key->line,
				  (uintptr_t)key->trace + (uintptr_t)key->access);
}

static struct row *row_of(struct filling *f, const struct item *item, const struct frame *frame,
			  const struct wanted_row *wanted)
{
	struct row *row = hash_find(&f->h->rows, wanted->digest, has_key, &wanted->key);

	if (!row) {
		row = arena_copy(&f->h->arena, &(struct row){ wanted->key, .mode = frame->mode },
				 sizeof(*row));
		if (!row || !hash_add(&f->h->rows, wanted->digest, row) ||
		    !array_add(&f->h->all, row))
			return NULL;
	}
	row->comm = item->view.comm;
	return row;
}

/* Counts the sample for a row, with its stack from position @from on. */
static bool add_stack(struct filling *f, struct row *row, u64 period, size_t from, size_t count)
{
	if (!row || row->last_sample == f->samples)
		return row;
	row->last_sample = f->samples;
	row->children += period;
	row->depth = MAX(row->depth, count - from);
	return !f->h->call_trees || !count ||
	       call_tree_add(&f->h->trees, &row->calls, f->labels.at + from, count - from, period);
}

static const struct frame *frame_at(const struct histogram *h, const struct resolved *r, size_t i)
{
	return &r->stack[h->callers_first ? r->count - 1 - i : i];
}

static bool add_sample(struct filling *f, const struct item *item, struct wanted_row *wanted)
{
	const struct resolved *r = item->note;
	struct weight weight = weight_of(f->h, item);
	struct row *row = row_of(f, item, &r->own, wanted);

	f->samples++;
	f->labels.count = 0;
	for (size_t i = 0; f->h->call_trees && i < r->count; i++) {
		struct call_label label =
			label_of(f, frame_at(f->h, r, i), frame_at(f->h, r, i)->ip);

		label.name = pool(f, label.name);
		if (!array_add(&f->labels, label))
			return false;
	}
	if (!add_stack(f, row, weight.period, 0, r->count))
		return false;
	add_weight(&row->self, weight);
	for (size_t i = 0; f->h->children && i < r->count; i++) {
		find_key(f, item, frame_at(f->h, r, i), wanted);
		if (!add_stack(f, row_of(f, item, frame_at(f->h, r, i), wanted), weight.period, i,
			       r->count))
			return false;
	}
	return true;
}

/* The rows of a large table are not in the cache, so those of a group are fetched together. */
static bool add_group(struct filling *f, const struct item *items, size_t count)
{
	bool is_large = f->h->rows.count > CACHED_ROWS;
	struct wanted_row wanted[GROUP];

	for (size_t i = 0; i < count; i++) {
		find_key(f, &items[i], &((const struct resolved *)items[i].note)->own, &wanted[i]);
		if (is_large)
			hash_prefetch_slot(&f->h->rows, wanted[i].digest);
	}
	for (size_t i = 0; is_large && i < count; i++)
		hash_prefetch_value(&f->h->rows, wanted[i].digest,
				    offsetof(struct row, calls) + 64);
	for (size_t i = 0; i < count; i++)
		if (!add_sample(f, &items[i], &wanted[i]))
			return false;
	return true;
}

static int finish(void *context, struct batch *batch, struct pp_error *error)
{
	struct filling *f = context;

	for (size_t i = 0; i < batch->items.count; i += GROUP)
		if (!add_group(f, batch->items.at + i, MIN(batch->items.count - i, GROUP)))
			return fail_memory(error);
	return f->out_of_memory ? fail_memory(error) : 0;
}

int histogram_fill(struct histogram *h, struct session *session, const struct filter *filter,
		   struct pp_error *error)
{
	struct filling f = { h, session->header, filter, tracepoints_new() };
	struct consumer consumer = { &f, accept, work, finish };
	int result;

	for (size_t i = 0; i < h->keys.count; i++)
		f.keys |= (u32)BIT(h->keys.at[i]);
	consumer.counts = !h->children && !h->call_trees && !h->by_latency &&
			  f.keys < BIT(KEY_LATENCY) && !filter->times.all.count;
	result = f.tracepoints ? session_run(session, &consumer, error) : fail_memory(error);
	tracepoints_free(f.tracepoints);
	hash_free(&f.pooled);
	array_free(&f.labels);
	return result;
}

void histogram_free(struct histogram *h)
{
	array_free(&h->all);
	array_free(&h->totals);
	hash_free(&h->rows);
	hash_free(&h->accesses);
	call_trees_free(&h->trees);
	string_pool_free(&h->strings);
	arena_free(&h->arena);
}
