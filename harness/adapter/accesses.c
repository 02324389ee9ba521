// SPDX-License-Identifier: LGPL-2.1-or-later
/* "mem report -D": a line for each sample. */
#include "harness/adapter/adapter.h"
#include "harness/adapter/form.h"

static bool accepts_accesses(const struct words *arguments)
{
	return words_contain(arguments, "mem") && words_contain(arguments, "-D");
}

static const char *form_of_access(const struct words *arguments)
{
#define ACCESS_START "{pid:d} {tid:d} {ip:x} {addr:x} "
#define ACCESS_END "{weight:d} {data_src:x} {_:s}:{symbol:w}"
	if (words_contain(arguments, "--phys-data"))
		return ACCESS_START "{phys_addr:x} {data_page_size:z} " ACCESS_END;
	return ACCESS_START ACCESS_END;
}

static void read_accesses(struct facts *facts, const struct words *arguments, char *output)
{
	const char *separator = option_value(arguments, "-x", "--field-separator");

	for (char *c = output; separator && *c; c++)
		if (*c == *separator)
			*c = ' ';
	for (const char *line; (line = next_output_line(&output));) {
		struct fact_item sample = { .kind = KIND_SAMPLE, .line = line };

		if (*line == '#' || is_blank(line))
			continue;
		if (form_read(form_of_access(arguments), line, facts, &sample))
			*facts_add(facts, NULL) = sample;
		else
			facts_add_unreadable(facts, line);
	}
}

static bool shows_of_access(const struct words *arguments, const char *kind, const char *name)
{
	return same_string(kind, KIND_SAMPLE) &&
	       (!name || form_has(form_of_access(arguments), name));
}

const struct adapter accesses_adapter = {
	.name = "accesses",
	.noun = "samples",
	.accepts = accepts_accesses,
	.read = read_accesses,
	.shows = shows_of_access,
};
