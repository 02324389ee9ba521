// SPDX-License-Identifier: LGPL-2.1-or-later
/* The layouts are those of trace-cmd.dat(5), version 6, and of tracefs's "format" files. */
#include "harness/scenario/tracepoints.h"

#include "data/codec.h"
#include "util/words.h"

enum {
	WORD = 0, /* as a size: that of the machine's long */
	COMMON_SIZE = 8, /* of the members that every tracepoint begins with */
	LOCATION_SIZE = 4,
	LENGTH_SHIFT = 16, /* in a location, above the offset */
	RAW_SIZE_SIZE = 4, /* the size before a sample's raw data; both fill whole u64s */
	PAGE_BYTES = 4096,
	MOST_ELEMENTS = 1024,
};

static const struct member_type {
	const char *names; /* between commas */
	unsigned int size;
	bool is_signed;
} member_types[] = {
	{ .names = "char,u8,bool,unsigned char", .size = 1 },
	{ .names = "s8", .size = 1, .is_signed = true },
	{ .names = "u16,unsigned short", .size = 2 },
	{ .names = "s16,short", .size = 2, .is_signed = true },
	{ .names = "u32,unsigned int", .size = 4 },
	{ .names = "s32,int,pid_t", .size = 4, .is_signed = true },
	{ .names = "u64", .size = 8 },
	{ .names = "s64", .size = 8, .is_signed = true },
	{ .names = "unsigned long,size_t,void *", .size = WORD },
	{ .names = "long", .size = WORD, .is_signed = true },
};

/* Where a member's value is: in its place, or after the last member. */
enum placement { IN_PLACE, AT_OFFSET, AT_RELATIVE_OFFSET };

struct member {
	const char *declaration, *name;
	enum placement placement;
	unsigned int element_size, count, offset, size;
	bool is_signed, is_string;
};

struct made_tracepoint {
	const char *system, *name, *print;
	u64 id;
	ARRAY(struct member) members;
	unsigned int size;
};

bool describes_tracepoint(const struct statement *s)
{
	return says(s, "tracepoint") || says(s, "member") || says(s, "print");
}

static int add_tracepoint(struct made_tracepoints *t, const struct statement *s,
			  struct pp_error *error)
{
	struct made_tracepoint *tracepoint = must(arena_alloc(&t->arena, sizeof(*tracepoint)));
	char *rest = must(arena_strdup(&t->arena, s->rest));
	char *name = next_word(&rest);

	*tracepoint = (struct made_tracepoint){ .print = "\"\"", .size = COMMON_SIZE };
	tracepoint->system = strsep(&name, ":");
	tracepoint->name = name;
	if (!name || !parse_u64(rest, 0, &tracepoint->id) || tracepoint->id > UINT16_MAX)
		return statement_fail(s, error, "expected SYSTEM:NAME and its number");
	append(&t->all, tracepoint);
	return 0;
}

static const struct member_type *type_named(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(member_types); i++)
		if (word_index(member_types[i].names, ",", name) >= 0)
			return &member_types[i];
	return NULL;
}

/* Cuts "[N]" off @name. The count is 1 without it, and 0 if N is no sensible number. */
static unsigned int take_count(char *name)
{
	char *number = name;
	u64 count;

	strsep(&number, "[");
	if (!number)
		return 1;
	if (!parse_u64(strsep(&number, "]"), 10, &count) || count > MOST_ELEMENTS)
		return 0;
	return (unsigned int)count;
}

/* "TYPE NAME", "TYPE NAME[N]", "__data_loc TYPE[] NAME" or "__rel_loc TYPE[] NAME". */
static bool parse_member(struct made_tracepoints *t, struct member *m)
{
	char *type_name = must(arena_strdup(&t->arena, m->declaration));
	char *name = strrchr(type_name, ' ');
	const struct member_type *type;

	if (!name)
		return false;
	*name++ = '\0';
	m->count = take_count(name);
	m->name = name;
	if (starts_with(type_name, "__data_loc "))
		m->placement = AT_OFFSET;
	if (starts_with(type_name, "__rel_loc "))
		m->placement = AT_RELATIVE_OFFSET;
	if (m->placement != IN_PLACE) {
		next_word(&type_name);
		type_name[strcspn(type_name, "[")] = '\0';
	}
	type = type_named(type_name);
	if (!type || !m->count)
		return false;
	m->element_size = type->size == WORD ? t->format.word_size : type->size;
	m->is_signed = type->is_signed;
	m->is_string = same_string(type_name, "char") && strchr(m->declaration, '[');
	m->size = m->placement == IN_PLACE ? m->count * m->element_size : LOCATION_SIZE;
	return true;
}

