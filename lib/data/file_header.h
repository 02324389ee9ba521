/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reading the start of a recording, and the sections that it points to. */
#ifndef PERFPROOF_DATA_FILE_HEADER_H
#define PERFPROOF_DATA_FILE_HEADER_H

#include "data/header.h"
#include "data/stream.h"

/*
 * Fills @header, and leaves @stream at the first record. Fails if this is no recording or has no
 * events; a feature that cannot be read is only noted as damage.
 */
int file_header_read(struct header *header, struct stream *stream, struct pp_error *error);

#endif
