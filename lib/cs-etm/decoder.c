// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/decoder.h"

#include <stdio.h>

#include "cs-etm/engines.h"
#include "cs-etm/frame.h"
#include "cs-etm/sampler.h"

enum { DEFAULT_PERIOD = 100000 }; /* in instructions */
enum { WINDOW = 4096, WINDOWS_PER_CHUNK = 16 }; /* how much is read at once, and for a chunk */
enum { MOST_UNDATED_SAMPLES = 16 * CHUNK_SAMPLES };

/* Goes through a piece, a frame at a time. */
struct piece_reader {
	const struct flow_engine *engine;
	struct flow *flow;
	const struct etm_unit *unit; /* that @flow is for */
	u8 id; /* the source that the last frame left off with */
};

struct etm_stream {
	struct sampler sampler;
	struct piece_reader reader;
	size_t piece;
	u64 done; /* of the piece */
	char apart[64]; /* from the next stream, which another thread writes to */
};

struct etm {
	const struct flow_engine *engine;
	struct sampling sampling;
	struct etm_metadata metadata;
	struct pieces pieces;
	struct etm_stream *streams;
};

static void close_etm(void *state)
{
	struct etm *etm = state;

	for (size_t i = 0; etm->streams && i < etm->pieces.lists.count; i++) {
		flow_free(etm->streams[i].reader.flow);
		sampler_free(&etm->streams[i].sampler);
	}
	free(etm->streams);
	pieces_free(&etm->pieces);
	array_free(&etm->metadata.units);
	free(etm);
}

static bool add_events(struct sampling *s, const struct etm_metadata *metadata)
{
	const struct itrace *itrace = s->setup->itrace;
	const struct event *traced = traced_event(s->setup, metadata->pmu_type);
	const struct etm_unit *unit = metadata->units.at;
	u64 timestamps = unit->protocol < PROTOCOL_ETM4 ? ETM_OPTION_TIMESTAMPS : ETM4_TIMESTAMPS;
	bool has_timestamps = unit->parameters[ETM_CONFIG] & timestamps ||
			      traced->attr.config & ETM_OPTION_TIMESTAMPS;
	u64 period = itrace->period ? itrace->period : DEFAULT_PERIOD;
	u64 time, stacks = 0;

	s->timeless = itrace->timeless || !has_timestamps;
	time = s->timeless ? 0 : SAMPLE_TIME;
	if (itrace->frames)
		stacks |= SAMPLE_CALLCHAIN;
	if (itrace->last_branches)
		stacks |= SAMPLE_BRANCH_STACK;
	s->needs_branches = itrace->branches || stacks;
	s->wanted_flags = trace_wanted_flags(itrace);
	if (itrace->branches)
		s->branches = trace_event(s->setup, traced, NULL, HARDWARE_BRANCHES, 1,
					  time | SAMPLE_ADDR);
	if (itrace->instructions)
		s->instructions = trace_event(s->setup, traced, NULL, HARDWARE_INSTRUCTIONS, period,
					      time | stacks);
	return (s->branches || !itrace->branches) && (s->instructions || !itrace->instructions);
}

static void *open_etm(const struct trace_setup *setup, size_t *nr_streams, struct pp_error *error)
{
	struct etm *etm = calloc(1, sizeof(*etm));

	if (!etm) {
		(void)fail_memory(error);
		return NULL;
	}
	etm->sampling.setup = setup;
	etm->engine = flow_engine_named(setup->itrace->decoder, error);
	if (etm->engine && etm_metadata_read(&etm->metadata, setup->aux, error) == 0 &&
	    pieces_find(&etm->pieces, setup->aux, &etm->metadata, error) == 0) {
		*nr_streams = etm->pieces.lists.count;
		etm->streams = calloc(*nr_streams + 1, sizeof(*etm->streams));
		if (etm->streams && add_events(&etm->sampling, &etm->metadata))
			return etm;
		(void)fail_memory(error);
	}
	close_etm(etm);
	return NULL;
}