static int add_member(struct made_tracepoints *t, struct made_tracepoint *tracepoint,
		      const struct statement *s, struct pp_error *error)
{
	struct member m = { .declaration = squeezed_line(&t->arena, s->rest) };
	unsigned int alignment;

	if (!parse_member(t, &m))
		return statement_fail(s, error,
				      "expected a declaration such as \"int cpu\", "
				      "\"char comm[16]\" or \"__data_loc char[] path\"");
	alignment = m.placement == IN_PLACE ? m.element_size : LOCATION_SIZE;
	m.offset = tracepoint->size + -tracepoint->size % alignment;
	tracepoint->size = m.offset + m.size;
	append(&tracepoint->members, m);
	return 0;
}

static int read_statement(struct made_tracepoints *t, const struct statement *s,
			  struct pp_error *error)
{
	struct made_tracepoint *last = t->all.count ? t->all.at[t->all.count - 1] : NULL;

	if (says(s, "tracepoint"))
		return add_tracepoint(t, s, error);
	if (!last)
		return statement_fail(s, error, "\"%s\" must follow a tracepoint", s->keyword);
	if (says(s, "member"))
		return add_member(t, last, s, error);
	last->print = s->rest;
	return 0;
}

int made_tracepoints_read(struct made_tracepoints *t, const struct statements *statements,
			  struct byte_format format, struct pp_error *error)
{
	*t = (struct made_tracepoints){ .format = format };
	array_for_each(s, &statements->all)
		if (describes_tracepoint(s) && read_statement(t, s, error) < 0)
			return -1;
	return 0;
}

void made_tracepoints_free(struct made_tracepoints *t)
{
	array_for_each(tracepoint, &t->all)
		array_free(&(*tracepoint)->members);
	array_free(&t->all);
	arena_free(&t->arena);
}

static void print_member(struct text *out, const char *declaration, unsigned int offset,
			 unsigned int size, bool is_signed)
{
	text_printf(out, "\tfield:%s;\toffset:%u;\tsize:%u;\tsigned:%d;\n", declaration, offset,
		    size, is_signed);
}

static const char *format_file(struct made_tracepoints *t, const struct made_tracepoint *tracepoint)
{
	struct text out = { 0 };

	text_printf(&out, "name: %s\nID: %" PRIu64 "\nformat:\n", tracepoint->name, tracepoint->id);
	print_member(&out, "unsigned short common_type", 0, 2, false);
	print_member(&out, "unsigned char common_flags", 2, 1, false);
	print_member(&out, "unsigned char common_preempt_count", 3, 1, false);
	print_member(&out, "int common_pid", 4, 4, true);
	text_putc(&out, '\n');
	array_for_each(m, &tracepoint->members)
		print_member(&out, m->declaration, m->offset, m->size, m->is_signed);
	text_printf(&out, "\nprint fmt: %s\n", tracepoint->print);
	return keep_text(&t->arena, &out);
}

/* A reader learns the size of the kernel's long from that of "commit". */
static const char *page_header_file(struct made_tracepoints *t)
{
	unsigned int word = t->format.word_size, start = sizeof(u64) + word;
	struct text out = { 0 };

	print_member(&out, " u64 timestamp", 0, sizeof(u64), false);
	print_member(&out, " local_t commit", sizeof(u64), word, true);
	print_member(&out, " int overwrite", sizeof(u64), 1, true);
	print_member(&out, " char data", start, PAGE_BYTES - start, false);
	return keep_text(&t->arena, &out);
}

static void put_name(struct text *out, const char *name)
{
	text_add(out, name, strlen(name) + 1);
}

static void put_file(struct text *out, bool big_endian, const char *content)
{
	put_number(out, big_endian, strlen(content), sizeof(u64));
	text_puts(out, content);
}

struct bytes made_tracing_data(struct made_tracepoints *t)
{
	bool big = t->format.big_endian;
	struct text out = { 0 };
	size_t size;

