// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/import/describe.h"

#include "base/parse.h"
#include "data/record.h"
#include "synth/import/binutils.h"

enum { MADE_UP_PID = 5000007 };

struct describer {
	const struct describe_options *options;
	struct listing listing;
	struct text *out;
	struct pp_error *error;
};

static int begin(struct describer *d)
{
	d->listing = (struct listing){ .path = d->options->binary, .objdump = d->options->objdump };
	text_printf(d->out, "# Written by perfproof fixture, of /w/%s.\n",
		    last_component(d->listing.path));
	return listing_read_instructions(&d->listing, d->error);
}

static void begin_sample(struct describer *d, u64 address)
{
	text_printf(d->out, "record SAMPLE misc=%d pid=%d tid=%d ip=0x%" PRIx64,
		    d->options->shape == SHAPE_KERNEL_CHAIN ? MODE_KERNEL : MODE_USER, MADE_UP_PID,
		    MADE_UP_PID, address + d->options->bias);
}

/* Adds two lines for each frame, the innermost first: its function, and "FILE:LINE". */
static int ask_addr2line(struct describer *d, const char *program, u64 address, struct words *lines)
{
	struct arena *arena = &d->listing.arena;
	const char *rest = listing_ask(&d->listing, program,
				       format(arena, "-ifC 0x%" PRIx64 " -e", address), d->error);

	for (char *line; rest && (line = take_line(&rest, arena));) {
		char *remark = strstr(line, " (discriminator ");

		if (remark)
			*remark = '\0';
		append(&lines->all, line);
	}
	return rest ? 0 : -1;
}

static bool have_same_lines(const struct words *a, const struct words *b)
{
	if (a->all.count != b->all.count)
		return false;
	for (size_t i = 1; i < a->all.count; i += 2)
		if (!same_string(a->all.at[i], b->all.at[i]))
			return false;
	return true;
}

/* The outermost function goes by its symbol, which a clone does not share. */
static void print_frames(struct describer *d, u64 address, const char *symbol,
			 const struct words *frames)
{
	u64 ip = address + d->options->bias;
	s64 context = (s64)(d->options->shape == SHAPE_CHAIN ? CONTEXT_USER : CONTEXT_KERNEL);

	begin_sample(d, address);
	if (d->options->shape == SHAPE_REGISTERS)
		text_printf(d->out,
			    " user_abi=2 user_regs=8,8,0x%" PRIx64
			    " stack=0000000000000000 stack_used=1",
			    ip);
	else
		text_printf(d->out, " callchain=%" PRId64 ",0x%" PRIx64, context, ip);
	text_puts(d->out, "\nmeans");
	for (size_t i = 0; i + 1 < frames->all.count; i += 2) {
		bool is_outermost = i + 2 == frames->all.count;

		text_printf(d->out, " %s=\"%s\" line=%s", is_outermost ? "symbol" : "inlined",
			    is_outermost ? symbol : frames->all.at[i], frames->all.at[i + 1]);
	}
	text_putc(d->out, '\n');
}

static int describe_instruction(struct describer *d, u64 address, const char *symbol)
{
	struct words gnu = { 0 }, llvm = { 0 };
	int result = ask_addr2line(d, "addr2line", address, &gnu);

	if (!result)
		result = ask_addr2line(d, "llvm-addr2line", address, &llvm);
	if (!result && have_same_lines(&gnu, &llvm))
		print_frames(d, address, symbol, &gnu);
	array_free(&gnu.all);
	array_free(&llvm.all);
	return result;
}

int describe_lines(struct text *out, const struct describe_options *options, struct pp_error *error)
{
	struct describer d = { .options = options, .out = out, .error = error };
	int result = begin(&d) < 0 ? -1 : listing_read_symbols(&d.listing, error);

	array_for_each(symbol, &d.listing.symbols) {
		bool is_code = symbol->type == 'T' || symbol->type == 't';

		array_for_each(i, &d.listing.instructions)
			if (!result && is_code && i->address - symbol->address < symbol->size)
				result = describe_instruction(&d, i->address, symbol->name);
	}
	listing_free(&d.listing);
	return result;
}

/* An entry that leads to an indirect function is listed by the address of that. */
static const char *stub_name(struct describer *d, const char *listed)
{
	char *name =
		must(arena_strndup(&d->listing.arena, listed, strlen(listed) - strlen("@plt")));
	const char *offset = strstr(name, "+0x");
	u64 address;

	if (!offset || !parse_u64(offset + 1, 0, &address)) {
		if (ends_with(name, "()"))
			name[strlen(name) - strlen("()")] = '\0';
		return name;
	}
	if (!d->listing.symbols.count && listing_read_symbols(&d->listing, d->error) < 0)
		return NULL;
	array_for_each(symbol, &d->listing.symbols)
		if (symbol->type == 'i' && symbol->address == address)
			return symbol->name;
	(void)fail(d->error, "%s: no indirect function is at %s", d->listing.path, offset + 1);
	return NULL;
}

int describe_stubs(struct text *out, const struct describe_options *options, struct pp_error *error)
{
	struct describer d = { .options = options, .out = out, .error = error };
	int result = begin(&d);

	for (size_t n = 0; !result && n < d.listing.instructions.count; n++) {
		const struct listed_instruction *i = &d.listing.instructions.at[n];
		bool is_last = n + 1 == d.listing.instructions.count ||
			       i[1].function != i->function;
		const char *name;

		if (!ends_with(i->function, "@plt") || (i->address != i->start && !is_last))
			continue;
		name = stub_name(&d, i->function);
		if (!name) {
			result = -1;
			break;
		}
		begin_sample(&d, i->address);
		text_printf(out, "\nmeans symbol=%s@plt offset=%" PRIu64 "\n", name,
			    i->address - i->start);
	}
	listing_free(&d.listing);
	return result;
}
