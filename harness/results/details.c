// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/results/details.h"

const char *result_headline(const struct test_result *result)
{
	if (result->verdict == VERDICT_BROKEN)
		return "the harness could not run it";
	return result->score ? result->score : result->reason;
}

static void add(struct details *details, const char *label, const char *text)
{
	if (text)
		append(&details->all, (struct detail){ .label = label, .text = text });
}

void result_details(struct details *details, const struct test_result *r, struct arena *arena)
{
	const char *known = r->fails ? result_defect_names(r, " ", arena) : NULL;

	*details = (struct details){ 0 };
	if (r->verdict == VERDICT_BROKEN || !r->score) {
		add(details, "", r->verdict == VERDICT_BROKEN ? r->reason : r->skip_reason);
		return;
	}
	if (r->change.worse)
		add(details, "", "this is worse than in the baseline");
	if (r->verdict == VERDICT_UNREADABLE)
		add(details, "",
		    "no adapter can read some of the output, which may have a new wording");
	if (r->comeback && r->fails)
		add(details, "",
		    format(arena, "this looks like %s, which this version should not have: %s",
			   r->comeback->name, r->comeback->sentence));
	if (r->verdict != VERDICT_KNOWN)
		add(details, "it also shows: ", known);
	add(details, "", r->fault);
	add(details, "first difference: ", r->first.where);
	add(details, "  expected  ", r->first.expected);
	add(details, "  got       ", r->first.got);
	array_for_each(message, &r->messages.all)
		add(details, "stderr: ", *message);
	append(&details->all,
	       (struct detail){ .label = "reproduce: ", .text = r->command, .is_command = true });
}
