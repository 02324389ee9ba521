// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/profile/keys.h"

#include <ctype.h>

#include "harness/profile/access.h"

enum { CACHE_LINE_SIZE = 64 };
#define MEMBER_PREFIX "trace."

const char *mode_name(enum cpu_mode mode)
{
	static const char *const names[MISC_MODE_MASK + 1] = {
		[MODE_KERNEL] = "kernel",	  [MODE_USER] = "user",
		[MODE_HYPERVISOR] = "hypervisor", [MODE_GUEST_KERNEL] = "guest-kernel",
		[MODE_GUEST_USER] = "guest-user",
	};

	return names[mode] ? names[mode] : VALUE_UNKNOWN;
}

static const char *hex_text(u64 number, struct arena *arena)
{
	return format(arena, "0x%" PRIx64, number);
}

const char *site_text(const struct site *site, bool with_offset, struct arena *arena)
{
	if (!site->symbol)
		return hex_text(site->in_file, arena);
	if (!with_offset || !site->in_symbol)
		return site->symbol->name;
	return format(arena, "%s+0x%" PRIx64, site->symbol->name, site->in_symbol);
}

static const struct site *site_of(const struct key_question *q)
{
	switch (q->key->subject) {
	case OF_SOURCE:
		return &q->hit->branch->from;
	case OF_TARGET:
		return &q->hit->branch->to;
	case OF_DATA:
		return &q->hit->sample->data;
	default:
		return q->hit->code;
	}
}

static struct key_value of_name(const char *name)
{
	return (struct key_value){ .text = name ? name : VALUE_UNKNOWN, .name = name };
}

static struct key_value of_number(const struct key_question *q, u64 number)
{
	return (struct key_value){ .text = format(q->arena, "%" PRId64, (s64)number),
				   .number = number };
}

static struct key_value of_address(const struct key_question *q, u64 address)
{
	return (struct key_value){ .text = hex_text(address, q->arena), .number = address };
}

static struct key_value of_answer(bool is_so)
{
	return of_name(is_so ? "yes" : "no");
}

static struct key_value read_comm(const struct key_question *q)
{
	return of_name(q->hit->sample->comm);
}

static struct key_value read_comm_without_digits(const struct key_question *q)
{
	struct text name = { 0 };

	for (const char *c = q->hit->sample->comm; *c; c++)
		if (!isdigit((u8)*c))
			text_putc(&name, *c);
		else if (!isdigit((u8)c[1]))
			text_putc(&name, '#');
	return of_name(keep_text(q->arena, &name));
}

static struct key_value of_task(const struct key_question *q, const struct task *task)
{
	struct key_value value = of_number(q, (u64)task->tid);

	value.thread_name = task->name;
	return value;
}

static struct key_value read_thread(const struct key_question *q)
{
	return of_task(q, q->hit->sample->task);
}

static struct key_value read_process(const struct key_question *q)
{
	return of_task(q, q->hit->sample->task->leader);
}

static struct key_value read_cpu(const struct key_question *q)
{
	return of_number(q, (u64)q->hit->sample->cpu);
}

static struct key_value read_socket(const struct key_question *q)
{
	return of_number(q, (u64)q->hit->sample->socket);
}

static struct key_value read_time(const struct key_question *q)
{
	u64 time = q->hit->sample->time;

	return of_number(q, time - time % q->request->time_quantum);
}

static struct key_value read_parallelism(const struct key_question *q)
{
	return of_number(q, q->hit->sample->parallelism);
}

static struct key_value read_cgroup(const struct key_question *q)
{
	struct key_value value = of_name(q->hit->sample->cgroup);

	value.number = sample_value(q->hit->sample, "cgroup");
	return value;
}

static struct key_value read_cgroup_namespace(const struct key_question *q)
{
	return of_name(format(q->arena, "%" PRIu64 "/0x%" PRIx64, q->hit->sample->cgroup_device,
			      q->hit->sample->cgroup_inode));
}

static struct key_value read_parent(const struct key_question *q)
{
	return of_name(q->hit->parent);
}

static struct key_value read_file(const struct key_question *q)
{
	return of_name(site_file_name(site_of(q)));
}

static struct key_value of_site(const struct key_question *q, bool with_offset)
{
	const struct site *site = site_of(q);

	return (struct key_value){
		.text = site_text(site, with_offset, q->arena),
		.identity = site->symbol,
		.name = site->symbol ? site->symbol->name : NULL,
		.mode = site->region || q->key->subject == OF_CODE ? mode_name(site->mode) : NULL,
	};
}

