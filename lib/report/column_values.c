// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/column_values.h"

#include <ctype.h>

#include "arm-spe/vector.h"
#include "report/source_text.h"
#include "report/value_text.h"

enum { LONGEST_NAME = 512, ADDRESS_SIGN_BIT = 63 };

static const struct sample *sample_of(const struct column_input *input)
{
	return &input->item->record.sample;
}

static struct value named(const struct label *label)
{
	return (struct value){ .label = label };
}

u64 read_tid(const struct column_input *input)
{
	return (u64)(s64)input->item->record.id.tid;
}

u64 read_pid(const struct column_input *input)
{
	return (u64)(s64)input->item->record.id.pid;
}

u64 read_cpu(const struct column_input *input)
{
	return (u64)(s64)input->item->record.id.cpu;
}

u64 read_socket(const struct column_input *input)
{
	s32 cpu = input->item->record.id.cpu, socket = -1;

	if (cpu >= 0 && (u32)cpu < input->features->topology.places.count)
		socket = input->features->topology.places.at[cpu].socket;
	return (u64)(s64)socket;
}

u64 read_time(const struct column_input *input)
{
	u64 time = input->item->record.id.time;

	return time - time % input->time_quantum;
}

u64 read_parallelism(const struct column_input *input)
{
	return input->parallelism;
}

struct value read_comm(const struct column_input *input, const struct frame *unused)
{
	(void)unused;
	return named(label_of_lasting(input->labels, input->item->view.comm));
}

/* "kworker/3:12" is "kworker/<N>:<N>". */
struct value read_comm_without_digits(const struct column_input *input, const struct frame *unused)
{
	const char *comm = input->item->view.comm;
	const struct label *label;
	struct text name = { 0 };

	(void)unused;
	for (size_t i = 0; comm[i]; i++) {
		if (!isdigit((u8)comm[i]))
			text_putc(&name, comm[i]);
		else if (!isdigit((u8)comm[i + 1]))
			text_puts(&name, "<N>");
	}
	label = label_of_text(input->labels, text_string(&name));
	input->labels->out_of_memory |= name.failed;
	text_free(&name);
	return named(label);
}

struct value read_cgroup(const struct column_input *input, const struct frame *unused)
{
	const char *name = input->item->cgroup;

	(void)unused;
	if (!sample_of(input)->cgroup)
		return named(NULL);
	return (struct value){ .label = label_of_lasting(input->labels, name ? name : "unknown"),
			       .number = sample_of(input)->cgroup };
}

/* The label has the device in place of an address. */
struct value read_cgroup_namespace(const struct column_input *input, const struct frame *unused)
{
	const struct label device = { .call = { .name = "",
						.address = input->cgroup_namespace.dev } };

	(void)unused;
	return (struct value){ .label = label_add(input->labels, &device),
			       .number = input->cgroup_namespace.inode };
}

struct value read_parent(const struct column_input *input, const struct frame *unused)
{
	(void)unused;
	return named(input->parent);
}

struct value read_payload(const struct column_input *input, const struct frame *unused)
{
	(void)unused;
	return named(label_of_text(input->labels, input->payload));
}

struct value read_vector_use(const struct column_input *input, const struct frame *unused)
{
	const struct spe_record *record = input->has_spe_records ? input->item->traced.decoded :
								   NULL;

	(void)unused;
	return named(record ? label_of_lasting(input->labels, spe_vector_use(record)) : NULL);
}

struct value read_image(const struct column_input *input, const struct frame *frame)
{
	return named(frame->image ? label_of_lasting(input->labels, frame->image->short_name) :
				    NULL);
}

struct value read_map_size(const struct column_input *input, const struct frame *frame)
{
	const struct view *view = &input->item->view;
	const struct map *map;

	if (!frame->image)
		return (struct value){ 0 };
	map = maps_find(frame->mode == MODE_KERNEL ? view->modules : view->user, frame->ip);
	if (!map)
		map = view->kernel;
	return (struct value){ .number = map->end - map->start };
}

struct value read_address(const struct column_input *input, const struct frame *frame)
{
	(void)input;
	return (struct value){ .number = frame->ip };
}

/* Without line information, perf gives the offset in the function or the file. */
struct value read_line(const struct column_input *input, const struct frame *frame)
{
	const char *function = frame_function(frame);
	const char *image = frame->image ? frame->image->short_name : "??";
	char line[LONGEST_NAME];

	if (frame_line(frame))
		return named(label_of_lasting(input->labels, frame_line(frame)));
	if (function)
		snprintf(line, sizeof(line), "%s+%" PRIu64, function, frame->place.offset);
	else
		snprintf(line, sizeof(line), "%s[%" PRIx64 "]", image, frame->offset);
	return named(label_of_text(input->labels, line));
}

