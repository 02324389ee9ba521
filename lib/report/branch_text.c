// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/branch_text.h"

#include "report/place_text.h"
#include "report/value_text.h"

static void print_branch_end(const struct sample_printer *p, u64 address, bool is_source)
{
	struct frame frame = { .offset = address };

	if (prints(p, FIELD(DSO)) || !prints(p, FIELD(BRSTACK)))
		resolve_for_sample(p, address, &frame);
	if (prints(p, FIELD(BRSTACKSYM)) && !prints(p, FIELD(BRSTACK))) {
		print_function(p->out, &frame, true);
	} else {
		text_puts(p->out, is_source ? " 0x" : "0x");
		text_hex(p->out, prints(p, FIELD(BRSTACK)) ? address : frame.offset, 0);
	}
	print_image(p, &frame);
}

static void print_branch(const struct sample_printer *p, const struct branch *b)
{
	const char *speculation = branch_speculation_name(b);
	char transaction = branch_flag(b, BRANCH_IN_TX) ? 'X' : '-';
	char abort = branch_flag(b, BRANCH_ABORT) ? 'A' : '-';

	print_branch_end(p, b->from, true);
	text_putc(p->out, '/');
	print_branch_end(p, b->to, false);
	text_printf(p->out, "/%s/%c/%c/%u/%s/%s ", branch_outcome_name(b), transaction, abort,
		    branch_flag(b, BRANCH_CYCLES), branch_type_name(b),
		    *speculation ? speculation : "-");
}

void print_branch_stack(const struct sample_printer *p)
{
	array_for_each(branch, &p->item->record.sample.branches)
		print_branch(p, branch);
}

enum {
	LONGEST_BLOCK = 16 << 10, /* more without a taken branch means that one is missing */
	PAST_THE_SAMPLE = 128, /* how much is shown when the sample lies before the last target */
	BRANCH_COLUMN = 30,
};

/* A walk along the branches of one sample. */
struct walk {
	const struct sample_printer *p;
	const char *function; /* the last that was named */
	u64 cycles; /* so far */
	struct frame frame; /* of the instruction in hand */
	struct instruction instruction;
};

/* False if there is no code at @address. */
static bool fetch(struct walk *w, u64 address)
{
	const struct item *item = w->p->item;

	resolve_for_sample(w->p, address, &w->frame);
	w->instruction = sampled_instruction(&item->view, w->frame.mode, address,
					     item->traced.instruction_set);
	return w->instruction.bytes.size;
}

static void print_new_function(struct walk *w)
{
	const struct place *place = &w->frame.place;
	struct text *out = w->p->out;

	if (!place->name || place->name == w->function)
		return;
	w->function = place->name;
	text_printf(out, "\t%s", place->name);
	if (place->offset)
		text_printf(out, "+%" PRIu64, place->offset);
	text_putc(out, ':');
	if (prints(w->p, FIELD(SRCLINE)))
		print_source_line(out, "\t", &w->frame);
	text_putc(out, '\n');
}

/* The address, and the instruction in hand padded to @width. */
static void print_code(const struct walk *w, long width)
{
	const struct bytes bytes = w->instruction.bytes;
	struct text *out = w->p->out;
	size_t start;

	text_printf(out, "\t%016" PRIx64 "\t", w->frame.ip);
	start = out->size;
	if (prints(w->p, FIELD(BRSTACKDISASM))) {
		print_disassembly(out, w->p->style->layout->disassembler, &w->instruction,
				  w->frame.ip);
	} else {
		text_puts(out, "insn: ");
		for (size_t i = 0; i < bytes.size; i++)
			text_printf(out, "%02x ", bytes.data[i]);
	}
	text_fill(out, ' ', width - (long)(out->size - start));
}

static void print_plain_line(const struct walk *w)
{
	print_code(w, 0);
	if (prints(w->p, FIELD(BRSTACKINSNLEN)))
		text_printf(w->p->out, "\tilen: %zu", w->instruction.bytes.size);
	text_putc(w->p->out, '\n');
}

