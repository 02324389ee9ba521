// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/instruction_text.h"

#include <pthread.h>

enum { FLAGS_WIDTH = 24 };

static const char *kind_name(unsigned int kind)
{
	static const struct {
		unsigned int flags;
		const char *name;
	} names[] = {
		{ .flags = TRACE_CALL, .name = "call" },
		{ .flags = TRACE_RETURN, .name = "return" },
		{ .flags = TRACE_CONDITIONAL, .name = "jcc" },
		{ .flags = 0, .name = "jmp" },
		{ .flags = TRACE_CALL | TRACE_CONDITIONAL, .name = "call" },
		{ .flags = TRACE_RETURN | TRACE_CONDITIONAL, .name = "return" },
		{ .flags = TRACE_CALL | TRACE_INTERRUPT, .name = "int" },
		{ .flags = TRACE_RETURN | TRACE_INTERRUPT, .name = "iret" },
		{ .flags = TRACE_CALL | TRACE_SYSCALL, .name = "syscall" },
		{ .flags = TRACE_RETURN | TRACE_SYSCALL, .name = "sysret" },
		{ .flags = TRACE_CALL | TRACE_ASYNC | TRACE_INTERRUPT, .name = "hw int" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (names[i].flags == kind)
			return names[i].name;
	return "";
}

static const char *outcome_name(unsigned int outcome)
{
	if (outcome == TRACE_MISPREDICTED)
		return "/miss/";
	if (outcome == TRACE_NOT_TAKEN)
		return "/not_taken/";
	return outcome ? "/miss,not_taken/" : "";
}

void print_branch_flags(struct text *out, unsigned int flags)
{
	unsigned int edge = flags & (TRACE_BEGIN | TRACE_END);
	unsigned int outcome = flags & (TRACE_MISPREDICTED | TRACE_NOT_TAKEN);
	unsigned int kind = flags & ~(edge | outcome | TRACE_BRANCH);
	size_t start = out->size;

	text_puts(out, "  ");
	if (edge)
		text_puts(out, edge == TRACE_BEGIN ? "tr strt " : "tr end  ");
	if (flags && (kind || !edge))
		text_puts(out, kind_name(kind));
	text_puts(out, outcome_name(outcome));
	text_fill(out, ' ', MAX(FLAGS_WIDTH - (long)(out->size - start), 1));
}

#ifdef HAVE_CAPSTONE
#include <capstone/capstone.h>

/* Capstone fills tables of its own as it goes, so one thread uses it at a time. */
struct disassembler {
	pthread_mutex_t lock;
	csh handles[NR_INSTRUCTION_SETS];
};

struct disassembler *disassembler_new(struct pp_error *error)
{
	struct disassembler *d = calloc(1, sizeof(*d));

	if (!d) {
		(void)fail_memory(error);
		return NULL;
	}
	pthread_mutex_init(&d->lock, NULL);
	cs_open(CS_ARCH_ARM64, CS_MODE_ARM, &d->handles[ISA_A64]);
	cs_open(CS_ARCH_ARM, CS_MODE_ARM, &d->handles[ISA_A32]);
	cs_open(CS_ARCH_ARM, CS_MODE_THUMB, &d->handles[ISA_T32]);
	return d;
}

void disassembler_free(struct disassembler *d)
{
	if (!d)
		return;
	for (size_t i = 0; i < NR_INSTRUCTION_SETS; i++)
		if (d->handles[i])
			cs_close(&d->handles[i]);
	pthread_mutex_destroy(&d->lock);
	free(d);
}

void print_disassembly(struct text *out, struct disassembler *d, enum instruction_set set,
		       struct bytes code, u64 address)
{
	struct cursor c = cursor_over(code, (struct byte_format){ 0 });
	cs_insn *instruction;

	pthread_mutex_lock(&d->lock);
	if (d->handles[set] &&
	    cs_disasm(d->handles[set], code.data, code.size, address, 1, &instruction)) {
		text_printf(out, "%s%s%s", instruction->mnemonic, *instruction->op_str ? " " : "",
			    instruction->op_str);
		cs_free(instruction, 1);
	} else {
		text_printf(out, ".inst %#" PRIx64, cursor_number(&c, code.size < 4 ? 2 : 4));
	}
	pthread_mutex_unlock(&d->lock);
}

#else

struct disassembler *disassembler_new(struct pp_error *error)
{
	(void)fail(error, "-F disasm: this perfproof was built without Capstone");
	return NULL;
}

/* As there can be no disassembler, the rest have nothing to do. */
void disassembler_free(struct disassembler *d)
{
	(void)d;
}

void print_disassembly(struct text *out, struct disassembler *d, enum instruction_set set,
		       struct bytes code, u64 address)
{
	(void)out, (void)d, (void)set, (void)code, (void)address;
}

#endif
