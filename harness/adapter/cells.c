// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/cells.h"

#include <ctype.h>

#include "base/lines.h"
#include "base/parse.h"
#include "harness/adapter/access_words.h"

static struct cell of_value(const char *value)
{
	return (struct cell){ .value = value };
}

static struct cell read_name(char *text, struct arena *arena)
{
	(void)arena;
	if (word_index("[unknown] [other] unknown N/A -", " ", text) >= 0)
		return of_value(VALUE_UNKNOWN);
	return of_value(text);
}

static struct cell read_name_without_digits(char *text, struct arena *arena)
{
	struct text name = { 0 };

	for (const char *c = text; *c; c++) {
		if (starts_with(c, "<N>")) {
			text_putc(&name, '#');
			c += strlen("N>");
		} else {
			text_putc(&name, *c);
		}
	}
	return of_value(keep_text(arena, &name));
}

static struct cell read_number(char *text, struct arena *arena)
{
	char *end;
	long long number = strtoll(text, &end, 10);

	if (end == text || *end)
		return read_name(text, arena);
	return of_value(format(arena, "%lld", number));
}

static struct cell read_size(char *text, struct arena *arena)
{
	static const char units[] = "BKMG";
	char *end;
	u64 number = strtoull(text, &end, 10);
	const char *unit = end > text && *end && !end[1] ? strchr(units, *end) : NULL;

	if (!unit)
		return read_name(text, arena);
	return of_value(format(arena, "%" PRIu64, number << (10 * (unit - units))));
}

static struct cell read_time(char *text, struct arena *arena)
{
	u64 time;

	return of_value(parse_time(text, &time) ? format(arena, "%" PRIu64, time) : text);
}

/* "4711:name" */
static struct cell read_thread(char *text, struct arena *arena)
{
	struct cell cell = read_number(strsep(&text, ":"), arena);

	cell.thread_name = text ? text : "";
	return cell;
}

static const char *mode_marked(char mark)
{
	switch (mark) {
	case '.':
		return "user";
	case 'k':
		return "kernel";
	case 'H':
		return "hypervisor";
	case 'g':
		return "guest-kernel";
	case 'u':
		return "guest-user";
	default:
		return VALUE_UNKNOWN;
	}
}

/* "[k] name+0x20", where the mark may be left out, and an address may take the name's place. */
static struct cell read_place(char *text, struct arena *arena)
{
	struct cell cell = { 0 };
	u64 address;

	if (strlen(text) > strlen("[k] ") && *text == '[' && starts_with(text + 2, "] ")) {
		cell.mode = mode_marked(text[1]);
		text += strlen("[k] ");
	}
	if (ends_with(text, "+0x0"))
		text[strlen(text) - strlen("+0x0")] = '\0';
	cell.value = text;
	if (*text == '0' && parse_u64(text, 16, &address))
		cell.value = format(arena, "0x%" PRIx64, address);
	return cell;
}

static struct cell read_answer(char *text, struct arena *arena)
{
	if (word_index("Y T A", " ", text) >= 0)
		return of_value("yes");
	return word_index("N .", " ", text) >= 0 ? of_value("no") : read_name(text, arena);
}

static struct cell read_access(char *text, struct arena *arena)
{
	return of_value(read_access_words(text, arena));
}

const struct column_kind member_column = { .read = read_name };

