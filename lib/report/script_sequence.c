// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/script_sequence.h"

#include "report/place_text.h"
#include "session/filter.h"

struct thread_calls {
	ARRAY(u64) open; /* the address of each call that has not returned, the outermost first */
	size_t graph_depth; /* of the call that --graph-function chose, while it lasts; or 0 */
};

struct guest {
	s32 machine_pid, vcpu;
};

bool sequence_is_asked_for(const struct sequence_options *o)
{
	return o->since_first || o->since_previous || o->switch_on || o->switch_off ||
	       o->graph_functions || o->hides_returns;
}

/* Does nothing if @name is NULL. */
static int find_event(const struct header *header, const char *option, const char *name,
		      const struct event **found, struct pp_error *error)
{
	if (!name)
		return 0;
	array_for_each(event, &header->events.all)
		if (same_string((*event)->name, name) || (!*found && event_is_named(*event, name)))
			*found = *event;
	if (*found)
		return 0;
	return fail(error, "%s %s: the recording has no such event; perfproof evlist lists them",
		    option, name);
}

int sequence_start(struct script_sequence *s, const struct sequence_options *o,
		   const struct header *header, struct pp_error *error)
{
	s->options = o;
	s->is_off = o->switch_on;
	if (o->since_first && o->since_previous)
		return fail(error, "give --reltime or --deltatime, not both");
	if (find_event(header, "--switch-on", o->switch_on, &s->on, error) < 0 ||
	    find_event(header, "--switch-off", o->switch_off, &s->off, error) < 0)
		return -1;
	return name_list_parse(&s->graph_functions, o->graph_functions, error);
}

void sequence_free(struct script_sequence *s)
{
	name_list_free(&s->graph_functions);
	hash_for_each(slot, &s->threads)
		array_free(&((struct thread_calls *)slot->value)->open);
	hash_free(&s->threads);
	hash_free(&s->guests);
	arena_free(&s->arena);
}

void sequence_add_ids(struct script_sequence *s, const struct record *index)
{
	array_for_each(entry, &index->id_index) {
		const struct guest guest = { .machine_pid = (s32)entry->machine_pid,
					     .vcpu = (s32)entry->vcpu };
		struct guest *copy;

		if (!guest.machine_pid)
			continue;
		copy = arena_copy(&s->arena, &guest, sizeof(guest));
		s->out_of_memory |= !copy || !hash_set(&s->guests, entry->id, copy);
	}
}

static struct thread_calls *calls_of(struct script_sequence *s, s32 tid)
{
	struct thread_calls *calls = hash_get(&s->threads, (u32)tid);

	if (calls)
		return calls;
	calls = arena_alloc(&s->arena, sizeof(*calls));
	if (calls && hash_add(&s->threads, (u32)tid, calls))
		return calls;
	s->out_of_memory = true;
	return NULL;
}

static bool enters_graph(const struct script_sequence *s, const struct item *call,
			 struct resolver *resolver)
{
	struct frame callee;

	return s->options->graph_functions && resolve_callee(call, resolver, &callee) &&
	       name_list_has(&s->graph_functions, callee.place.name);
}

/*
 * The depth of the call that a return to @target ends; or 0 if there is none, as when the trace
 * began inside it, or a signal handler returns.
 */
static size_t depth_of_return(const struct thread_calls *calls, u64 target)
{
	enum { LONGEST_CALL = 4 }; /* the traces that are decoded are all of Arm */
	size_t depth = calls->open.count;

	while (depth && target - calls->open.at[depth - 1] - 1 >= LONGEST_CALL)
		depth--;
	return depth;
}

bool sequence_follow(struct script_sequence *s, const struct item *item, struct resolver *resolver,
		     struct item_context *context)
{
	unsigned int flags = event_is_branches(item->record.event) ? item->traced.flags : 0;
	struct thread_calls *calls = calls_of(s, item->record.id.tid);
	bool is_chosen;
	size_t ended;

	if (!calls)
		return false;
	/*
	 * A call that leaves the trace, such as into a kernel that is not traced, has no return in
	 * it.
	 */
	if (flags & TRACE_CALL && !(flags & TRACE_END)) {
		s->out_of_memory |= !array_add(&calls->open, item->record.sample.ip);
		if (!calls->graph_depth && enters_graph(s, item, resolver))
			calls->graph_depth = calls->open.count;
	}
	context->call_depth = calls->open.count;
	is_chosen = !s->options->graph_functions || calls->graph_depth;
	if (!(flags & TRACE_RETURN))
		return is_chosen;
	ended = depth_of_return(calls, item->record.sample.addr);
	if (ended) {
		calls->open.count = ended - 1;
		if (ended <= calls->graph_depth)
			calls->graph_depth = 0;
	}
	return is_chosen && !s->options->hides_returns;
}

static bool is_switched_on(struct script_sequence *s, const struct event *event)
{
	if (event != (s->is_off ? s->on : s->off))
		return !s->is_off;
	s->is_off = !s->is_off;
	return s->options->shows_switches;
}

/*
 * The records that describe the start of a recording have no time, and are no point to count from.
 */
static u64 time_to_show(struct script_sequence *s, u64 time)
{
	u64 since = 0;

	if (!time)
		return 0;
	if (!s->first_time)
		s->first_time = s->previous_time = time;
	if (s->options->since_first)
		since = s->first_time;
	else if (s->options->since_previous)
		since = s->previous_time;
	s->previous_time = time;
	return time - MIN(since, time);
}

bool sequence_admit(struct script_sequence *s, const struct item *item,
		    struct item_context *context)
{
	const struct record *record = &item->record;
	const struct guest *guest = hash_get(&s->guests, record->id.id);

	if (record->type == RECORD_SAMPLE && !is_switched_on(s, record->event))
		return false;
	context->time = time_to_show(s, record->id.time);
	context->call_width = &s->call_width;
	if (guest) {
		context->machine_pid = guest->machine_pid;
		context->vcpu = guest->vcpu;
	}
	return true;
}
