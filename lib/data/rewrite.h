/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The reader feeding the writer.
 *
 * Every record is decoded and encoded again, so the copy may have another byte order or container.
 * revise() and then adjust() run once, before change() runs for each record.
 */
#ifndef PERFPROOF_DATA_REWRITE_H
#define PERFPROOF_DATA_REWRITE_H

#include "data/reader.h"
#include "data/writer.h"

struct rewriter {
	void *context;
	/* @options begin as the input's own. */
	int (*adjust)(void *context, struct writer_options *options, struct reader *reader,
		      struct pp_error *error);
	/* The header to write, which must outlast the rewriting. NULL writes the input's own. */
	const struct header *(*revise)(void *context, const struct header *header);
	/* May change the record, and says whether it is written. NULL writes all as they are. */
	bool (*change)(void *context, struct record *record);
};

/* Fails with PP_ERROR_DAMAGED if @from was damaged; then @to is whole, with what could be read. */
int rewrite_recording(const char *from, const char *to, const struct rewriter *rewriter,
		      struct pp_error *error);

#endif
