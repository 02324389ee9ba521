// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/row_text.h"

#include "report/value_text.h"

#define GAP "  "

enum { LEVEL_INDENT = 3 };

/* Less than this is printed as 0.00%. */
static const double least_percent = 0.004;

bool member_is_shown(const struct member *member, const struct table_options *options)
{
	return member->is_sampled || options->show_empty;
}

static int *width_of(struct row_printer *p, const struct placed_column *placed)
{
	return &p->widths[placed - p->layout->all];
}

static const char *gap(const struct row_printer *p)
{
	return p->options->separator ? p->options->separator : GAP;
}

static void add_key(const struct row_printer *p, struct text *out,
		    const struct placed_column *placed, const struct row *row)
{
	struct cell cell = p->style;

	cell.value = row->keys[placed->index];
	cell.samples = row_sums(p->layout, row, 0)[SUM_SAMPLES];
	key_print(placed->column, out, &cell);
}

static bool is_short_address(u64 address)
{
	return address && address <= UINT32_MAX;
}

/* Neighbours often have the same value, or are addresses without a name. */
static bool is_as_wide(const struct placed_column *placed, struct value a, struct value b)
{
	const struct sort_key *key = &placed->column->key;

	if (key->depends_on_samples || a.label != b.label)
		return false;
	return a.number == b.number ||
	       (key->pads_addresses && is_short_address(a.number) && is_short_address(b.number));
}

static void measure_keys(struct row_printer *p)
{
	const struct column_list *keys = &p->layout->keys;
	const struct row *last[MOST_COLUMNS] = { 0 };

	array_for_each(listed, &p->table->rows) {
		const struct row *row = *listed;

		for (size_t i = 0; i < keys->count && keys->at[i]->level <= row->level; i++) {
			int *width = width_of(p, keys->at[i]);

			if (last[i] && is_as_wide(keys->at[i], last[i]->keys[i], row->keys[i]))
				continue;
			last[i] = row;
			p->scratch.size = 0;
			add_key(p, &p->scratch, keys->at[i], row);
			*width = MAX(*width, (int)p->scratch.size);
		}
	}
	p->out->failed |= p->scratch.failed;
}

/* A column of shares has a part for each that some sample went to. */
static bool has_share(const struct row_printer *p, const struct placed_column *placed, size_t share)
{
	array_for_each(member, &p->table->members)
		if ((*member)->totals[placed->index + share])
			return true;
	return false;
}

static int field_width(const struct row_printer *p, const struct placed_column *placed)
{
	int parts = 1, members = 0;

	if (placed->column->field.format == AS_SHARES) {
		parts = 0;
		for (size_t share = 0; share < MOST_SHARES; share++)
			parts += has_share(p, placed, share);
	}
	array_for_each(member, &p->table->members)
		members += member_is_shown(*member, p->options);
	return placed->column->width * parts * members;
}

/* A filter may leave a key one value, and a tracepoint's field may not be this table's. */
static bool is_needless(const struct table *table, const struct placed_column *placed)
{
	if (!placed->column->key.read_payload)
		return placed->is_left_out;
	array_for_each(member, &table->members)
		if (payload_key_applies(placed->column, (*member)->event))
			return false;
	return true;
}

static bool is_left_out(const struct row_printer *p, const struct placed_column *placed)
{
	return p->is_left_out[placed - p->layout->all];
}

void row_printer_start(struct row_printer *p, const struct table *table)
{
	const struct layout *layout = p->layout;

	p->table = table;
	for (const struct placed_column *c = layout->all; c < layout->all + layout->count; c++) {
		int width = c->column->is_field ? field_width(p, c) : c->column->width;

		*width_of(p, c) = MAX(width, (int)strlen(c->heading));
		p->is_left_out[c - layout->all] = is_needless(table, c);
	}
	measure_keys(p);
	for (const struct placed_column *c = layout->all; c < layout->all + layout->count; c++) {
		if (!c->fixed_width)
			continue;
		/* A number is never cut. */
		if (!c->column->is_field || c->fixed_width > *width_of(p, c))
			*width_of(p, c) = c->fixed_width;
	}
}

void row_printer_free(struct row_printer *p)
{
	text_free(&p->scratch);
}

/* Cuts what was added since @start to @width bytes, but not inside a UTF-8 character. */
static void cut(struct text *out, size_t start, int width)
{

	if (out->size <= start + (size_t)width)
		return;
	out->size = start + (size_t)width;
	while (out->size > start && utf8_continues(out->data[out->size]))
		out->size--;
}

static void pad(struct text *out, size_t start, int width)
{
	text_fill(out, ' ', width - (long)(out->size - start));
}

/* Moves what was added since @start to the right end of @width bytes. */
static void align_right(struct text *out, size_t start, int width)
{
	size_t size = out->size - start;

	pad(out, start, width);
	if (out->failed || size >= (size_t)width)
		return;
	memmove(out->data + start + width - size, out->data + start, size);
	memset(out->data + start, ' ', width - size);
}

