// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/column_text.h"

#include "report/column_values.h"
#include "report/source_text.h"
#include "report/value_text.h"

enum { THREAD_ID_WIDTH = 7, SYMBOL_OFFSET_DIGITS = 9 };
enum { MICROSECOND_DECIMALS = 6, NANOSECOND_DECIMALS = 9 };

/* As "%#.*x". */
static void add_address(struct text *out, u64 address, int digits)
{
	size_t start;

	if (address)
		text_puts(out, "0x");
	start = out->size;
	text_hex(out, address, digits);
	for (; !out->failed && out->data[start] == ' '; start++)
		out->data[start] = '0';
}

static void add_level(struct text *out, char level)
{
	const char text[] = { '[', level, ']', ' ' };

	text_add(out, text, sizeof(text));
}

/* A thread may have had several names. As in perf, this is its last. */
void show_thread(struct text *out, const struct cell *cell)
{
	s32 id = (s32)cell->value.number;
	struct view view;

	if (!machine_view(cell->machine, id, id, &view)) {
		out->failed = true;
		return;
	}
	text_signed(out, id, THREAD_ID_WIDTH);
	text_putc(out, ':');
	text_puts(out, view.comm);
}

void show_three_digits(struct text *out, const struct cell *cell)
{
	text_printf(out, "%.3d", (int)cell->value.number);
}

void show_time(struct text *out, const struct cell *cell)
{
	int decimals = cell->nanoseconds ? NANOSECOND_DECIMALS : MICROSECOND_DECIMALS;

	print_seconds(out, cell->value.number, 0, decimals);
}

void show_namespace(struct text *out, const struct cell *cell)
{
	text_printf(out, "%" PRIu64 "/0x%" PRIx64, cell->value.label->call.address,
		    cell->value.number);
}

/* Adds the level, and the name or else the number. True if there is a name. */
static bool add_symbol(struct text *out, struct value value, int digits)
{
	const char *name = value.label->call.name;

	add_level(out, value.label->level);
	if (name)
		text_puts(out, name);
	else
		add_address(out, value.number, digits);
	return name;
}

static void add_offset(struct text *out, u64 offset)
{
	text_puts(out, "+0x");
	text_hex(out, offset, 0);
}

void show_function(struct text *out, const struct cell *cell)
{
	if (add_symbol(out, cell->value, cell->address_digits) && cell->value.label->call.inlined)
		text_puts(out, " (inlined)");
}

void show_function_and_offset(struct text *out, const struct cell *cell)
{
	if (add_symbol(out, cell->value, SYMBOL_OFFSET_DIGITS))
		add_offset(out, cell->value.number);
}

void show_branch_address(struct text *out, const struct cell *cell)
{
	if (add_symbol(out, cell->value, cell->address_digits) && cell->value.number)
		add_offset(out, cell->value.number);
}

void show_data_symbol(struct text *out, const struct cell *cell)
{
	if (add_symbol(out, cell->value, cell->address_digits))
		add_offset(out, cell->value.number - cell->value.label->call.address);
}

void show_address(struct text *out, const struct cell *cell)
{
	add_address(out, cell->value.number, 0);
}

void show_physical_address(struct text *out, const struct cell *cell)
{
	add_level(out, level_of_mode(MODE_USER));
	add_address(out, cell->value.number, cell->address_digits);
}

void show_size(struct text *out, const struct cell *cell)
{
	if (cell->value.number)
		text_unsigned(out, cell->value.number, 0);
	else
		text_puts(out, "unknown");
}

void show_page_size(struct text *out, const struct cell *cell)
{
	print_page_size(out, cell->value.number);
}

void show_prediction(struct text *out, const struct cell *cell)
{
	static const char *const was_mispredicted[] = {
		[PREDICTION_UNKNOWN] = "N/A",
		[PREDICTION_RIGHT] = "N",
		[PREDICTION_WRONG] = "Y",
	};

	text_puts(out, was_mispredicted[cell->value.number]);
}

void show_in_transaction(struct text *out, const struct cell *cell)
{
	text_putc(out, cell->value.number ? 'T' : '.');
}

void show_aborted(struct text *out, const struct cell *cell)
{
	text_putc(out, cell->value.number ? 'A' : '.');
}

void show_cycles(struct text *out, const struct cell *cell)
{
	if (cell->value.number)
		text_unsigned(out, cell->value.number, 0);
	else
		text_putc(out, '-');
}

void show_total_weight(struct text *out, const struct cell *cell)
{
	text_unsigned(out, cell->value.number * cell->samples, 0);
}

/* PERF_SAMPLE_TRANSACTION: flags from bit 0 on, and the program's own abort code above them. */
void show_transaction(struct text *out, const struct cell *cell)
{
	static const char *const flags[] = { "EL",    "TX",  "SYNC",	  "ASYNC",
					     "RETRY", "CON", "CAP-WRITE", "CAP-READ" };
	enum { SYNCHRONOUS = 1 << 2, ASYNCHRONOUS = 1 << 3, ABORT_CODE_SHIFT = 32 };
	u64 transaction = cell->value.number;

	for (size_t i = 0; i < ARRAY_SIZE(flags); i++)
		if (transaction & BIT(i))
			text_printf(out, "%s ", flags[i]);
	if (transaction && !(transaction & (SYNCHRONOUS | ASYNCHRONOUS)))
		text_puts(out, "NEITHER ");
	if (transaction >> ABORT_CODE_SHIFT)
		text_printf(out, ":%" PRIx64, transaction >> ABORT_CODE_SHIFT);
}

void show_level(struct text *out, const struct cell *cell)
{
	print_level(out, cell->value.number);
}

void show_snoop(struct text *out, const struct cell *cell)
{
	print_snoop(out, cell->value.number);
}

void show_tlb(struct text *out, const struct cell *cell)
{
	print_tlb(out, cell->value.number);
}

void show_lock(struct text *out, const struct cell *cell)
{
	print_lock(out, cell->value.number);
}

void show_block(struct text *out, const struct cell *cell)
{
	print_block(out, cell->value.number);
}
