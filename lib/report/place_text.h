/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The fields of "script" that give an address its names: ip and addr, with sym, dso and the rest.
 */
#ifndef PERFPROOF_REPORT_PLACE_TEXT_H
#define PERFPROOF_REPORT_PLACE_TEXT_H

#include "report/sample_printer.h"

/* The sample's own address, or its whole stack on lines of their own. */
field_fn print_ip;
/* The latter, whatever the style. */
field_fn print_stack;
/* The address of its data; or, for a branch, " => " and its target. */
field_fn print_addr;
/* The function that a call enters or a return leaves, indented by the depth of calls. */
field_fn print_call_indent;

/* For an address of the sample that may be on either side of a system call. */
void resolve_for_sample(const struct sample_printer *printer, u64 address, struct frame *frame);
/* "name+0x10", or "[unknown]". */
void print_function(struct text *out, const struct frame *frame, bool with_offset);
/* " (path)", if the fields ask for it. */
void print_image(const struct sample_printer *printer, const struct frame *frame);
/* @prefix and "file.c:12", or else the place in the image; nothing if there is no image. */
void print_source_line(struct text *out, const char *prefix, const struct frame *frame);
/* Appends a copy of an earlier part of @out. */
void print_again(struct text *out, const struct printed_part *part);

/* The frame of the function that a call enters or a return leaves. False for other samples. */
bool resolve_callee(const struct item *item, struct resolver *resolver, struct frame *frame);

#endif
