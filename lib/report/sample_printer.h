/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The fields of "script", and all that it takes to print one of them for one item. */
#ifndef PERFPROOF_REPORT_SAMPLE_PRINTER_H
#define PERFPROOF_REPORT_SAMPLE_PRINTER_H

#include "arch/disassembler.h"
#include "base/memo.h"
#include "report/instruction_text.h"
#include "report/tracepoint.h"
#include "session/name_list.h"
#include "trace/sampled_instruction.h"

/* In the order in which they are printed. Each has a row in script_fields[]. */
enum script_field {
	FIELD_MACHINE_PID,
	FIELD_VCPU,
	FIELD_COMM,
	FIELD_PID,
	FIELD_TID,
	FIELD_CPU,
	FIELD_MISC,
	FIELD_TOD,
	FIELD_TIME, /* up to here, other records have them too */
	FIELD_PERIOD,
	FIELD_EVENT, /* up to here, neighbouring samples often have the same */
	FIELD_FLAGS,
	FIELD_CALLINDENT,
	FIELD_TRACE,
	FIELD_SYNTH,
	FIELD_ADDR,
	FIELD_DATA_SRC,
	FIELD_WEIGHT,
	FIELD_INS_LAT,
	FIELD_RETIRE_LAT,
	FIELD_CGROUP,
	FIELD_IP,
	FIELD_SYM,
	FIELD_SYMOFF,
	FIELD_DSO,
	FIELD_DSOFF,
	FIELD_SRCLINE,
	FIELD_UNWIND,
	FIELD_IREGS,
	FIELD_UREGS,
	FIELD_BRSTACK,
	FIELD_BRSTACKSYM,
	FIELD_BRSTACKOFF,
	FIELD_BPF_OUTPUT,
	FIELD_INSNLEN,
	FIELD_INSN,
	FIELD_DISASM,
	FIELD_BRSTACKINSN,
	FIELD_BRSTACKINSNLEN,
	FIELD_BRSTACKDISASM,
	FIELD_PHYS_ADDR,
	FIELD_DATA_PAGE_SIZE,
	FIELD_CODE_PAGE_SIZE,
	FIELD_IPC,
	NR_SCRIPT_FIELDS,
};

#define FIELD(name) BIT(FIELD_##name)

struct sample_printer;
typedef void field_fn(const struct sample_printer *printer);

/* What holds for every event. */
struct script_layout {
	bool nanoseconds;
	bool narrow; /* -L: a short name and a bare CPU */
	bool shows_cookies; /* a deferred chain is not joined to its sample */
	int dso_width; /* of the file before a call's indented name; 0 for as wide as it is */
	u64 max_blocks; /* of a branch stack to disassemble; 0 for all */
	struct name_list last_functions; /* a stack is printed up to the first of these */
	u64 wall_clock_offset;
	struct tracepoints *tracepoints;
	struct disassembler *disassembler;
};

/* How the records of one event are printed. */
struct sample_style {
	const struct script_layout *layout;
	u64 fields;
	bool stacks;
	const char *event_name;
	int event_width;
	/* What prints those fields, in order. Each list ends with NULL. */
	field_fn *of_any_record[FIELD_TIME + 2];
	field_fn *of_event[FIELD_EVENT - FIELD_TIME + 1];
	field_fn *of_sample[NR_SCRIPT_FIELDS - FIELD_EVENT];
};

/* Where some columns of an earlier sample are, in the same text. */
struct printed_part {
	const struct item *item;
	u64 time; /* as it is shown, if the part has it */
	size_t start, size;
};

enum { REMEMBERED_CPUS = 64, REMEMBERED_ADDRESSES = 256 };

/* A trace has many samples for each time and each address, so most of its text is copied. */
struct printed_parts {
	MEMO(struct printed_part, REMEMBERED_CPUS) starts; /* by the event and the CPU */
	MEMO(struct printed_part, REMEMBERED_ADDRESSES) sources, targets; /* and the address */
};

/* What depends on the items before this one. script_sequence.h works it out. */
struct item_context {
	u64 time; /* to show, which may be relative */
	s32 machine_pid, vcpu; /* of a guest's item; else 0 */
	size_t call_depth; /* of a call or a return, counting that call */
	int *call_width; /* of the indented names so far, which the printer keeps up to date */
};

struct sample_printer {
	struct text *out;
	const struct sample_style *style;
	const struct item *item;
	struct item_context context;
	struct resolver *resolver;
	struct printed_parts *earlier;
};

static inline bool prints(const struct sample_printer *printer, u64 fields)
{
	return printer->style->fields & fields;
}

#endif