static struct key_value read_symbol(const struct key_question *q)
{
	return of_site(q, false);
}

static struct key_value read_symbol_and_offset(const struct key_question *q)
{
	return of_site(q, true);
}

/* There is a row for each address. It names the function, or the place in the variable. */
static struct key_value read_accessed(const struct key_question *q)
{
	const struct site *site = site_of(q);
	bool is_variable = site->symbol && site->symbol->is_data;

	return (struct key_value){
		.text = site->symbol ? site_text(site, is_variable, q->arena) :
				       hex_text(site->address, q->arena),
		.number = site->address,
	};
}

/* Private memory of two processes shares no line, whatever its addresses. */
static struct key_value read_cache_line(const struct key_question *q)
{
	struct site line = q->hit->sample->data;
	u64 in_line = line.address % CACHE_LINE_SIZE;
	bool is_private = line.region && line.mode == MODE_USER && !line.region->is_shared;

	line.in_file -= in_line;
	line.in_symbol -= in_line;
	return (struct key_value){
		.text = site_text(&line, true, q->arena),
		.identity = is_private ? q->hit->sample->task->leader : NULL,
	};
}

static struct key_value read_address(const struct key_question *q)
{
	return of_address(q, q->hit->code->address);
}

static struct key_value read_symbol_size(const struct key_question *q)
{
	const struct named_range *symbol = q->hit->code->symbol;

	return symbol ? of_number(q, symbol->size) : of_name(NULL);
}

static struct key_value read_region_size(const struct key_question *q)
{
	const struct region *region = q->hit->code->region;

	return region ? of_number(q, region->size) : of_name(NULL);
}

static struct key_value read_page_size(const struct key_question *q)
{
	u64 size = sample_value(q->hit->sample, q->key->field);

	return size ? of_number(q, size) : of_name(NULL);
}

static struct key_value read_physical_address(const struct key_question *q)
{
	return of_address(q, sample_value(q->hit->sample, "phys_addr"));
}

static struct key_value read_weight(const struct key_question *q)
{
	return of_number(q, q->hit->weights[q->key->part]);
}

static struct key_value read_transaction(const struct key_question *q)
{
	return of_name(transaction_terms(sample_value(q->hit->sample, "transaction"), q->arena));
}

static struct key_value read_access(const struct key_question *q)
{
	u64 source = sample_value(q->hit->sample, "data_src");

	return of_name(access_terms(source, q->key->part, q->arena));
}

static struct key_value read_misprediction(const struct key_question *q)
{
	const struct taken_branch *branch = q->hit->branch;

	if (!branch->is_predicted && !branch->is_mispredicted)
		return of_name(NULL);
	return of_answer(branch->is_mispredicted);
}

static struct key_value read_in_transaction(const struct key_question *q)
{
	return of_answer(q->hit->branch->is_in_transaction);
}

static struct key_value read_abort(const struct key_question *q)
{
	return of_answer(q->hit->branch->is_abort);
}

static struct key_value read_cycles(const struct key_question *q)
{
	return q->hit->branch->cycles ? of_number(q, q->hit->branch->cycles) : of_name(NULL);
}

static struct key_value read_member(const struct key_question *q)
{
	return of_name(fields_get(&q->hit->sample->written->fields, q->key->field, 0));
}

/* The scenario's tracepoints must print each member as NAME=VALUE, in the order of its samples. */
static struct key_value read_trace(const struct key_question *q)
{
	struct text text = { 0 };

	array_for_each(field, &q->hit->sample->written->fields.all)
		if (starts_with(field->name, MEMBER_PREFIX))
			text_printf(&text, "%s%s=%s", text.size ? " " : "",
				    field->name + strlen(MEMBER_PREFIX), field->value);
	return of_name(keep_text(q->arena, &text));
}

