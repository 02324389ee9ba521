/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The catalogue as the page docs/faults.md. */
#ifndef PERFPROOF_HARNESS_CATALOGUE_LISTING_H
#define PERFPROOF_HARNESS_CATALOGUE_LISTING_H

#include "harness/catalogue/catalogue.h"

/* @directory is the catalogue's, in which an entry may have a fix. */
void catalogue_print(struct text *out, const struct catalogue *catalogue, const char *directory);

#endif
