// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/traced_etm.h"

#include "cs-etm/frame.h"
#include "cs-etm/metadata.h"
#include "data/codec.h"
#include "util/chance.h"

enum {
	PACKET_TRACE_INFO = 0x01,
	PACKET_TIMESTAMP = 0x02,
	PACKET_TRACE_ON = 0x04,
	PACKET_EXCEPTION = 0x06,
	PACKET_EXCEPTION_RETURN = 0x07,
	PACKET_CONTEXT_ADDRESS = 0x85, /* of 64 bits; for T32 code it is the next */
	PACKET_ADDRESS = 0x9d, /* likewise */
	PACKET_ATOM = 0xf6, /* and the next for a branch that is taken */
	SYNC_ZEROS = 11,
	SYNC_END = 0x80,
	GROUP_BITS = 7,
	GROUP_CONTINUES = 0x80,
};

enum { CONTEXT_64_BIT = 0x10, CONTEXT_NOT_SECURE = 0x20, HAS_VMID = 0x40, HAS_CONTEXT_ID = 0x80 };
enum { CODE_FILE_OFFSET = 0x1000, CODE_SIZE = 0x1000, LONGEST_RUN = 1 << 16, KERNEL_BIT = 63 };

enum ending_kind { BY_EXCEPTION, BY_SYSTEM_CALL, BY_EXCEPTION_RETURN };

/* How a run ends: the names, and for each the number in its exception packet. */
#define ENDING_NAMES "irq|fiq|system-error|breakpoint|trap|alignment|code-fault|data-fault|svc|eret"

static const struct ending {
	enum ending_kind kind;
	u8 number;
	const char *branch;
} endings[] = {
	{ .number = 14, .branch = "interrupt" },
	{ .number = 15, .branch = "interrupt" },
	{ .number = 4, .branch = "interrupt" },
	{ .number = 6, .branch = "interrupt" },
	{ .number = 3, .branch = "int" },
	{ .number = 10, .branch = "int" },
	{ .number = 11, .branch = "int" },
	{ .number = 12, .branch = "int" },
	{ .kind = BY_SYSTEM_CALL, .number = 2, .branch = "syscall" },
	{ .kind = BY_EXCEPTION_RETURN, .branch = "iret" },
};

struct run {
	struct tracer *t;
	struct trace_area *area;
	struct trace_walk *walk;
	const struct ending *ending;
	u64 seed, left; /* of the instructions before it looks for its ending */
	bool is_guest; /* a guest's kernel, of whose code nothing is known */
	struct execution range; /* that is not yet complete */
};

static void put_byte(struct run *r, u64 byte)
{
	text_putc(&r->area->fresh, (char)byte);
}

static const struct code_instruction *next_of(const struct trace_walk *walk)
{
	return &walk->code->at[walk->place];
}

/* The lowest bits, which an instruction's address lacks, are left out of the first two bytes. */
static void put_next_address(struct run *r, u8 header)
{
	enum { LOW_BITS = 16, HIGH_BYTES = 6 };
	const u64 address = next_of(r->walk)->address;
	const bool is_thumb = r->walk->code->set == CODE_T32;
	const unsigned int lacking = is_thumb ? 1 : 2, second = lacking + GROUP_BITS;

	put_byte(r, header + is_thumb);
	put_byte(r, bit_field(address, lacking, GROUP_BITS));
	put_byte(r, bit_field(address, second, LOW_BITS - second));
	put_number(&r->area->fresh, false, address >> LOW_BITS, HIGH_BYTES);
}

/* A kernel that has the thread in the VMID runs at EL2. */
static void put_context(struct run *r)
{
	const bool is_in_vmid = r->t->has_thread_in_vmid;
	u64 context = CONTEXT_NOT_SECURE | (is_in_vmid ? HAS_VMID : HAS_CONTEXT_ID);

	if (next_of(r->walk)->address & BIT(KERNEL_BIT))
		context |= is_in_vmid && !r->is_guest ? 2 : 1;
	if (r->walk->code->set == CODE_A64)
		context |= CONTEXT_64_BIT;
	put_next_address(r, PACKET_CONTEXT_ADDRESS);
	put_byte(r, context);
	put_number(&r->area->fresh, false, (u32)r->walk->tid, sizeof(u32));
}

static void put_timestamp(struct run *r, u64 counter)
{
	put_byte(r, PACKET_TIMESTAMP);
	for (size_t group = 0; group < sizeof(counter); group++, counter >>= GROUP_BITS)
		put_byte(r, counter | GROUP_CONTINUES);
	put_byte(r, counter);
}

