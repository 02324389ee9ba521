// SPDX-License-Identifier: LGPL-2.1-or-later
/* "truth samples": the samples that a command's options choose, as harness/profile finds them. */
#include "harness/expect/shown.h"
#include "harness/profile/access.h"
#include "harness/profile/filter.h"
#include "harness/profile/keys.h"

struct sample_builder {
	struct judgement *j;
	struct profile profile;
	struct request request;
	const struct profile_sample *sample, *first, *previous; /* of those that are chosen */
	struct fact_item *item;
};

static void add(struct sample_builder *b, struct fact fact)
{
	add_fact(b->j, b->item, fact);
}

static bool asks_for(const struct sample_builder *b, const char *field)
{
	const char *fields = request_value(&b->request, "-F", "--fields");

	return fields && has_word(fields, ",+", field, ",");
}

static void add_times(struct sample_builder *b)
{
	const struct written *clock = profile_feature(&b->profile, "CLOCK_DATA");
	u64 time = b->sample->time;

	if (clock)
		add(b, time_fact("time_of_day", written_value(clock, "wall_ns", 0) + time -
							written_value(clock, "clock_ns", 0)));
	if (request_has(&b->request, NULL, "--reltime"))
		time -= b->first->time;
	else if (request_has(&b->request, NULL, "--deltatime"))
		time -= b->previous->time;
	add(b, time_fact("time", time));
}

static const char *symbol_of(const struct site *site)
{
	return site->symbol ? site->symbol->name : UNKNOWN_FILE;
}

static const char *file_of(const struct site *site)
{
	return site->region ? site->region->path : UNKNOWN_FILE;
}

static void add_place(struct sample_builder *b)
{
	const struct site *code = &b->sample->code;

	add(b, hex_fact("ip", code->address));
	add(b, text_fact("symbol", symbol_of(code)));
	if (code->symbol)
		add(b, hex_fact("offset", code->in_symbol));
	add(b, text_fact("file", file_of(code)));
	if (asks_for(b, "dsoff") && code->region)
		add(b, hex_fact("in_file", code->in_file));
}

/* --stop-bt ends a stack with one of the functions that it names. */
static void add_frames(struct sample_builder *b)
{
	struct sample_stack frames = sample_stack(&b->profile, &b->request, b->sample);
	const char *last = request_value(&b->request, NULL, "--stop-bt");
	struct arena *arena = arena_of(b->j);
	struct frame_rule *rules = must(arena_array(arena, frames.count + 1, sizeof(*rules)));
	struct expected_stack *stack = must(arena_alloc(arena, sizeof(*stack)));

	stack->rule.frames = rules;
	stack->enough = stack->judged = SIZE_MAX;
	for (size_t i = 0; i < frames.count; i++) {
		const struct site *site = frames.at[i].site;

		rules[stack->rule.count++] = (struct frame_rule){
			.frame = { .symbol = site->symbol ? site->symbol->name : NULL,
				   .offset = site->in_symbol,
				   .has_offset = site->symbol,
				   .file = file_of(site) },
			.known = FRAME_SYMBOL | FRAME_FILE | (site->symbol ? FRAME_OFFSET : 0),
		};
		if (last && site->symbol && word_index(last, ",", site->symbol->name) >= 0)
			break;
	}
	b->item->stack = frames.count ? stack : NULL;
}

/* What both loads and stores may be called a load. */
static void add_access(struct sample_builder *b)
{
	static const char *const parts[NR_ACCESS_PARTS] = {
		[ACCESS_OPERATION] = "access.operation", [ACCESS_LEVEL] = "access.level",
		[ACCESS_SNOOP] = "access.snoop",	 [ACCESS_TLB] = "access.tlb",
		[ACCESS_LOCK] = "access.lock",		 [ACCESS_BLOCK] = "access.block",
	};
	static const char *const values[] = { "addr", "phys_addr", "data_src", "data_page_size",
					      "code_page_size" };
	u64 source = sample_value(b->sample, "data_src");

	for (size_t i = 0; i < ARRAY_SIZE(values); i++)
		add(b, hex_fact(values[i], sample_value(b->sample, values[i])));
	for (enum access_part part = 0; part < NR_ACCESS_PARTS; part++)
		add(b, text_fact(parts[part], access_terms(source, part, arena_of(b->j))));
	if (terms_include(item_fact(b->item, parts[ACCESS_OPERATION], 0)->text, "load"))
		item_allow(&b->j->expected.facts, b->item,
			   text_fact(parts[ACCESS_OPERATION], "load"));
	add(b, decimal_fact("weight", b->sample->weights[0]));
	add(b, decimal_fact("ins_lat", b->sample->weights[1]));
	add(b, decimal_fact("retire_lat", b->sample->weights[2]));
}

