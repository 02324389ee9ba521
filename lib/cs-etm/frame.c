// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * The last byte of a frame has a flag for each even byte. An even byte with bit 0 set changes the
 * id, at once or, if its flag is set, after the next byte. Otherwise the flag is its bit 0.
 */
#include "cs-etm/frame.h"

#include <endian.h>

enum { FLAGS = FRAME_SIZE - 1, CHANGES_ID = 1 };

static void put(struct frame_content *c, u8 *count, u8 id, u8 byte)
{
	if (!c->nr_runs || c->runs[c->nr_runs - 1].id != id)
		c->runs[c->nr_runs++] = (struct frame_run){ .id = id, .start = *count };
	c->runs[c->nr_runs - 1].size++;
	c->data[(*count)++] = byte;
}

/* Bit 0 of each even byte, in half a frame that is read as a little-endian number. */
#define EVEN_LOW_BITS UINT64_C(0x0001000100010001)

/* Moves four flags to those bits. */
static u64 spread(unsigned int flags)
{
	return flags * UINT64_C(0x0000200040008001) & EVEN_LOW_BITS;
}

/* Nearly every frame leaves the id as it is, and then needs only its flags put back. */
static bool read_plain_frame(const u8 frame[FRAME_SIZE], u8 id, struct frame_content *content)
{
	u64 halves[2];

	memcpy(halves, frame, sizeof(halves));
	if (le64toh(halves[0] | halves[1]) & EVEN_LOW_BITS)
		return false;
	halves[0] |= htole64(spread(frame[FLAGS] & 0xf));
	halves[1] |= htole64(spread(frame[FLAGS] >> 4));
	memcpy(content->data, halves, sizeof(halves));
	content->runs[0] = (struct frame_run){ .id = id, .size = FLAGS };
	content->nr_runs = 1;
	return true;
}

bool frame_read(const u8 frame[FRAME_SIZE], u8 *id, struct frame_content *content)
{
	static const u8 barrier[] = { 0xff, 0xff, 0xff, 0x7f };
	u8 count = 0;

	if (read_plain_frame(frame, *id, content))
		return true;
	content->nr_runs = 0;
	if (!memcmp(frame, barrier, sizeof(barrier))) {
		*id = 0;
		return false;
	}
	for (unsigned int i = 0; i < FLAGS; i += 2) {
		u8 flag = frame[FLAGS] >> i / 2 & 1, old = *id;

		if (frame[i] & CHANGES_ID)
			*id = frame[i] >> 1;
		else
			put(content, &count, *id, frame[i] | flag);
		if (i + 1 < FLAGS)
			put(content, &count, flag ? old : *id, frame[i + 1]);
	}
	return true;
}

void formatter_add(struct formatter *f, u8 id, struct bytes bytes)
{
	text_add(&f->bytes, bytes.data, bytes.size);
	text_fill(&f->ids, (char)id, (long)bytes.size);
}

/* After the last byte come zeros with the id 0. */
static u8 at(const struct text *text, size_t index)
{
	return index < text->size ? (u8)text->data[index] : 0;
}

void formatter_flush(struct formatter *f, struct text *out)
{
	size_t next = 0;
	u8 id = 0;

	out->failed |= f->bytes.failed || f->ids.failed;
	while (next < f->bytes.size) {
		u8 frame[FRAME_SIZE] = { 0 };

		for (unsigned int i = 0; i < FLAGS; i += 2) {
			bool has_odd = i + 1 < FLAGS;
			bool late = at(&f->ids, next) == id && has_odd &&
				    at(&f->ids, next + 1) != id;

			if (at(&f->ids, next) != id || late) {
				id = at(&f->ids, next + late);
				frame[i] = (u8)(id << 1 | CHANGES_ID);
				frame[FLAGS] |= (u8)(late << i / 2);
			} else {
				frame[i] = at(&f->bytes, next) & (u8)~CHANGES_ID;
				frame[FLAGS] |= (u8)((at(&f->bytes, next++) & 1) << i / 2);
			}
			if (has_odd)
				frame[i + 1] = at(&f->bytes, next++);
		}
		text_add(out, frame, sizeof(frame));
	}
	f->bytes.size = f->ids.size = 0;
}

void formatter_free(struct formatter *f)
{
	text_free(&f->bytes);
	text_free(&f->ids);
}
