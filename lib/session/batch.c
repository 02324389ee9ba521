// SPDX-License-Identifier: LGPL-2.1-or-later
#include "session/batch.h"

#include "data/off_cpu.h"

/* A batch ends at the first of these. */
enum { BATCH_RECORDS = 256, BATCH_TRACED = 1024, BATCH_BYTES = 1 << 20 };

void batcher_init(struct batcher *b, struct reader *reader, struct images *images)
{
	b->reader = reader;
	b->backlog.reader = reader;
	b->backlog.pool = &b->machine.pool;
	machine_init(&b->machine, reader_header(reader), images);
}

/* Once for a batch, and not for each item: other cores are reading the line that has the count. */
static bool hold(struct batch *batch, struct maps *maps)
{
	bool *is_held;

	if (!maps || (memo_lookup(&batch->recently_held, maps, 0, &is_held) && *is_held))
		return true;
	*is_held = array_add(&batch->held, maps);
	if (*is_held)
		maps_hold(maps);
	return *is_held;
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

/* The item is the one after the batch's last. Takes over its chunk. */
static int offer(struct batcher *b, struct batch *batch, struct item *item, struct pp_error *error)
{
	int result;

	if (hold(batch, item->view.user) && hold(batch, item->view.modules))
		result = b->accept(b->context, item, error);
	else
		result = fail_memory(error);
	if (result > 0)
		batch->items.count++;
	else
		chunk_release(item->raw.chunk);
	return MIN(result, 0);
}

/* As offer(), unless it has to wait. */
static int pass_on(struct batcher *b, struct batch *batch, struct item *item,
		   struct pp_error *error)
{
	if (b->raw_samples || b->keeps_chains_apart || !backlog_wants(&b->backlog, item))
		return offer(b, batch, item, error);
	return backlog_add(&b->backlog, item) ? 0 : fail_memory(error);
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
static int pass_counters(struct batcher *b, struct batch *batch, const struct item *read,
			 struct pp_error *error)
{
	const struct events *events = &reader_header(b->reader)->events;
	const struct counters *counters = &read->record.sample.read;

	for (u64 i = 0; i < counters->count; i++) {
		const struct counter *counter = &counters->at[i];
		const struct event *event = events_by_id(events, counter->id);
		struct item *item = next_item(batch);
		u64 period;

		if (!item || !counter_period(&b->counters, &read->record, counter, &period))
			return fail_memory(error);
		if (!event || !period)
			continue;
		*item = *read;
		item->record.event = event;
		item->record.id.id = counter->id;
		item->record.sample.period = period;
		chunk_hold(item->raw.chunk);
		if (pass_on(b, batch, item, error) < 0)
			return -1;
	}
	return 0;
}

/* What the records between samples mean for later ones. False when memory has run out. */
static bool notice(struct batcher *b, const struct item *item)
{
	const struct record *record = &item->record;

	if (record->type == RECORD_FORK)
		counters_start_thread(&b->counters, record->task.tid);
	if (record->type == RECORD_LOST)
		b->lost_records += record->lost.lost;
	b->lost_samples += record_lost_samples(record);
	return backlog_notice(&b->backlog, item);
}

/* Applies a record to the machine. 1 if it is of use, 0 if not, -1 when memory has run out. */
static int apply(struct batcher *b, struct item *item, struct arena *arena)
{
	struct record *record = &item->record;
	bool is_sample = record->type == RECORD_SAMPLE;

	if (is_sample && event_is_off_cpu(record->event)) {
		enum off_cpu_result result =
			off_cpu_unpack(record, reader_header(b->reader)->format, arena);

		b->bad_off_cpu += result == OFF_CPU_TOO_SHORT;
		if (result != OFF_CPU_DONE)
			return result == OFF_CPU_NO_MEMORY ? -1 : 0;
	}
	if (!machine_apply(&b->machine, record) || !take_view(b, item))
		return -1;
	return is_sample || notice(b, item) ? 1 : -1;
}

/* Takes over the item's chunk. */
static int take_record(struct batcher *b, struct batch *batch, struct item *item,
		       struct pp_error *error)
{
	int result = apply(b, item, &batch->arena);
	struct item read;

	if (result <= 0) {
		chunk_release(item->raw.chunk);
		return result ? fail_memory(error) : 0;
	}
	if (b->raw_samples || !reads_counters(&item->record))
		return pass_on(b, batch, item, error);
	read = *item;
	result = pass_counters(b, batch, &read, error);
	chunk_release(read.raw.chunk);
	return result;
}

/*
 * Takes an item from the backlog if one is ready, or else a record from the reader, and adds its
 * size to *@bytes. 1 if more may follow, 0 at the end, -1 on failure.
 */
static int take_next(struct batcher *b, struct batch *batch, size_t *bytes, struct pp_error *error)
{
	struct item *item = next_item(batch);
	int result;

	if (!item)
		return fail_memory(error);
	result = b->backlog.first ? backlog_take(&b->backlog, item, &batch->arena, error) : 0;
	if (result > 0) {
		*bytes += (size_t)item->raw.size + item->raw.payload_size;
		return offer(b, batch, item, error) < 0 ? -1 : 1;
	}
	if (!result)
		result = reader_next(b->reader, &item->record, &item->raw, &batch->arena, error);
	if (result < 0)
		return -1;
	if (!result) {
		backlog_end(&b->backlog);
		return b->backlog.first != NULL;
	}
	*bytes += (size_t)item->raw.size + item->raw.payload_size;
	return take_record(b, batch, item, error) < 0 ? -1 : 1;
}

/* Adds the trace's samples that precede the next record. 1 if they have filled the batch. */
static int take_traced(struct batcher *b, struct batch *batch, struct pp_error *error)
{
	u64 time;

	if (b->backlog.first)
		time = backlog_first_time(&b->backlog);
	else if (reader_next_time(b->reader, &time, error) < 0)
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
	size_t bytes = 0;

	for (size_t records = 0; records < BATCH_RECORDS && bytes < BATCH_BYTES; records++) {
		int result = b->trace.merge ? take_traced(b, batch, error) : 0;

		if (result)
			return result;
		if (batch->items.count >= BATCH_TRACED)
			return 1;
		result = take_next(b, batch, &bytes, error);
		if (result <= 0)
			return result;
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
	memset(&batch->recently_held, 0, sizeof(batch->recently_held));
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
	backlog_free(&b->backlog);
	machine_free(&b->machine);
	counter_history_free(&b->counters);
}
