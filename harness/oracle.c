// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/oracle.h"

#include "base/hash.h"

int read_truth(const struct hearing *h, bool (*take)(void *, const char *, char *), void *context)
{
	struct marks *marks = &h->outcome->marks;
	struct lines lines;
	int result = lines_open(&lines,
				format(&h->outcome->arena, "%s/truth", h->test->fixture.directory),
				h->error);
	u64 version;

	for (char *line; !result && (line = lines_next_statement(&lines));) {
		const char *keyword;

		marks->digest = hash_bytes(marks->digest, line, strlen(line));
		keyword = next_word(&line);
		if (same_string(keyword, "version") &&
		    (!parse_u64(line, 10, &version) || version > FIXTURE_VERSION))
			result = lines_fail(&lines, h->error, "version %s needs a later perfproof",
					    line);
		else if (!same_string(keyword, "version") && !take(context, keyword, line))
			result = lines_fail(&lines, h->error,
					    "cannot make sense of this \"%s\" line", keyword);
	}
	lines_close(&lines);
	return result;
}