/* The trace info has only its first section, which says that nothing more is traced. */
static void put_start(struct run *r)
{
	if (!r->area->fresh.size) {
		text_fill(&r->area->fresh, 0, SYNC_ZEROS);
		put_byte(r, SYNC_END);
		put_byte(r, PACKET_TRACE_INFO);
		put_byte(r, 1);
		put_byte(r, 0);
	}
	put_byte(r, PACKET_TRACE_ON);
}

static void end_range(struct run *r, const char *branch)
{
	r->range.branch = branch;
	if (!r->is_guest)
		append(&r->t->executions->all, r->range);
	r->range.count = 0;
}

/* A run that has had its instructions makes for the tail in which it can end. */
static unsigned int indirect_target(struct run *r, enum code_kind kind)
{
	static const unsigned int tails[] = {
		[BY_EXCEPTION] = CODE_PLAIN_TAIL,
		[BY_SYSTEM_CALL] = CODE_SYSTEM_CALL_TAIL,
		[BY_EXCEPTION_RETURN] = CODE_RETURN_TAIL,
	};
	struct trace_walk *walk = r->walk;

	if (kind == CODE_RETURN && walk->returns.count)
		return walk->returns.at[--walk->returns.count];
	if (r->left)
		return chance_below(r->seed, "target", CODE_DISPATCH);
	return kind == CODE_INDIRECT_JUMP ? tails[r->ending->kind] : CODE_DISPATCH;
}

static void take_branch(struct run *r, const struct code_instruction *branch)
{
	static const char *const names[NR_CODE_KINDS] = {
		[CODE_JUMP] = "jmp",	       [CODE_CONDITIONAL] = "jcc",
		[CODE_CALL] = "call",	       [CODE_INDIRECT_JUMP] = "jmp",
		[CODE_INDIRECT_CALL] = "call", [CODE_RETURN] = "return",
	};
	const bool is_taken = branch->kind != CODE_CONDITIONAL ||
			      (r->left && chance_one_in(r->seed, "taken", 2));
	struct trace_walk *walk = r->walk;

	put_byte(r, PACKET_ATOM + is_taken);
	if (!is_taken)
		return;
	end_range(r, names[branch->kind]);
	if (branch->kind == CODE_CALL || branch->kind == CODE_INDIRECT_CALL)
		append(&walk->returns, walk->place);
	walk->place = branch->target;
	if (branch->kind < CODE_INDIRECT_JUMP)
		return;
	walk->place = indirect_target(r, branch->kind);
	put_next_address(r, PACKET_ADDRESS);
}

/* An ETE unit has no packet for an exception return, which its decoder sees in the code. */
static void take_ending(struct run *r)
{
	enum { ADDRESS_FOLLOWS = 1 };

	if (r->ending->kind == BY_EXCEPTION_RETURN) {
		put_byte(r, PACKET_ATOM + true);
		if (!r->t->is_ete)
			put_byte(r, PACKET_EXCEPTION_RETURN);
		r->walk->place = 0;
	} else {
		put_byte(r, PACKET_EXCEPTION);
		put_byte(r, (u64)r->ending->number << 1 | ADDRESS_FOLLOWS);
		put_next_address(r, PACKET_ADDRESS);
	}
	end_range(r, r->ending->branch);
}

/* Executes one instruction. False if it was the run's last. */
static bool step(struct run *r)
{
	const struct code_instruction *instruction = next_of(r->walk);
	const enum code_kind kind = instruction->kind;

	if (!r->range.count++) {
		r->range.start = instruction->address;
		r->range.code = instruction;
	}
	r->walk->place++;
	r->left -= r->left > 0;
	r->seed = chance_nth(r->seed, 0);
	if (kind == CODE_PLAIN)
		return r->left || r->ending->kind != BY_EXCEPTION;
	if (kind == CODE_SYSTEM_CALL || kind == CODE_EXCEPTION_RETURN)
		return false;
	take_branch(r, instruction);
	return true;
}

void etm_unit_stop(struct tracer *t, struct trace_area *area)
{
	if (area->is_on)
		append(&t->executions->all,
		       (struct execution){ .kind = EXECUTION_STOP, .cpu = area->cpu });
	area->is_on = false;
}

