// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arch/arch.h"

#include <fnmatch.h>
#include <stdio.h>

static const struct arch *const architectures[] = {
	&arch_x86_64, &arch_i386,  &arch_arm64, &arch_arm,
	&arch_ppc64,  &arch_ppc32, &arch_s390x, &arch_riscv64,
};

static bool nth_word(const char *words, unsigned int n, char word[REGISTER_NAME_SIZE])
{
	for (; n && *words; n--) {
		words += strcspn(words, " ");
		words += *words == ' ';
	}
	snprintf(word, REGISTER_NAME_SIZE, "%.*s", (int)strcspn(words, " "), words);
	return *word;
}

const struct arch *arch_from_uname(const char *uname)
{
	char pattern[REGISTER_NAME_SIZE];

	for (size_t i = 0; uname && i < ARRAY_SIZE(architectures); i++)
		for (unsigned int n = 0; nth_word(architectures[i]->unames, n, pattern); n++)
			if (fnmatch(pattern, uname, 0) == 0)
				return architectures[i];
	return NULL;
}

const struct arch *arch_from_elf(unsigned int machine, unsigned int word_size)
{
	for (size_t i = 0; i < ARRAY_SIZE(architectures); i++)
		if (architectures[i]->machine == machine &&
		    (!word_size || architectures[i]->word_size == word_size))
			return architectures[i];
	return NULL;
}

unsigned int arch_instruction_size(const struct arch *arch, struct cursor code, unsigned int mode)
{
	return arch->instruction_size ? arch->instruction_size(code, mode) : sizeof(u32);
}

unsigned int arch_register(const struct arch *arch, u64 dwarf)
{
	for (const struct register_range *r = arch->dwarf_to_perf; r->count; r++)
		if (dwarf - r->dwarf < r->count)
			return (unsigned int)(r->perf + dwarf - r->dwarf);
	return NO_REGISTER;
}

const char *arch_register_name(const struct arch *arch, unsigned int perf,
			       char name[REGISTER_NAME_SIZE])
{
	if (!arch || !nth_word(arch->register_names, perf, name) || *name == '-')
		return "unknown";
	return name;
}
