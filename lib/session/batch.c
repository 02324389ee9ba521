// SPDX-License-Identifier: LGPL-2.1-or-later
#include "session/batch.h"

enum {
	BATCH_RECORDS = 512,
	BATCH_TRACED = 1024,
	BATCH_BYTES = 1 << 20,
	/* A batch grows by up to this factor while it waits for a deferred chain. */
	PATIENCE = 32,
};

/* Once for a batch, and not for each item: other cores are reading the line that has the count. */
static bool hold(struct batch *batch, struct maps *maps)
{
	struct maps **recent = &batch->recently_held[hash_mix(0, (uintptr_t)maps) %
						     ARRAY_SIZE(batch->recently_held)];

	if (!maps || *recent == maps)
		return true;
	if (!array_add(&batch->held, maps))
		return false;
	*recent = maps_hold(maps);
	return true;
}

static bool take_view(struct batcher *b, struct item *item)
{
	const struct record *r = &item->record;

	switch (r->type) {
	case RECORD_MMAP:
	case RECORD_MMAP2:
		return machine_view(&b->machine, r->mmap.pid, r->mmap.tid, &item->view);
	case RECORD_COMM:
		return machine_view(&b->machine, r->comm.pid, r->comm.tid, &item->view);
	case RECORD_FORK:
	case RECORD_EXIT:
		return machine_view(&b->machine, r->task.pid, r->task.tid, &item->view);
	case RECORD_NAMESPACES:
		return machine_view(&b->machine, r->namespaces.pid, r->namespaces.tid, &item->view);
	case RECORD_SAMPLE:
		item->cgroup = machine_cgroup(&b->machine, r->sample.cgroup);
		break;
	default:
		break;
	}
	return machine_view(&b->machine, r->id.pid, r->id.tid, &item->view);
}

/* The user half of such a chain comes in a record of its own, as the thread leaves the kernel. */
static bool ends_with_cookie(const struct record *record)
{
	const struct numbers *chain = &record->sample.callchain;

	return record->type == RECORD_SAMPLE && chain->count >= 2 &&
	       chain->at[chain->count - 2] == CONTEXT_USER_DEFERRED;
}

static bool join_chain(struct batch *batch, struct numbers *chain, const struct numbers *user)
{
	size_t kept = (size_t)chain->count - 2;
	u64 *joined = arena_array(&batch->arena, kept + 1 + user->count, sizeof(u64));

	if (!joined)
		return false;
	memcpy(joined, chain->at, kept * sizeof(u64));
	joined[kept++] = CONTEXT_USER;
	for (size_t i = 0; i < user->count; i++)
		joined[kept++] = user->at[i];
	*chain = (struct numbers){ joined, kept };
	return true;
}

static bool complete_deferred(struct batcher *b, struct batch *batch, const struct record *record)
{
	size_t waiting = 0;

	array_for_each(index, &b->deferred) {
		struct record *sample = &batch->items.at[*index].record;
		struct numbers *chain = &sample->sample.callchain;

		if (sample->id.tid != record->id.tid ||
		    chain->at[chain->count - 1] != record->deferred.cookie)
			b->deferred.at[waiting++] = *index;
		else if (!join_chain(batch, chain, &record->deferred.callchain))
			return false;
	}
	b->deferred.count = waiting;
	return true;
}

/* The item is the one after the batch's last. Takes over its chunk. */
static int offer(struct batcher *b, struct batch *batch, struct item *item, struct pp_error *error)
{
	int result = take_view(b, item) && hold(batch, item->view.user) &&
				     hold(batch, item->view.modules) ?
			     b->accept(b->context, item, error) :
			     fail_memory(error);

	if (result <= 0) {
		chunk_release(item->raw.chunk);
		return result;
	}
	batch->items.count++;
	if (b->raw_samples || !ends_with_cookie(&item->record))
		return 0;
	return array_add(&b->deferred, batch->items.count - 1) ? 0 : fail_memory(error);
}

static struct item *next_item(struct batch *batch)
{
	struct item *item;

	if (batch->items.count == batch->items.room &&
	    !array_grow(&batch->items.at, &batch->items.room, batch->items.count, sizeof(*item)))
		return NULL;
	item = &batch->items.at[batch->items.count];
	item->cgroup = NULL;
	item->note = NULL;
	item->traced = (struct traced){ 0 };
	return item;
}