static bool is_hierarchy(const struct row_printer *p)
{
	return p->options->hierarchy && p->layout->keys.count;
}

static void print_key(struct row_printer *p, const struct placed_column *placed,
		      const struct row *row, bool is_last)
{
	const struct sort_key *key = &placed->column->key;
	const char *separator = p->options->separator;
	int width = *width_of(p, placed);
	struct text *out = p->out;
	size_t start = out->size;

	add_key(p, out, placed, row);
	cut(out, start, width);
	/* A separator inside a value would be taken for the end of its column. */
	for (size_t i = start; separator && i < out->size; i++)
		if (out->data[i] == *separator)
			out->data[i] = '.';
	if (is_hierarchy(p)) {
		size_t spaces = 0;

		while (start + spaces < out->size && out->data[start + spaces] == ' ')
			spaces++;
		out->size -= spaces;
		if (spaces)
			memmove(out->data + start, out->data + start + spaces, out->size - start);
		if (key->always_padded)
			pad(out, start, width - (int)spaces);
	} else if (key->right_aligned) {
		align_right(out, start, width);
	} else if (key->always_padded || !is_last) {
		pad(out, start, width);
	}
}

static void print_shares(struct row_printer *p, const struct placed_column *placed,
			 const struct member *member, const u64 *sums)
{
	for (size_t share = 0; share < MOST_SHARES; share++)
		if (has_share(p, placed, share))
			text_printf(p->out, " %5.1f%%",
				    percent_of(sums[share], member->totals[SUM_PERIOD]));
}

/* Most rows of a large table are too small to show, and printf() is slow. */
static void add_percent(struct text *out, double percent)
{
	if (percent < least_percent)
		text_puts(out, "0.00%");
	else
		text_printf(out, "%.2f%%", percent);
}

static void add_number(struct row_printer *p, const struct placed_column *placed,
		       const struct member *member, const u64 *sums)
{
	const struct output_field *field = &placed->column->field;
	u64 sum = sums[placed->index], samples = sums[SUM_SAMPLES];

	if (field_is_cumulative(field) && !p->layout->children)
		text_puts(p->out, "N/A");
	else if (field->format == AS_PERCENT)
		add_percent(p->out, percent_of(sum, member->totals[field->whole]));
	else if (field->format == AS_AVERAGE)
		text_printf(p->out, "%.1f", samples ? (double)sum / (double)samples : 0);
	else if (field->format == AS_RATE)
		text_printf(p->out, "%.1f%%", percent_of(sum, sums[placed->index + 1]));
	else if (field->format == AS_MEAN)
		text_unsigned(p->out, sum / MAX(sums[placed->index + 1], 1), 0);
	else
		text_unsigned(p->out, sum, 0);
}

static void print_field(struct row_printer *p, const struct placed_column *placed,
			const struct row *row, bool is_last)
{
	const struct output_field *field = &placed->column->field;
	bool is_aligned = !p->options->separator && !field->describes_graph;
	size_t field_start = p->out->size;

	array_for_each(listed, &p->table->members) {
		const struct member *member = *listed;
		const u64 *sums = row_sums(p->layout, row, member->index);
		size_t start = p->out->size;

		if (!member_is_shown(member, p->options))
			continue;
		if (field->format == AS_SHARES) {
			print_shares(p, placed, member, sums + placed->index);
			continue;
		}
		if (start > field_start || (p->options->separator && !field->describes_graph))
			text_putc(p->out, ' ');
		add_number(p, placed, member, sums);
		if (is_aligned)
			align_right(p->out, start, placed->column->width);
	}
	if (is_aligned)
		align_right(p->out, field_start, *width_of(p, placed));
	else if (!is_last || field->describes_graph)
		pad(p->out, field_start, *width_of(p, placed));
}

/* A hierarchy's first columns are its fields, and each line ends with the keys of its level. */
static bool is_in_line(const struct row_printer *p, const struct placed_column *placed)
{
	return !is_left_out(p, placed) && (placed->column->is_field || !is_hierarchy(p));
}

static void indent(struct row_printer *p, char with, size_t levels)
{
	text_fill(p->out, with, (long)levels * LEVEL_INDENT);
}

void print_row(struct row_printer *p, const struct row *row)
{
	const struct column_list *shown = &p->layout->shown, *keys = &p->layout->keys;
	const char *before = p->options->separator ? "" : GAP;

	indent(p, ' ', row->level);
	for (size_t i = 0; i < shown->count; i++) {
		const struct placed_column *placed = shown->at[i];
		bool is_last = i + 1 == shown->count;

		if (!is_in_line(p, placed))
			continue;
		text_puts(p->out, before);
		before = gap(p);
		if (placed->column->is_field)
			print_field(p, placed, row, is_last);
		else
			print_key(p, placed, row, is_last);
	}
	if (is_hierarchy(p) && !p->options->separator)
		indent(p, ' ', p->layout->nr_levels - 1);
	for (size_t i = 0; is_hierarchy(p) && i < keys->count; i++) {
		if (keys->at[i]->level != row->level || is_left_out(p, keys->at[i]))
			continue;
		text_puts(p->out, gap(p));
		print_key(p, keys->at[i], row, true);
	}
	text_putc(p->out, '\n');
}

