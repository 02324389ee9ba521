// SPDX-License-Identifier: LGPL-2.1-or-later
#include "session/backlog.h"

#include "data/off_cpu.h"

/* One stay of a thread in the kernel. All of its samples have one cookie, and get one chain. */
struct chain_wait {
	u64 cookie;
	size_t holders; /* its samples, and its thread while it is open */
	bool is_open;
	bool thread_exited; /* then the chain comes at once or never */
	struct backlog_entry *aside, *last_aside;

	bool has_chain;
	struct numbers chain;
	struct maps *user; /* as the chain saw them: a stay in execve() ends in another program */
};

struct backlog_entry {
	struct backlog_entry *next;
	struct chain_wait *wait; /* NULL if it only waits for those before it */
	struct raw_record raw;
	struct view view;
	const char *cgroup;
	u64 time;
	/* A sample that reads counters is an item for each, and these are not in its bytes. */
	const struct event *event;
	u64 id, period;
};

static void release_wait(struct backlog *b, struct chain_wait *wait)
{
	if (!wait || --wait->holders)
		return;
	maps_release(b->pool, wait->user);
	free(wait->chain.at);
	free(wait);
}

static void free_entry(struct backlog *b, struct backlog_entry *entry)
{
	if (!entry)
		return;
	chunk_release(entry->raw.chunk);
	maps_release(b->pool, entry->view.user);
	maps_release(b->pool, entry->view.modules);
	release_wait(b, entry->wait);
	free(entry);
}

static void append(struct backlog *b, struct backlog_entry *entry)
{
	entry->next = NULL;
	if (b->first)
		b->last->next = entry;
	else
		b->first = entry;
	b->last = entry;
	b->count++;
	b->bytes += entry->raw.size;
}

static struct backlog_entry *remove_first(struct backlog *b)
{
	struct backlog_entry *entry = b->first;

	b->first = entry->next;
	b->count--;
	b->bytes -= entry->raw.size;
	return entry;
}

/* Ends a thread's open wait, if it has one. What was set aside takes its place at the end. */
static void close_wait(struct backlog *b, struct chain_wait **open)
{
	struct chain_wait *wait = *open;

	if (!wait)
		return;
	while (wait->aside) {
		struct backlog_entry *entry = wait->aside;

		wait->aside = entry->next;
		append(b, entry);
	}
	wait->is_open = false;
	*open = NULL;
	release_wait(b, wait);
}

static bool keep_chain(struct chain_wait *wait, const struct item *item)
{
	const struct numbers *chain = &item->record.deferred.callchain;

	if (chain->count) {
		wait->chain.at = malloc((size_t)chain->count * sizeof(u64));
		if (!wait->chain.at)
			return false;
		memcpy(wait->chain.at, chain->at, (size_t)chain->count * sizeof(u64));
	}
	wait->chain.count = chain->count;
	wait->user = maps_hold(item->view.user);
	wait->has_chain = true;
	return true;
}

bool backlog_notice(struct backlog *b, const struct item *item)
{
	const struct record *record = &item->record;
	bool is_task = record->type == RECORD_FORK || record->type == RECORD_EXIT;
	struct chain_wait **open;
	s32 tid;

	if (!is_task && record->type != RECORD_CALLCHAIN_DEFERRED)
		return true;
	tid = is_task ? record->task.tid : record->id.tid;
	open = hash_get(&b->threads, (u32)tid);
	if (!open || !*open)
		return true;
	if (record->type == RECORD_EXIT) {
		(*open)->thread_exited = true;
		return true;
	}
	/* After a new thread with this tid, or a chain with another cookie, none can come. */
	if (!is_task && record->deferred.cookie == (*open)->cookie && !keep_chain(*open, item))
		return false;
	close_wait(b, open);
	return true;
}

/* The wait that a sample belongs to, held for it. NULL when memory has run out. */
static struct chain_wait *wait_of(struct backlog *b, const struct record *sample)
{
	const struct numbers *chain = &sample->sample.callchain;
	struct chain_wait **open = hash_get_or_new(&b->threads, (u32)sample->id.tid, &b->arena,
						   sizeof(struct chain_wait *));
	u64 cookie = chain->at[chain->count - 1];

	if (!open)
		return NULL;
	if (*open && (*open)->cookie != cookie)
		close_wait(b, open);
	if (!*open) {
		*open = malloc(sizeof(**open));
		if (!*open)
			return NULL;
		**open = (struct chain_wait){ .cookie = cookie, .holders = 1, .is_open = true };
	}
	(*open)->holders++;
	return *open;
}