/* A sample that reads counters stands for one of each, whose period is how far it has counted. */
static int offer_counters(struct batcher *b, struct batch *batch, const struct item *read,
			  struct pp_error *error)
{
	const struct events *events = &reader_header(b->reader)->events;
	const struct counters *counters = &read->record.sample.read;

	for (u64 i = 0; i < counters->count; i++) {
		const struct counter *counter = &counters->at[i];
		const struct event *event = events_by_id(events, counter->id);
		u64 *last = hash_get(&b->last_values, counter->id);
		struct item *item = next_item(batch);

		if (!last) {
			last = arena_alloc(&b->arena, sizeof(*last));
			if (last && !hash_add(&b->last_values, counter->id, last))
				return fail_memory(error);
		}
		if (!item || !last)
			return fail_memory(error);
		if (!event || counter->value == *last)
			continue;
		*item = *read;
		item->record.event = event;
		item->record.id.id = counter->id;
		item->record.sample.period = counter->value - *last;
		*last = counter->value;
		chunk_hold(item->raw.chunk);
		if (offer(b, batch, item, error) < 0)
			return -1;
	}
	return 0;
}

static int take_record(struct batcher *b, struct batch *batch, struct item *item,
		       struct pp_error *error)
{
	const struct record *record = &item->record;
	bool ok = machine_apply(&b->machine, record);
	struct item read;
	int result;

	if (ok && record->type == RECORD_CALLCHAIN_DEFERRED)
		ok = complete_deferred(b, batch, record);
	if (ok && (record->type != RECORD_SAMPLE || !record->sample.read.count || b->raw_samples ||
		   !(record->event->attr.read_format & READ_ID)))
		return offer(b, batch, item, error);
	read = *item;
	result = ok ? offer_counters(b, batch, &read, error) : fail_memory(error);
	chunk_release(read.raw.chunk);
	return result;
}

/* Adds the trace's samples that precede the next record. 1 if they have filled the batch. */
static int take_traced(struct batcher *b, struct batch *batch, struct pp_error *error)
{
	u64 time;

	if (reader_next_time(b->reader, &time, error) < 0)
		return -1;
	for (size_t i = 0; i < BATCH_TRACED; i++) {
		struct item *item = next_item(batch);
		int result = item ? trace_next(&b->trace, time, item, &batch->arena, error) :
				    fail_memory(error);

		if (result <= 0)
			return result;
		result = b->accept(b->context, item, error);
		if (result < 0)
			return -1;
		batch->items.count += (size_t)result;
	}
	return 1;
}

int batch_fill(struct batcher *b, struct batch *batch, struct pp_error *error)
{
	size_t records = 0, bytes = 0, patience = 1;

	b->deferred.count = 0;
	while (records++ < BATCH_RECORDS * patience && bytes < BATCH_BYTES * patience) {
		int result = b->trace.merge ? take_traced(b, batch, error) : 0;
		struct item *item;

		if (result || batch->items.count >= BATCH_TRACED * patience)
			return result ? result : 1;
		item = next_item(batch);
		result = item ? reader_next(b->reader, &item->record, &item->raw, &batch->arena,
					    error) :
				fail_memory(error);
		if (result <= 0)
			return result;
		bytes += (size_t)item->raw.size + item->raw.payload_size;
		if (take_record(b, batch, item, error) < 0)
			return -1;
		patience = b->deferred.count ? PATIENCE : 1;
	}
	return 1;
}

void batch_empty(struct batcher *b, struct batch *batch)
{
	array_for_each(item, &batch->items)
		if (!item->traced.is_traced)
			chunk_release(item->raw.chunk);
	array_for_each(maps, &batch->held)
		maps_release(&b->machine.pool, *maps);
	memset(batch->recently_held, 0, sizeof(batch->recently_held));
	batch->items.count = batch->held.count = 0;
	batch->text.size = 0;
	arena_reset(&batch->arena);
}

void batch_free(struct batcher *b, struct batch *batch)
{
	batch_empty(b, batch);
	array_free(&batch->items);
	array_free(&batch->held);
	arena_free(&batch->arena);
	text_free(&batch->text);
}

void batcher_free(struct batcher *b)
{
	trace_close(&b->trace);
	machine_free(&b->machine);
	hash_free(&b->last_values);
	array_free(&b->deferred);
	arena_free(&b->arena);
}
