// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/rules.h"

void rules_open(struct rules *rules, struct image_files *files)
{
	struct dwarf_section section = { .name = ".debug_frame" };
	struct elf_file *file = files_with_section(files, section.name);
	bool is_vdso = files->key->kind == IMAGE_VDSO;

	rules->warnings = files->warnings;
	warnings_check_memory(files->warnings, cfi_open(&rules->cfi, &files->binary, is_vdso));
	if (!file || file->relocatable)
		return;
	files_read_sections(files, file, &section, 1);
	if (section.content.size && dwarf_view_open(&rules->debug_frame, file, &section, 1))
		rules->cfi.debug_frame = dwarf_getcfi(rules->debug_frame.dwarf);
}

void rules_close(struct rules *rules)
{
	hash_free(&rules->by_offset);
	hash_free(&rules->distinct);
	cfi_close(&rules->cfi);
	dwarf_view_close(&rules->debug_frame);
}

static size_t rule_size(const struct rule *rule)
{
	return offsetof(struct rule, saved) + rule->nr_saved * sizeof(rule->saved[0]);
}

static bool is_same_rule(const void *left, const void *right)
{
	const struct rule *a = left, *b = right;

	return a->flags == b->flags && a->nr_saved == b->nr_saved &&
	       !memcmp(&a->cfa, &b->cfa, rule_size(a) - offsetof(struct rule, cfa));
}

static u64 digest_of(const struct rule *rule)
{
	u64 digest = hash_mix(hash_mix(rule->nr_saved, rule->cfa.base), (u32)rule->cfa.offset);

	digest = hash_mix(digest,
			  (uintptr_t)rule->cfa.expression + (u32)rule->return_address.offset);
	for (const struct location *l = rule->saved; l < rule->saved + rule->nr_saved; l++)
		digest = hash_mix(digest + l->target, (uintptr_t)l->expression + (u32)l->offset);
	return digest;
}

/*
 * A program has few different rules, so one copy of each keeps them all in the processor's cache.
 */
static struct rule *keep_rule(struct rules *rules, const struct rule *rule)
{
	u64 digest = digest_of(rule);
	struct rule *kept = hash_find(&rules->distinct, digest, is_same_rule, rule);

	if (kept)
		return kept;
	kept = arena_copy(&rules->cfi.arena, rule, rule_size(rule));
	return kept && hash_add(&rules->distinct, digest, kept) ? kept : NULL;
}

/* That there is no rule is kept too, as one whose CFA is unknown. */
static void compile(struct rules *rules, u64 offset, bool exact, struct rule *rule)
{
	const struct location unknown = { .kind = LOCATION_UNKNOWN };
	/* A return address can be the first byte after its segment. */
	u64 back = exact ? 0 : 1, address;

	if (!elf_address(rules->cfi.binary, offset - back, &address) ||
	    !cfi_rule(&rules->cfi, address + back, exact, rule))
		rule_start(rule, unknown, unknown, 0);
}

const struct rule *rules_at(struct rules *rules, u64 offset, bool exact)
{
	u64 key = offset << 1 | exact;
	struct rule *rule = hash_get(&rules->by_offset, key), compiled;

	if (!rule) {
		compile(rules, offset, exact, &compiled);
		rule = keep_rule(rules, &compiled);
		warnings_check_memory(rules->warnings,
				      rule && hash_add(&rules->by_offset, key, rule));
	}
	return rule && rule->cfa.kind != LOCATION_UNKNOWN ? rule : NULL;
}
