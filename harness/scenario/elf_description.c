// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/elf_description.h"

enum { LARGEST_FILE = 16 << 20, PAGE = 4096, USUAL_ALIGNMENT = 16 };

static const struct {
	const char *name;
	u16 machine;
	bool is_32_bit, is_big_endian;
} machines[] = {
	{ .name = "x86_64", .machine = EM_X86_64 },
	{ .name = "i386", .machine = EM_386, .is_32_bit = true },
	{ .name = "arm64", .machine = EM_AARCH64 },
	{ .name = "arm", .machine = EM_ARM, .is_32_bit = true },
	{ .name = "riscv64", .machine = EM_RISCV },
	{ .name = "s390x", .machine = EM_S390, .is_big_endian = true },
	{ .name = "ppc64", .machine = EM_PPC64, .is_big_endian = true },
	{ .name = "ppc64el", .machine = EM_PPC64 },
	{ .name = "ppc32", .machine = EM_PPC, .is_32_bit = true, .is_big_endian = true },
};

static void take_machine(GElf_Ehdr *header, struct statement_options *o)
{
	const char *name = options_text(o, "arch", machines[0].name);

	for (size_t i = 0; i < ARRAY_SIZE(machines); i++) {
		if (!same_string(machines[i].name, name))
			continue;
		header->e_machine = machines[i].machine;
		header->e_ident[EI_CLASS] = machines[i].is_32_bit ? ELFCLASS32 : ELFCLASS64;
		header->e_ident[EI_DATA] = machines[i].is_big_endian ? ELFDATA2MSB : ELFDATA2LSB;
		return;
	}
	options_reject(o, format(o->arena, "there is no architecture \"%s\"", name));
}

void elf_describe(struct elf_description *elf, struct statement_options *o)
{
	static const u16 types[] = { ET_DYN, ET_EXEC, ET_REL, ET_CORE };

	take_machine(&elf->header, o);
	elf->header.e_type = types[options_choice(o, "type", "dyn|exec|rel|core")];
	elf->part = options_choice(o, "part", "whole|stripped|debug");
	elf->build_id = options_hex(o, "build_id");
	elf->note_section = options_text(o, "note", ".note.gnu.build-id");
}

/* Letter number N of @letters stands for @bits[N]. */
static u32 take_flags(struct statement_options *o, const char *otherwise, const char *letters,
		      const u32 *bits)
{
	u32 flags = 0;

	for (const char *c = options_text(o, "flags", otherwise); *c; c++) {
		const char *known = strchr(letters, *c);

		if (known)
			flags |= bits[known - letters];
		else
			options_reject(o, format(o->arena, "the flags are among \"%s\"", letters));
	}
	return flags;
}

static void check_extent(struct statement_options *o, u64 offset, u64 size)
{
	if (offset > LARGEST_FILE || size > LARGEST_FILE - offset)
		options_reject(o, "the file would be larger than 16 MiB; give a smaller offset");
}

void elf_describe_segment(struct elf_description *elf, struct statement_options *o)
{
	static const u32 bits[] = { PF_R, PF_W, PF_X };
	GElf_Phdr segment = { .p_type = PT_LOAD, .p_align = PAGE };

	segment.p_vaddr = segment.p_paddr = options_number(o, "address", 0);
	segment.p_offset = options_number(o, "offset", segment.p_vaddr);
	segment.p_filesz = options_number(o, "size", 0);
	segment.p_memsz = options_number(o, "memory_size", segment.p_filesz);
	segment.p_flags = take_flags(o, "rx", "rwx", bits);
	check_extent(o, segment.p_offset, segment.p_filesz);
	append(&elf->segments, segment);
}

void elf_describe_section(struct elf_description *elf, struct statement_options *o)
{
	static const u32 bits[] = { SHF_ALLOC, SHF_WRITE, SHF_EXECINSTR };
	static const u32 types[] = { SHT_PROGBITS, SHT_NOBITS };
	struct described_section section = { .name = o->operand };
	GElf_Shdr *header = &section.header;

	section.content = options_hex(o, "bytes");
	header->sh_type = types[options_choice(o, "type", "progbits|nobits")];
	header->sh_flags = take_flags(o, "ax", "awx", bits);
	header->sh_addr = options_number(o, "address", 0);
	header->sh_offset = options_number(o, "offset", header->sh_addr);
	header->sh_size = options_number(o, "size", section.content.size);
	header->sh_addralign = options_number(o, "align", USUAL_ALIGNMENT);
	check_extent(o, header->sh_offset, header->sh_size);
	if (section.content.size > header->sh_size)
		options_reject(o, "there are more bytes than the section's size");
	append(&elf->sections, section);
}

void elf_describe_symbol(struct elf_description *elf, struct statement_options *o)
{
	static const u8 types[] = { STT_FUNC, STT_OBJECT, STT_NOTYPE, STT_GNU_IFUNC,
				    STT_TLS,  STT_FILE,	  STT_SECTION };
	static const u8 bindings[] = { STB_GLOBAL, STB_LOCAL, STB_WEAK };
	static const u8 visibilities[] = { STV_DEFAULT, STV_HIDDEN, STV_INTERNAL, STV_PROTECTED };
	const u16 sections[] = { (u16)elf->sections.count, SHN_ABS, SHN_UNDEF };
	struct described_symbol symbol = { .name = o->operand };
	u8 type = types[options_choice(o, "type", "function|object|label|ifunc|tls|file|section")];
	u8 binding = bindings[options_choice(o, "binding", "global|local|weak")];

	symbol.entry.st_info = GELF_ST_INFO(binding, type);
	symbol.entry.st_value = options_number(o, "value", 0);
	symbol.entry.st_size = options_number(o, "size", 0);
	symbol.entry.st_other =
		visibilities[options_choice(o, "visibility", "default|hidden|internal|protected")];
	symbol.entry.st_shndx = sections[options_choice(o, "section", "last|absolute|undefined")];
	symbol.is_dynamic = options_choice(o, "dynamic", "no|yes");
	append(&elf->symbols, symbol);
}

void elf_add_section(struct elf_description *elf, const char *name, u32 type, struct bytes content)
{
	struct described_section section = {
		.name = name,
		.header = { .sh_type = type, .sh_size = content.size, .sh_addralign = sizeof(u32) },
		.content = content,
	};

	append(&elf->sections, section);
}

void elf_description_free(struct elf_description *elf)
{
	array_free(&elf->segments);
	array_free(&elf->sections);
	array_free(&elf->symbols);
}