static void add_branch_end(struct sample_builder *b, const char *name, const struct site *end)
{
	struct arena *arena = arena_of(b->j);

	if (!asks_for(b, "brstacksym"))
		add(b, hex_fact(name, asks_for(b, "brstackoff") ? end->in_file : end->address));
	else if (end->symbol)
		add(b, text_fact(name, format(arena, "%s+0x%" PRIx64, end->symbol->name,
					      end->in_symbol)));
	else
		add(b, text_fact(name, symbol_of(end)));
	if (asks_for(b, "dso") &&
	    (asks_for(b, "brstack") || asks_for(b, "brstacksym") || asks_for(b, "brstackoff")))
		add(b, text_fact(format(arena, "%s_file", name), file_of(end)));
}

static void add_branches(struct sample_builder *b)
{
	for (size_t i = 0; i < b->sample->nr_branches; i++) {
		const struct taken_branch *branch = &b->sample->branches[i];

		add_branch_end(b, "from", &branch->from);
		add_branch_end(b, "to", &branch->to);
		add(b, decimal_fact("predicted", branch->is_predicted));
		add(b, decimal_fact("mispred", branch->is_mispredicted));
		add(b, decimal_fact("in_tx", branch->is_in_transaction));
		add(b, decimal_fact("abort", branch->is_abort));
		add(b, decimal_fact("cycles", branch->cycles));
	}
}

static void add_sample(struct sample_builder *b)
{
	const struct profile_sample *sample = b->sample;
	const struct statement *s = sample->written->statement;

	b->item = facts_add(&b->j->expected.facts, KIND_SAMPLE);
	b->item->where = format(arena_of(b->j), "the sample of %s, line %u",
				last_component(s->path), s->line);
	add(b, decimal_fact("pid", (u64)sample->task->pid));
	add(b, decimal_fact("tid", (u64)sample->task->tid));
	add(b, text_fact("comm", sample->comm));
	if (sample->cpu >= 0)
		add(b, decimal_fact("cpu", (u64)sample->cpu));
	add(b, text_fact("mode", mode_name(sample->code.mode)));
	add(b, decimal_fact("period", sample->period));
	add(b, text_fact("event", b->profile.events.at[sample->event].name));
	if (sample->cgroup)
		add(b, text_fact("cgroup_path", sample->cgroup));
	add_times(b);
	add_place(b);
	add_frames(b);
	add_access(b);
	add_branches(b);
}

int expect_samples(struct judgement *j)
{
	const struct adapter *adapter = adapter_for(&j->arguments);
	struct sample_builder b = { .j = j };

	j->noun = "samples";
	if (!adapter || !adapter->shows)
		return fail(j->error, "%s: no adapter reads samples from that command",
			    j->test->c->path);
	append(&j->expected.exhaustive.all, KIND_SAMPLE);
	profile_read(&b.profile, &j->test->c->statements, arena_of(j));
	request_read(&b.request, &j->arguments, &b.profile);
	array_for_each(sample, &b.profile.samples) {
		if (sample_fate(&b.profile, &b.request, sample) != SAMPLE_CHOSEN)
			continue;
		b.previous = b.sample ? b.sample : sample;
		b.first = b.first ? b.first : sample;
		b.sample = sample;
		add_sample(&b);
	}
	profile_free(&b.profile);
	/* The caller refuses a test that expects nothing. */
	return b.sample ? read_and_keep_shown(j, adapter) : 0;
}
