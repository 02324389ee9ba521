// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/histogram.h"

#include "arm-spe/decoder.h"
#include "report/resolved.h"
#include "report/selection.h"

enum {
	DEFAULT_TIME_QUANTUM = 100 * NSEC_PER_MSEC,
	DEFAULT_CACHE_LINE = 64,
	CGROUP_NAMESPACE = 6, /* CGROUP_NS_INDEX in <linux/perf_event.h> */
	QUEUE_LENGTH = 32,
};

/* Samples wait here, so that their rows can be fetched from memory together. */
struct queue {
	struct queued {
		struct column_input input;
		struct member *member;
	} at[QUEUE_LENGTH];
	struct row_key keys[QUEUE_LENGTH];
	struct value values[QUEUE_LENGTH * MOST_COLUMNS];
	size_t count;
};

struct filling {
	struct histogram *histogram;
	const struct table_options *options;
	const struct header *header;
	const struct filter *filter;
	struct resolving resolving;

	/* Only finish() uses the rest. */
	struct selection selection;
	struct column_input input; /* of the present sample */
	s64 running; /* threads, by the context switches so far */
	struct hash cgroup_namespaces; /* by thread */
	struct arena arena;
	struct queue queue;
};

static int accept(void *context, struct item *item, struct pp_error *error)
{
	const struct record *record = &item->record;
	struct filling *f = context;
	unsigned int needs = f->histogram->layout.needs;

	switch (record->type) {
	case RECORD_SAMPLE:
		if (needs & NEEDS_PAYLOAD && record->event->attr.type == EVENT_TRACEPOINT &&
		    tracepoints_load(f->resolving.tracepoints, f->header, error) < 0)
			return -1;
		return filter_passes_place(f->filter, item);
	case RECORD_SWITCH:
	case RECORD_SWITCH_CPU_WIDE:
	case RECORD_EXIT:
		return (needs & NEEDS_SWITCHES) != 0;
	case RECORD_NAMESPACES:
		return (needs & NEEDS_NAMESPACES) != 0;
	default:
		f->histogram->lost_samples += record_lost_samples(record);
		return 0;
	}
}

/* A sample that the filter hides gets no stack: it only counts towards the total. */
static bool work(void *context, struct batch *batch, struct resolver *resolver)
{
	const struct filling *f = context;
	struct resolving without_stacks = f->resolving;

	without_stacks.stacks = false;
	array_for_each(item, &batch->items) {
		bool passes;

		if (item->record.type != RECORD_SAMPLE)
			continue;
		passes = filter_passes(f->filter, item) &&
			 filter_passes_code(f->filter, item, resolver);
		item->note = resolve_sample(passes ? &f->resolving : &without_stacks, resolver,
					    batch, item);
		if (!item->note)
			return false;
		((struct resolved *)item->note)->is_hidden = !passes;
	}
	return true;
}

static void add_own_sums(const struct layout *layout, u64 *sums, const struct column_input *input)
{
	sums[SUM_LATENCY] += input_latency(input);
	sums[SUM_LATENCY_CHILDREN] += input_latency(input);
	for (size_t i = 0; i < layout->own_sums.count; i++) {
		const struct placed_column *placed = layout->own_sums.at[i];

		field_add(&placed->column->field, sums + placed->index, input);
	}
}

static void add_sums(const struct layout *layout, u64 *sums, const struct column_input *input)
{
	sums[SUM_PERIOD] += input->weight.period;
	sums[SUM_SAMPLES] += input->weight.samples;
	sums[SUM_CHILDREN] += input->weight.period;
	if (layout->nr_sums > NR_PLAIN_SUMS)
		add_own_sums(layout, sums, input);
}

static bool empty_queue(struct filling *f)
{
	struct histogram *h = f->histogram;
	bool keeps_stacks = h->layout.children || h->layout.call_graphs;
	struct queue *queue = &f->queue;

	rows_prefetch(&h->rows, queue->keys, queue->count);
	for (size_t i = 0; i < queue->count; i++) {
		const struct queued *q = &queue->at[i];
		struct row *row = rows_find(&h->rows, &queue->keys[i]);

		if (!row)
			return false;
		for (struct row *r = row; r; r = row_parent(r))
			add_sums(&h->layout, row_sums(&h->layout, r, q->member->index), &q->input);
		if (keeps_stacks && q->input.stack.count &&
		    !callers_add(&h->callers, &q->input, q->member, row))
			return false;
	}
	queue->count = 0;
	return true;
}

