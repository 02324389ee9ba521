/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Values that perf prints as words of its own, read back into what the kernel's ABI has. */
#ifndef PERFPROOF_HARNESS_ADAPTER_WORDING_H
#define PERFPROOF_HARNESS_ADAPTER_WORDING_H

#include "harness/facts/facts.h"

/* A 32-bit process's vdso has several names. */
const char *neutral_file_name(const char *name);

/* "CALL" is 4, as in the ABI. False if no type of branch has that name. */
bool branch_type_named(const char *word, u64 *type);

/*
 * Each of these replaces the item's fact of that name, which is perf's text, by the facts that it
 * stands for. A text that makes no sense is kept, and so differs from what is expected.
 */

/* "event", such as "cpu-clock:u": "event" and "modifiers". */
void read_event_name(struct facts *facts, struct fact_item *item);
/* "flags", such as "jcc": "branch", which is a kind as in the truth of a trace. */
void read_branch_flags(struct facts *facts, struct fact_item *item);
/* Each "entry" of a branch stack: "from", "to" and the flags by their names in the ABI. */
void read_branch_entries(struct facts *facts, struct fact_item *item);
/* "data_src" and its "source_text": "operation", "level", "result", "snoop" and "tlb". */
void read_data_source(struct facts *facts, struct fact_item *item);
/* "mode", such as "K": the same, as a word. */
void read_mode_letters(struct fact_item *item);
/* "date" and "time_of_day", in UTC: the latter, as the time since 1970. */
void read_time_of_day(struct facts *facts, struct fact_item *item);
/* "permissions", such as "r-xs": "prot" and "flags", as mmap() has them. */
void read_permissions(struct facts *facts, struct fact_item *item);
/* "trace": each name=value of a tracepoint as "trace.name"; of a system call, "trace.id" and
 * its arguments "trace.first" and "trace.others". */
void read_tracepoint_fields(struct facts *facts, struct fact_item *item);

#endif
