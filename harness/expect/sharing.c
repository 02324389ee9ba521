// SPDX-License-Identifier: LGPL-2.1-or-later
/* "truth sharing": the cache lines that CPUs contend for, as "c2c report" counts them. */
#include "harness/profile/sharing.h"

#include "harness/adapter/c2c.h"
#include "harness/expect/oracles.h"
#include "harness/profile/keys.h"
#include "harness/profile/sums.h"

enum { LINE_SIZE = 64, MOST_NODES = 64 };

/* Names of counters, between spaces. */
#define COUNTS_OF_STORES "l1_stores missed_stores unplaced_stores "
#define COUNTS_OF_HITS "loads stores fill_buffer_hits l1_hits l2_hits "
#define COUNTS_BEYOND_CACHES "local_ram remote_ram remote_hits remote_modified "
#define COUNTS_OF_BOTH COUNTS_OF_HITS COUNTS_OF_STORES COUNTS_BEYOND_CACHES

static const char counts_of_line[] = COUNTS_OF_BOTH "accesses l3_hits local_modified";
static const char counts_of_shared[] = COUNTS_OF_HITS
	"local_hits peer locked l1_stores unplaced_stores";
static const char counts_of_all[] = COUNTS_OF_BOTH
	"accesses locked uncached_loads io_loads missed_loads local_hits local_modified "
	"exclusive_ram shared_ram beyond_local_caches blocked_by_data blocked_by_address "
	"local_peer remote_peer uncached_stores";

/* What --display chooses: the counter that decides which lines are shown, and their order. */
static const struct contention {
	const char *word, *decisive, *total, *local, *remote;
} contentions[] = {
	{ .word = "tot",
	  .decisive = "modified",
	  .total = "modified",
	  .local = "local_modified",
	  .remote = "remote_modified" },
	{ .word = "lcl",
	  .decisive = "local_modified",
	  .total = "modified",
	  .local = "local_modified",
	  .remote = "remote_modified" },
	{ .word = "rmt",
	  .decisive = "remote_modified",
	  .total = "modified",
	  .local = "local_modified",
	  .remote = "remote_modified" },
	{ .word = "peer",
	  .decisive = "peer",
	  .total = "peer",
	  .local = "local_peer",
	  .remote = "remote_peer" },
};

struct sharing_builder {
	struct judgement *j;
	struct profile profile;
	const struct contention *contention;
	u64 line_size;
	struct access_list all, shared;
	u64 nr_lines;
};

static u64 count(struct sharing_builder *b, const struct access_list *list, const char *counter)
{
	return count_accesses(list, counter, arena_of(b->j)).count;
}

static void add_count(struct sharing_builder *b, struct fact_item *item, const char *name,
		      const struct access_list *list, const char *counter)
{
	add_fact(b->j, item, decimal_fact(name, count(b, list, counter)));
}

static void add_counts(struct sharing_builder *b, struct fact_item *item,
		       const struct access_list *list, const char *counters)
{
	char *rest = must(arena_strdup(arena_of(b->j), counters));

	for (const char *counter; (counter = next_word(&rest));)
		add_count(b, item, counter, list, counter);
}

static void add_share(struct sharing_builder *b, struct fact_item *item, const char *name,
		      const char *counter, const struct access_list *part,
		      const struct access_list *whole)
{
	add_fact(b->j, item,
		 ratio_fact(format(arena_of(b->j), "%%%s", name), count(b, part, counter),
			    count(b, whole, counter), HUNDREDTHS_OF_PERCENT, arena_of(b->j)));
}

static void add_mean(struct sharing_builder *b, struct fact_item *item, const char *name,
		     const struct access_list *list, const char *counter)
{
	struct access_sums sums = count_accesses(list, counter, arena_of(b->j));

	add_fact(b->j, item, ratio_fact(name, sums.weight, sums.count, 1, arena_of(b->j)));
}

static void add_memory_node(struct sharing_builder *b, struct fact_item *item,
			    const struct profile_sample *sample)
{
	s64 node = node_of_memory(&b->profile, sample_value(sample, "phys_addr"));

	if (node >= 0)
		add_fact(b->j, item, text_fact("node", format(arena_of(b->j), "%" PRId64, node)));
}

