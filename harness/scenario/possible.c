// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/possible.h"

#include "harness/scenario/written.h"

enum {
	/* The last attr of the years in which files began with "PERFFILE". */
	LARGEST_PERFFILE_ATTR = 72,
	/* The kernel's scheduler has a handful of levels. perf allows for this many. */
	MOST_SCHEDULER_DOMAINS = 64,
};

struct machine {
	ARRAY(struct written) all;
	bool is_big_endian, is_pipe, has_old_magic;
	struct arena *arena;
};

/* Each rule gives NULL, or what is wrong with that one statement. */
typedef const char *rule_fn(const struct machine *m, const struct written *w);

static bool is_feature(const struct written *w, const char *type)
{
	return says(w->statement, "feature") && same_string(w->type, type);
}

static const struct written *find_feature(const struct machine *m, const char *type)
{
	const struct written *last = NULL;

	array_for_each(w, &m->all)
		if (is_feature(w, type))
			last = w;
	return last;
}

static bool available_cpus(const struct machine *m, u64 *count)
{
	const struct written *feature = find_feature(m, "NRCPUS");

	return feature && written_number(feature, "cpus_available", count);
}

static const char *cpus_exist(const struct machine *m, const struct written *w)
{
	static const char *const names[] = { "cpu", "id.cpu" };
	u64 count, cpu;

	if (!available_cpus(m, &count))
		return NULL;
	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (written_number(w, names[i], &cpu) && (s32)cpu != -1 && cpu >= count)
			return format(m->arena,
				      "it names CPU %" PRIu64 ", and the machine has %" PRIu64, cpu,
				      count);
	return NULL;
}

static const char *online_cpus_exist(const struct machine *m, const struct written *w)
{
	u64 online, available;

	(void)m;
	if (is_feature(w, "NRCPUS") && written_number(w, "cpus_online", &online) &&
	    written_number(w, "cpus_available", &available) && online > available)
		return "more CPUs are online than the machine has";
	return NULL;
}

static const char *topology_has_each_cpu(const struct machine *m, const struct written *w)
{
	size_t places = fields_count(&w->fields, "core");
	u64 count;

	if (is_feature(w, "CPU_TOPOLOGY") && places && available_cpus(m, &count) && places != count)
		return "the topology has another number of CPUs than NRCPUS";
	return NULL;
}

static const char *domains_are_few(const struct machine *m, const struct written *w)
{
	u64 most;

	(void)m;
	if (is_feature(w, "CPU_DOMAIN_INFO") && written_number(w, "most", &most) &&
	    most > MOST_SCHEDULER_DOMAINS)
		return "no scheduler has so many domains";
	return NULL;
}

static const char *domains_have_each_cpu(const struct machine *m, const struct written *w)
{
	const struct written *cpus = find_feature(m, "NRCPUS");
	u64 online;

	if (is_feature(w, "CPU_DOMAIN_INFO") && cpus &&
	    written_number(cpus, "cpus_online", &online) &&
	    fields_count(&w->fields, "cpu") != online)
		return "the scheduler's domains are not those of each CPU that is online";
	return NULL;
}

/* A reader tells the width of a big-endian writer's words by where that feature's bit is. */
static const char *hostname_is_there(const struct machine *m, const struct written *w)
{
	bool is_from_before_hostnames = m->has_old_magic && find_feature(m, "BUILD_ID");

	if (says(w->statement, "event") && m->is_big_endian && !m->is_pipe &&
	    !is_from_before_hostnames && !find_feature(m, "HOSTNAME"))
		return "the file has no HOSTNAME feature, which perf always writes";
	return NULL;
}

static const char *attr_suits_magic(const struct machine *m, const struct written *w)
{
	u64 size;

	if (says(w->statement, "event") && m->has_old_magic && written_number(w, "size", &size) &&
	    size > LARGEST_PERFFILE_ATTR)
		return "no perf that wrote PERFFILE had so large an attr";
	return NULL;
}

static bool has_id(const struct machine *m, u64 id)
{
	u64 other;

	array_for_each(w, &m->all)
		array_for_each(field, &w->fields.all)
			if (says(w->statement, "event") && same_string(field->name, "ids") &&
			    fields_number(field->value, &other) && other == id)
				return true;
	return false;
}

static const char *ids_have_events(const struct machine *m, const struct written *w)
{
	bool is_sample = same_string(w->type, "SAMPLE");
	const char *const names[] = { "identifier", is_sample ? "id" : "id.id", "value_id" };
	u64 id;

	for (size_t i = 0; says(w->statement, "record") && i < ARRAY_SIZE(names); i++)
		if (written_number(w, names[i], &id) && !has_id(m, id))
			return format(m->arena, "no event has the id %#" PRIx64, id);
	return NULL;
}

static const char *trace_is_announced(const struct machine *m, const struct written *w)
{
	if (!says(w->statement, "record") || !same_string(w->type, "AUXTRACE"))
		return NULL;
	for (const struct written *before = m->all.at; before < w; before++)
		if (same_string(before->type, "AUXTRACE_INFO"))
			return NULL;
	return "no AUXTRACE_INFO record comes before this trace";
}

static bool any_event_has(const struct machine *m, const char *name, u64 bits)
{
	u64 value;

	array_for_each(w, &m->all)
		if (says(w->statement, "event") && written_number(w, name, &value) && value & bits)
			return true;
	return false;
}

static const char *deferred_chains_are_asked_for(const struct machine *m, const struct written *w)
{
	if (same_string(w->type, "CALLCHAIN_DEFERRED") && !any_event_has(m, "defer_output", 1))
		return "no event has defer_output";
	return NULL;
}

static rule_fn *const rules[] = {
	cpus_exist,
	online_cpus_exist,
	topology_has_each_cpu,
	domains_are_few,
	domains_have_each_cpu,
	hostname_is_there,
	attr_suits_magic,
	ids_have_events,
	trace_is_announced,
	deferred_chains_are_asked_for,
};

static void note_choice(const struct written *w, const char *name, const char *value, bool *chosen)
{
	const char *given = fields_get(&w->fields, name, 0);

	if (says(w->statement, "write") && given)
		*chosen = same_string(given, value);
}

const char *why_impossible(const struct statements *statements, const char *form,
			   struct arena *arena)
{
	struct machine m = { .is_big_endian = starts_with(form, "be"), .arena = arena };
	const char *why = NULL;

	array_for_each(statement, &statements->all) {
		struct written w;

		if (!written_read(&w, statement, arena))
			continue;
		append(&m.all, w);
		note_choice(&w, "container", "pipe", &m.is_pipe);
		note_choice(&w, "magic", "PERFFILE", &m.has_old_magic);
		note_choice(&w, "endian", "big", &m.is_big_endian);
	}
	array_for_each(w, &m.all) {
		for (size_t i = 0; !why && i < ARRAY_SIZE(rules); i++) {
			why = rules[i](&m, w);
			if (why)
				why = format(arena, "%s:%u: %s", w->statement->path,
					     w->statement->line, why);
		}
	}
	array_for_each(w, &m.all)
		written_free(w);
	array_free(&m.all);
	return why;
}
