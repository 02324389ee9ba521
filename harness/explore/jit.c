// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/jit.h"

#include "harness/explore/steps.h"

enum { CODE_START = 0x10000, NR_PLACES = 4, PLACE_BITS = 13, DUMP_START = 0x900000 };

void ask_jit(struct query *query, struct text *command)
{
	static const char *const options[] = { "--jit", "--jit -b" };

	query_put_in_place(query);
	query_inject_first(query, chance_of(query->setup->sketch->seed, "inject", options));
	text_puts(command, "script --ns -F tid,time,ip,sym,symoff");
	query->oracle = "truth values by-time";
}

/* The compiler maps its dump, so that the recording has its path. */
void jit_begin(struct recorder *r)
{
	text_printf(r->out, "jitdump   symfs/w/jit-%d.dump pid=%d\n", FIRST_TID, FIRST_TID);
	text_printf(r->out,
		    "record    MMAP2 misc=%d pid=%d tid=%d start=%#x length=0x1000 prot=5 flags=2",
		    IN_USER_SPACE, FIRST_TID, FIRST_TID, DUMP_START);
	text_printf(r->out, " path=symfs/w/jit-%d.dump id.pid=%d id.tid=%d id.time=1\n", FIRST_TID,
		    FIRST_TID, FIRST_TID);
}

/* In the model a function is a map that has its name for a path. */
void step_jit_load(struct recorder *r)
{
	struct model_memory *memory = model_memory_of(&r->model, r->task);
	const u64 seed = r->step->seed;
	const size_t index = memory->maps.count + 1;
	const struct model_map function = {
		.start = CODE_START + BIT(PLACE_BITS) * chance_below(seed, "place", NR_PLACES),
		.length = 1 + chance_edge(seed, "size", PLACE_BITS),
		.path = format(r->query->arena, "compiled_%zu", index),
	};

	append(&memory->maps, function);
	text_printf(r->out,
		    "jit       load time=%" PRIu64 " address=%#" PRIx64 " size=%#" PRIx64
		    " index=%zu name=%s tid=%d\n",
		    r->step->time, function.start, function.length, index, function.path,
		    r->task->tid);
}

void step_jit_sample(struct recorder *r)
{
	const struct model_memory *memory = model_memory_of(&r->model, r->task);
	const u64 ip = choose_user_address(r, r->step->seed);
	const struct model_map *function = model_map_at(memory, ip);

	recorder_begin(r, "SAMPLE", IN_USER_SPACE);
	text_printf(&r->line, " ip=%#" PRIx64 " pid=%d tid=%d time=%" PRIu64, ip, r->task->pid,
		    r->task->tid, r->step->time);
	recorder_means(r, "symbol", function ? function->path : "[unknown]");
	if (function)
		recorder_means_number(r, "offset", ip - function->start);
	recorder_end(r);
	r->query->nr_samples += function != NULL;
}