static void add_cpus(struct sharing_builder *b, struct fact_item *item,
		     const struct access_list *list)
{
	u64 nr_cpus = 0, nodes = 0;

	for (size_t i = 0; i < list->all.count; i++) {
		s64 node = node_of_cpu(&b->profile, list->all.at[i]->cpu);
		size_t first = 0;

		while (list->all.at[first]->cpu != list->all.at[i]->cpu)
			first++;
		nr_cpus += first == i;
		if (node >= 0 && node < MOST_NODES)
			nodes |= BIT(node);
	}
	add_fact(b->j, item, decimal_fact("cpus", nr_cpus));
	for (u64 node = 0; node < MOST_NODES; node++)
		if (nodes & BIT(node))
			add_fact(b->j, item, decimal_fact("cpu_node", node));
}

/* The facts that tell the rows of a line apart. */
static struct fact_item identity_of(struct sharing_builder *b, const struct profile_sample *sample)
{
	const struct words *arguments = &b->j->arguments;
	struct fact_item item = { .kind = KIND_LINE_OFFSET };
	u64 offset = sample->data.address % b->line_size;

	add_fact(b->j, &item, hex_fact("line", sample->data.address - offset));
	add_fact(b->j, &item, hex_fact("offset", offset));
	if (c2c_coalesces_by(arguments, "pid"))
		add_fact(b->j, &item, decimal_fact("pid", (u64)sample->task->pid));
	if (c2c_coalesces_by(arguments, "tid")) {
		add_fact(b->j, &item, decimal_fact("tid", (u64)sample->task->tid));
		add_fact(b->j, &item, text_fact("comm", sample->comm));
	}
	if (c2c_coalesces_by(arguments, "iaddr")) {
		add_fact(b->j, &item, hex_fact("ip", sample->code.address));
		add_fact(b->j, &item,
			 text_fact("symbol", site_text(&sample->code, false, arena_of(b->j))));
	}
	if (sample->code.region &&
	    (c2c_coalesces_by(arguments, "iaddr") || c2c_coalesces_by(arguments, "dso")))
		add_fact(b->j, &item, text_fact("file", site_file_name(&sample->code)));
	item.key = c2c_offset_key(&item, arena_of(b->j));
	return item;
}

static bool share_a_line(struct sharing_builder *b, const struct profile_sample *one,
			 const struct profile_sample *other)
{
	return one->data.address / b->line_size == other->data.address / b->line_size;
}

static bool share_a_row(struct sharing_builder *b, const struct profile_sample *one,
			const struct profile_sample *other)
{
	return same_string(identity_of(b, one).key, identity_of(b, other).key) &&
	       (!c2c_coalesces_by(&b->j->arguments, "dso") ||
		one->code.region == other->code.region);
}

typedef bool likeness_fn(struct sharing_builder *b, const struct profile_sample *one,
			 const struct profile_sample *other);

/* Those that are like number @index. It is empty if an earlier one is among them. */
static struct access_list group_of(struct sharing_builder *b, const struct access_list *list,
				   size_t index, likeness_fn *are_alike)
{
	struct access_list group = { 0 };

	for (size_t i = 0; i < list->all.count; i++) {
		if (!are_alike(b, list->all.at[i], list->all.at[index]))
			continue;
		if (i < index)
			break;
		append(&group.all, list->all.at[i]);
	}
	return group;
}

/* By their offsets; then the more contended first. */
static size_t rank_in_line(struct sharing_builder *b, const struct access_list *row,
			   const struct access_list *line)
{
	u64 most = line->all.count, offset = row->all.at[0]->data.address % b->line_size;

	return (size_t)(offset * (most + 1) + most - count(b, row, b->contention->decisive));
}

static void add_offset(struct sharing_builder *b, const struct access_list *row,
		       const struct access_list *line)
{
	struct fact_item *item = facts_add(&b->j->expected.facts, KIND_LINE_OFFSET);
	char *stores = must(arena_strdup(arena_of(b->j), COUNTS_OF_STORES));

	*item = identity_of(b, row->all.at[0]);
	item->rank = rank_in_line(b, row, line);
	add_share(b, item, "remote", b->contention->remote, row, line);
	add_share(b, item, "local", b->contention->local, row, line);
	for (const char *counter; (counter = next_word(&stores));)
		add_share(b, item, counter, counter, row, line);
	add_mean(b, item, "remote_weight", row, b->contention->remote);
	add_mean(b, item, "local_weight", row, b->contention->local);
	add_mean(b, item, "plain_weight", row, "plain_loads");
	add_counts(b, item, row, "accesses");
	add_memory_node(b, item, row->all.at[0]);
	add_cpus(b, item, row);
}

