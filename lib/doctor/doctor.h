/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "perfproof doctor": what a recording is, what is wrong with it, and what to do. */
#ifndef PERFPROOF_DOCTOR_DOCTOR_H
#define PERFPROOF_DOCTOR_DOCTOR_H

#include "session/filter.h"

/* Fails with PP_ERROR_DAMAGED, after it has printed, if the recording is damaged. */
int print_diagnosis(FILE *file, struct session *session, const struct filter *filter, bool json,
		    struct pp_error *error);

#endif
