// SPDX-License-Identifier: LGPL-2.1-or-later
/* The layouts are those of pcHeader, functab and _func in Go's package runtime. */
#include "image/go_table.h"

#include "base/text.h"
#include "image/leb128.h"

#define MAGIC_GO_1_18 UINT32_C(0xfffffff0)
#define MAGIC_GO_1_20 UINT32_C(0xfffffff1)

/* Offsets in a function's record. Go 1.20 put the first line's number before the flags. */
enum { NAME_OFFSET = 4, FRAME_SIZES_OFFSET = 16, FLAGS_OFFSET_1_18 = 37, FLAGS_OFFSET_1_20 = 41 };

enum { FLAG_TOP_FRAME = 1 << 0, FLAG_WRITES_SP = 1 << 1 };

/* The list has a function's start and the place of its record; and after the last, its end. */
enum { LIST_ENTRY_SIZE = 2 * sizeof(u32) };

static u32 u32_at(const struct go_table *table, struct bytes bytes, u64 offset)
{
	struct cursor c = cursor_at(bytes, offset, table->format);

	return cursor_u32(&c);
}

static u32 start_of(const struct go_table *table, u64 function)
{
	return u32_at(table, table->functions, function * LIST_ENTRY_SIZE);
}

static u64 record_of(const struct go_table *table, u64 function)
{
	return u32_at(table, table->functions, function * LIST_ENTRY_SIZE + sizeof(u32));
}

static bool find_function(const struct go_table *table, u64 address, u64 *function)
{
	u64 offset = address - table->text, low = 0, high = table->nr_functions;

	if (!high || offset < start_of(table, 0) || offset >= start_of(table, high))
		return false;
	while (high - low > 1) {
		u64 middle = low + (high - low) / 2;

		if (start_of(table, middle) <= offset)
			low = middle;
		else
			high = middle;
	}
	*function = low;
	return true;
}

static bool begins_runtime(const struct go_table *table, u64 address)
{
	struct cursor name;
	u64 function;

	if (!find_function(table, address, &function) ||
	    table->text + start_of(table, function) != address)
		return false;
	name = cursor_at(table->names,
			 u32_at(table, table->functions, record_of(table, function) + NAME_OFFSET),
			 table->format);
	return starts_with(cursor_string(&name), "_rt0_");
}

/*
 * From Go 1.26 on the header does not say where the code begins. Go's own linker puts it at the
 * start of .text, and then the program's entry point is that of the runtime.
 */
static bool find_text(struct go_table *table, const struct elf_file *binary)
{
	GElf_Shdr text;

	if (table->text)
		return true;
	if (!elf_section_named(binary, ".text", &text))
		return false;
	table->text = text.sh_addr;
	return begins_runtime(table, binary->entry);
}

/* The header gives each part as an offset from itself. */
static struct bytes read_part(struct cursor *header, struct bytes whole)
{
	struct cursor part = cursor_at(whole, cursor_word(header), header->format);

	return cursor_bytes(&part, cursor_left(&part));
}

static bool read_header(struct go_table *table, struct bytes whole)
{
	struct cursor c = cursor_over(whole, table->format);
	u32 magic = cursor_u32(&c);
	u16 padding = cursor_u16(&c);
	u8 instruction_unit = cursor_u8(&c);
	u8 word_size = cursor_u8(&c);

	table->nr_functions = cursor_word(&c);
	cursor_word(&c); /* the number of source files */
	table->text = cursor_word(&c);
	table->names = read_part(&c, whole);
	read_part(&c, whole); /* units */
	read_part(&c, whole); /* source files */
	table->values = read_part(&c, whole);
	table->functions = read_part(&c, whole);
	table->flags_offset = magic == MAGIC_GO_1_18 ? FLAGS_OFFSET_1_18 : FLAGS_OFFSET_1_20;
	return !c.overrun && (magic == MAGIC_GO_1_18 || magic == MAGIC_GO_1_20) && !padding &&
	       instruction_unit == 1 && word_size == table->format.word_size &&
	       table->nr_functions < table->functions.size / LIST_ENTRY_SIZE;
}

void go_table_open(struct go_table *table, const struct elf_file *binary)
{
	GElf_Shdr header;

	*table = (struct go_table){ .arch = binary->arch, .format = binary->format };
	if (!binary->arch || binary->arch->link_register != NO_REGISTER)
		return;
	if (!elf_section_named(binary, ".gopclntab", &header) &&
	    !elf_section_named(binary, ".data.rel.ro.gopclntab", &header))
		return;
	if (!read_header(table, elf_section_bytes(binary, &header)) || !find_text(table, binary))
		table->nr_functions = 0;
}

/*
 * A function's sizes are pairs of numbers: how the size changes, beginning from -1 and with the
 * sign in the lowest bit, and for how many bytes of code it then holds. A change of 0 ends them.
 * Negative if there is none for @distance from the function's start.
 */
static s32 frame_size(const struct go_table *table, u32 sizes, u64 distance)
{
	struct cursor c = cursor_at(table->values, sizes, table->format);
	u32 size = UINT32_MAX;
	u64 end = 0;

	for (u32 change; sizes && (change = (u32)cursor_uleb(&c));) {
		size += change & 1 ? ~(change >> 1) : change >> 1;
		end += (u32)cursor_uleb(&c);
		if (distance < end)
			return (s32)size;
	}
	return -1;
}

enum go_answer go_table_rule(const struct go_table *table, u64 address, struct rule *rule)
{
	s64 word = table->format.word_size;
	struct location caller = at_cfa(-word);
	u64 function, record;
	struct cursor c;
	u8 flags;
	s32 size;

	if (!find_function(table, address, &function))
		return GO_NOT_LISTED;
	record = record_of(table, function);
	c = cursor_at(table->functions, record + table->flags_offset, table->format);
	flags = cursor_u8(&c);
	size = frame_size(table, u32_at(table, table->functions, record + FRAME_SIZES_OFFSET),
			  address - table->text - start_of(table, function));
	if (c.overrun || size < 0)
		return GO_NO_RULE;
	if (flags & FLAG_TOP_FRAME)
		caller.kind = LOCATION_NONE;
	else if (flags & FLAG_WRITES_SP)
		return GO_NO_RULE;
	rule_start(rule, in_register(table->arch->stack_pointer, size + word), caller,
		   RULE_KEEPS_NONE);
	return GO_RULE;
}