static bool count_input(struct filling *f, struct member *member, bool is_hidden)
{
	const struct layout *layout = &f->histogram->layout;
	struct queue *queue = &f->queue;
	struct value *values = queue->values + queue->count * layout->keys.count;

	add_sums(layout, member->totals, &f->input);
	if (is_hidden)
		return true;
	for (size_t i = 0; i < layout->keys.count; i++)
		values[i] = key_read(layout->keys.at[i]->column, &f->input);
	queue->keys[queue->count] = row_key(&f->histogram->rows, member->table, values);
	queue->at[queue->count].input = f->input;
	queue->at[queue->count].member = member;
	return ++queue->count < QUEUE_LENGTH || empty_queue(f);
}

/* The percentages are of the branches, so each has a period of 1. Its code is at its target. */
static bool count_branches(struct filling *f, struct member *member, const struct resolved *r,
			   bool is_hidden)
{
	const struct sample *sample = &f->input.item->record.sample;
	struct column_input *input = &f->input;

	input->weight = (struct weight){ .period = 1, .samples = 1 };
	for (size_t i = 0; i < sample->branches.count; i++) {
		input->branch = &sample->branches.at[i];
		input->frames[SUBJECT_FROM] = &r->branch_ends[2 * i];
		input->frames[SUBJECT_TO] = input->frames[SUBJECT_CODE] =
			&r->branch_ends[2 * i + 1];
		if (f->resolving.hide_unresolved && !(frame_function(input->frames[SUBJECT_FROM]) &&
						      frame_function(input->frames[SUBJECT_TO])))
			continue;
		if (!is_hidden)
			branch_statistics_add(&f->histogram->branch_statistics, input->branch);
		if (!count_input(f, member, is_hidden))
			return false;
	}
	return true;
}

static struct weight weight_of(const struct filling *f, const struct item *item)
{
	const struct record *record = &item->record;
	u64 samples = (u64)item->traced.repeats + 1, each = record->sample.period;

	if (f->options->memory)
		each = MAX(sample_weight(&record->event->attr, &record->sample), 1);
	return (struct weight){ .period = samples * each, .samples = samples };
}

/* Switches of different CPUs can be out of order, so the count may leave its bounds for a while. */
static u64 parallelism_now(const struct filling *f)
{
	s64 cpus = f->header->features.cpus_available;
	s64 running = cpus ? MIN(f->running, cpus) : f->running;

	return (u64)MAX(running, 1);
}

static void set_input(struct filling *f, const struct item *item)
{
	unsigned int needs = f->histogram->layout.needs;
	const struct resolved *r = item->note;
	struct column_input *input = &f->input;

	input->item = item;
	input->frames[SUBJECT_CODE] = &r->own;
	input->frames[SUBJECT_DATA] = r->data;
	input->frames[SUBJECT_CACHE_LINE] = r->cache_line;
	input->stack = r->stack;
	input->payload = r->payload;
	input->weight = weight_of(f, item);
	if (needs & NEEDS_SWITCHES)
		input->parallelism = parallelism_now(f);
	if (needs & NEEDS_NAMESPACES) {
		const struct namespace_link *link =
			hash_get(&f->cgroup_namespaces, (u32)item->record.id.tid);

		input->cgroup_namespace = link ? *link : (struct namespace_link){ 0 };
	}
}

static bool count_sample(struct filling *f, const struct item *item)
{
	const struct resolved *r = item->note;
	struct histogram *h = f->histogram;
	struct member *member;
	bool is_hidden;

	set_input(f, item);
	if (selection_ignores(&f->selection, &f->input))
		return true;
	if (h->layout.branches && !event_samples(item->record.event, SAMPLE_BRANCH_STACK))
		return true;
	selection_follow_stack(&f->selection, &f->input);
	is_hidden = r->is_hidden || selection_hides(&f->selection, &f->input);

	member = rows_member(&h->rows, item->record.event);
	if (!member)
		return false;
	member->is_sampled = true;
	if (is_hidden && f->options->relative)
		return true;
	member->samples += f->input.weight.samples;
	if (h->layout.branches)
		return count_branches(f, member, r, is_hidden);
	return count_input(f, member, is_hidden);
}

static bool note_namespaces(struct filling *f, const struct record *record)
{
	struct namespace_link *link;

	if (record->namespaces.count <= CGROUP_NAMESPACE)
		return true;
	link = arena_copy(&f->arena, &record->namespaces.at[CGROUP_NAMESPACE], sizeof(*link));
	return link && hash_set(&f->cgroup_namespaces, (u32)record->namespaces.tid, link);
}

