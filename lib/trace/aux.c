// SPDX-License-Identifier: LGPL-2.1-or-later
#include "trace/aux.h"

#include <errno.h>
#include <unistd.h>

static bool add_buffer(struct aux *aux, const struct record *record, const struct raw_record *raw)
{
	const __typeof__(record->auxtrace) *r = &record->auxtrace;
	/* The index alone is not enough: simpleperf gives every buffer the same. */
	u64 key = r->cpu >= 0 ? (u32)r->cpu : BIT(32) | (u32)r->tid;
	size_t index = (uintptr_t)hash_get(&aux->by_owner, key);

	if (!index) {
		index = aux->queues.count + 1;
		if (!array_add(&aux->queues, (struct aux_queue){ r->cpu, r->tid }) ||
		    !hash_add(&aux->by_owner, key, (void *)(uintptr_t)index))
			return false;
	}
	return array_add(&aux->queues.at[index - 1].buffers,
			 (struct aux_buffer){ r->offset, record->payload.size,
					      raw->offset + raw->size });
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
		return array_add(&aux->runs, (struct aux_run){ r->id, r->aux.offset, r->aux.size,
							       r->aux.flags });
	case RECORD_AUX_OUTPUT_HW_ID:
		return array_add(&aux->hardware_ids,
				 (struct aux_hardware_id){ r->id.cpu, r->hw_id });
	case RECORD_TIME_CONV:
		aux->clock = (struct aux_clock){ r->time_conv.mult && r->time_conv.shift < 64,
						 r->time_conv.is_short,
						 r->time_conv.shift,
						 r->time_conv.mult,
						 r->time_conv.zero,
						 r->time_conv.cycles,
						 r->time_conv.mask };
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
	size_t index = run->id.cpu >= 0 ? (uintptr_t)hash_get(&aux->by_owner, (u32)run->id.cpu) : 0;

	if (!index)
		index = (uintptr_t)hash_get(&aux->by_owner, BIT(32) | (u32)run->id.tid);
	return index ? &aux->queues.at[index - 1] : NULL;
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

int aux_collect(struct aux *aux, struct reader *reader, struct history *history,
		struct pp_error *error)
{
	struct arena arena = { 0 };
	struct raw_record raw;
	struct record record;
	int result;

	while ((result = reader_next(reader, &record, &raw, &arena, error)) > 0) {
		bool ok = aux_add(aux, &record, &raw) &&
			  (!history || history_add(history, &record));

		chunk_release(raw.chunk);
		arena_reset(&arena);
		if (!ok) {
			result = fail_memory(error);
			break;
		}
	}
	arena_free(&arena);
	return result < 0 || !history || history_finish(history) ? result : fail_memory(error);
}
