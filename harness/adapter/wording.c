// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/wording.h"

#include <sys/mman.h>
#include <time.h>

#include "base/lines.h"
#include "harness/adapter/access_words.h"
#include "harness/adapter/form.h"

const char *neutral_file_name(const char *name)
{
	return same_string(name, "[vdso32]") || same_string(name, "[vdsox32]") ? "[vdso]" : name;
}

void read_event_name(struct facts *facts, struct fact_item *item)
{
	struct fact *event = item_fact(item, "event", 0);
	const char *colon = event ? strrchr(event->text, ':') : NULL;

	if (!colon || !colon[1] || colon[1 + strspn(colon + 1, "ukhpPGHSDIWeb")])
		return;
	event->text =
		must(arena_strndup(&facts->arena, event->text, (size_t)(colon - event->text)));
	item_add(facts, item, text_fact("modifiers", colon + 1));
}

/* "jcc/miss,not_taken/ (x)" */
static void read_branch_outcome(struct facts *facts, struct fact_item *item, const char *flags)
{
	item_add(facts, item, decimal_fact("is_missed", has_word(flags, "/,", "miss", "/,")));
	item_add(facts, item,
		 decimal_fact("is_not_taken", has_word(flags, "/,", "not_taken", "/,")));
	item_add(facts, item, decimal_fact("is_transactional", strstr(flags, "(x") != NULL));
}

/*
 * Where a trace begins or ends, newer perfs add the kind of the branch. What follows in brackets,
 * or after a slash, is about transactions and prediction.
 */
void read_branch_flags(struct facts *facts, struct fact_item *item)
{
	static const struct {
		const char *start, *kind;
	} spellings[] = {
		{ .start = "tr strt", .kind = "begin" },
		{ .start = "tr end", .kind = "end" },
		{ .start = "hw int", .kind = "interrupt" },
	};
	struct fact *flags = item_fact(item, "flags", 0);

	if (!flags)
		return;
	read_branch_outcome(facts, item, flags->text);
	flags = item_fact(item, "flags", 0);
	flags->name = "branch";
	for (size_t i = 0; i < ARRAY_SIZE(spellings); i++) {
		if (starts_with(flags->text, spellings[i].start)) {
			flags->text = spellings[i].kind;
			return;
		}
	}
	flags->text = squeeze_spaces(&facts->arena, flags->text, strcspn(flags->text, "/("));
}

/* The types above BRANCH_EXTENDED go on in a second field. */
enum { BRANCH_EXTENDED = 15 };

static const struct named_number branch_types[] = {
	{ "", 0 },
	{ "-", 0 },
	{ "COND", 1 },
	{ "UNCOND", 2 },
	{ "IND", 3 },
	{ "CALL", 4 },
	{ "IND_CALL", 5 },
	{ "RET", 6 },
	{ "SYSCALL", 7 },
	{ "SYSRET", 8 },
	{ "COND_CALL", 9 },
	{ "COND_RET", 10 },
	{ "ERET", 11 },
	{ "IRQ", 12 },
	{ "SERROR", 13 },
	{ "NO_TX", 14 },
	{ "FAULT_ALGN", 15 },
	{ "FAULT_DATA", 16 },
	{ "FAULT_INST", 17 },
	{ NULL },
};

static const struct named_number speculations[] = {
	{ "-", 0 },
	{ "SPEC_WRONG_PATH", 1 },
	{ "NON_SPEC_CORRECT_PATH", 2 },
	{ "SPEC_CORRECT_PATH", 3 },
	{ NULL },
};

bool branch_type_named(const char *word, u64 *type)
{
	return number_named(branch_types, word, type);
}

static void add_branch_type(struct facts *facts, struct fact_item *item, const char *word)
{
	u64 type;

	if (!number_named(branch_types, word, &type)) {
		item_add(facts, item, text_fact("branch_type", word));
		return;
	}
	item_add(facts, item, decimal_fact("branch_type", MIN(type, BRANCH_EXTENDED)));
	item_add(facts, item, decimal_fact("new_type", type - MIN(type, BRANCH_EXTENDED)));
}

