// SPDX-License-Identifier: LGPL-2.1-or-later
/* Truth: the subject's copy of a recording holds each record, to the byte, in the copy's order. */
#include "base/file.h"
#include "data/reader.h"
#include "harness/generate.h"
#include "harness/oracle.h"

enum { SHOWN_BYTES = 8 };

static const char *bytes_at(const u8 *record, size_t at, size_t size, struct arena *arena)
{
	struct text text = { 0 };

	for (size_t i = at; i < MIN(size, at + SHOWN_BYTES); i++)
		text_printf(&text, "%s%02x", i == at ? "" : " ", record[i]);
	return keep_text(arena, &text);
}

static void find_record(struct outcome *o, const struct raw_record *raw, struct bytes copy)
{
	const char *name = record_type_name(raw->type);
	const u8 *got = memmem(copy.data, copy.size, raw->data, RECORD_HEADER_SIZE);
	size_t at = 0;

	if (!got || raw->size > copy.size - (size_t)(got - copy.data)) {
		outcome_add(o, (struct mark){ MISSING },
			    (struct difference){ name, "the record", "none of its size" });
		return;
	}
	if (memmem(copy.data, copy.size, raw->data, raw->size)) {
		outcome_add_right(o);
		return;
	}
	while (got[at] == raw->data[at])
		at++;
	at -= at % SHOWN_BYTES;
	outcome_add(o, (struct mark){ WRONG },
		    (struct difference){ format(&o->arena, "%s, byte %zu", name, at),
					 bytes_at(raw->data, at, raw->size, &o->arena),
					 bytes_at(got, at, raw->size, &o->arena) });
}

static int find_records(const struct hearing *h, const char *twin, struct bytes copy)
{
	struct reader *reader = reader_open(twin, IN_FILE_ORDER, h->error);
	struct raw_record raw;
	struct record record;
	int result;

	if (!reader)
		return -1;
	while ((result = reader_next(reader, &record, &raw, &h->outcome->arena, h->error)) > 0) {
		find_record(h->outcome, &raw, copy);
		chunk_release(raw.chunk);
	}
	reader_close(reader);
	return result;
}

int judge_copy(const struct hearing *h, const char *path)
{
	const char *twin = format(&h->outcome->arena, "%s.expected", path);
	struct text copy = { 0 };
	struct pp_error ignored;
	int result;

	h->outcome->noun = "records";
	/* Without a copy, every record is missing. */
	(void)file_read(path, &copy, &ignored);
	result = generate_recording(&h->test->c->statements,
				    starts_with(must(text_string(&copy)), "PERFILE2") ? "le64" :
											"be64",
				    twin, h->error);
	if (!result)
		result = find_records(h, twin, text_bytes(&copy));
	text_free(&copy);
	return result;
}
