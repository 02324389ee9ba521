/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* All that a signature can ask about a difference, and about the test that it was found in. */
#ifndef PERFPROOF_HARNESS_CATALOGUE_SYMPTOM_H
#define PERFPROOF_HARNESS_CATALOGUE_SYMPTOM_H

#include "harness/scenario/selection.h"
#include "harness/subject/fault.h"
#include "harness/subject/identity.h"

/* The recording, the subject and the command. Never the test's name. */
struct setting {
	struct words traits; /* "order=big", "unwinder=libdw" */
	const struct scenario *scenario; /* of a recorded fixture, or NULL */
	struct arena *arena;
};

/* A difference, or else a fault of the run. */
struct symptom {
	const struct difference *difference;
	const struct outcome *outcome; /* that the difference is a part of */
	const struct run_fault *fault;
	const struct setting *setting;
};

void setting_add(struct setting *setting, const char *key, const char *value);
/* After the recording's own traits, since some of these compare the two. */
void setting_add_subject(struct setting *setting, const struct identity *subject);
void setting_add_scenario(struct setting *setting, const struct scenario *scenario,
			  const struct sample_selection *selection);

bool is_setting_key(const char *key);
bool is_symptom_key(const char *key);
/* A key may have no value, one, or several. */
void setting_values(const struct setting *setting, const char *key, struct words *values);
void symptom_values(const struct symptom *symptom, const char *key, struct words *values);

#endif
