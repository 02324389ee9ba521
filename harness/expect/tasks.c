// SPDX-License-Identifier: LGPL-2.1-or-later
/* "truth tasks": the threads of a generated recording, with their maps or their counts. */
#include "harness/adapter/tasks.h"

#include "harness/expect/oracles.h"
#include "harness/profile/profile.h"

static struct fact_item *add_item(struct judgement *j, const char *kind, const char *key)
{
	struct fact_item *item = facts_add(&j->expected.facts, kind);

	item->key = key;
	return item;
}

static void add_map(struct judgement *j, const struct task *task, const struct region *region)
{
	static const char *const copied[] = { "file_offset", "inode", "prot", "flags" };
	struct fact_item *item = add_item(
		j, KIND_TASK_MAP, format(arena_of(j), "%d %#" PRIx64, task->tid, region->start));

	add_fact(j, item, hex_fact("end", region->start + region->size));
	add_fact(j, item, text_fact("path", region->path));
	for (size_t i = 0; i < ARRAY_SIZE(copied); i++)
		add_fact(j, item,
			 decimal_fact(copied[i], written_value(region->written, copied[i], 0)));
}

static void add_task(struct judgement *j, const struct profile *profile, const struct task *task)
{
	struct fact_item *item = add_item(j, KIND_TASK, format(arena_of(j), "%d", task->tid));

	/* One that has no name is known only from its samples. */
	item->optional = *task->name == ':';
	add_fact(j, item, decimal_fact("pid", (u64)task->pid));
	add_fact(j, item, decimal_fact("parent", task->parent ? (u64)task->parent->tid : (u64)-1));
	add_fact(j, item, text_fact("comm", task->name));
	array_for_each(region, &profile->regions)
		if ((*region)->pid == task->pid && words_contain(&j->arguments, "--mmaps"))
			add_map(j, task, *region);
}

/* A thread's count is the sum of what its READ records say, one for each CPU. */
static void add_counts(struct judgement *j, const struct profile *profile, const struct task *task)
{
	for (size_t event = 0; event < profile->events.count; event++) {
		struct fact_item *item = add_item(j, KIND_TASK_COUNT,
						  format(arena_of(j), "%d %s", task->tid,
							 profile->events.at[event].name));
		u64 sum = 0;

		array_for_each(w, &profile->statements)
			if (same_string(w->type, "READ") && written_value(w, "event", 0) == event &&
			    (s32)written_value(w, "tid", 0) == task->tid)
				sum += written_value(w, "value", 0);
		item->optional = !sum;
		add_fact(j, item, decimal_fact("value", sum));
		add_fact(j, item, decimal_fact("pid", (u64)task->pid));
	}
}

int expect_tasks(struct judgement *j)
{
	struct profile profile;

	j->noun = "items";
	append(&j->expected.exhaustive.all, "*");
	tasks_read(&j->seen, j->output);
	profile_read(&profile, &j->test->c->statements, arena_of(j));
	array_for_each(task, &profile.tasks) {
		if (words_contain(&j->arguments, "--threads"))
			add_counts(j, &profile, *task);
		else
			add_task(j, &profile, *task);
	}
	profile_free(&profile);
	return 0;
}
