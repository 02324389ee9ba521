// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/sharing.h"

#include <sys/mman.h>

#include "data/record.h"
#include "harness/explore/access_bits.h"
#include "harness/explore/library.h"
#include "harness/explore/steps.h"
#include "harness/explore/tables.h"

enum {
	DATA_START = 0x70000000,
	DATA_SIZE = 0x1000,
	/* The data is in the second node's memory. */
	BLOCK_SIZE = 0x10000000,
	LINE_SIZE = 64,
	NR_LINES = 4,
	WORDS_USED = 3, /* of each line */
	WEIGHT_BITS = 16,
	LOCKED_ONE_IN = 8,
};

#define LOAD(level, snoop) (BIT(BY_LOAD) | BIT(LEVEL_HIT) | BIT(level) | BIT(snoop))

/* What processors report. A line is shown only if a load found it in another CPU's cache. */
static const u64 sources[] = {
	LOAD(IN_L3, SNOOP_MODIFIED),
	LOAD(IN_L3, SNOOP_MODIFIED),
	LOAD(IN_L2, SNOOP_MODIFIED),
	LOAD(IN_REMOTE_CACHE, SNOOP_MODIFIED),
	LOAD(IN_REMOTE_CACHE, SNOOP_MODIFIED),
	LOAD(IN_REMOTE_CACHE, SNOOP_HIT),
	LOAD(IN_REMOTE_CACHE, SNOOP_PEER),
	LOAD(IN_L3, SNOOP_PEER),
	LOAD(IN_L3, SNOOP_HIT),
	LOAD(IN_L2, SNOOP_NONE),
	LOAD(IN_L1, SNOOP_NONE),
	LOAD(IN_FILL_BUFFER, SNOOP_NONE),
	LOAD(IN_LOCAL_RAM, SNOOP_HIT),
	LOAD(IN_REMOTE_RAM, SNOOP_MISS),
	BIT(BY_STORE) | BIT(LEVEL_HIT) | BIT(IN_L1),
	BIT(BY_STORE) | BIT(LEVEL_MISS) | BIT(IN_L1),
	BIT(BY_STORE) | BIT(LEVEL_UNKNOWN),
};

void ask_sharing(struct query *query, struct text *command)
{
	static const char *const displays[] = { "tot", "lcl", "rmt", "peer" };
	static const char *const keys[] = { "iaddr", "pid,tid,iaddr", "pid", "tid", "dso" };
	const u64 seed = query->setup->sketch->seed;

	query_condition(query, "requires", "option c2c report --double-cl");
	/* It takes no --symfs. */
	query_put_in_place(query);
	text_printf(command, "c2c report --stdio --no-source --full-symbols --display %s",
		    chance_of(seed, "display", displays));
	text_printf(command, " --coalesce %s", chance_of(seed, "coalesce", keys));
	if (chance_one_in(seed, "double", 2))
		text_puts(command, " --double-cl");
	query->oracle = "truth sharing";
}

void sharing_begin(struct recorder *r)
{
	const struct task *first = model_choose_task(&r->model, 0);
	const unsigned int cpus = r->setup->nr_cpus;

	text_printf(r->out,
		    "feature   NUMA_TOPOLOGY node=0 total=2 free=1 cpus=0-%u"
		    " node=1 total=2 free=1 cpus=%u-%u\n",
		    cpus / 2 - 1, cpus / 2, cpus - 1);
	text_printf(r->out,
		    "feature   MEM_TOPOLOGY version=1 block_size=%#x node=0 size=2 bits=2 blocks=1"
		    " node=1 size=2 bits=2 blocks=2\n",
		    BLOCK_SIZE);
	table_begin(r);
	text_printf(r->out,
		    "record    MMAP2 misc=%#x pid=%d tid=%d start=%#x length=%#x major=8 inode=7"
		    " prot=%d flags=%d path=/w/shared.db\n",
		    IN_USER_SPACE | MISC_MMAP_DATA, first->pid, first->tid, DATA_START, DATA_SIZE,
		    PROT_READ | PROT_WRITE, MAP_SHARED);
}

void step_access(struct recorder *r)
{
	const u64 seed = r->step->seed;
	const u64 code = library_choose_offset(r, seed);
	const u64 data = (u64)LINE_SIZE * chance_below(seed, "line", NR_LINES) +
			 sizeof(u64) * chance_below(seed, "word", WORDS_USED);
	const u64 lock = chance_one_in(seed, "locked", LOCKED_ONE_IN) ? BIT(IS_LOCKED) : 0;

	library_use(r, code);
	recorder_begin(r, "SAMPLE", IN_USER_SPACE);
	recorder_number(r, "ip", LIBRARY_START + code);
	recorder_number(r, "pid", (u64)r->task->pid);
	recorder_number(r, "tid", (u64)r->task->tid);
	recorder_number(r, "time", r->step->time);
	recorder_number(r, "cpu", r->setup->cpus[r->place]);
	recorder_number(r, "period", 1);
	recorder_number(r, "addr", DATA_START + data);
	recorder_number(r, "phys_addr", BLOCK_SIZE + data);
	recorder_random(r, "weight", WEIGHT_BITS);
	recorder_number(r, "data_src", chance_of(seed, "source", sources) | lock);
	recorder_end(r);
	r->query->nr_samples++;
}