static int prepare(struct piece_reader *r, const struct piece *piece,
		   const struct flow_client *client, struct pp_error *error)
{
	if (!piece->continues)
		r->id = 0;
	/*
	 * A thread moves among CPUs, and keeps its flow and the blocks in it while they are alike.
	 */
	if (r->flow && etm_units_alike(r->unit, piece->unit))
		return 0;
	flow_free(r->flow);
	r->unit = piece->unit;
	r->flow = flow_new(r->engine, piece->unit, client, error);
	return r->flow ? 0 : -1;
}

/* At most a frame. False at a barrier. */
static bool feed(struct piece_reader *r, const struct piece *piece, struct bytes bytes, u64 offset)
{
	struct frame_content content;

	if (!piece->id) {
		flow_feed(r->flow, bytes, offset);
		return true;
	}
	if (bytes.size < FRAME_SIZE)
		return true;
	if (!frame_read(bytes.data, &r->id, &content)) {
		flow_end(r->flow);
		return false;
	}
	for (const struct frame_run *run = content.runs; run < content.runs + content.nr_runs;
	     run++)
		if (run->id == piece->id)
			flow_feed(r->flow,
				  (struct bytes){ .data = content.data + run->start,
						  .size = run->size },
				  offset + run->start);
	return true;
}

/* Samples that wait for a timestamp keep the chunk open, up to a point. */
static bool is_full(const struct sampler *s)
{
	size_t count = s->out->chunk->samples.count;

	return count >= s->out->enough && (!s->waits_for_time || count >= MOST_UNDATED_SAMPLES);
}

static int decode_window(struct etm_stream *s, const struct piece *piece, struct pp_error *error)
{
	size_t size = (size_t)MIN(piece->size - s->done, WINDOW), at = 0;
	u64 offset = piece->file_offset + s->done;
	u8 window[WINDOW];

	if (aux_read(s->sampler.out->setup->aux, offset, window, size, error) < 0)
		return -1;
	for (size_t length; at < size && !is_full(&s->sampler); at += length) {
		length = MIN(size - at, FRAME_SIZE);
		if (!feed(&s->reader, piece, (struct bytes){ .data = window + at, .size = length },
			  offset + at))
			sampler_event(&s->sampler, &(struct flow_event){ .kind = FLOW_UNKNOWN_PATH,
									 .offset = offset + at });
	}
	s->done += at;
	s->sampler.out->health->bytes += at;
	return 0;
}

static void end_piece(struct etm_stream *s, const struct piece *piece, const struct piece *next)
{
	struct trace_output *out = s->sampler.out;
	bool is_continued = next && next->continues;
	char what[64];

	if (piece->missing) {
		s->sampler.lost = true;
		trace_missing(out, &s->sampler.now, piece->file_offset, piece->missing);
	} else if (!piece->unit && piece->size) {
		snprintf(what, sizeof(what), "no trace unit has the id %#x", piece->id);
		out->health->gaps++;
		trace_problem(out, &s->sampler.now, TRACE_ERROR_LOST, piece->file_offset, what);
	} else if (piece->unit && !is_continued) {
		flow_end(s->reader.flow);
	}
	if (!is_continued)
		sampler_end(&s->sampler);
	if (piece->truncated) {
		out->health->truncated++;
		s->sampler.lost = true;
		trace_problem(out, &s->sampler.now, TRACE_ERROR_LOST,
			      piece->file_offset + piece->size,
			      "the buffer was full, and trace was lost");
	}
	s->piece++;
	s->done = 0;
}