static bool take_item(struct filling *f, const struct item *item)
{
	switch (item->record.type) {
	case RECORD_SAMPLE:
		return count_sample(f, item);
	case RECORD_NAMESPACES:
		return note_namespaces(f, &item->record);
	case RECORD_EXIT: /* no record says that such a thread is switched out */
		f->running--;
		return true;
	default:
		f->running += item->record.misc & MISC_SWITCH_OUT ? -1 : 1;
		return true;
	}
}

static int finish(void *context, struct batch *batch, struct pp_error *error)
{
	struct filling *f = context;

	array_for_each(item, &batch->items)
		if (!take_item(f, item))
			return fail_memory(error);
	return empty_queue(f) && !f->histogram->labels.out_of_memory ? 0 : fail_memory(error);
}

static int read_samples(struct filling *f, struct session *session, struct pp_error *error)
{
	const struct layout *layout = &f->histogram->layout;
	const struct features *features = &f->header->features;
	const struct trace *trace = session_trace(session);
	const struct table_options *o = f->options;
	struct consumer consumer = {
		.context = f, .accept = accept, .work = work, .finish = finish
	};

	if (selection_open(&f->selection, &o->selection, layout, f->header, error) < 0)
		return -1;
	f->running = 1; /* the recorded command runs before its first switch */
	f->input.labels = &f->histogram->labels;
	f->input.features = features;
	f->input.has_spe_records = trace->decoder == &arm_spe_decoder &&
				   trace->itrace.whole_records;
	f->input.time_quantum = o->time_quantum ? o->time_quantum : DEFAULT_TIME_QUANTUM;
	f->resolving = (struct resolving){
		.layout = layout,
		.tracepoints = tracepoints_new(),
		.cache_line_size = features->cache_line ? features->cache_line : DEFAULT_CACHE_LINE,
		.stacks = layout->children || layout->call_graphs || layout->branch_history ||
			  selection_needs_stacks(&f->selection),
		.hide_unresolved = o->selection.hide_unresolved,
	};
	if (!f->resolving.tracepoints)
		return fail_memory(error);
	/*
	 * If only the place of a sample matters, a trace's equal samples may come as one (tally.h).
	 */
	consumer.counts = !(layout->needs & ~NEEDS_LINES) && !f->resolving.stacks && !o->memory &&
			  !layout->branches && !selection_needs_each_sample(&f->selection) &&
			  !f->filter->times.all.count;
	return session_run(session, &consumer, error);
}

static int fill(struct histogram *h, struct session *session, const struct table_options *options,
		const struct filter *filter, struct pp_error *error)
{
	struct filling *f = calloc(1, sizeof(*f));
	int result;

	if (!f)
		return fail_memory(error);
	f->histogram = h;
	f->options = options;
	f->header = session->header;
	f->filter = filter;
	result = read_samples(f, session, error);

	tracepoints_free(f->resolving.tracepoints);
	selection_close(&f->selection);
	hash_free(&f->cgroup_namespaces);
	arena_free(&f->arena);
	free(f);
	return result;
}

struct histogram *histogram_read(struct session *session, const struct table_options *options,
				 const struct filter *filter, struct pp_error *error)
{
	struct histogram *h = calloc(1, sizeof(*h));
	bool grouped = options->group || options->group_sort_index;

	if (!h)
		goto out_of_memory;
	h->rows.layout = &h->layout;
	h->callers.sites.rows = &h->rows;
	h->callers.sites.graph_key = options->graph.key;
	h->payload_keys.raw = options->raw_trace;
	if (layout_make(&h->layout, options, filter, session->header, &h->payload_keys, error) < 0)
		goto failed;
	if (grouped && !rows_group_events(&h->rows, session->header))
		goto out_of_memory;
	if (fill(h, session, options, filter, error) < 0)
		goto failed;
	rows_close(&h->rows);
	if (callers_sum(&h->callers) && labels_rank(&h->labels))
		return h;

out_of_memory:
	(void)fail_memory(error);
failed:
	histogram_free(h);
	return NULL;
}

void histogram_free(struct histogram *h)
{
	if (!h)
		return;
	callers_free(&h->callers);
	rows_free(&h->rows);
	labels_free(&h->labels);
	payload_keys_free(&h->payload_keys);
	free(h);
}
