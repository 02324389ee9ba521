// SPDX-License-Identifier: LGPL-2.1-or-later
#include "convert/convert.h"

#include "base/file.h"
#include "convert/older.h"

struct converter {
	const struct conversion *conversion;
	struct older older;
};

static int adjust(void *context, struct writer_options *options, struct reader *reader,
		  struct pp_error *error)
{
	struct converter *c = context;

	options->container = CONTAINER_FILE;
	options->old_magic = false;
	if (c->conversion->order)
		options->format.big_endian = c->conversion->order == BIG_ENDIAN_ORDER;
	/* In a directory each file has an order of its own, which one file cannot keep. */
	if (reader_header(reader)->features.present[FEATURE_DIR_FORMAT])
		reader_sort(reader);
	return c->conversion->for_6_1 ? older_prepare(&c->older, options, reader, error) : 0;
}

static bool change(void *context, struct record *record)
{
	return older_change(&((struct converter *)context)->older, record);
}

int convert_recording(const struct conversion *conversion, struct text *dropped,
		      struct pp_error *error)
{
	struct converter c = { conversion };
	int result;

	if (file_check_output(conversion->to, conversion->from, error) < 0)
		return -1;
	result = rewrite_recording(
		conversion->from, conversion->to,
		&(struct rewriter){ &c, adjust, conversion->for_6_1 ? change : NULL }, error);
	older_describe(&c.older, dropped);
	older_free(&c.older);
	return result;
}
