/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Names from recordings as text in other formats. Bytes that are not UTF-8 become "?". */
#ifndef PERFPROOF_BASE_ESCAPE_H
#define PERFPROOF_BASE_ESCAPE_H

#include "base/text.h"

/* For content and for attributes in double quotes. Only newlines are kept of the controls. */
void text_xml(struct text *text, const char *string);
/* With its quotes; NULL is null. */
void text_json(struct text *text, const char *string);

#endif