/* The instruction in hand is @branch, and ends a block of @instructions; 0 if that is not known. */
static void print_branch_line(struct walk *w, const struct branch *branch, u64 instructions)
{
	static const char *const marks[] = { [BRANCH_MISPRED] = " MISPRED",
					     [BRANCH_PREDICTED] = " PRED",
					     [BRANCH_IN_TX] = " INTX",
					     [BRANCH_ABORT] = " ABORT" };
	unsigned int cycles = branch_flag(branch, BRANCH_CYCLES);
	struct text *out = w->p->out;

	print_code(w, BRANCH_COLUMN);
	text_putc(out, '\t');
	if (prints(w->p, FIELD(BRSTACKINSNLEN)))
		text_printf(out, "ilen: %zu\t", w->instruction.bytes.size);
	if (prints(w->p, FIELD(SRCLINE))) {
		print_source_line(out, " srcline: ", &w->frame);
		text_putc(out, '\t');
	}
	text_putc(out, '#');
	for (enum branch_flag flag = 0; flag < ARRAY_SIZE(marks); flag++)
		if (branch_flag(branch, flag))
			text_puts(out, marks[flag]);
	w->cycles += cycles;
	if (cycles)
		text_printf(out, " %u cycles [%" PRIu64 "]", cycles, w->cycles);
	if (cycles && instructions)
		text_printf(out, " %.2f IPC", (double)instructions / cycles);
	text_putc(out, '\n');
}

/* From @start up to and with @branch. */
static void print_one_block(struct walk *w, u64 start, const struct branch *branch)
{
	u64 instructions = 0;

	if (!start || branch->from - start > LONGEST_BLOCK || !fetch(w, start))
		return;
	do {
		print_new_function(w);
		instructions++;
		if (w->frame.ip == branch->from) {
			print_branch_line(w, branch, instructions);
			return;
		}
		print_plain_line(w);
		start += w->instruction.bytes.size;
	} while (start <= branch->from && fetch(w, start));
	text_puts(w->p->out, "\tmismatch of LBR data and executable\n");
}

/* Whether the instruction in hand never goes on to the next. */
static bool always_branches(const struct walk *w)
{
	struct text text = { 0 };
	bool always = false;

	print_disassembly(&text, w->p->style->layout->disassembler, &w->instruction, w->frame.ip);
	text_string(&text);
	if (!text.failed) {
		text.data[strcspn(text.data, " ")] = '\0';
		always = mnemonic_always_branches(text.data);
	}
	w->p->out->failed |= text.failed;
	text_free(&text);
	return always;
}

/*
 * From the last target to the sample. The hardware may have stopped recording a little before it.
 */
static void print_last_block(struct walk *w, u64 start, u64 ip)
{
	u64 end = ip < start ? start + PAST_THE_SAMPLE : ip;

	if (end - start > LONGEST_BLOCK || !fetch(w, start)) {
		if (fetch(w, ip))
			print_plain_line(w);
		return;
	}
	print_new_function(w);
	do {
		print_plain_line(w);
		if (start != ip && always_branches(w)) {
			text_puts(w->p->out, "\t... not reaching sample ...\n");
			return;
		}
		start += w->instruction.bytes.size;
	} while (start <= end && fetch(w, start));
}

void print_branch_blocks(const struct sample_printer *p)
{
	const struct sample *sample = &p->item->record.sample;
	const struct branch *newest = sample->branches.at, *branch;
	u64 blocks, most = p->style->layout->max_blocks;
	struct walk w = { .p = p };

	if (!sample->branches.count)
		return;
	blocks = sample->branches.count - 1;
	branch = newest + (most ? MIN(blocks, most) : blocks);
	text_putc(p->out, '\n');
	if (fetch(&w, branch->from)) {
		print_new_function(&w);
		print_branch_line(&w, branch, 0);
	}
	for (; branch > newest; branch--)
		print_one_block(&w, branch->to, branch - 1);
	if (newest->from != sample->ip && !branch_flag(newest, BRANCH_ABORT))
		print_last_block(&w, newest->to, sample->ip);
}