struct value read_source_file(const struct column_input *input, const struct frame *frame)
{
	const char *line = frame_line(frame);
	const char *colon = line ? strrchr(line, ':') : NULL;
	char file[LONGEST_NAME] = "";

	if (colon)
		snprintf(file, sizeof(file), "%.*s", (int)(colon - line), line);
	return named(label_of_text(input->labels, file));
}

struct value read_function(const struct column_input *input, const struct frame *frame)
{
	return (struct value){ .label = label_of_function(input->labels, frame),
			       .number = frame_function(frame) ? 0 : frame->offset };
}

struct value read_function_and_offset(const struct column_input *input, const struct frame *frame)
{
	const struct label *function = label_of_function(input->labels, frame);

	return (struct value){ .label = function,
			       .number = frame->offset - function->call.address };
}

struct value read_function_and_address(const struct column_input *input, const struct frame *frame)
{
	struct label symbol = { .call.name = frame_function(frame) };
	bool in_kernel = frame->ip >> ADDRESS_SIGN_BIT;

	if (frame->image)
		in_kernel = frame->mode == MODE_KERNEL;
	if (symbol.call.name)
		symbol.call.address = frame->ip - frame->place.offset;
	symbol.level = level_of_mode(in_kernel ? MODE_KERNEL : MODE_USER);
	return (struct value){ .label = label_add(input->labels, &symbol), .number = frame->ip };
}

struct value read_function_size(const struct column_input *input, const struct frame *frame)
{
	(void)input;
	return (struct value){ .number = frame->place.name ? frame->place.size : 0 };
}

struct value read_instruction(const struct column_input *input, const struct frame *frame)
{
	return (struct value){ .label = label_of_function(input->labels, frame),
			       .number = frame->ip };
}

/* A line of a file is the same in every process, but one of anonymous memory is not. */
struct value read_cache_line(const struct column_input *input, const struct frame *frame)
{
	const struct image *image = frame->image;
	struct label line = { .call.name = frame_function(frame), .level = 'X' };

	if (image) {
		line.call.image = image->name;
		line.level = level_of_mode(frame->mode);
	}
	if (line.call.name)
		line.call.address = frame->offset - frame->place.offset;
	if (image && (image->key.kind == IMAGE_MEMORY || image->key.kind == IMAGE_JIT))
		line.process = input->item->record.id.pid;
	return (struct value){ .label = label_add(input->labels, &line), .number = frame->offset };
}

u64 read_prediction(const struct column_input *input)
{
	if (branch_flag(input->branch, BRANCH_PREDICTED))
		return PREDICTION_RIGHT;
	return branch_flag(input->branch, BRANCH_MISPRED) ? PREDICTION_WRONG : PREDICTION_UNKNOWN;
}

u64 read_in_transaction(const struct column_input *input)
{
	return branch_flag(input->branch, BRANCH_IN_TX);
}

u64 read_aborted(const struct column_input *input)
{
	return branch_flag(input->branch, BRANCH_ABORT);
}

u64 read_cycles(const struct column_input *input)
{
	return branch_flag(input->branch, BRANCH_CYCLES);
}

static struct branch_counts history_of(const struct column_input *input)
{
	struct branch_counts sum = { 0 };

	for (size_t i = 0; input->stack.counts && i < input->stack.count; i++)
		branch_counts_add(&sum, &input->stack.counts[i], 1);
	return sum;
}

u64 history_length(const struct column_input *input)
{
	return history_of(input).targets;
}

u64 history_predicted(const struct column_input *input)
{
	return history_of(input).predicted;
}

u64 history_aborted(const struct column_input *input)
{
	return history_of(input).aborted;
}

u64 history_cycles(const struct column_input *input)
{
	return history_of(input).cycles;
}

/* A branch weighs as much as the cycles that it took. */
u64 read_weight(const struct column_input *input)
{
	if (input->branch)
		return MAX(read_cycles(input), 1);
	return sample_weight(&input->item->record.event->attr, sample_of(input));
}

u64 read_second_weight(const struct column_input *input)
{
	return sample_second_weight(&input->item->record.event->attr, sample_of(input));
}

u64 read_third_weight(const struct column_input *input)
{
	return sample_third_weight(&input->item->record.event->attr, sample_of(input));
}

u64 read_transaction(const struct column_input *input)
{
	return sample_of(input)->transaction;
}

u64 read_level(const struct column_input *input)
{
	return sample_of(input)->data_src & SOURCE_LEVEL_BITS;
}

u64 read_snoop(const struct column_input *input)
{
	return sample_of(input)->data_src & SOURCE_SNOOP_BITS;
}

u64 read_tlb(const struct column_input *input)
{
	return sample_of(input)->data_src & SOURCE_TLB_BITS;
}

u64 read_lock(const struct column_input *input)
{
	return sample_of(input)->data_src & SOURCE_LOCK_BITS;
}

