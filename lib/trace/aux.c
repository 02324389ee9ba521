// SPDX-License-Identifier: LGPL-2.1-or-later
#include "trace/aux.h"

#include <errno.h>
#include <unistd.h>

static u64 key_of_cpu(s32 cpu)
{
	return (u32)cpu;
}

static u64 key_of_thread(s32 tid)
{
	return BIT(32) | (u32)tid;
}

static struct aux_queue *queue_with_key(const struct aux *aux, u64 key)
{
	size_t number = (uintptr_t)hash_get(&aux->by_owner, key);

	return number ? &aux->queues.at[number - 1] : NULL;
}

/* Finds or adds the area of a CPU or, for -1, of a thread. NULL when memory has run out. */
static struct aux_queue *queue_for(struct aux *aux, s32 cpu, s32 tid)
{
	u64 key = cpu >= 0 ? key_of_cpu(cpu) : key_of_thread(tid);
	struct aux_queue *queue = queue_with_key(aux, key);

	if (queue)
		return queue;
	if (!array_add(&aux->queues, (struct aux_queue){ .cpu = cpu, .tid = tid }) ||
	    !hash_add(&aux->by_owner, key, (void *)(uintptr_t)aux->queues.count))
		return NULL;
	return &aux->queues.at[aux->queues.count - 1];
}

static bool add_buffer(struct aux *aux, const struct record *record, const struct raw_record *raw)
{
	/* The record's index is no use: simpleperf gives every buffer the same. */
	struct aux_queue *queue = queue_for(aux, record->auxtrace.cpu, record->auxtrace.tid);
	const struct aux_buffer buffer = {
		.offset = record->auxtrace.offset,
		.size = record->payload.size,
		.file_offset = raw->offset + raw->size,
	};

	return queue && array_add(&queue->buffers, buffer);
}

/* An area of which nothing was copied out still gets its queue, so that the loss is told. */
static bool add_missing_queues(struct aux *aux)
{
	bool by_thread = aux->queues.count && aux->queues.at[0].cpu < 0;

	array_for_each(run, &aux->runs) {
		s32 cpu = by_thread ? -1 : run->id.cpu;
		s32 tid = cpu < 0 ? run->id.tid : -1;

		if (run->size && !(run->flags & AUX_OVERWRITE) && !aux_queue_of(aux, run) &&
		    !queue_for(aux, cpu, tid))
			return false;
	}
	return true;
}

static bool aux_add(struct aux *aux, const struct record *r, const struct raw_record *raw)
{
	switch (r->type) {
	case RECORD_AUXTRACE_INFO:
		aux->type = r->auxtrace_info.type;
		aux->info.count = r->auxtrace_info.data.count;
		aux->info.at = arena_copy(&aux->arena, r->auxtrace_info.data.at,
					  (size_t)aux->info.count * sizeof(u64));
		return aux->info.at;
	case RECORD_AUXTRACE:
		return add_buffer(aux, r, raw);
	case RECORD_AUX:
		return array_add(&aux->runs, (struct aux_run){ .id = r->id,
							       .offset = r->aux.offset,
							       .size = r->aux.size,
							       .flags = r->aux.flags,
							       .file_offset = raw->offset });
	case RECORD_AUX_OUTPUT_HW_ID:
		return array_add(&aux->hardware_ids,
				 (struct aux_hardware_id){ .cpu = r->id.cpu, .value = r->hw_id });
	case RECORD_TIME_CONV:
		aux->clock = (struct aux_clock){
			.known = r->time_conv.mult && r->time_conv.shift < 64,
			.is_short = r->time_conv.is_short,
			.shift = r->time_conv.shift,
			.mult = r->time_conv.mult,
			.zero = r->time_conv.zero,
			.cycles = r->time_conv.cycles,
			.mask = r->time_conv.mask,
		};
		return true;
	default:
		return true;
	}
}

void aux_free(struct aux *aux)
{
	array_for_each(queue, &aux->queues)
		array_free(&queue->buffers);
	array_free(&aux->queues);
	array_free(&aux->runs);
	array_free(&aux->hardware_ids);
	hash_free(&aux->by_owner);
	arena_free(&aux->arena);
}

const struct aux_queue *aux_queue_of(const struct aux *aux, const struct aux_run *run)
{
	const struct aux_queue *queue = NULL;

	if (run->id.cpu >= 0)
		queue = queue_with_key(aux, key_of_cpu(run->id.cpu));
	return queue ? queue : queue_with_key(aux, key_of_thread(run->id.tid));
}

u64 aux_missing(const struct aux_queue *queue, const struct aux_run *run)
{
	size_t count = array_count_up_to(&queue->buffers, run->offset);
	u64 from = run->offset, to = from + run->size, present = 0;

	if (run->flags & AUX_OVERWRITE)
		return 0;
	for (size_t i = count ? count - 1 : 0; i < queue->buffers.count && from < to; i++) {
		const struct aux_buffer *buffer = &queue->buffers.at[i];
		u64 end = MIN(to, buffer->offset + buffer->size);

		from = MAX(from, buffer->offset);
		if (end > from) {
			present += end - from;
			from = end;
		}
	}
	return run->size - present;
}

u64 aux_own_size(const struct aux_queue *queue, const struct aux_buffer *buffer)
{
	const struct aux_buffer *next = buffer + 1;

	if (next == queue->buffers.at + queue->buffers.count || next->offset <= buffer->offset)
		return buffer->size;
	return MIN(buffer->size, next->offset - buffer->offset);
}

int aux_read(const struct aux *aux, u64 file_offset, void *to, size_t size, struct pp_error *error)
{
	ssize_t got = pread(aux->fd, to, size, (off_t)file_offset);

	if (got == (ssize_t)size)
		return 0;
	return fail(error, "%s: cannot read the trace at byte %" PRIu64 ": %s", aux->path,
		    file_offset, got < 0 ? strerror(errno) : "the file has shrunk");
}

bool may_have_trace(const struct reader *reader)
{
	const struct header *header = reader_header(reader);
	bool has_own_pmu = false;

	array_for_each(event, &header->events.all)
		has_own_pmu |= (*event)->attr.type >= NR_EVENT_TYPES;
	if (header->container == CONTAINER_PIPE)
		return reader_counts(reader).records[RECORD_AUXTRACE_INFO];
	/* A recorder that was killed wrote no features. */
	return header->features.present[FEATURE_AUXTRACE] ||
	       (has_own_pmu && !header->features.present[FEATURE_HOSTNAME]);
}

/* Each SPE record has a time stamp of its own. The record that says so comes before all others. */
static bool add_to_history(struct history *history, const struct record *record)
{
	if (record->type == RECORD_AUXTRACE_INFO && record->auxtrace_info.type == AUX_ARM_SPE)
		history_trust_times(history);
	return history_add(history, record);
}

int aux_collect(struct aux *aux, struct reader *reader, struct history *history,
		struct pp_error *error)
{
	struct arena arena = { 0 };
	struct raw_record raw;
	struct record record;
	int result;

	while ((result = reader_next(reader, &record, &raw, &arena, error)) > 0) {
		bool ok = aux_add(aux, &record, &raw) &&
			  (!history || add_to_history(history, &record));

		chunk_release(raw.chunk);
		arena_reset(&arena);
		if (!ok) {
			result = fail_memory(error);
			break;
		}
	}
	arena_free(&arena);
	if (result == 0 && (!add_missing_queues(aux) || (history && !history_finish(history))))
		return fail_memory(error);
	return result;
}
