// SPDX-License-Identifier: LGPL-2.1-or-later
#include "convert/older.h"

#include "arm-spe/decoder.h"
#include "cs-etm/frame.h"
#include "cs-etm/metadata.h"

enum { OLD_ATTR_SIZE = 128 };
#define DEFER_CALLCHAIN BIT(38) /* the first attr flag that is newer than 6.1 */
#define NEW_FLAGS (~(DEFER_CALLCHAIN - 1))
#define NEW_BRANCH_TYPES (~(u64)(BRANCH_COUNTERS - 1))

static bool add_word(struct older *o, u64 word)
{
	return array_add(&o->trace_header, word);
}

static u64 magic_of(enum etm_protocol protocol)
{
	if (protocol == PROTOCOL_ETE)
		return ETE_MAGIC;
	return protocol == PROTOCOL_ETM4 ? ETM4_MAGIC : ETM3_MAGIC;
}

/* Version 1 has each trace id in the header, and they must all differ. */
static int make_etm_header(struct older *o, const struct aux *aux, struct pp_error *error)
{
	struct etm_metadata m = { 0 };
	int result = etm_metadata_read(&m, aux, error);
	/* Of the first three words, only the version changes. */
	bool ok = result ||
		  (add_word(o, 1) && add_word(o, aux->info.at[1]) && add_word(o, aux->info.at[2]));
	bool used[UINT8_MAX + 1] = { 0 };
	u8 spare = 1;

	array_for_each(unit, &m.units) {
		if (!result && unit->id && used[unit->id])
			result = fail(
				error,
				"%s: two CPUs have the trace id %u, and perf 6.1 cannot tell them apart",
				aux->path, unit->id);
		used[unit->id] = true;
	}
	for (size_t i = 0; !result && ok && i < m.units.count; i++) {
		struct etm_unit *unit = &m.units.at[i];
		u64 count = unit->protocol < PROTOCOL_ETM4 ?
				    NR_ETM3_PARAMETERS :
				    ETE_DEVARCH + (unit->protocol == PROTOCOL_ETE);

		while (!unit->id && used[spare] && spare < NR_TRACE_IDS - 1)
			spare++;
		unit->parameters[ETM_TRACE_ID] = unit->id ? unit->id : spare++;
		ok = add_word(o, magic_of(unit->protocol)) && add_word(o, (u64)unit->cpu) &&
		     add_word(o, count);
		for (u64 p = 0; ok && p < count; p++)
			ok = add_word(o, unit->parameters[p]);
	}
	array_free(&m.units);
	return ok ? result : fail_memory(error);
}

/* Trace ids come in records after the header that needs them, so this takes a pass of its own. */
static int make_trace_header(struct older *o, struct reader *reader, struct pp_error *error)
{
	struct reader *again = reader_open_again(reader, error);
	struct aux aux = { .path = reader_path(reader, 0) };
	int result = again ? aux_collect(&aux, again, NULL, error) : -1;

	if (!result && aux.type == AUX_CS_ETM && aux.info.count && aux.info.at[0] > 1)
		result = make_etm_header(o, &aux, error);
	/* Version 1 has only the PMU's type, and whether each CPU has a buffer. */
	if (!result && aux.type == AUX_ARM_SPE && aux.info.count >= SPE_HEADER_WORDS &&
	    !(add_word(o, aux.info.at[2]) &&
	      add_word(o, aux.queues.count && aux.queues.at[0].cpu >= 0)))
		result = fail_memory(error);
	aux_free(&aux);
	reader_close(again);
	return result;
}

int older_prepare(struct older *o, struct writer_options *options, struct reader *reader,
		  struct pp_error *error)
{
	const struct header *header = reader_header(reader);

	options->attr_size = MIN(options->attr_size, OLD_ATTR_SIZE);
	options->cleared_flags = NEW_FLAGS;
	options->cleared_branch_types = NEW_BRANCH_TYPES;
	array_for_each(event, &header->events.all) {
		const struct attr *a = &(*event)->attr;

		o->dropped[DROPPED_ATTRS] += a->config3 || a->config4 || a->simd_vec_qwords ||
					     a->simd_pred_qwords || a->size > ATTR_KNOWN_SIZE ||
					     a->flags & NEW_FLAGS;
	}
	for (unsigned int feature = FEATURE_PMU_CAPS + 1; feature < NR_FEATURE_BITS; feature++) {
		o->dropped[DROPPED_FEATURES] += header->features.present[feature];
		options->left_out[feature] = true;
	}
	return may_have_trace(reader) ? make_trace_header(o, reader, error) : 0;
}

static void change_sample(struct older *o, struct record *r)
{
	struct sample *s = &r->sample;
	struct numbers *chain = &s->callchain;

	/* The marker and the cookie go. The record with the rest is of a type that 6.1 lacks. */
	if (chain_is_deferred(chain)) {
		chain->count -= 2;
		o->dropped[DROPPED_CHAINS]++;
	}
	o->dropped[DROPPED_COUNTERS] += s->branches.count &&
					r->event->attr.branch_sample_type & BRANCH_COUNTERS;
	o->dropped[DROPPED_VECTORS] += !!((s->user_regs.abi | s->intr_regs.abi) & REGS_ABI_SIMD);
	s->user_regs.abi &= ~(u64)REGS_ABI_SIMD;
	s->intr_regs.abi &= ~(u64)REGS_ABI_SIMD;
	/*
	 * The writer lays a sample out by its event, so that must not ask for the counters either.
	 */
	o->event = *r->event;
	o->event.attr.branch_sample_type &= ~NEW_BRANCH_TYPES;
	r->event = &o->event;
}

bool older_change(struct older *o, struct record *r)
{
	u32 last_known = record_from_kernel(r->type) ? RECORD_AUX_OUTPUT_HW_ID :
						       RECORD_FINISHED_INIT;
	bool is_known = r->type <= last_known;

	if (r->type == RECORD_SAMPLE)
		change_sample(o, r);
	if (r->type == RECORD_AUXTRACE_INFO && o->trace_header.count) {
		r->auxtrace_info.data = (struct numbers){
			.at = o->trace_header.at,
			.count = o->trace_header.count,
		};
		o->dropped[DROPPED_METADATA]++;
	}
	o->dropped[DROPPED_RECORDS] += !is_known;
	return is_known;
}

void older_describe(const struct older *o, struct text *out)
{
	static const char *const names[NR_DROPPED] = {
		[DROPPED_ATTRS] = "events' newer attr fields",
		[DROPPED_FEATURES] = "newer header features",
		[DROPPED_RECORDS] = "records of newer types",
		[DROPPED_CHAINS] = "deferred user call chains",
		[DROPPED_COUNTERS] = "samples' branch counters",
		[DROPPED_VECTORS] = "samples' vector registers",
		[DROPPED_METADATA] = "trace headers' newer fields",
	};

	for (size_t i = 0; i < NR_DROPPED; i++)
		describe_dropped(out, names[i], o->dropped[i]);
}

void older_free(struct older *o)
{
	array_free(&o->trace_header);
}