static struct fact_item *add_line_item(struct sharing_builder *b, const char *kind,
				       const struct access_list *line)
{
	struct fact_item *item = facts_add(&b->j->expected.facts, kind);
	u64 address = line->all.at[0]->data.address;

	item->key = format(arena_of(b->j), "%#" PRIx64, address - address % b->line_size);
	item->rank = b->all.all.count - (size_t)count(b, line, b->contention->decisive);
	add_count(b, item, "local", line, b->contention->local);
	add_count(b, item, "remote", line, b->contention->remote);
	return item;
}

/* An offset has a row if it was contended for, or stored to. */
static void add_line(struct sharing_builder *b, const struct access_list *line)
{
	struct fact_item *item = add_line_item(b, KIND_CACHE_LINE, line);

	add_share(b, item, "share", b->contention->decisive, line, &b->all);
	add_count(b, item, "total", line, b->contention->total);
	add_counts(b, item, line, counts_of_line);
	add_memory_node(b, item, line->all.at[0]);
	add_counts(b, add_line_item(b, KIND_LINE_HEADING, line), line, COUNTS_OF_STORES);
	for (size_t i = 0; i < line->all.count; i++) {
		struct access_list row = group_of(b, line, i, share_a_row);

		if (row.all.count &&
		    (count(b, &row, b->contention->decisive) || count(b, &row, "stores")))
			add_offset(b, &row, line);
		array_free(&row.all);
	}
}

static void note_shared_line(struct sharing_builder *b, const struct access_list *line)
{
	b->nr_lines++;
	array_for_each(sample, &line->all)
		append(&b->shared.all, *sample);
}

static void add_totals(struct sharing_builder *b)
{
	struct fact_item *all = facts_add(&b->j->expected.facts, KIND_ALL_ACCESSES);
	struct fact_item *shared = facts_add(&b->j->expected.facts, KIND_SHARED_ACCESSES);
	char *rest = must(arena_strdup(arena_of(b->j), COUNTS_BEYOND_CACHES));
	const u64 beyond = count(b, &b->all, "beyond_local_caches");

	add_counts(b, all, &b->all, counts_of_all);
	/* A share of no accesses is undefined, and perf prints "nan". */
	for (const char *counter; beyond && (counter = next_word(&rest));)
		add_fact(b->j, all,
			 ratio_fact(format(arena_of(b->j), "%%%s", counter),
				    count(b, &b->all, counter), beyond, TENTHS_OF_PERCENT,
				    arena_of(b->j)));
	add_counts(b, shared, &b->shared, counts_of_shared);
	add_fact(b->j, shared, decimal_fact("lines", b->nr_lines));
}

int expect_sharing(struct judgement *j)
{
	const char *display = option_value(&j->arguments, "-d", "--display");
	struct sharing_builder b = {
		.j = j,
		.contention = contentions,
		.line_size = words_contain(&j->arguments, "--double-cl") ? 2 * LINE_SIZE :
									   LINE_SIZE,
	};

	j->noun = "rows";
	j->expected.apart[0] = "line";
	words_add(&j->expected.exhaustive, arena_of(j), "*");
	c2c_read(&j->seen, &j->arguments, j->output);
	/* Offsets have an order only within their line, but lines have one among themselves. */
	array_for_each(item, &j->seen.items)
		if (!same_string((*item)->kind, KIND_LINE_OFFSET))
			item_remove(*item, "line");
	for (size_t i = 0; display && i < ARRAY_SIZE(contentions); i++)
		if (same_string(contentions[i].word, display))
			b.contention = &contentions[i];
	profile_read(&b.profile, &j->test->c->statements, arena_of(j));
	array_for_each(sample, &b.profile.samples)
		append(&b.all.all, sample);
	for (size_t i = 0; i < b.all.all.count; i++) {
		struct access_list line = group_of(&b, &b.all, i, share_a_line);

		if (line.all.count && count(&b, &line, b.contention->decisive))
			add_line(&b, &line);
		if (count(&b, &line, "modified") || count(&b, &line, "peer"))
			note_shared_line(&b, &line);
		array_free(&line.all);
	}
	add_totals(&b);
	array_free(&b.all.all);
	array_free(&b.shared.all);
	profile_free(&b.profile);
	return 0;
}
