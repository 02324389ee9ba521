// SPDX-License-Identifier: LGPL-2.1-or-later
#include "export/lines.h"

struct exporting {
	FILE *file;
	const struct filter *filter;
	line_fn *print;
};

static bool accept(void *context, struct item *item)
{
	return item->record.type == RECORD_SAMPLE &&
	       filter_passes(((const struct exporting *)context)->filter, item);
}

static void work(void *context, struct batch *batch, struct item *item, struct resolver *resolver)
{
	((const struct exporting *)context)->print(&batch->text, item, resolver);
}

static int finish(void *context, struct batch *batch, struct pp_error *error)
{
	return text_flush(&batch->text, ((const struct exporting *)context)->file, error);
}

int export_lines(FILE *file, struct session *session, const struct filter *filter, line_fn *print,
		 struct pp_error *error)
{
	struct exporting e = { file, filter, print };

	if (session_run(session, &(struct consumer){ &e, accept, work, finish }, error) < 0)
		return -1;
	return session_check_damage(session, error);
}
