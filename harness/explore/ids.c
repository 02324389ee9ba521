// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/ids.h"

enum { OF_USER_SPACE_WITH_SIZE = 0x8002 };

/* A pipe has no table of build ids. */
static bool is_injected(const struct sketch *sketch)
{
	return sketch_has(sketch, WITH_INJECT) || sketch_has(sketch, WITH_PIPE);
}

void ask_ids(struct query *query, struct text *command)
{
	text_puts(command, "buildid-list");
	if (!is_injected(query->setup->sketch)) {
		query_condition(query, "requires", "option buildid-list --with-hits");
		text_puts(command, " --with-hits");
		return;
	}
	query_put_in_place(query);
	query_inject_first(query, "-b");
	query_condition(query, "reader", "perfproof");
}

/* It has the size of a SHA-1, of an MD5 or of a fast hash. */
static const char *id_of(const struct recorder *r, const char *path)
{
	static const unsigned int sizes[] = { 20, 20, 16, 8 };
	const u64 seed = chance_any(r->setup->sketch->seed, path);
	struct text id = { 0 };

	/* A letter comes first, so that it is not taken for a number. */
	for (unsigned int i = 0; i < chance_of(seed, "size", sizes); i++)
		text_printf(&id, "%02x", i ? (u8)chance_nth(seed, i) : 0xab);
	return keep_text(r->query->arena, &id);
}

static void print_files(const struct recorder *r)
{
	array_for_each(path, &r->mapped_paths.all)
		text_printf(
			r->out,
			"elf       symfs%s build_id=%s\nsection   .text address=0x1000 size=0x100\n",
			*path, id_of(r, *path));
}

static void print_table(const struct recorder *r)
{
	text_puts(r->out, "feature   BUILD_ID");
	array_for_each(path, &r->mapped_paths.all)
		text_printf(r->out, " misc=%#x pid=-1 build_id=%s build_id_size=%zu path=%s",
			    OF_USER_SPACE_WITH_SIZE, id_of(r, *path), strlen(id_of(r, *path)) / 2,
			    *path);
	text_putc(r->out, '\n');
}

void ids_finish(struct recorder *r)
{
	if (r->query->is_in_place)
		print_files(r);
	else
		print_table(r);
	array_for_each(path, &r->query->hit_paths.all)
		text_printf(r->out, "fact      binary key=%s%s build_id=%s\n",
			    r->query->is_in_place ? "symfs" : "", *path, id_of(r, *path));
	r->query->nr_samples = r->query->hit_paths.all.count;
}
