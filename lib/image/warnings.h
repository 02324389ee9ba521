/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What could not be used, collected so that the user is told once, at the end.
 *
 * Any thread may add. What comes out does not depend on the order or on repetition, so it is the
 * same for any number of threads. Adding cannot fail: it sets @out_of_memory instead.
 */
#ifndef PERFPROOF_IMAGE_WARNINGS_H
#define PERFPROOF_IMAGE_WARNINGS_H

#include <pthread.h>
#include <stdatomic.h>

#include "base/array.h"
#include "base/hash.h"

struct warnings {
	pthread_mutex_t lock;
	struct hash known; /* each of @all, by its digest */
	ARRAY(struct warning *) all;
	ARRAY(const char *) lines;
	struct arena arena;
	atomic_bool out_of_memory; /* some answer about an image is incomplete because of that */
};

void warnings_init(struct warnings *warnings);
void warnings_free(struct warnings *warnings);

void warnings_add(struct warnings *warnings, const char *format, ...) PRINTF_LIKE(2, 3);
/* Counts the different instances of one loss, which is told as "TEXT: 3, such as INSTANCE". */
void warnings_count(struct warnings *warnings, const char *instance, const char *format, ...)
	PRINTF_LIKE(3, 4);
/* As warnings_count(), or as warnings_add() if @instance is NULL. */
void warnings_vadd(struct warnings *warnings, const char *instance, const char *format,
		   va_list args) PRINTF_LIKE(3, 0);

/* Takes the result of something that fails only for want of memory, and gives it back. */
static inline bool warnings_check_memory(struct warnings *warnings, bool succeeded)
{
	if (!succeeded)
		warnings->out_of_memory = true;
	return succeeded;
}

/* Sorted and printable. They last until the next call. No thread may be adding. */
size_t warnings_lines(struct warnings *warnings, const char *const **lines);

#endif