static const struct column_kind kinds[] = {
	{ .headings = "Overhead|Self", .name = "overhead" },
	{ .headings = "Children", .name = "overhead_children" },
	{ .headings = "Latency", .name = "latency" },
	{ .headings = "sys", .name = "overhead_sys" },
	{ .headings = "usr", .name = "overhead_us" },
	{ .headings = "guest sys", .name = "overhead_guest_sys" },
	{ .headings = "guest usr", .name = "overhead_guest_us" },
	{ .headings = "Samples", .name = "sample" },
	{ .headings = "Period", .name = "period" },
	{ .headings = "Weight1", .name = "weight1" },
	{ .headings = "Weight2", .name = "weight2" },
	{ .headings = "Weight3", .name = "weight3" },
	{ .headings = "Predicted", .name = "callchain_branch_predicted" },
	{ .headings = "Abort", .name = "callchain_branch_abort" },
	{ .headings = "Cycles", .name = "callchain_branch_cycles" },
	{ .headings = "Mem Op",
	  .name = "op",
	  .classes = "Load=load Store=store Ld+St=load-and-store Pfetch=prefetch Exec=execute "
		     "Other=other" },
	{ .headings = "Cache",
	  .name = "cache",
	  .classes = "L1=l1 L2=l2 L3=l3 L4=l4 L1-buf=fill-buffer L2-buf=miss-buffer Other=other" },
	{ .headings = "Memory",
	  .name = "memory",
	  .classes = "RAM=ram MSC=memory-side Uncach=uncached CXL=cxl IO=io PMEM=persistent "
		     "Other=other" },
	{ .headings = "Snoop",
	  .name = "snoop",
	  .classes = "Hit=hit HitM=modified Miss=miss Other=other" },
	{ .headings = "D-TLB",
	  .name = "dtlb",
	  .classes = "L1-Hit=l1 L2-Hit=l2 L?-Hit=any Miss=miss Other=other" },

	{ .headings = "Command", .name = "comm", .read = read_name },
	{ .headings = "CommandNoDigit", .name = "comm_nodigit", .read = read_name_without_digits },
	{ .headings = "Pid:Command", .name = "pid", .read = read_thread },
	{ .headings = "Tgid:Command", .name = "tgid", .read = read_thread },
	{ .headings = "Cgroup", .name = "cgroup", .read = read_name },
	{ .headings = "cgroup id (dev/inode)", .name = "cgroup_id", .read = read_name },
	{ .headings = "CPU", .name = "cpu", .read = read_number },
	{ .headings = "Socket", .name = "socket", .read = read_number },
	{ .headings = "Time", .name = "time", .read = read_time },
	{ .headings = "Parallelism", .name = "parallelism", .read = read_number },

	{ .headings = "Shared Object", .name = "dso", .read = read_name },
	{ .headings = "Symbol", .name = "symbol", .read = read_place },
	{ .headings = "Symbol Offset", .name = "symoff", .read = read_place },
	{ .headings = "Address", .name = "addr", .read = read_place },
	{ .headings = "Parent symbol", .name = "parent", .read = read_name },
	{ .headings = "Symbol size", .name = "symbol_size", .read = read_number },
	{ .headings = "DSO size", .name = "dso_size", .read = read_number },
	{ .headings = "Code Page Size", .name = "code_page_size", .read = read_size },
	{ .headings = "Trace output", .name = "trace", .read = read_name },
	{ .headings = "IPC [IPC Coverage]|IPC   [IPC Coverage]", .read = read_name },

	{ .headings = "Local Weight", .name = "local_weight", .read = read_number },
	{ .headings = "Weight", .name = "weight", .read = read_number },
	{ .headings = "Local INSTR Latency|Finish Cyc",
	  .name = "local_ins_lat",
	  .read = read_number },
	{ .headings = "INSTR Latency|Global Finish_cyc", .name = "ins_lat", .read = read_number },
	{ .headings = "Local Pipeline Stage Cycle|Local Retire Latency|Dispatch Cyc",
	  .name = "local_p_stage_cyc",
	  .read = read_number },
	{ .headings = "Pipeline Stage Cycle|Retire Latency|Global Dispatch_cyc",
	  .name = "p_stage_cyc",
	  .read = read_number },
	{ .headings = "Transaction", .name = "transaction", .read = read_access },

	{ .headings = "Source Shared Object", .name = "dso_from", .read = read_name },
	{ .headings = "Target Shared Object", .name = "dso_to", .read = read_name },
	{ .headings = "Source Symbol", .name = "symbol_from", .read = read_place },
	{ .headings = "Target Symbol", .name = "symbol_to", .read = read_place },
	{ .headings = "Source Address", .name = "addr_from", .read = read_place },
	{ .headings = "Target Address", .name = "addr_to", .read = read_place },
	{ .headings = "Branch Mispredicted", .name = "mispredict", .read = read_answer },
	{ .headings = "Branch in transaction", .name = "in_tx", .read = read_answer },
	{ .headings = "Transaction abort", .name = "abort", .read = read_answer },
	{ .headings = "Basic Block Cycles", .name = "cycles", .read = read_number },

	{ .headings = "Code Symbol", .name = "symbol_iaddr", .read = read_place },
	{ .headings = "Data Symbol", .name = "symbol_daddr", .read = read_place },
	{ .headings = "Data Object", .name = "dso_daddr", .read = read_name },
	{ .headings = "Data Cacheline", .name = "dcacheline", .read = read_place },
	{ .headings = "Data Physical Address", .name = "phys_daddr", .read = read_place },
	{ .headings = "Data Page Size", .name = "data_page_size", .read = read_size },
	{ .headings = "Memory access", .name = "mem", .read = read_access },
	{ .headings = "Snoop", .name = "snoop", .read = read_access },
	{ .headings = "TLB access", .name = "tlb", .read = read_access },
	{ .headings = "Locked", .name = "locked", .read = read_access },
	{ .headings = "Blocked", .name = "blocked", .read = read_access },
};

const struct column_kind *column_headed(const char *text, bool with_classes, size_t *length)
{
	const struct column_kind *longest = NULL;

	*length = 0;
	for (const struct column_kind *kind = kinds; kind < kinds + ARRAY_SIZE(kinds); kind++) {
		for (const char *heading = kind->headings; *heading; heading += *heading == '|') {
			size_t size = strcspn(heading, "|");

			if ((kind->classes != NULL) == with_classes && size > *length &&
			    strncmp(text, heading, size) == 0 && !isalnum((u8)text[size])) {
				longest = kind;
				*length = size;
			}
			heading += size;
		}
	}
	return longest;
}

bool read_scaled_number(const char *word, u64 *number)
{
	*number = 0;
	if (!isdigit((u8)*word))
		return false;
	for (; isdigit((u8)*word) || *word == '.'; word++)
		if (*word != '.' && (__builtin_mul_overflow(*number, 10, number) ||
				     __builtin_add_overflow(*number, *word - '0', number)))
			return false;
	return !*word || same_string(word, "%");
}

bool scale_number(struct fact *fact)
{
	if (!read_scaled_number(fact->text, &fact->number))
		return false;
	fact->type = FACT_DECIMAL;
	return true;
}
