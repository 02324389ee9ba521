// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reduce/cut.h"

#include <ctype.h>

#include "data/rewrite.h"

enum { MEMORY_WORD = 8, NANOSECONDS_PER_MICROSECOND = 1000 };
enum { SHORTEST_STRING = 6, MOST_STRINGS = 200 };

struct cutter {
	const struct cut *cut;
	struct inventory *left;
	u64 met[NR_PARTS]; /* so far, in the input */
	struct header header; /* it shares with the input's all that is not changed */
	struct hash replacements; /* for each name met so far, itself or what takes its place */
	struct hash listed; /* the strings in the inventory */
	struct hash lost_events;
	struct arena arena, record_arena;
};

struct replacement {
	const char *name, *by;
};

/* Counts one more part of the input, and of the output if it stays. */
static bool removes(struct cutter *c, enum part part)
{
	u64 number = c->met[part]++;
	bool is_in_range = number >= c->cut->first && number < c->cut->end;
	bool is_removed = part == c->cut->part && is_in_range != c->cut->is_inverse;

	c->left->counts[part] += !is_removed;
	return is_removed;
}

static void list(struct cutter *c, struct words *words, const char *string)
{
	u64 key = string ? hash_bytes((uintptr_t)words, string, strlen(string)) : 0;

	if (!string || !*string || hash_get(&c->listed, key))
		return;
	must(hash_set(&c->listed, key, words));
	append(&words->all, must(arena_strdup(&c->left->arena, string)));
}

static void list_build_id(struct cutter *c, const struct build_id *id)
{
	struct text hex = { 0 };

	text_hex_bytes(&hex, build_id_bytes(id));
	list(c, &c->left->build_ids, text_string(&hex));
	text_free(&hex);
}

static bool replaces(const void *replacement, const void *name)
{
	return same_string(((const struct replacement *)replacement)->name, name);
}

/* Names such as [vdso] and //anon say what a map is, and nothing of the user. */
static const char *scrubbed(struct cutter *c, const char *name)
{
	struct replacement *known;
	u64 key;

	if (!name || !*name || *name == '[' || starts_with(name, "//"))
		return name;
	key = hash_bytes(0, name, strlen(name));
	known = hash_find(&c->replacements, key, replaces, name);
	if (known)
		return known->by;
	known = must(arena_alloc(&c->arena, sizeof(*known)));
	known->name = known->by = must(arena_strdup(&c->arena, name));
	if (removes(c, PART_NAME))
		known->by = format(&c->arena, "%sscrubbed%" PRIu64, *name == '/' ? "/" : "",
				   c->met[PART_NAME]);
	must(hash_add(&c->replacements, key, known));
	return known->by;
}

static void treat_name(struct cutter *c, const char **name, struct words *words)
{
	*name = scrubbed(c, *name);
	list(c, words, *name);
}

static void list_strings(struct cutter *c, struct bytes memory)
{
	struct words *strings = &c->left->strings;

	for (size_t at = 0; at < memory.size && strings->all.count < MOST_STRINGS; at++) {
		const char *start = (const char *)memory.data + at;
		size_t length = 0;

		for (; at < memory.size && isprint(memory.data[at]); at++)
			length++;
		if (length >= SHORTEST_STRING)
			list(c, strings, must(arena_strndup(&c->record_arena, start, length)));
	}
}

static void treat_memory(struct cutter *c, struct bytes *memory)
{
	static const u8 zeros[MEMORY_WORD];
	u8 *copy;

	if (!memory->size)
		return;
	copy = must(arena_copy(&c->record_arena, memory->data, memory->size));
	for (size_t at = 0; at < memory->size; at += MEMORY_WORD) {
		size_t size = MIN(memory->size - at, MEMORY_WORD);

		if (memcmp(copy + at, zeros, size) == 0)
			continue;
		if (removes(c, PART_MEMORY))
			memset(copy + at, 0, size);
		else
			c->left->memory += size;
	}
	memory->data = copy;
	list_strings(c, *memory);
}

