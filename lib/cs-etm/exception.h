/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The numbers by which trace units name exceptions, and what those are as branches. */
#ifndef PERFPROOF_CS_ETM_EXCEPTION_H
#define PERFPROOF_CS_ETM_EXCEPTION_H

#include "trace/decoder.h"

/* Of ETMv4 and ETE. The others are faults and traps. */
enum etm_exception {
	ETM_RESET_EXCEPTION = 0,
	ETM_HALT_EXCEPTION = 1,
	ETM_CALL_EXCEPTION = 2, /* SVC, HVC and SMC */
	ETM_SYSTEM_ERROR_EXCEPTION = 4,
	ETM_BREAKPOINT_EXCEPTION = 6,
	ETM_WATCHPOINT_EXCEPTION = 7,
	ETM_IRQ_EXCEPTION = 14,
	ETM_FIQ_EXCEPTION = 15,
	ETE_TRANSACTION_FAILURE = 24,
};

/* Where ETMv3 and PTM differ. */
enum { OLD_RESET_EXCEPTION = 8, OLD_SVC_EXCEPTION = 10 };

/* enum trace_flags. Whether a call was an SVC is for the caller to find out. */
static inline u16 exception_flags(u32 number, bool is_old_protocol)
{
	u64 asynchronous = BIT(ETM_HALT_EXCEPTION) | BIT(ETM_SYSTEM_ERROR_EXCEPTION) |
			   BIT(ETM_IRQ_EXCEPTION) | BIT(ETM_FIQ_EXCEPTION);
	u32 call = is_old_protocol ? OLD_SVC_EXCEPTION : ETM_CALL_EXCEPTION;

	if (is_old_protocol)
		asynchronous |= BIT(OLD_RESET_EXCEPTION);
	else
		asynchronous |= BIT(ETM_RESET_EXCEPTION) | BIT(ETM_BREAKPOINT_EXCEPTION) |
				BIT(ETM_WATCHPOINT_EXCEPTION);
	if (number == call)
		return TRACE_BRANCH | TRACE_CALL | TRACE_SYSCALL;
	if (number <= ETM_FIQ_EXCEPTION && asynchronous & BIT(number))
		return TRACE_BRANCH | TRACE_CALL | TRACE_INTERRUPT | TRACE_ASYNC;
	return TRACE_BRANCH | TRACE_CALL | TRACE_INTERRUPT;
}

#endif
