// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/slots.h"

#define NO_NAME "[unknown]"

/* Sizes and places are multiples of this, as those of instructions are. */
enum { WORD = 4, SIZELESS_ONE_IN = 4 };

/* So few that samples meet in one row. */
enum { SLOTS_IN_TABLES = 5 };

enum binding { GLOBAL, LOCAL, WEAK };

/* Another symbol in the slot, which must not give its name. Each alias loses in just one respect.
 */
enum rival { NO_RIVAL, LOCAL_ALIAS, WEAK_ALIAS, UNDERSCORED_ALIAS, UNTYPED_ALIAS, MARK, NR_RIVALS };

struct made_symbol {
	const char *name; /* NULL if there is none */
	const char *type;
	enum binding binding;
	u64 offset, size;
};

struct slot {
	struct made_symbol owner, rival;
	const char *shown;
	bool is_rival_first;
};

static struct made_symbol make_rival(const struct recorder *r, const struct slotted_code *code,
				     struct made_symbol owner, enum rival rival)
{
	static const char *const marks[] = { "$d", "$d.1" };
	static const char *const labels[] = { "$d", ".Lpcrel_hi3", "L0" };
	/* The kallsyms of RISC-V has the assembler's local labels too. */
	const bool has_labels = code->is_listed && same_string(r->setup->arch->name, "riscv64");
	struct made_symbol other = owner;

	/* If all else is equal, the longer name wins. */
	other.name = format(r->query->arena, "%s%s_alias", rival == UNDERSCORED_ALIAS ? "__" : "",
			    owner.name);
	if (rival == LOCAL_ALIAS || rival == WEAK_ALIAS)
		other.binding = rival == LOCAL_ALIAS ? LOCAL : WEAK;
	if (rival == UNTYPED_ALIAS)
		other.type = "label";
	if (rival == MARK)
		other = (struct made_symbol){
			.name = has_labels ? chance_of(owner.offset, "mark", labels) :
					     chance_of(owner.offset, "mark", marks),
			.type = "label",
			.binding = LOCAL,
			.offset = owner.offset + WORD
		};
	return other;
}

static enum rival choose_rival(const struct recorder *r, const struct slotted_code *code,
			       const struct made_symbol *owner, u64 seed)
{
	const bool is_marked = r->setup->arch->has_mapping_symbols &&
			       chance_one_in(seed, "marked", 2);
	const enum rival rival = is_marked ? MARK : chance_below(seed, "rival", MARK);

	if (!sketch_has(r->setup->sketch, WITH_ALIASES))
		return NO_RIVAL;
	if (rival == MARK)
		return MARK;
	if (rival == UNTYPED_ALIAS)
		return code->is_listed || !owner->size ? NO_RIVAL : rival;
	return owner->size || code->is_listed ? rival : NO_RIVAL;
}

static struct slot slot_of(const struct recorder *r, const struct slotted_code *code, u64 number)
{
	static const char *const types[] = { "function", "function", "function",
					     "label",	 "ifunc",    "object" };
	const u64 seed = chance_nth(chance_any(r->setup->sketch->seed, code->name), number);
	const char *name = format(r->query->arena, "%s_%" PRIu64, code->name, number);
	struct slot slot = {
		.owner = { .name = name, .type = "function", .offset = number * SLOT_SIZE },
		.shown = name,
		/* Of the names that kallsyms has for one address, perf takes the last. */
		.is_rival_first = code->is_listed || chance_one_in(seed, "first", 2),
	};
	/* The model of tables knows only functions with a size. */
	const bool is_plain = sketch_is_table(r->setup->sketch);
	const enum question question = r->setup->sketch->question;
	enum rival rival;

