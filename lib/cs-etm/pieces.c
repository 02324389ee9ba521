// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/pieces.h"

#include "cs-etm/frame.h"

struct finder {
	struct pieces *pieces;
	const struct aux *aux;
	const struct etm_metadata *metadata;
	struct hash lists; /* by owner; gives an index plus one */
	const struct aux_queue *queue;
	const struct aux_run *run;
	ARRAY(struct piece) parts; /* of the run: more than one if it spans buffers */
	struct pp_error *error;
};

/* To the trace of the piece's CPU or, in a recording by thread, of the queue's thread. */
static int add_piece(struct finder *f, struct piece piece)
{
	bool by_thread = f->queue->cpu < 0;
	u64 owner = by_thread ? BIT(32) | (u32)f->queue->tid : (u32)piece.cpu;
	size_t number = (uintptr_t)hash_get(&f->lists, owner);

	if (!number) {
		const struct piece_list list = {
			.owner = owner,
			.cpu = by_thread ? -1 : piece.cpu,
			.tid = by_thread ? f->queue->tid : -1,
		};

		number = f->pieces->lists.count + 1;
		if (!array_add(&f->pieces->lists, list) ||
		    !hash_add(&f->lists, owner, (void *)(uintptr_t)number))
			return fail_memory(f->error);
	}
	piece.time = f->run->id.time;
	/* An AUX record names the thread of its own CPU, and not of others that share the sink. */
	if (by_thread)
		piece.tid = f->queue->tid;
	else
		piece.tid = piece.cpu == f->run->id.cpu ? f->run->id.tid : -1;
	if (!array_add(&f->pieces->lists.at[number - 1].pieces, piece))
		return fail_memory(f->error);
	return 0;
}

static int add_parts(struct finder *f, const struct etm_unit *unit, u8 id, s32 cpu)
{
	array_for_each(part, &f->parts) {
		bool is_last = part + 1 == f->parts.at + f->parts.count;
		struct piece piece = *part;

		piece.unit = unit;
		piece.id = id;
		piece.cpu = cpu;
		piece.truncated = is_last && f->run->flags & AUX_TRUNCATED;
		if (add_piece(f, piece) < 0)
			return -1;
	}
	return 0;
}

static s32 cpu_of_run(const struct finder *f)
{
	return f->queue->cpu >= 0 ? f->queue->cpu : f->run->id.cpu;
}

/* What the run's own pieces cannot tell: bytes that the file lacks, or that there are none. */
static int add_losses(struct finder *f)
{
	const struct piece loss = {
		.file_offset = f->run->file_offset,
		.missing = aux_missing(f->queue, f->run),
		.cpu = cpu_of_run(f),
		.truncated = !f->parts.count && f->run->flags & AUX_TRUNCATED,
	};

	return loss.missing || loss.truncated ? add_piece(f, loss) : 0;
}

/* An even byte that is odd names an id, so the frames need not be taken apart. */
static int find_ids(struct finder *f, const struct piece *part, bool present[NR_TRACE_IDS])
{
	u8 window[32 << 10];

	for (u64 done = 0; done < part->size; done += sizeof(window)) {
		size_t size = (size_t)MIN(part->size - done, sizeof(window));

		if (aux_read(f->aux, part->file_offset + done, window, size, f->error) < 0)
			return -1;
		for (size_t i = 0; i < size; i += 2)
			if (window[i] & 1)
				present[window[i] >> 1] = true;
	}
	return 0;
}

static int share_out(struct finder *f)
{
	s32 cpu = cpu_of_run(f);
	const struct etm_unit *near = etm_unit_of_cpu(f->metadata, cpu);
	bool present[NR_TRACE_IDS] = { 0 };
	size_t strangers = 0;
	bool lacks_id;

	if (f->run->flags & AUX_UNFORMATTED)
		return add_parts(f, near ? near : f->metadata->units.at, 0, cpu);
	array_for_each(part, &f->parts)
		if (find_ids(f, part, present) < 0)
			return -1;
	for (u8 id = 1; is_source_id(id); id++)
		strangers += present[id] && !etm_unit_of_id(f->metadata, near, id);
	lacks_id = near && (!near->id || (near->id_is_guessed && !present[near->id]));
	for (u8 id = 1; is_source_id(id); id++) {
		const struct etm_unit *unit;

		if (!present[id])
			continue;
		unit = etm_unit_of_id(f->metadata, near, id);
		/* The record with this CPU's id was lost, and only one id is left for it. */
		if (!unit && strangers == 1 && lacks_id)
			unit = near;
		if (add_parts(f, unit, id, unit ? unit->cpu : cpu) < 0)
			return -1;
	}
	return 0;
}

