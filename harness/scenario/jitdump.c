// SPDX-License-Identifier: LGPL-2.1-or-later
/* The layouts are those of tools/perf/Documentation/jitdump-specification.txt. */
#include "harness/scenario/jitdump.h"

#include <elf.h>

#include "base/parse.h"
#include "data/codec.h"

enum {
	MAGIC = 0x4a695444,
	FORMAT_VERSION = 1,
	HEADER_SIZE = 40,
	PREFIX_SIZE = 16, /* of each record */
	MOST_BYTES = 1 << 20, /* of one function's code, or of what a header adds */
	X86_NOP = 0x90,
};

enum record_type { CODE_LOAD, CODE_MOVE, DEBUG_INFO, CODE_CLOSE, UNWINDING_INFO, LATER_TYPE };

struct dump_writer {
	const struct jitdump *dump;
	struct statement_options *o;
	struct text *out;
};

static void put(struct dump_writer *w, u64 number, size_t size)
{
	put_number(w->out, w->dump->is_big_endian, number, size);
}

static void put_option(struct dump_writer *w, const char *name, u64 otherwise, size_t size)
{
	put(w, options_number(w->o, name, otherwise), size);
}

static void put_name(struct dump_writer *w, const char *option)
{
	const char *name = options_text(w->o, option, "");

	text_add(w->out, name, strlen(name) + 1);
}

static long take_size(struct statement_options *o, const char *name)
{
	u64 size = options_number(o, name, 0);

	if (size <= MOST_BYTES)
		return (long)size;
	options_reject(o, format(o->arena, "\"%s\" is more than a megabyte", name));
	return 0;
}

void jitdump_begin(struct jitdump *dump, struct statement_options *o, struct text *content)
{
	struct dump_writer w = { .dump = dump, .o = o, .out = content };
	long extra = take_size(o, "extra");

	dump->is_big_endian = options_choice(o, "endian", "little|big");
	dump->pid = (u32)options_number(o, "pid", 0);
	put(&w, MAGIC, sizeof(u32));
	put(&w, FORMAT_VERSION, sizeof(u32));
	put(&w, HEADER_SIZE + (u64)extra, sizeof(u32));
	put(&w, dump->is_big_endian ? EM_S390 : EM_X86_64, sizeof(u32));
	put(&w, 0, sizeof(u32));
	put(&w, dump->pid, sizeof(u32));
	put(&w, 0, sizeof(u64)); /* when it was made */
	put(&w, options_choice(o, "clock", "perf|counter"), sizeof(u64));
	text_fill(content, 0, extra);
}

/* Both a load and a move begin so. Returns the code's address. */
static u64 put_owner(struct dump_writer *w)
{
	u64 address = options_number(w->o, "address", 0);

	put(w, w->dump->pid, sizeof(u32));
	put_option(w, "tid", w->dump->pid, sizeof(u32));
	put(w, address, sizeof(u64));
	return address;
}

static void put_load(struct dump_writer *w)
{
	u64 address = put_owner(w);
	long size = take_size(w->o, "size");

	put(w, address, sizeof(u64));
	put(w, (u64)size, sizeof(u64));
	put_option(w, "index", 0, sizeof(u64));
	put_name(w, "name");
	text_fill(w->out, (char)X86_NOP, size);
}

static void put_move(struct dump_writer *w)
{
	u64 address = put_owner(w);

	put_option(w, "from", 0, sizeof(u64));
	put(w, address, sizeof(u64));
	put_option(w, "size", 0, sizeof(u64));
	put_option(w, "index", 0, sizeof(u64));
}

static void put_lines(struct dump_writer *w)
{
	size_t count = fields_count(&w->o->fields, "at");

	put_option(w, "address", 0, sizeof(u64));
	put(w, count, sizeof(u64));
	while (count--) {
		put_option(w, "at", 0, sizeof(u64));
		put_option(w, "line", 0, sizeof(u32));
		put(w, 0, sizeof(u32)); /* the discriminator */
		put_name(w, "file");
	}
}

static void put_unwinding(struct dump_writer *w)
{
	struct bytes frames = options_hex(w->o, "eh_frame");
	struct bytes header = options_hex(w->o, "eh_frame_hdr");
	bool is_mapped = options_choice(w->o, "mapped", "no|yes");

	put(w, frames.size + header.size, sizeof(u64));
	put(w, header.size, sizeof(u64));
	put(w, is_mapped ? frames.size + header.size : 0, sizeof(u64));
	text_add(w->out, frames.data, frames.size);
	text_add(w->out, header.data, header.size);
}

void jitdump_add(const struct jitdump *dump, struct statement_options *o, struct text *content)
{
	struct text body = { 0 };
	struct dump_writer w = { .dump = dump, .o = o, .out = &body };
	int type = word_index("load move lines close unwinding unknown", " ", o->operand);

	if (type == CODE_LOAD)
		put_load(&w);
	else if (type == CODE_MOVE)
		put_move(&w);
	else if (type == DEBUG_INFO)
		put_lines(&w);
	else if (type == UNWINDING_INFO)
		put_unwinding(&w);
	else if (type == LATER_TYPE)
		text_fill(&body, 0, take_size(o, "size"));
	else if (type != CODE_CLOSE)
		options_reject(o, "expected load, move, lines, unwinding, close or unknown");
	w.out = content;
	put(&w, (u64)type, sizeof(u32));
	put(&w, PREFIX_SIZE + body.size, sizeof(u32));
	put_option(&w, "time", 0, sizeof(u64));
	text_add(content, body.data, body.size);
	text_free(&body);
}

void jitdump_describe(const struct statements *statements, struct words *traits,
		      struct arena *arena)
{
	array_for_each(s, &statements->all) {
		if (says(s, "jitdump") && strstr(s->rest, " extra="))
			append(&traits->all, "jitdump=longer-header");
		if (says(s, "jitdump") && strstr(s->rest, " endian=big"))
			append(&traits->all, "jitdump=big-endian");
		if (says(s, "jit"))
			append(&traits->all, format(arena, "jitdump=%.*s",
						    (int)strcspn(s->rest, " \t"), s->rest));
	}
}
