/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What all the images of a recording share. */
#ifndef PERFPROOF_IMAGE_COMMONS_H
#define PERFPROOF_IMAGE_COMMONS_H

#include "image/names.h"

struct image_commons {
	struct search search;
	struct warnings warnings;
	struct kallsyms kallsyms;
	const char *kcore; /* the path of a copy of /proc/kcore, or NULL */
	bool lines; /* image_source() gives them */
};

#endif