	/* These have no place for an address without a name, so their functions leave no gaps. */
	if (!code->is_listed && (question == ASK_GRAPH || question == ASK_SHARING))
		slot.owner.size = SLOT_SIZE;
	else if (!code->is_listed &&
		 (is_plain || code->has_sizes || !chance_one_in(seed, "sizeless", SIZELESS_ONE_IN)))
		slot.owner.size = (u64)WORD * (1 + chance_below(seed, "size", SLOT_SIZE / WORD));
	if (is_plain)
		return slot;
	rival = choose_rival(r, code, &slot.owner, seed);
	if (rival != NO_RIVAL) {
		slot.rival = make_rival(r, code, slot.owner, rival);
		return slot;
	}
	slot.owner.type = chance_of(seed, "type", types);
	slot.owner.binding = chance_below(seed, "binding", WEAK + 1);
	if (code->may_be_mangled && sketch_has(r->setup->sketch, WITH_ODD_NAMES)) {
		slot.owner.name = format(r->query->arena, "_ZN2ns%zu%sEi", strlen(name), name);
		slot.shown = format(r->query->arena, "ns::%s", name);
	}
	return slot;
}

u64 slots_choose_offset(const struct recorder *r, const struct slotted_code *code, u64 seed)
{
	const size_t count = sketch_is_table(r->setup->sketch) ? SLOTS_IN_TABLES : NR_SLOTS;
	const struct slot slot = slot_of(r, code, chance_below(seed, "slot", count));
	const u64 size = slot.owner.size ? slot.owner.size : SLOT_SIZE;
	const u64 places[] = { 0, chance_below(seed, "inside", size), size - 1, size % SLOT_SIZE };

	return slot.owner.offset + chance_of(seed, "place", places);
}

void slots_take_sample(struct recorder *r, const struct slotted_code *code, u64 offset, u64 *used)
{
	const struct slot slot = slot_of(r, code, offset / SLOT_SIZE);
	const u64 into = offset % SLOT_SIZE;

	*used |= BIT(offset / SLOT_SIZE);
	/* Then it is part of whatever comes before it. */
	if (code->has_only_exported && slot.owner.binding == LOCAL)
		return;
	if (slot.owner.size && into >= slot.owner.size) {
		recorder_means(r, "symbol", NO_NAME);
		return;
	}
	recorder_means(r, "symbol", slot.shown);
	recorder_means_number(r, "offset", into);
}

/* Gives how many of the slot's symbols it has put in @symbols. */
static size_t list_symbols(const struct slot *slot, struct made_symbol symbols[2])
{
	const bool is_rival_first = slot->rival.name && slot->is_rival_first &&
				    slot->rival.offset == slot->owner.offset;

	symbols[is_rival_first] = slot->owner;
	symbols[!is_rival_first] = slot->rival;
	return slot->rival.name ? 2 : 1;
}

void slots_print_symbols(const struct recorder *r, const struct slotted_code *code, u64 used,
			 u64 start, struct text *out)
{
	static const char *const bindings[] = {
		[GLOBAL] = "global", [LOCAL] = "local", [WEAK] = "weak"
	};

	for (u64 number = 0; number < NR_SLOTS; number++) {
		const struct slot slot = slot_of(r, code, number);
		struct made_symbol symbols[2];
		const size_t count = used & BIT(number) ? list_symbols(&slot, symbols) : 0;

		for (const struct made_symbol *s = symbols; s < symbols + count; s++)
			if (!code->leaves_out_exported || s->binding == LOCAL)
				text_printf(out,
					    "symbol    %s value=%#" PRIx64 " size=%#" PRIx64
					    " type=%s binding=%s%s\n",
					    s->name, start + s->offset, s->size, s->type,
					    bindings[s->binding],
					    code->is_exported && s->binding != LOCAL ?
						    " dynamic=yes" :
						    "");
	}
}

void slots_print_lines(const struct recorder *r, const struct slotted_code *code, u64 used,
		       u64 start, const char *module, struct text *out)
{
	static const char letters[] = { [GLOBAL] = 'T', [LOCAL] = 't', [WEAK] = 'W' };
	const char *suffix = module ? format(r->query->arena, "\\t[%s]", module) : "";

	for (u64 number = 0; number < NR_SLOTS; number++) {
		const struct slot slot = slot_of(r, code, number);
		struct made_symbol symbols[2];
		const size_t count = used & BIT(number) ? list_symbols(&slot, symbols) : 0;

		for (const struct made_symbol *s = symbols; s < symbols + count; s++)
			text_printf(out, "line      %" PRIx64 " %c %s%s\n", start + s->offset,
				    letters[s->binding], s->name, suffix);
	}
}
