/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * An ELF file as a case describes it, with "elf" and the "segment", "section" and "symbol"
 * statements that follow. docs/case-files.md
 */
#ifndef PERFPROOF_HARNESS_SCENARIO_ELF_DESCRIPTION_H
#define PERFPROOF_HARNESS_SCENARIO_ELF_DESCRIPTION_H

#include <gelf.h>

#include "harness/scenario/options.h"

/* What is left of the file that is described. */
enum elf_part {
	ELF_WHOLE,
	ELF_STRIPPED, /* as after strip(1): no .symtab */
	ELF_DEBUG, /* as after objcopy --only-keep-debug: no content, and no .dynsym */
};

struct described_section {
	const char *name;
	GElf_Shdr header;
	struct bytes content; /* of its start; zeros follow */
};

struct described_symbol {
	const char *name;
	GElf_Sym entry; /* sections are numbered from 1, in the order of their statements */
	bool is_dynamic; /* it is in .dynsym too */
};

struct elf_description {
	GElf_Ehdr header;
	enum elf_part part;
	struct bytes build_id;
	const char *note_section;
	ARRAY(GElf_Phdr) segments;
	ARRAY(struct described_section) sections;
	ARRAY(struct described_symbol) symbols;
};

/* Each takes the options that it knows, and rejects a bad value in @options. */
void elf_describe(struct elf_description *elf, struct statement_options *options);
void elf_describe_segment(struct elf_description *elf, struct statement_options *options);
void elf_describe_section(struct elf_description *elf, struct statement_options *options);
void elf_describe_symbol(struct elf_description *elf, struct statement_options *options);

/* Adds a section that is not loaded. */
void elf_add_section(struct elf_description *elf, const char *name, u32 type, struct bytes content);
void elf_description_free(struct elf_description *elf);

#endif