/* An exception return is that of a system call if it leads to just after one. */
static void arrive(struct run *r)
{
	struct execution *last = &r->t->executions->all.at[r->area->last_range];

	if (same_string(last->branch, "iret") && r->walk->place &&
	    next_of(r->walk)[-1].kind == CODE_SYSTEM_CALL)
		last->branch = "sysret";
}

static void announce_start(struct tracer *t, struct trace_area *area, s32 pid)
{
	struct text record = { 0 };

	text_printf(&record, "ITRACE_START pid=%d tid=%d", pid, area->last_tid);
	tracer_say_record(t, area, &record);
	area->has_started = true;
}

static struct trace_walk *walk_of(struct tracer *t, s32 tid, const char *name)
{
	struct trace_walk walk = { .tid = tid };

	array_for_each(code, &t->codes)
		if (same_string((*code)->name, name))
			walk.code = *code;
	if (!walk.code)
		return NULL;
	array_for_each(known, &t->walks)
		if ((*known)->tid == tid && (*known)->code == walk.code)
			return *known;
	append(&t->walks, must(arena_copy(t->arena, &walk, sizeof(walk))));
	return t->walks.at[t->walks.count - 1];
}

static const char *mistake_in(const struct run *r, bool continues)
{
	if (!r->area->is_unit)
		return "\"trace units\" has no such CPU";
	if (!r->walk)
		return "no \"trace code\" has that name";
	if (r->ending->kind == BY_EXCEPTION_RETURN && r->walk->code->set != CODE_A64)
		return "only A64 code has an exception return";
	if (r->is_guest && (continues || !r->t->has_thread_in_vmid))
		return "a guest runs after a gap, and only where the thread is in the VMID";
	if (r->left > LONGEST_RUN)
		return "a run has at most 65536 instructions";
	return continues && !r->area->is_on ? "no run is there to continue" : NULL;
}

void take_etm_run(struct tracer *t)
{
	struct statement_options *o = &t->options;
	const s32 cpu = (s32)options_number(o, "cpu", 0), tid = (s32)options_number(o, "tid", 0);
	const s32 pid = (s32)options_number(o, "pid", (u64)tid);
	const u64 time = options_number(o, "time", 0), counter = options_number(o, "counter", time);
	const bool continues = options_choice(o, "continues", "no|yes");
	struct run r = {
		.t = t,
		.area = tracer_area(t, cpu, tid),
		.walk = walk_of(t, tid, options_text(o, "code", "")),
		.ending = &endings[options_choice(o, "until", ENDING_NAMES)],
		.seed = options_number(o, "seed", t->executions->all.count),
		.left = options_number(o, "count", 1),
		.is_guest = options_choice(o, "of", "host|guest"),
	};

	if (mistake_in(&r, continues)) {
		options_reject(o, mistake_in(&r, continues));
		return;
	}
	r.range = (struct execution){ .kind = EXECUTION_RANGE, .function = r.walk->code->name };
	r.area->last_tid = tid;
	r.area->last_time = MAX(r.area->last_time, time);
	if (!r.area->has_started)
		announce_start(t, r.area, pid);
	if (continues) {
		arrive(&r);
	} else {
		etm_unit_stop(t, r.area);
		put_start(&r);
	}
	r.area->is_on = !r.is_guest;
	put_context(&r);
	if (counter)
		put_timestamp(&r, counter);
	append(&t->executions->all,
	       (struct execution){ .kind = EXECUTION_RUN, .cpu = cpu, .tid = tid, .time = time });
	while (step(&r))
		;
	r.area->last_range = t->executions->all.count;
	take_ending(&r);
}

/* A file of one page of code, which is one function. */
static void say_file(struct tracer *t, const struct made_code *code)
{
	const u64 start = code->at[0].address;
	struct text rest = { 0 };

	text_printf(&rest, "symfs/w/%s type=exec arch=%s", code->name,
		    code->set == CODE_A64 ? "arm64" : "arm");
	tracer_say(t, "elf", &rest);
	text_printf(&rest, "address=%#" PRIx64 " offset=%d size=%d", start, CODE_FILE_OFFSET,
		    CODE_SIZE);
	tracer_say(t, "segment", &rest);
	text_printf(&rest, ".text address=%#" PRIx64 " offset=%d size=%d bytes=", start,
		    CODE_FILE_OFFSET, CODE_SIZE);
	for (const struct code_instruction *i = code->at; i < code->at + NR_CODE_INSTRUCTIONS; i++)
		tracer_put_hex(&rest, (struct bytes){ .data = i->bytes, .size = i->size });
	tracer_say(t, "section", &rest);
	text_printf(&rest, "%s value=%#" PRIx64 " size=%d", code->name, start, CODE_SIZE);
	tracer_say(t, "symbol", &rest);
}