static bool keeps_sample(struct cutter *c, struct record *record)
{
	const struct cut *cut = c->cut;
	struct sample *sample = &record->sample;

	if (cut->time && record->id.time / NANOSECONDS_PER_MICROSECOND !=
				 cut->time / NANOSECONDS_PER_MICROSECOND)
		return false;
	if (removes(c, PART_SAMPLE))
		return false;
	if (cut->most_stack) {
		sample->stack.size = MIN(sample->stack.size, cut->most_stack);
		sample->stack_used = MIN(sample->stack_used, cut->most_stack);
	}
	c->left->longest_stack = MAX(c->left->longest_stack, sample->stack.size);
	c->left->trace += sample->aux.size;
	treat_memory(c, &sample->stack);
	treat_memory(c, &sample->raw);
	return true;
}

static bool is_side_record(u32 type)
{
	if (type == RECORD_AUX || type == RECORD_ITRACE_START || type == RECORD_AUX_OUTPUT_HW_ID)
		return false;
	return record_from_kernel(type) || type == RECORD_FINISHED_ROUND ||
	       type == RECORD_BUILD_ID || type == RECORD_THREAD_MAP || type == RECORD_BPF_METADATA;
}

static void treat_names_of(struct cutter *c, struct record *record)
{
	struct inventory *left = c->left;

	switch (record->type) {
	case RECORD_MMAP:
	case RECORD_MMAP2:
		treat_name(c, &record->mmap.path, &left->paths);
		list_build_id(c, &record->mmap.build_id);
		break;
	case RECORD_BUILD_ID:
		treat_name(c, &record->build_id.path, &left->paths);
		list_build_id(c, &record->build_id.id);
		break;
	case RECORD_COMM:
		treat_name(c, &record->comm.comm, &left->names);
		break;
	case RECORD_KSYMBOL:
		treat_name(c, &record->ksymbol.name, &left->names);
		break;
	case RECORD_CGROUP:
		treat_name(c, &record->named.name, &left->names);
		break;
	case RECORD_THREAD_MAP:
		for (u64 i = 0; i < record->thread_map.count; i++)
			treat_name(c, &record->thread_map.at[i].comm, &left->names);
		break;
	default:
		break;
	}
}

static bool belongs_to_lost_event(const struct cutter *c, const struct record *record)
{
	u64 id = record->type == RECORD_EVENT_UPDATE ? record->event_update.id : 0;

	if (!c->lost_events.count)
		return false;
	/* perf refuses an index with an id that no event has. */
	if (record->type == RECORD_ID_INDEX)
		return true;
	if (id)
		return hash_get(&c->lost_events, (uintptr_t)events_by_id(&c->header.events, id));
	return record->event && hash_get(&c->lost_events, (uintptr_t)record->event);
}

static bool keeps_record(void *cutter, struct record *record)
{
	struct cutter *c = cutter;

	arena_reset(&c->record_arena);
	if (belongs_to_lost_event(c, record))
		return false;
	if (record->type == RECORD_SAMPLE) {
		if (!keeps_sample(c, record))
			return false;
	} else if (record->type == RECORD_AUXTRACE) {
		if (removes(c, PART_TRACE_BUFFER))
			return false;
		c->left->trace += record->payload.size;
	} else if (is_side_record(record->type) && removes(c, PART_SIDE_RECORD)) {
		return false;
	}
	treat_names_of(c, record);
	c->left->records++;
	return true;
}

static void revise_events(struct cutter *c, const struct header *from)
{
	struct features *features = &c->header.features;
	size_t count = from->events.all.count;
	bool is_described = features->events.count == count;
	struct event **events = must(arena_array(&c->arena, count + 1, sizeof(void *)));
	struct event *descriptions = must(arena_array(&c->arena, count + 1, sizeof(**events)));
	size_t kept = 0;

	for (size_t i = 0; i < count; i++) {
		struct event *event = from->events.all.at[i];

		if (removes(c, PART_EVENT)) {
			must(hash_set(&c->lost_events, (uintptr_t)event, event));
			continue;
		}
		if (is_described)
			descriptions[kept] = features->events.at[i];
		events[kept++] = event;
		list(c, &c->left->notes, event->name);
	}
	if (kept == count)
		return;
	c->header.events.all.at = events;
	c->header.events.all.count = kept;
	features->events.at = descriptions;
	features->events.count = is_described ? (u32)kept : 0;
	features->present[FEATURE_EVENT_DESC] &= is_described;
	features->present[FEATURE_GROUP_DESC] = false;
}