/* Cuts "place/" or "place(/its/file)/" off *@rest. */
static void read_branch_end(struct facts *facts, struct fact_item *item, const char *name,
			    char **rest)
{
	char *place = *rest, *file = place + strcspn(place, "/(");

	if (*file == '(' && strstr(file, ")/")) {
		*file++ = '\0';
		*rest = strstr(file, ")/");
		*(*rest)++ = '\0';
		item_add(facts, item, text_fact(format(&facts->arena, "%s_file", name), file));
	}
	strsep(rest, "/");
	item_add(facts, item, written_fact(name, place));
}

/* "0x1000/0x2000/P/-/-/258/COND/SPEC_WRONG_PATH", of which older perfs print less. */
static void read_branch_entry(struct facts *facts, struct fact_item *item, const char *entry)
{
	enum { PREDICTION, TRANSACTION, ABORT, CYCLES, TYPE, SPECULATION, NR_PARTS };
	char *rest = must(arena_strdup(&facts->arena, entry));
	const char *parts[NR_PARTS];
	u64 number;

	read_branch_end(facts, item, "from", &rest);
	if (rest)
		read_branch_end(facts, item, "to", &rest);
	for (size_t i = 0; i < NR_PARTS; i++)
		parts[i] = strsep(&rest, "/");
	if (!parts[CYCLES]) {
		item_add(facts, item, text_fact("cycles", entry));
		return;
	}
	item_add(facts, item, decimal_fact("mispred", *parts[PREDICTION] == 'M'));
	item_add(facts, item, decimal_fact("predicted", *parts[PREDICTION] == 'P'));
	item_add(facts, item, decimal_fact("taken", !strchr(parts[PREDICTION], 'N')));
	item_add(facts, item, decimal_fact("in_tx", *parts[TRANSACTION] == 'X'));
	item_add(facts, item, decimal_fact("abort", *parts[ABORT] == 'A'));
	item_add(facts, item, written_fact("cycles", parts[CYCLES]));
	if (parts[TYPE])
		add_branch_type(facts, item, parts[TYPE]);
	if (parts[SPECULATION] && number_named(speculations, parts[SPECULATION], &number))
		item_add(facts, item, decimal_fact("spec", number));
	else if (parts[SPECULATION])
		item_add(facts, item, text_fact("spec", parts[SPECULATION]));
}

void read_branch_entries(struct facts *facts, struct fact_item *item)
{
	size_t count = item->nr_facts, entries = 0;

	for (size_t i = 0; i < count; i++) {
		const char *entry = item->facts[i].text;

		if (!same_string(item->facts[i].name, "entry"))
			continue;
		/* There may be a space before the file of each end. */
		while (i + 1 < count && same_string(item->facts[i + 1].name, "entry") &&
		       *item->facts[i + 1].text == '(')
			entry = format(&facts->arena, "%s%s", entry, item->facts[++i].text);
		read_branch_entry(facts, item, entry);
		entries++;
	}
	item_add(facts, item, decimal_fact("nr_entries", entries));
	item_remove(item, "entry");
}

/* One meaning of a part of perf_mem_data_src, and the word that perf's text has for it. */
struct source_meaning {
	const char *value, *word;
	unsigned int bit;
};

/* The part of "|OP LOAD|LVL L1 hit|SNP None|TLB ..." that follows @label. */
static const char *source_section(struct facts *facts, const char *text, const char *label)
{
	const char *start = strstr(text, label);

	if (!start)
		return "";
	start += strlen(label);
	return must(arena_strndup(&facts->arena, start, strcspn(start, "|")));
}

struct source_reader {
	struct facts *facts;
	struct fact_item *item;
	u64 bits;
	const char *text;
};