/* Goes on with the stream's piece, by at most a window. */
static int step(struct etm_stream *s, const struct piece_list *list, struct pp_error *error)
{
	const struct piece *piece = &list->pieces.at[s->piece];
	const struct piece *next = s->piece + 1 < list->pieces.count ? piece + 1 : NULL;
	const struct flow_client client = {
		.context = &s->sampler,
		.event = sampler_event,
		.code = sampler_code,
	};

	if (!s->done)
		sampler_begin(&s->sampler, piece);
	if (piece->unit && !s->done && prepare(&s->reader, piece, &client, error) < 0)
		return -1;
	if (piece->unit && decode_window(s, piece, error) < 0)
		return -1;
	if (!piece->unit || s->done == piece->size)
		end_piece(s, piece, next);
	return 0;
}

static int decode(void *state, size_t index, struct trace_output *out, struct pp_error *error)
{
	struct etm *etm = state;
	const struct piece_list *list = &etm->pieces.lists.at[index];
	struct etm_stream *s = &etm->streams[index];

	s->reader.engine = etm->engine;
	s->sampler.sampling = &etm->sampling;
	out->health->cpu = list->cpu;
	out->health->tid = list->tid;
	sampler_open_chunk(&s->sampler, out);
	for (int windows = 0; s->piece < list->pieces.count && !is_full(&s->sampler); windows++) {
		if (windows >= WINDOWS_PER_CHUNK && !s->sampler.waits_for_time)
			break;
		if (step(s, list, error) < 0)
			return -1;
	}
	sampler_close_chunk(&s->sampler);
	return s->piece < list->pieces.count;
}

struct listing {
	const struct flow_engine *engine;
	struct text *out;
	u64 start; /* of the buffer, in the file */
	u8 id;
};

static void list_packet(void *context, u64 offset, const char *text)
{
	const struct listing *l = context;

	text_printf(l->out, "\tIdx:%" PRIu64 "; ID:%x;\t%s\n", offset - l->start, l->id, text);
}

static void list_piece(const struct piece *piece, struct bytes buffer, struct listing *listing)
{
	static const char *const names[] = {
		[PROTOCOL_ETM3] = "ETMV3",
		[PROTOCOL_PTM] = "PTM",
		[PROTOCOL_ETM4] = "ETMV4I",
		[PROTOCOL_ETE] = "ETE",
	};
	const struct flow_client client = { .context = listing, .packet = list_packet };
	const u8 *data = buffer.data + (piece->file_offset - listing->start);
	struct piece_reader reader = { .engine = listing->engine };
	struct pp_error error;

	listing->id = piece->id ? piece->id : piece->unit->id;
	text_printf(listing->out,
		    "\n. ... CoreSight %s Trace data: size %#" PRIx64 " bytes, CPU %d\n",
		    names[piece->unit->protocol], piece->size, piece->cpu);
	if (prepare(&reader, piece, &client, &error) < 0) {
		text_printf(listing->out, "\t%s\n", error.message);
		return;
	}
	for (size_t at = 0; at < piece->size; at += FRAME_SIZE)
		feed(&reader, piece,
		     (struct bytes){ .data = data + at,
				     .size = (size_t)MIN(piece->size - at, FRAME_SIZE) },
		     piece->file_offset + at);
	flow_end(reader.flow);
	flow_free(reader.flow);
}

static void dump(void *state, const struct record *record, u64 file_offset, struct text *out)
{
	const struct etm *etm = state;
	struct listing listing = { .engine = etm->engine, .out = out, .start = file_offset };

	if (record->type == RECORD_AUXTRACE_INFO) {
		etm_metadata_print(out, &record->auxtrace_info.data);
		return;
	}
	array_for_each(list, &etm->pieces.lists)
		array_for_each(piece, &list->pieces)
			if (piece->unit && piece->file_offset - file_offset < record->payload.size)
				list_piece(piece, record->payload, &listing);
}

const struct trace_decoder cs_etm_decoder = {
	.type = AUX_CS_ETM,
	.name = "CoreSight",
	.unit = "instructions",
	.open = open_etm,
	.close = close_etm,
	.decode = decode,
	.dump = dump,
};