	put_name(&out, "\027\010\104tracing0.6");
	put_number(&out, big, big, 1);
	put_number(&out, big, t->format.word_size, 1);
	put_number(&out, big, PAGE_BYTES, sizeof(u32));
	put_name(&out, "header_page");
	put_file(&out, big, page_header_file(t));
	put_name(&out, "header_event");
	put_file(&out, big, "");
	put_number(&out, big, 0, sizeof(u32)); /* ftrace's own formats */
	/* A system may be listed more than once, so each tracepoint has one to itself. */
	put_number(&out, big, t->all.count, sizeof(u32));
	array_for_each(tracepoint, &t->all) {
		put_name(&out, (*tracepoint)->system);
		put_number(&out, big, 1, sizeof(u32));
		put_file(&out, big, format_file(t, *tracepoint));
	}
	put_number(&out, big, 0, sizeof(u32)); /* kallsyms */
	put_number(&out, big, 0, sizeof(u32)); /* printk's formats */
	put_file(&out, big, ""); /* the names of tasks */
	size = out.size;
	return (struct bytes){ .data = (const u8 *)keep_text(&t->arena, &out), .size = size };
}

/* Appends as many elements as the sample gives. False if one is no number. */
static bool put_elements(struct made_tracepoints *t, const struct member *m, struct fields *fields,
			 struct text *out)
{
	const char *name = format(&t->arena, MEMBER_PREFIX "%s", m->name), *value;
	u64 number;

	if (m->is_string) {
		value = fields_take(fields, name);
		put_name(out, value ? value : "");
		return true;
	}
	while ((value = fields_take(fields, name))) {
		if (!fields_number(value, &number))
			return false;
		put_number(out, t->format.big_endian, number, m->element_size);
	}
	return true;
}

/* @fixed has the members before this one, and @tail what follows the last. */
static bool put_member(struct made_tracepoints *t, const struct made_tracepoint *tracepoint,
		       const struct member *m, struct fields *fields, struct text *fixed,
		       struct text *tail)
{
	size_t start = tail->size, offset = tracepoint->size + start;
	size_t end = m->offset + m->size;

	text_fill(fixed, 0, (long)(m->offset - fixed->size));
	if (!put_elements(t, m, fields, m->placement == IN_PLACE ? fixed : tail) ||
	    fixed->size > end)
		return false;
	if (m->placement == AT_RELATIVE_OFFSET)
		offset -= end;
	if (m->placement != IN_PLACE)
		put_number(fixed, t->format.big_endian,
			   (tail->size - start) << LENGTH_SHIFT | offset, LOCATION_SIZE);
	text_fill(fixed, 0, (long)(end - fixed->size));
	return true;
}

static const char *encode(struct made_tracepoints *t, const struct made_tracepoint *tracepoint,
			  struct fields *fields)
{
	const char *tid = fields_get(fields, "tid", 0), *misfit = NULL;
	struct text raw = { 0 }, tail = { 0 }, hex = { 0 };
	u64 common_pid = 0;

	if (tid)
		fields_number(tid, &common_pid);
	put_number(&raw, t->format.big_endian, tracepoint->id, sizeof(u16));
	text_fill(&raw, 0, sizeof(u16));
	put_number(&raw, t->format.big_endian, common_pid, sizeof(u32));
	array_for_each(m, &tracepoint->members)
		if (!misfit && !put_member(t, tracepoint, m, fields, &raw, &tail))
			misfit = format(&t->arena, MEMBER_PREFIX "%s", m->name);
	text_add(&raw, tail.data, tail.size);
	text_fill(&raw, 0, (long)(-(raw.size + RAW_SIZE_SIZE) % sizeof(u64)));
	text_hex_bytes(&hex, text_bytes(&raw));
	append(&fields->all,
	       ((struct field){ .name = "raw", .value = keep_text(&t->arena, &hex) }));
	text_free(&raw);
	text_free(&tail);
	return misfit;
}

const char *made_tracepoints_encode(struct made_tracepoints *t, u64 id, struct fields *fields)
{
	array_for_each(tracepoint, &t->all)
		if ((*tracepoint)->id == id)
			return encode(t, *tracepoint, fields);
	return NULL;
}
