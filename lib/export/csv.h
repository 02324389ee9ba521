/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the two kinds of CSV share: that of samples, and that of a bare SPE buffer. */
#ifndef PERFPROOF_EXPORT_CSV_H
#define PERFPROOF_EXPORT_CSV_H

#include "arm-spe/record.h"

#define SPE_COLUMNS \
	"pc,el,ns,op,subclass,operation,events,event_names,total_lat,issue_lat,xlat_lat,va,va_tag,pa,pa_ns,pa_checked,pa_tag,target,previous_target,source,context_el1,context_el2,ticks"

/* Each cell comes with the comma before it. */
static inline void csv_number(struct text *out, bool present, u64 value)
{
	text_putc(out, ',');
	if (present)
		text_unsigned(out, value, 0);
}

static inline void csv_hex(struct text *out, bool present, u64 value)
{
	text_puts(out, present ? ",0x" : ",");
	if (present)
		text_hex(out, value, 0);
}

/* Those of SPE_COLUMNS. A cell is empty if the record had no packet for it. */
void csv_spe_cells(struct text *out, const struct spe_record *record);

#endif
