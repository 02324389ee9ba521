// SPDX-License-Identifier: LGPL-2.1-or-later
#include "export/lines.h"

struct exporting {
	FILE *file;
	const struct filter *filter;
	line_fn *print;
};

static int accept(void *context, struct item *item, struct pp_error *error)
{
	(void)error;
	return item->record.type == RECORD_SAMPLE &&
	       filter_passes(((const struct exporting *)context)->filter, item);
}

static bool work(void *context, struct batch *batch, struct resolver *resolver)
{
	const struct exporting *e = context;

	array_for_each(item, &batch->items)
		if (filter_passes_code(e->filter, item, resolver))
			e->print(&batch->text, item, resolver);
	return true;
}

static int finish(void *context, struct batch *batch, struct pp_error *error)
{
	return text_flush(&batch->text, ((const struct exporting *)context)->file, error);
}

int export_lines(FILE *file, struct session *session, const struct filter *filter, line_fn *print,
		 struct pp_error *error)
{
	struct exporting e = { .file = file, .filter = filter, .print = print };
	const struct consumer consumer = {
		.context = &e, .accept = accept, .work = work, .finish = finish
	};

	if (session_run(session, &consumer, error) < 0)
		return -1;
	return session_check_damage(session, error);
}