/* The bytes from @from to @to of the area. @continues: they directly follow the last part's. */
static bool add_part(struct finder *f, const struct aux_buffer *buffer, u64 from, u64 to,
		     bool continues)
{
	const struct piece part = {
		.file_offset = buffer->file_offset + from - buffer->offset,
		.size = to - from,
		.continues = continues,
	};

	return from >= to || array_add(&f->parts, part);
}

static bool locate(struct finder *f)
{
	const struct aux_queue *queue = f->queue;
	u64 from = f->run->offset, to = from + f->run->size;
	size_t count = array_count_up_to(&queue->buffers, from);

	for (size_t i = count ? count - 1 : 0; i < queue->buffers.count && from < to; i++) {
		const struct aux_buffer *buffer = &queue->buffers.at[i];
		u64 end = MIN(to, buffer->offset + aux_own_size(queue, buffer));
		bool continues = f->parts.count && buffer->offset <= from;

		if (!add_part(f, buffer, MAX(from, buffer->offset), end, continues))
			return false;
		if (buffer->offset > to)
			break;
		from = MAX(from, end);
	}
	return true;
}

/* Here the offset is the run's end, and each snapshot may hold any part of it. */
static bool locate_in_snapshot(struct finder *f)
{
	const struct aux_buffer *best = NULL;
	u64 end = f->run->offset, start = end - MIN(end, f->run->size), from = 0, to = 0;

	array_for_each(buffer, &f->queue->buffers) {
		u64 low = MAX(start, buffer->offset),
		    high = MIN(end, buffer->offset + buffer->size);

		if (low < high && high - low > to - from) {
			best = buffer;
			from = low;
			to = high;
		}
	}
	return !best || add_part(f, best, from, to, false);
}

static int add_run(struct finder *f, const struct aux_queue *queue, const struct aux_run *run)
{
	bool located;

	if (!queue)
		return 0;
	f->queue = queue;
	f->run = run;
	f->parts.count = 0;
	located = run->flags & AUX_OVERWRITE ? locate_in_snapshot(f) : locate(f);
	if (!located)
		return fail_memory(f->error);
	return share_out(f) < 0 ? -1 : add_losses(f);
}

/* Without AUX records, each buffer is taken for one. */
static int add_buffers(struct finder *f)
{
	array_for_each(queue, &f->aux->queues) {
		array_for_each(buffer, &queue->buffers) {
			const struct aux_run run = {
				.id = { .pid = -1, .tid = queue->tid, .cpu = queue->cpu },
				.offset = buffer->offset,
				.size = aux_own_size(queue, buffer),
			};

			if (add_run(f, queue, &run) < 0)
				return -1;
		}
	}
	return 0;
}

int pieces_find(struct pieces *pieces, const struct aux *aux, const struct etm_metadata *metadata,
		struct pp_error *error)
{
	struct finder f = { .pieces = pieces, .aux = aux, .metadata = metadata, .error = error };
	int result = aux->runs.count ? 0 : add_buffers(&f);

	for (size_t i = 0; !result && i < aux->runs.count; i++)
		result = add_run(&f, aux_queue_of(aux, &aux->runs.at[i]), &aux->runs.at[i]);
	if (!result && !array_sort_by_key(&pieces->lists))
		result = fail_memory(error);
	hash_free(&f.lists);
	array_free(&f.parts);
	return result;
}

void pieces_free(struct pieces *pieces)
{
	array_for_each(list, &pieces->lists)
		array_free(&list->pieces);
	array_free(&pieces->lists);
}
