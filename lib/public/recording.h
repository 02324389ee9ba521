/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What is behind the public interface's handle: a session that runs one batch at a time.
 *
 * Each pp_ function fills its own member here and returns that member's address, which is why its
 * result lasts only until it is next called, and why a public struct can grow.
 */
#ifndef PERFPROOF_PUBLIC_RECORDING_H
#define PERFPROOF_PUBLIC_RECORDING_H

#include <perfproof/header.h>
#include <perfproof/reading.h>
#include <perfproof/sample.h>

#include "report/payload.h"
#include "session/session.h"

struct pp_recording {
	struct session *session;
	struct resolver *resolver;
	struct payload_formats formats;
	struct batch batch;
	size_t next; /* of the batch's items */
	bool ended; /* no batch follows this one */
	struct pp_error end;
	bool out_of_memory; /* in a function that cannot say so itself */

	const struct item *item; /* the last record, if it is a sample; or NULL */
	const struct frame *frames; /* its stack */

	/* What the functions of these names hand out. */
	struct pp_sample sample;
	struct pp_frame frame;
	struct pp_record record;
	struct pp_map map;
	struct pp_health health;
	struct pp_header header;
	struct pp_event event;
	struct pp_file file;
	struct pp_sample_fields sample_fields;
	struct pp_counter counter;
	struct pp_branch branch;
	struct pp_location location, frame_location;
	struct pp_field tracepoint_field;
	struct pp_spe_record spe_record;
};

#endif
