// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "data convert --to-json": an item for each feature of the header, and one for each sample. A
 * sample has the "function" and the "library" of each entry of its chain that has them. Text that
 * is not JSON is unreadable as a whole.
 */
#include "base/parse.h"
#include "harness/adapter/commands.h"
#include "harness/adapter/form.h"
#include "harness/adapter/json_text.h"

static const struct header_member {
	const char *key, *feature, *name;
} header_members[] = {
	{ .key = "hostname", .feature = "HOSTNAME", .name = "hostname" },
	{ .key = "os-release", .feature = "OSRELEASE", .name = "os_release" },
	{ .key = "arch", .feature = "ARCH", .name = "arch" },
	{ .key = "cpu-desc", .feature = "CPUDESC", .name = "cpu_desc" },
	{ .key = "cpuid", .feature = "CPUID", .name = "cpu_id" },
	{ .key = "nrcpus-online", .feature = "NRCPUS", .name = "cpus_online" },
	{ .key = "nrcpus-avail", .feature = "NRCPUS", .name = "cpus_available" },
	{ .key = "clockid", .feature = "CLOCK_DATA", .name = "id" },
	{ .key = "clock-time", .feature = "CLOCK_DATA", .name = "clock_ns" },
	{ .key = "real-time", .feature = "CLOCK_DATA", .name = "wall_ns" },
	{ .key = "perf-version", .feature = "VERSION", .name = "version" },
	{ .key = "cmdline", .feature = "CMDLINE", .name = "argument" },
};

static bool accepts_json(const struct words *arguments)
{
	return words_contain(arguments, "--to-json");
}

/* An array gives a fact for each element. */
static void add_value(struct facts *facts, struct fact_item *item, const char *name,
		      const struct json_value *value)
{
	if (value && value->text)
		item_add(facts, item, written_fact(name, value->text));
	for (const struct json_value *inner = json_first(value); inner; inner = inner->next)
		add_value(facts, item, name, inner);
}

static void read_headers(struct facts *facts, const struct json_value *headers)
{
	for (const struct header_member *m = header_members;
	     m < header_members + ARRAY_SIZE(header_members); m++) {
		const char *kind = format(&facts->arena, KIND_FEATURE_PREFIX "%s", m->feature);
		const struct json_value *value = json_member(headers, m->key);
		struct fact_item *feature;

		if (!value)
			continue;
		feature = facts_find_or_add(facts, kind);
		feature->key = feature->kind;
		add_value(facts, feature, m->name, value);
	}
}

static void read_chain(struct facts *facts, struct fact_item *sample,
		       const struct json_value *chain)
{
	ARRAY(struct fact_frame) frames = { 0 };

	add_value(facts, sample, "ip", json_member(json_first(chain), "ip"));
	for (const struct json_value *entry = json_first(chain); entry; entry = entry->next) {
		const struct json_value *ip = json_member(entry, "ip");
		const struct json_value *symbol = json_member(entry, "symbol");
		struct fact_frame frame = { 0 };

		if (ip && ip->text)
			frame.address = written_fact("ip", ip->text).number;
		frame.symbol = symbol ? symbol->text : NULL;
		append(&frames, frame);
		add_value(facts, sample, "function", symbol);
		add_value(facts, sample, "library", json_member(entry, "dso"));
	}
	sample->nr_frames = frames.count;
	sample->frames =
		must(arena_copy(&facts->arena, frames.at, frames.count * sizeof(*frames.at)));
	array_free(&frames);
}

static void read_sample(struct facts *facts, const struct json_value *object)
{
	struct fact_item *sample = facts_add(facts, KIND_SAMPLE);

	for (const struct json_value *value = json_first(object); value; value = value->next) {
		const char *key = value->key ? value->key : "";

		if (same_string(key, "callchain"))
			read_chain(facts, sample, value);
		else if (same_string(key, "timestamp"))
			add_value(facts, sample, "time", value);
		else if (word_index("pid tid cpu comm", " ", key) >= 0)
			add_value(facts, sample, key, value);
		else
			add_value(facts, sample, format(&facts->arena, "trace.%s", key), value);
	}
}

static void read_json(struct facts *facts, const struct words *arguments, char *output)
{
	enum { QUOTED = 60 };
	const char *mistake;
	const struct json_value *root = json_parse(output, &mistake, &facts->arena);

	(void)arguments;
	if (!root && !is_blank(output))
		facts_add_unreadable(facts,
				     format(&facts->arena, "no JSON from here on: %.*s",
					    (int)MIN(strcspn(mistake, "\n"), QUOTED), mistake));
	read_headers(facts, json_member(root, "headers"));
	for (const struct json_value *sample = json_first(json_member(root, "samples")); sample;
	     sample = sample->next)
		read_sample(facts, sample);
}

static bool shows_in_json(const struct words *arguments, const char *kind, const char *name)
{
	static const char of_sample[] = "time pid tid cpu comm ip function library " FACT_STACK;

	(void)arguments;
	if (same_string(kind, KIND_SAMPLE))
		return !name || starts_with(name, "trace.") ||
		       word_index(of_sample, " ", name) >= 0;
	if (!starts_with(kind, KIND_FEATURE_PREFIX))
		return false;
	for (size_t i = 0; i < ARRAY_SIZE(header_members); i++)
		if (same_string(header_members[i].feature, kind + strlen(KIND_FEATURE_PREFIX)) &&
		    (!name || same_string(header_members[i].name, name)))
			return true;
	return false;
}

const struct adapter json_adapter = {
	.name = "json",
	.noun = "items",
	.accepts = accepts_json,
	.read = read_json,
	.shows = shows_in_json,
};
