// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/recording.h"

#include "arch/arch.h"
#include "cs-etm/metadata.h"
#include "data/reader.h"
#include "harness/scenario/thread_history.h"

enum { AUXTRACE_CORESIGHT = 3, AUXTRACE_SPE = 4 };
/* The words of a CoreSight description: the low half of the first is the number of units. */
enum { ETM_COUNT_WORD = 1, ETM_FIRST_MAGIC_WORD = 3 };

static void visit_records(struct reader *reader, record_visitor *visit, void *context)
{
	struct arena arena = { 0 };
	struct pp_error ignored;
	struct raw_record raw;
	struct record record;

	while (reader_next(reader, &record, &raw, &arena, &ignored) > 0) {
		visit(context, reader_header(reader), &record);
		chunk_release(raw.chunk);
		arena_reset(&arena);
	}
	arena_free(&arena);
}

bool recording_visit(const char *path, record_visitor *visit, void *context)
{
	struct pp_error ignored;
	struct reader *reader = reader_open(path, IN_TIME_ORDER, &ignored);

	if (!reader)
		return false;
	visit_records(reader, visit, context);
	reader_close(reader);
	return true;
}

struct description {
	struct words *traits;
	struct arena *arena;
	bool has_type[UINT8_MAX + 1];
	size_t nr_units; /* of CoreSight */
	struct hash traced_cpus;
};

static void add_trait(struct description *d, const char *name, const char *value)
{
	const char *trait = format(d->arena, "%s=%s", name, value);

	if (!words_contain(d->traits, trait))
		append(&d->traits->all, trait);
}

static void add_number(struct description *d, const char *name, u64 value)
{
	add_trait(d, name, format(d->arena, "%" PRIu64, value));
}

/* The first word of either kind's description is the version of its layout, unless it is a type. */
static void describe_trace(struct description *d, const struct record *info)
{
	const struct numbers *words = &info->auxtrace_info.data;
	u32 type = info->auxtrace_info.type;
	bool is_first_spe_layout = type == AUXTRACE_SPE && words->count <= 2;

	if (type == AUXTRACE_CORESIGHT || type == AUXTRACE_SPE)
		add_trait(d, "trace", type == AUXTRACE_SPE ? "spe" : "etm");
	if (words->count)
		add_number(d, "trace-version", is_first_spe_layout ? 1 : words->at[0]);
	if (type != AUXTRACE_CORESIGHT || words->count <= ETM_FIRST_MAGIC_WORD)
		return;
	d->nr_units = (u32)words->at[ETM_COUNT_WORD];
	if (words->at[ETM_FIRST_MAGIC_WORD] == ETE_MAGIC)
		add_trait(d, "trace", "ete");
}

static void describe_buffer(struct description *d, const struct record *buffer)
{
	const u32 cpu = (u32)buffer->auxtrace.cpu;

	add_trait(d, "buffers", (s32)cpu < 0 ? "per-thread" : "per-cpu");
	if (hash_get(&d->traced_cpus, cpu) && d->has_type[RECORD_FINISHED_ROUND])
		add_trait(d, "buffers", "later");
	if (!hash_get(&d->traced_cpus, cpu))
		(void)must(hash_add(&d->traced_cpus, cpu, d));
}

static void describe_record(void *description, const struct header *header,
			    const struct record *record)
{
	struct description *d = description;
	const char *name = record_type_name(record->type);
	u8 type = (u8)MIN(record->type, UINT8_MAX);

	(void)header;
	if (record->type == RECORD_AUXTRACE_INFO)
		describe_trace(d, record);
	if (record->type == RECORD_AUXTRACE)
		describe_buffer(d, record);
	if (record->type == RECORD_AUX && record->aux.flags & AUX_UNFORMATTED)
		add_trait(d, "buffers", "unformatted");
	if (d->has_type[type])
		return;
	d->has_type[type] = true;
	if (!name)
		name = record_from_kernel(record->type) ? "unknown-kernel" : "unknown-recorder";
	add_trait(d, "record", name);
}

static void describe_event(struct description *d, const struct attr *attr)
{
	static const struct {
		u64 bit;
		const char *name;
	} fields[] = {
		{ .bit = SAMPLE_TIME, .name = "time" },
		{ .bit = SAMPLE_CALLCHAIN, .name = "callchain" },
		{ .bit = SAMPLE_REGS_USER | SAMPLE_REGS_INTR, .name = "registers" },
		{ .bit = SAMPLE_STACK_USER, .name = "stack" },
		{ .bit = SAMPLE_RAW, .name = "raw" },
		{ .bit = SAMPLE_TRANSACTION, .name = "transaction" },
		{ .bit = SAMPLE_BRANCH_STACK, .name = "branches" },
	};

	add_number(d, "attr", attr_size(attr));
	for (size_t i = 0; i < ARRAY_SIZE(fields); i++)
		if (attr->sample_type & fields[i].bit)
			add_trait(d, "samples", fields[i].name);
	if (attr->branch_sample_type & BRANCH_COUNTERS)
		add_trait(d, "samples", "branch-counters");
}

static void describe_header(struct description *d, const struct header *header)
{
	const char *uname = header->features.arch;
	const struct arch *arch = uname ? arch_from_uname(uname) : NULL;

	add_trait(d, "order", header->format.big_endian ? "big" : "little");
	add_trait(d, "container", header->container == CONTAINER_PIPE ? "pipe" : "file");
	add_number(d, "writer-bits", 8 * header->format.word_size);
	if (arch) {
		add_trait(d, "arch", arch->name);
		add_number(d, "arch-bits", 8 * arch->word_size);
	}
	for (unsigned int i = 0; i < NR_FEATURE_BITS; i++)
		if (header->features.present[i])
			add_trait(d, "feature", feature_name(i) ? feature_name(i) : "unknown");
	array_for_each(event, &header->events.all)
		describe_event(d, &(*event)->attr);
}

static void add_to_history(void *history, const struct header *header, const struct record *record)
{
	(void)header;
	thread_history_add(history, record);
}

static void describe_history(struct description *d, const char *path)
{
	struct thread_history history = { 0 };

	if (d->has_type[RECORD_COMM] || d->has_type[RECORD_EXIT] || d->nr_units)
		recording_visit(path, add_to_history, &history);
	if (history.has_late_thread)
		add_trait(d, "history", "late-thread");
	if (history.has_shorter_name)
		add_trait(d, "history", "shorter-name");
	if (history.has_replaced_map)
		add_trait(d, "history", "replaced-map");
	thread_history_free(&history);
}

void recording_describe(const char *path, struct words *traits, struct arena *arena)
{
	struct description d = { .traits = traits, .arena = arena };
	struct pp_error ignored;
	struct reader *reader = reader_open(path, IN_FILE_ORDER, &ignored);
	struct reader_counts counts;

	if (!reader)
		return;
	visit_records(reader, describe_record, &d);
	if (d.traced_cpus.count < d.nr_units)
		add_trait(&d, "buffers", "idle");
	hash_free(&d.traced_cpus);
	describe_header(&d, reader_header(reader));
	describe_history(&d, path);
	/* The reader has used up the records that hold others, and those of a pipe's header. */
	counts = reader_counts(reader);
	for (u32 type = 0; type < ARRAY_SIZE(counts.records); type++)
		if (counts.records[type] && record_type_name(type))
			add_trait(&d, "record", record_type_name(type));
	reader_close(reader);
}