bool backlog_add(struct backlog *b, const struct item *item)
{
	const struct record *record = &item->record;
	struct backlog_entry *entry = malloc(sizeof(*entry));

	if (!entry) {
		chunk_release(item->raw.chunk);
		return false;
	}
	*entry = (struct backlog_entry){ .raw = item->raw,
					 .view = item->view,
					 .cgroup = item->cgroup,
					 .time = record->id.time,
					 .event = record->event,
					 .id = record->id.id };
	maps_hold(entry->view.user);
	maps_hold(entry->view.modules);
	if (record->type == RECORD_SAMPLE)
		entry->period = record->sample.period;
	if (waits_for_chain(record))
		entry->wait = wait_of(b, record);
	append(b, entry);
	return entry->wait || !waits_for_chain(record);
}

void backlog_end(struct backlog *b)
{
	hash_for_each(slot, &b->threads)
		close_wait(b, slot->value);
	hash_free(&b->threads);
}

u64 backlog_first_time(const struct backlog *b)
{
	return b->first->time;
}

static bool set_first_aside(struct backlog *b)
{
	struct backlog_entry *entry = b->first;
	struct chain_wait *wait = entry->wait;
	struct bytes bytes = { .data = entry->raw.data, .size = entry->raw.size };
	struct chunk *copy = chunk_copy(entry->raw.chunk->usage, bytes);

	if (!copy)
		return false;
	chunk_release(entry->raw.chunk);
	entry->raw.chunk = copy;
	entry->raw.data = copy->data;
	remove_first(b);
	entry->next = NULL;
	if (wait->aside)
		wait->last_aside->next = entry;
	else
		wait->aside = entry;
	wait->last_aside = entry;
	b->set_aside++;
	return true;
}

/* 1 if the first entry can be given, 0 if not, -1 when memory has run out. */
static int make_first_ready(struct backlog *b)
{
	while (b->first && b->first->wait && b->first->wait->is_open) {
		if (b->count < MOST_BACKLOG_ITEMS && b->bytes < MOST_BACKLOG_BYTES)
			return 0;
		if (b->first->wait->thread_exited)
			return 1;
		if (!set_first_aside(b))
			return -1;
	}
	return b->first != NULL;
}

/* Replaces the marker and the cookie that end the sample's chain. */
static bool join_chain(struct numbers *chain, const struct numbers *user, struct arena *arena)
{
	size_t count = (size_t)chain->count - 2;
	u64 *joined = arena_array(arena, count + 1 + user->count, sizeof(u64));

	if (!joined)
		return false;
	memcpy(joined, chain->at, count * sizeof(u64));
	joined[count++] = CONTEXT_USER;
	for (size_t i = 0; i < user->count; i++)
		joined[count++] = user->at[i];
	*chain = (struct numbers){ .at = joined, .count = count };
	return true;
}

/* Makes a sample that was decoded again what it was, and gives it its chain. */
static bool restore_sample(struct backlog *b, const struct backlog_entry *entry, struct item *item,
			   struct arena *arena)
{
	struct record *record = &item->record;

	if (event_is_off_cpu(record->event) &&
	    off_cpu_unpack(record, reader_header(b->reader)->format, arena) != OFF_CPU_DONE)
		return false;
	record->event = entry->event;
	record->id.id = entry->id;
	record->sample.period = entry->period;
	if (!entry->wait || !waits_for_chain(record))
		return true;
	if (!entry->wait->has_chain) {
		b->without_chain++;
		return true;
	}
	if (entry->wait->user)
		item->view.user = entry->wait->user;
	return join_chain(&record->sample.callchain, &entry->wait->chain, arena);
}

int backlog_take(struct backlog *b, struct item *item, struct arena *arena, struct pp_error *error)
{
	int result = 0;

	while (!result) {
		free_entry(b, b->taken);
		b->taken = NULL;
		result = make_first_ready(b);
		if (result <= 0)
			return result ? fail_memory(error) : 0;
		b->taken = remove_first(b);
		result =
			reader_decode_again(b->reader, &b->taken->raw, &item->record, arena, error);
	}
	if (result < 0)
		return -1;
	item->view = b->taken->view;
	item->cgroup = b->taken->cgroup;
	if (item->record.type == RECORD_SAMPLE && !restore_sample(b, b->taken, item, arena))
		return fail_memory(error);
	item->raw = b->taken->raw;
	b->taken->raw.chunk = NULL;
	return 1;
}

void backlog_free(struct backlog *b)
{
	backlog_end(b);
	while (b->first)
		free_entry(b, remove_first(b));
	free_entry(b, b->taken);
	arena_free(&b->arena);
}
