// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/profile/names.h"

#include "harness/scenario/options.h"

struct names_reader {
	struct known_names *names;
	const char *path; /* of the file in hand; NULL if it has no symbols */
	u64 section_address, section_offset;
	struct arena *arena;
};

static void begin_file(struct names_reader *r, const char *path)
{
	r->path = NULL;
	if (same_string(path, "kallsyms"))
		r->path = KERNEL_IMAGE;
	else if (starts_with(path, ROOT_FOLDER))
		r->path = path + strlen(ROOT_FOLDER);
}

static void read_statement(struct names_reader *r, const struct statement *s)
{
	struct statement_options o;
	struct pp_error unused; /* what writes the files has reported any mistake */

	options_open(&o, s, true, r->arena);
	if (says(s, "section")) {
		r->section_address = options_number(&o, "address", 0);
		r->section_offset = options_number(&o, "offset", r->section_address);
	} else if (!says(s, "symbol")) {
		begin_file(r, o.operand);
	} else if (r->path) {
		const struct named_range symbol = {
			.name = o.operand,
			.path = r->path,
			.start = options_number(&o, "value", 0) - r->section_address +
				 r->section_offset,
			.size = options_number(&o, "size", 0),
			.is_data = same_string(options_text(&o, "type", ""), "object"),
		};

		append(&r->names->all, symbol);
	}
	(void)options_close(&o, &unused);
}

/* "ADDRESS TYPE NAME". A symbol of the kernel ends where the next begins. */
static void read_kallsyms_line(struct names_reader *r, char *rest)
{
	struct named_range symbol = { .path = KERNEL_IMAGE };
	const char *address = next_word(&rest), *type = next_word(&rest);
	size_t count = r->names->all.count;

	symbol.name = next_word(&rest);
	if (!symbol.name || !parse_u64(address, 16, &symbol.start))
		return;
	symbol.is_data = !strchr("tTwW", *type);
	if (count && same_string(r->names->all.at[count - 1].path, KERNEL_IMAGE))
		r->names->all.at[count - 1].size = symbol.start - r->names->all.at[count - 1].start;
	append(&r->names->all, symbol);
}

void known_names_read(struct known_names *names, const struct statements *statements,
		      struct arena *arena)
{
	struct names_reader r = { .names = names, .arena = arena };

	array_for_each(s, &statements->all) {
		if (word_index("file elf section symbol", " ", s->keyword) >= 0)
			read_statement(&r, s);
		else if (says(s, "line") && r.path && same_string(r.path, KERNEL_IMAGE))
			read_kallsyms_line(&r, must(arena_strdup(arena, s->rest)));
	}
}

const struct named_range *known_names_find(const struct known_names *names, const char *path,
					   u64 place)
{
	array_for_each(symbol, &names->all)
		if (same_string(symbol->path, path) && place - symbol->start < symbol->size)
			return symbol;
	return NULL;
}

void known_names_free(struct known_names *names)
{
	array_free(&names->all);
}