static bool is_needed_by_perf(unsigned int feature)
{
	static const unsigned int needed[] = {
		FEATURE_TRACING_DATA, FEATURE_BUILD_ID,	  FEATURE_HOSTNAME,	FEATURE_ARCH,
		FEATURE_NRCPUS,	      FEATURE_EVENT_DESC, FEATURE_BRANCH_STACK, FEATURE_AUXTRACE,
		FEATURE_E_MACHINE,    FEATURE_COMPRESSED, FEATURE_DIR_FORMAT,
	};

	for (size_t i = 0; i < ARRAY_SIZE(needed); i++)
		if (needed[i] == feature)
			return true;
	return false;
}

static void revise_build_ids(struct cutter *c)
{
	struct features *features = &c->header.features;
	struct build_id_entry *kept =
		must(arena_array(&c->arena, features->build_ids.count + 1, sizeof(*kept)));
	size_t count = 0;

	array_for_each(entry, &features->build_ids) {
		if (removes(c, PART_BUILD_ID))
			continue;
		kept[count] = *entry;
		treat_name(c, &kept[count++].file.path, &c->left->paths);
		list_build_id(c, &entry->file.id);
	}
	features->build_ids.at = kept;
	features->build_ids.count = count;
}

static void revise_features(struct cutter *c)
{
	struct features *features = &c->header.features;
	struct strings *command = &features->command;

	for (unsigned int i = 0; i < NR_FEATURE_BITS; i++)
		if (features->present[i] && !is_needed_by_perf(i) && removes(c, PART_FEATURE))
			features->present[i] = false;
	if (features->present[FEATURE_HOSTNAME])
		treat_name(c, &features->hostname, &c->left->names);
	if (features->present[FEATURE_OSRELEASE])
		treat_name(c, &features->os_release, &c->left->names);
	if (features->present[FEATURE_CPUDESC])
		list(c, &c->left->notes, features->cpu_desc);
	if (!features->present[FEATURE_CMDLINE] || !command->count)
		return;
	command->at = must(arena_copy(&c->arena, command->at, command->count * sizeof(char *)));
	for (size_t i = 0; i < command->count; i++)
		treat_name(c, &command->at[i], &c->left->names);
}

static const struct header *revise(void *cutter, const struct header *from)
{
	struct cutter *c = cutter;

	c->header = *from;
	revise_events(c, from);
	revise_features(c);
	revise_build_ids(c);
	return &c->header;
}

static int choose_form(void *cutter, struct writer_options *options, struct reader *reader,
		       struct pp_error *error)
{
	const struct cutter *c = cutter;

	if (!c->header.events.all.count)
		return fail(error, "%s: no event would be left", reader_path(reader, 0));
	options->compression = 0;
	return 0;
}

int cut_write(const struct cut *cut, const char *from, const char *to, struct inventory *left,
	      struct pp_error *error)
{
	struct cutter c = { .cut = cut, .left = left };
	const struct rewriter rewriter = {
		.context = &c,
		.adjust = choose_form,
		.revise = revise,
		.change = keeps_record,
	};
	int result = rewrite_recording(from, to, &rewriter, error);

	hash_free(&c.replacements);
	hash_free(&c.listed);
	hash_free(&c.lost_events);
	arena_free(&c.record_arena);
	arena_free(&c.arena);
	return result < 0 && error->kind != PP_ERROR_DAMAGED ? -1 : 0;
}

void inventory_free(struct inventory *inventory)
{
	array_free(&inventory->names.all);
	array_free(&inventory->paths.all);
	array_free(&inventory->notes.all);
	array_free(&inventory->strings.all);
	array_free(&inventory->build_ids.all);
	arena_free(&inventory->arena);
	*inventory = (struct inventory){ 0 };
}