void take_etm_code(struct tracer *t)
{
	struct statement_options *o = &t->options;
	struct made_code *code = must(arena_alloc(t->arena, sizeof(*code)));
	const u64 start = options_number(o, "start", 0);

	code->name = options_text(o, "name", "");
	code->set = options_choice(o, "set", CODE_SET_NAMES);
	if (!*code->name || !start || start % CODE_SIZE)
		options_reject(o, "code needs a name, and a start at the beginning of a page");
	code_make(code, start, options_number(o, "seed", t->codes.count));
	append(&t->codes, code);
	say_file(t, code);
}

/* An ETM 4.4 or an ETE, with 32-bit thread ids and no speculation. */
static void describe_unit(const struct tracer *t, u64 config, u8 id, u64 version, struct text *out)
{
	enum { IDR0 = 0x28000ea1, IDR1_OF_ETM = 0x4100f443, IDR1_OF_ETE = 0x4100fff0 };
	enum { IDR2 = 0x20001088, IDR8 = 0, AUTHSTATUS = 0xcc, DEVARCH = 0x47705a13 };
	const bool has_time_source = version > 1;

	text_printf(out, ",%d,%#" PRIx64 ",%u", ETM4_TS_SOURCE + t->is_ete + has_time_source,
		    config, id);
	text_printf(out, ",%#x,%#x,%#x,%#x,%#x", IDR0, t->is_ete ? IDR1_OF_ETE : IDR1_OF_ETM, IDR2,
		    IDR8, AUTHSTATUS);
	if (t->is_ete)
		text_printf(out, ",%#x", DEVARCH);
	if (has_time_source)
		text_printf(out, ",%d", t->has_kernel_clock);
}

/* Version 0.1 of the record names the sink too, and an id need be unique only in that. */
static void say_ids(struct tracer *t, bool is_by_sink)
{
	enum { SINK_SHIFT = 8, MINOR_VERSION_SHIFT = 56 };

	for (u64 id = 1; id <= t->areas.count; id++) {
		const u64 sink = is_by_sink ? id << SINK_SHIFT | BIT(MINOR_VERSION_SHIFT) : 0;
		struct text record = { 0 };

		text_printf(&record, "AUX_OUTPUT_HW_ID hw_id=%#" PRIx64, id | sink);
		tracer_say_record(t, t->areas.at[id - 1], &record);
	}
}

/* Each unit has a sink of its own. */
void take_etm_units(struct tracer *t)
{
	enum { RESERVED_CONFIG = 1, PMU_SHIFT = 32 };
	struct statement_options *o = &t->options;
	const u64 version = 1 + options_choice(o, "version", "1|2");
	const bool is_raw = options_choice(o, "sink", "formatted|raw");
	const size_t count = fields_count(&o->fields, "cpu");
	u64 config = RESERVED_CONFIG | (t->sample_type & SAMPLE_TIME ? ETM4_TIMESTAMPS : 0);
	struct text record = { 0 };

	t->is_ete = options_choice(o, "protocol", "etm4|ete");
	t->has_thread_in_vmid = options_choice(o, "thread", "context|vmid");
	t->has_kernel_clock = !options_choice(o, "clock", "kernel|own");
	config |= t->has_thread_in_vmid ? ETM4_VMID | ETM4_VMID_IS_THREAD : ETM4_CONTEXT_ID;
	if (t->areas.count || !is_source_id((unsigned int)count)) {
		options_reject(o,
			       "\"trace units\" comes before all runs, once, with 1 to 111 CPUs");
		return;
	}
	text_printf(&record, "AUXTRACE_INFO type=%d data=%" PRIu64 ",%#" PRIx64 ",0", AUX_CS_ETM,
		    version, t->pmu_type << PMU_SHIFT | count);
	for (u8 id = 1; id <= count; id++) {
		struct trace_area *area = tracer_area(t, (s32)options_number(o, "cpu", 0), -1);

		area->is_unit = true;
		area->id = is_raw ? 0 : id;
		text_printf(&record, ",%#" PRIx64 ",%d", t->is_ete ? ETE_MAGIC : ETM4_MAGIC,
			    area->cpu);
		describe_unit(t, config, id, version, &record);
	}
	tracer_say(t, "record", &record);
	if (version > 1)
		say_ids(t, options_choice(o, "ids", "global|by-sink"));
}
