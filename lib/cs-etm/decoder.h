/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * CoreSight trace to samples: ETMv3, PTM, ETMv4 and ETE. A stream is the trace of one CPU or, in a
 * recording by thread, of one thread:
 *
 *	pieces of the file -> frames -> an engine's flow -> sampler -> samples
 */
#ifndef PERFPROOF_CS_ETM_DECODER_H
#define PERFPROOF_CS_ETM_DECODER_H

#include "trace/decoder.h"

extern const struct trace_decoder cs_etm_decoder;

#endif
