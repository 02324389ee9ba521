// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/oracle.h"

#include "base/file.h"
#include "base/hash.h"

const char *fixture_file(const struct hearing *h, const char *name)
{
	return format(&h->outcome->arena, "%s/%s", h->test->fixture.directory, name);
}

const char *read_expected(const struct hearing *h, const char *path)
{
	struct marks *marks = &h->outcome->marks;
	struct text content = { 0 };

	if (file_read(path, &content, h->error) < 0) {
		text_free(&content);
		return NULL;
	}
	marks->digest = hash_bytes(marks->digest, content.data, content.size);
	return keep_text(&h->outcome->arena, &content);
}

int read_truth(const struct hearing *h, bool (*take)(void *, const char *, char *), void *context)
{
	struct marks *marks = &h->outcome->marks;
	struct lines lines;
	int result = lines_open(&lines, fixture_file(h, "truth"), h->error);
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