u64 read_block(const struct column_input *input)
{
	return sample_of(input)->data_src & SOURCE_BLOCK_BITS;
}

u64 read_physical_address(const struct column_input *input)
{
	return sample_of(input)->phys_addr;
}

u64 read_data_page_size(const struct column_input *input)
{
	return sample_of(input)->data_page_size;
}

u64 read_code_page_size(const struct column_input *input)
{
	return sample_of(input)->code_page_size;
}

static u64 period_in(const struct column_input *input, enum cpu_mode mode)
{
	return record_mode(&input->item->record) == mode ? input->weight.period : 0;
}

u64 period_in_kernel(const struct column_input *input)
{
	return period_in(input, MODE_KERNEL);
}

u64 period_in_user(const struct column_input *input)
{
	return period_in(input, MODE_USER);
}

u64 period_in_guest_kernel(const struct column_input *input)
{
	return period_in(input, MODE_GUEST_KERNEL);
}

u64 period_in_guest_user(const struct column_input *input)
{
	return period_in(input, MODE_GUEST_USER);
}

/* The parts of union perf_mem_data_src, and their values, from <linux/perf_event.h>. */
enum { OP_SHIFT = 0, OP_BITS = 5, OP_LOAD = 2, OP_STORE = 4, OP_PREFETCH = 8, OP_EXECUTE = 16 };
enum { SNOOP_SHIFT = 19, SNOOP_BITS = 5, SNOOP_HIT = 4, SNOOP_MISS = 8, SNOOP_MODIFIED = 16 };
enum { TLB_SHIFT = 26, TLB_BITS = 7, TLB_HIT = 2, TLB_MISS = 4, TLB_L1 = 8, TLB_L2 = 16 };
enum { LEVEL_SHIFT = 33, LEVEL_BITS = 4 };
enum {
	LEVEL_L1 = 1,
	LEVEL_L2 = 2,
	LEVEL_L3 = 3,
	LEVEL_L4 = 4,
	LEVEL_L2_BUFFER = 5,
	LEVEL_MEMORY_SIDE_CACHE = 6,
	LEVEL_UNCACHED = 8,
	LEVEL_CXL = 9,
	LEVEL_IO = 10,
	LEVEL_L1_BUFFER = 12,
	LEVEL_RAM = 13,
	LEVEL_PERSISTENT = 14,
};

/* The index of @value, or @count if it is not there. */
static unsigned int index_of(u64 value, const u8 *values, unsigned int count)
{
	unsigned int index = 0;

	while (index < count && values[index] != value)
		index++;
	return index;
}

unsigned int share_by_operation(u64 data_src)
{
	static const u8 shares[] = { OP_LOAD, OP_STORE, OP_LOAD | OP_STORE, OP_PREFETCH,
				     OP_EXECUTE };
	u64 operation = bit_field(data_src, OP_SHIFT, OP_BITS);

	if (operation & OP_PREFETCH)
		operation = OP_PREFETCH;
	else if (operation & OP_EXECUTE)
		operation = OP_EXECUTE;
	return index_of(operation, shares, ARRAY_SIZE(shares));
}

unsigned int share_by_cache(u64 data_src)
{
	static const u8 shares[] = { LEVEL_L1, LEVEL_L2,	LEVEL_L3,
				     LEVEL_L4, LEVEL_L1_BUFFER, LEVEL_L2_BUFFER };

	return index_of(bit_field(data_src, LEVEL_SHIFT, LEVEL_BITS), shares, ARRAY_SIZE(shares));
}

unsigned int share_by_memory(u64 data_src)
{
	static const u8 shares[] = { LEVEL_RAM, LEVEL_MEMORY_SIDE_CACHE, LEVEL_UNCACHED, LEVEL_CXL,
				     LEVEL_IO,	LEVEL_PERSISTENT };

	return index_of(bit_field(data_src, LEVEL_SHIFT, LEVEL_BITS), shares, ARRAY_SIZE(shares));
}

unsigned int share_by_snoop(u64 data_src)
{
	static const u8 shares[] = { SNOOP_HIT, SNOOP_MODIFIED, SNOOP_MISS };

	return index_of(bit_field(data_src, SNOOP_SHIFT, SNOOP_BITS), shares, ARRAY_SIZE(shares));
}

unsigned int share_by_tlb(u64 data_src)
{
	static const u8 shares[] = { TLB_L1 | TLB_HIT, TLB_L2 | TLB_HIT, TLB_L1 | TLB_L2 | TLB_HIT,
				     TLB_MISS };
	u64 tlb = bit_field(data_src, TLB_SHIFT, TLB_BITS);

	return index_of(tlb & TLB_MISS ? TLB_MISS : tlb, shares, ARRAY_SIZE(shares));
}