/* The value is that of the bits. If the text beside them says otherwise, it is that text. */
static void add_source_part(struct source_reader *r, const char *name, const char *label,
			    const struct source_meaning *meanings)
{
	const char *section = source_section(r->facts, r->text, label);
	struct text value = { 0 };

	for (const struct source_meaning *m = meanings; m->value; m++) {
		if (!(r->bits & BIT(m->bit)))
			continue;
		text_printf(&value, "%s%s", value.size ? "+" : "", m->value);
		if (!has_word(section, " ", m->word, " "))
			text_printf(&value, " (printed as \"%s\")", section);
	}
	if (!value.size)
		text_puts(&value, "unknown");
	item_add(r->facts, r->item, text_fact(name, keep_text(&r->facts->arena, &value)));
}

/* "Not available" is a meaning only beside another snoop result, which it then contradicts. */
static u64 without_lone_unknown_snoop(u64 bits)
{
	enum { SNOOP_UNKNOWN = 19, SNOOP_RESULTS = 20, SNOOP_EXTENDED = 38 };

	if (!bit_field(bits, SNOOP_RESULTS, 4) && !bit_field(bits, SNOOP_EXTENDED, 2))
		bits &= ~BIT(SNOOP_UNKNOWN);
	return bits;
}

/* Newer kernels give the level as a number too, which can say more than its bits. */
static void add_level_number(struct source_reader *r)
{
	enum { NUMBER_SHIFT = 33, NUMBER_BITS = 4, REMOTE_BIT = 37 };
	static const char *const names[1 << NUMBER_BITS] = {
		[1] = "l1",	    [2] = "l2",		  [3] = "l3",	[10] = "io",
		[11] = "any-cache", [12] = "fill-buffer", [13] = "ram",
	};
	const char *name = names[bit_field(r->bits, NUMBER_SHIFT, NUMBER_BITS)];

	item_add(r->facts, r->item, text_fact("numbered_level", name ? name : "unknown"));
	item_add(r->facts, r->item, decimal_fact("is_remote", bit_field(r->bits, REMOTE_BIT, 1)));
}