static const struct sort_key keys[] = {
	{ .name = "trace", .read = read_trace },

	{ .name = "comm", .read = read_comm, .order = BY_NAME, .filter = "--comms" },
	{ .name = "comm_nodigit", .read = read_comm_without_digits },
	{ .name = "pid", .read = read_thread, .order = SMALLEST_FIRST },
	{ .name = "tgid", .read = read_process, .order = SMALLEST_FIRST },
	{ .name = "cgroup", .read = read_cgroup },
	{ .name = "cgroup_id", .read = read_cgroup_namespace },

	{ .name = "cpu", .read = read_cpu, .order = SMALLEST_FIRST },
	{ .name = "socket", .read = read_socket, .order = SMALLEST_FIRST },
	{ .name = "time", .read = read_time, .order = SMALLEST_FIRST },
	{ .name = "parallelism", .read = read_parallelism, .order = SMALLEST_FIRST },

	{ .name = "dso", .read = read_file, .order = BY_NAME, .filter = "--dsos" },
	{ .name = "symbol",
	  .alias = "sym",
	  .read = read_symbol,
	  .order = BY_NAME,
	  .filter = "--symbols" },
	{ .name = "symoff", .read = read_symbol_and_offset },
	{ .name = "addr", .read = read_address, .order = SMALLEST_FIRST },
	{ .name = "parent", .read = read_parent, .order = BY_NAME },
	{ .name = "symbol_size", .read = read_symbol_size, .order = SMALLEST_FIRST },
	{ .name = "dso_size", .read = read_region_size, .order = SMALLEST_FIRST },
	{ .name = "code_page_size",
	  .read = read_page_size,
	  .order = SMALLEST_FIRST,
	  .field = "code_page_size" },

	{ .name = "local_weight", .read = read_weight, .order = LARGEST_FIRST },
	{ .name = "weight", .read = read_weight, .order = LARGEST_FIRST, .shows_sum = true },
	{ .name = "local_ins_lat", .read = read_weight, .order = LARGEST_FIRST, .part = 1 },
	{ .name = "ins_lat",
	  .read = read_weight,
	  .order = LARGEST_FIRST,
	  .part = 1,
	  .shows_sum = true },
	{ .name = "local_p_stage_cyc",
	  .alias = "local_retire_lat",
	  .read = read_weight,
	  .order = LARGEST_FIRST,
	  .part = 2 },
	{ .name = "p_stage_cyc",
	  .alias = "retire_lat",
	  .read = read_weight,
	  .order = LARGEST_FIRST,
	  .part = 2,
	  .shows_sum = true },
	{ .name = "transaction", .read = read_transaction },

	{ .name = "dso_from", .read = read_file, .subject = OF_SOURCE },
	{ .name = "dso_to", .read = read_file, .subject = OF_TARGET },
	{ .name = "symbol_from", .read = read_symbol, .subject = OF_SOURCE },
	{ .name = "symbol_to", .read = read_symbol, .subject = OF_TARGET },
	{ .name = "addr_from", .read = read_symbol_and_offset, .subject = OF_SOURCE },
	{ .name = "addr_to", .read = read_symbol_and_offset, .subject = OF_TARGET },
	{ .name = "mispredict", .read = read_misprediction, .subject = OF_SOURCE },
	{ .name = "in_tx", .read = read_in_transaction, .subject = OF_SOURCE },
	{ .name = "abort", .read = read_abort, .subject = OF_SOURCE },
	{ .name = "cycles", .read = read_cycles, .order = LARGEST_FIRST, .subject = OF_SOURCE },

	{ .name = "symbol_iaddr", .read = read_accessed },
	{ .name = "symbol_daddr", .read = read_accessed, .subject = OF_DATA },
	{ .name = "dso_daddr", .read = read_file, .subject = OF_DATA },
	{ .name = "dcacheline", .read = read_cache_line },
	{ .name = "phys_daddr", .read = read_physical_address, .order = SMALLEST_FIRST },
	{ .name = "data_page_size",
	  .read = read_page_size,
	  .order = SMALLEST_FIRST,
	  .field = "data_page_size" },
	{ .name = "mem", .read = read_access, .part = ACCESS_LEVEL },
	{ .name = "snoop", .read = read_access, .part = ACCESS_SNOOP },
	{ .name = "tlb", .read = read_access, .part = ACCESS_TLB },
	{ .name = "locked", .read = read_access, .part = ACCESS_LOCK },
	{ .name = "blocked", .read = read_access, .part = ACCESS_BLOCK },
};

const struct sort_key *sort_key_named(const char *name)
{
	for (const struct sort_key *key = keys; key < keys + ARRAY_SIZE(keys); key++)
		if (same_string(key->name, name) || (key->alias && same_string(key->alias, name)))
			return key;
	return NULL;
}

const struct sort_key *sort_key_of_member(const struct profile *profile, const char *name)
{
	const char *member = strchr(name, '.') ? strchr(name, '.') + 1 : name;
	const struct sort_key key = {
		.name = member,
		.read = read_member,
		.field = format(profile->arena, MEMBER_PREFIX "%s", member),
		.is_member = true,
	};

	array_for_each(sample, &profile->samples)
		if (fields_get(&sample->written->fields, key.field, 0))
			return must(arena_copy(profile->arena, &key, sizeof(key)));
	return NULL;
}