void print_no_children(struct row_printer *p, const struct row *row)
{
	const struct column_list *shown = &p->layout->shown;

	if (!p->options->separator)
		indent(p, ' ', p->layout->nr_levels + row->level);
	for (size_t i = 0; i < shown->count; i++)
		if (is_in_line(p, shown->at[i]))
			text_fill(p->out, ' ', *width_of(p, shown->at[i]) + (long)strlen(GAP));
	text_printf(p->out, GAP "no entry >= %.2f%%\n", p->options->percent_limit);
}

enum heading_line { LINE_OF_SHARES, LINE_OF_NAMES, LINE_OF_DOTS };

/* "-- Cache --", over the names of its shares. */
static void print_banner(struct row_printer *p, const char *heading, int width)
{
	int dashes = width - (int)strlen(heading) - 2;

	if (width == SHARE_WIDTH) {
		text_column(p->out, heading, width);
		return;
	}
	text_fill(p->out, '-', dashes / 2);
	text_printf(p->out, " %s ", heading);
	text_fill(p->out, '-', dashes - dashes / 2);
}

static void print_share_names(struct row_printer *p, const struct placed_column *placed)
{
	array_for_each(member, &p->table->members)
		for (size_t share = 0; share < MOST_SHARES; share++)
			if (member_is_shown(*member, p->options) && has_share(p, placed, share))
				text_column(p->out, placed->column->field.shares[share],
					    SHARE_WIDTH);
}

static void print_heading(struct row_printer *p, const struct placed_column *placed,
			  enum heading_line line)
{
	const struct column *column = placed->column;
	bool has_shares = column->is_field && column->field.format == AS_SHARES;
	bool on_the_right = (column->is_field && !column->field.describes_graph) ||
			    column->key.read_payload;
	int width = *width_of(p, placed);
	size_t start = p->out->size;

	if (line == LINE_OF_DOTS)
		text_fill(p->out, '.', width);
	else if (line == LINE_OF_SHARES && has_shares)
		print_banner(p, placed->heading, width);
	else if (line == LINE_OF_SHARES)
		text_fill(p->out, ' ', width);
	else if (has_shares)
		print_share_names(p, placed);
	else
		text_column(p->out, placed->heading, on_the_right ? width : -width);
	cut(p->out, start, width);
}

/* "Command / Shared Object+Symbol". Returns the width of the widest level, or of that text. */
static long add_levels(struct row_printer *p, struct text *out)
{
	const struct column_list *keys = &p->layout->keys;
	const struct placed_column *last = NULL;
	long widest = 0, width = 0;
	size_t start = out->size;

	for (size_t i = 0; i < keys->count; i++) {
		const struct placed_column *key = keys->at[i];
		bool begins_level = !last || last->level != key->level;

		if (is_left_out(p, key))
			continue;
		if (last)
			text_puts(out, begins_level ? " / " : "+");
		text_puts(out, key->heading + strspn(key->heading, " "));
		width = begins_level ? (long)key->level * LEVEL_INDENT : width + 1;
		width += *width_of(p, key);
		widest = MAX(widest, width);
		last = key;
	}
	return MAX(widest, (long)(out->size - start));
}

static void print_heading_line(struct row_printer *p, enum heading_line line)
{
	const struct column_list *shown = &p->layout->shown;
	bool joins_dots = line == LINE_OF_DOTS && is_hierarchy(p) && !p->options->separator;
	const char *before = "";

	text_puts(p->out, "# ");
	if (!p->options->separator)
		indent(p, joins_dots ? '.' : ' ', p->layout->nr_levels - 1);
	for (size_t i = 0; i < shown->count; i++) {
		if (!is_in_line(p, shown->at[i]))
			continue;
		text_puts(p->out, before);
		before = joins_dots ? ".." : gap(p);
		print_heading(p, shown->at[i], line);
	}
	if (is_hierarchy(p))
		text_puts(p->out, gap(p));
	if (is_hierarchy(p) && line == LINE_OF_NAMES)
		add_levels(p, p->out);
	if (is_hierarchy(p) && line == LINE_OF_DOTS)
		text_fill(p->out, '.', add_levels(p, &p->scratch));
	text_putc(p->out, '\n');
}

void print_headings(struct row_printer *p)
{
	if (p->layout->needs & NEEDS_MEMORY_MODE)
		print_heading_line(p, LINE_OF_SHARES);
	print_heading_line(p, LINE_OF_NAMES);
	if (p->options->separator && !is_hierarchy(p))
		return;
	print_heading_line(p, LINE_OF_DOTS);
	text_puts(p->out, "#\n");
}