/* What the text alone says, as sets of terms. */
static void add_access_terms(struct source_reader *r)
{
	static const struct {
		const char *label, *name;
	} parts[] = {
		{ .label = "OP ", .name = "access.operation" },
		{ .label = "LVL ", .name = "access.level" },
		{ .label = "SNP ", .name = "access.snoop" },
		{ .label = "TLB ", .name = "access.tlb" },
		{ .label = "LCK ", .name = "access.lock" },
		{ .label = "BLK ", .name = "access.block" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(parts); i++)
		item_add(r->facts, r->item,
			 text_fact(parts[i].name,
				   read_access_words(source_section(r->facts, r->text,
								    parts[i].label),
						     &r->facts->arena)));
}

/* The bits are those of union perf_mem_data_src in the kernel's perf_event.h. */
void read_data_source(struct facts *facts, struct fact_item *item)
{
	static const struct source_meaning operations[] = {
		{ .value = "load", .word = "LOAD", .bit = 1 },
		{ .value = "store", .word = "STORE", .bit = 2 },
		{ 0 },
	};
	static const struct source_meaning results[] = {
		{ .value = "hit", .word = "hit", .bit = 6 },
		{ .value = "miss", .word = "miss", .bit = 7 },
		{ 0 },
	};
	static const struct source_meaning levels[] = {
		{ .value = "l1", .word = "L1", .bit = 8 },
		{ .value = "l2", .word = "L2", .bit = 10 },
		{ .value = "l3", .word = "L3", .bit = 11 },
		{ .value = "ram", .word = "RAM", .bit = 12 },
		{ 0 },
	};
	static const struct source_meaning snoops[] = {
		{ .value = "unknown", .word = "N/A", .bit = 19 },
		{ .value = "none", .word = "None", .bit = 20 },
		{ .value = "hit", .word = "Hit", .bit = 21 },
		{ .value = "miss", .word = "Miss", .bit = 22 },
		{ .value = "modified", .word = "HitM", .bit = 23 },
		{ .value = "forward", .word = "Fwd", .bit = 38 },
		{ .value = "peer", .word = "Peer", .bit = 39 },
		{ 0 },
	};
	static const struct source_meaning tlb_results[] = {
		{ .value = "hit", .word = "hit", .bit = 27 },
		{ .value = "miss", .word = "miss", .bit = 28 },
		{ 0 },
	};
	const struct fact *bits = item_fact(item, "data_src", 0);
	const struct fact *text = item_fact(item, "source_text", 0);
	struct source_reader r = { .facts = facts, .item = item };

	if (!bits || !text)
		return;
	r.bits = without_lone_unknown_snoop(bits->number);
	r.text = text->text;
	item_remove(item, "source_text");
	add_source_part(&r, "operation", "OP ", operations);
	add_source_part(&r, "level", "LVL ", levels);
	add_source_part(&r, "result", "LVL ", results);
	add_source_part(&r, "snoop", "SNP ", snoops);
	add_source_part(&r, "tlb", "TLB ", tlb_results);
	add_level_number(&r);
	add_access_terms(&r);
}

void read_mode_letters(struct fact_item *item)
{
	static const struct {
		const char *letters, *mode;
	} modes[] = {
		{ .letters = "K", .mode = "kernel" },
		{ .letters = "U", .mode = "user" },
		{ .letters = "H", .mode = "hypervisor" },
		{ .letters = "G", .mode = "guest-kernel" },
		{ .letters = "g", .mode = "guest-user" },
	};
	struct fact *mode = item_fact(item, "mode", 0);

	for (size_t i = 0; mode && i < ARRAY_SIZE(modes); i++)
		if (same_string(mode->text, modes[i].letters))
			mode->text = modes[i].mode;
}

void read_time_of_day(struct facts *facts, struct fact_item *item)
{
	const struct fact *date = item_fact(item, "date", 0);
	struct fact *clock = item_fact(item, "time_of_day", 0);
	struct fact_item seconds = { 0 };
	struct tm parts = { 0 };
	const char *rest;

	if (!date || !clock || !strptime(date->text, "%F", &parts))
		return;
	rest = strptime(clock->text, "%H:%M:", &parts);
	if (!rest || !form_read("{time_of_day:t}", rest, facts, &seconds))
		return;
	*clock = seconds.facts[0];
	clock->number += (u64)timegm(&parts) * NSEC_PER_SEC;
}

void read_permissions(struct facts *facts, struct fact_item *item)
{
	const struct fact *permissions = item_fact(item, "permissions", 0);
	const char *letters = permissions ? permissions->text : NULL;
	u64 prot = 0;

	if (!letters)
		return;
	prot |= strchr(letters, 'r') ? PROT_READ : 0;
	prot |= strchr(letters, 'w') ? PROT_WRITE : 0;
	prot |= strchr(letters, 'x') ? PROT_EXEC : 0;
	item_remove(item, "permissions");
	item_add(facts, item, decimal_fact("prot", prot));
	item_add(facts, item,
		 decimal_fact("flags", strchr(letters, 's') ? MAP_SHARED : MAP_PRIVATE));
}

void read_tracepoint_fields(struct facts *facts, struct fact_item *item)
{
	const struct fact *trace = item_fact(item, "trace", 0);
	char *rest = trace ? must(arena_strdup(&facts->arena, trace->text)) : NULL;

	if (!rest ||
	    form_read("NR {trace.id:d} ({trace.first:x}<, {trace.others:x}>*)", rest, facts, item))
		return;
	for (char *value; (value = next_word(&rest));) {
		const char *name = strsep(&value, "=");

		if (value)
			item_add(facts, item,
				 written_fact(format(&facts->arena, "trace.%s", name), value));
	}
}
