// SPDX-License-Identifier: LGPL-2.1-or-later
#include "convert/convert.h"

#include <limits.h>
#include <unistd.h>

#include "base/file.h"
#include "convert/older.h"
#include "data/off_cpu.h"

struct converter {
	const struct conversion *conversion;
	struct older older;
	bool swaps;
	u64 unswappable;
	struct byte_format from;
	struct arena arena; /* for the record in hand */
};

/* Bytes whose layout is not known here would be misread under a header of the other order. */
static void drop_unswappable_features(struct converter *c, struct writer_options *options,
				      const struct features *f)
{
	for (unsigned int feature = 1; feature < NR_FEATURE_BITS; feature++) {
		bool is_opaque = !feature_name(feature) ||
				 (feature == FEATURE_BPF_PROG_INFO && f->bpf_programs.count) ||
				 (feature == FEATURE_BPF_BTF && f->bpf_types.count);

		c->unswappable += is_opaque && f->present[feature] && !options->left_out[feature];
		options->left_out[feature] |= is_opaque;
	}
}

static int adjust(void *context, struct writer_options *options, struct reader *reader,
		  struct pp_error *error)
{
	struct converter *c = context;
	const struct header *header = reader_header(reader);

	options->container = CONTAINER_FILE;
	options->corrects_features = options->is_private = true;
	options->old_magic = false;
	if (c->conversion->order)
		options->format.big_endian = c->conversion->order == BIG_ENDIAN_ORDER;
	/* In a directory each file has an order of its own, which one file cannot keep. */
	if (header->features.present[FEATURE_DIR_FORMAT])
		reader_sort(reader);
	if (c->conversion->for_6_1 && older_prepare(&c->older, options, reader, error) < 0)
		return -1;
	c->from = header->format;
	c->swaps = options->format.big_endian != header->format.big_endian;
	if (c->swaps)
		drop_unswappable_features(c, options, &header->features);
	return 0;
}

static bool can_swap(struct converter *c, struct record *record)
{
	if (record->type != RECORD_SAMPLE || !event_is_off_cpu(record->event))
		return record_type_name(record->type);
	arena_reset(&c->arena);
	return off_cpu_swap(record, c->from, &c->arena) == OFF_CPU_DONE;
}

static bool change(void *context, struct record *record)
{
	struct converter *c = context;

	if (c->conversion->for_6_1 && !older_change(&c->older, record))
		return false;
	if (!c->swaps || can_swap(c, record))
		return true;
	c->unswappable++;
	return false;
}

static void describe_kcore(struct text *out, const char *from)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/kcore_dir", from);
	if (access(path, F_OK) == 0)
		text_printf(out, "dropped the kernel's code and symbols: they stay in %s\n", path);
}

int convert_recording(const struct conversion *conversion, struct text *dropped,
		      struct pp_error *error)
{
	struct converter c = { .conversion = conversion };
	const struct rewriter rewriter = { .context = &c, .adjust = adjust, .change = change };
	int result;

	if (file_check_output(conversion->to, conversion->from, error) < 0)
		return -1;
	result = rewrite_recording(conversion->from, conversion->to, &rewriter, error);
	older_describe(&c.older, dropped);
	describe_dropped(dropped, "records and features whose byte order cannot be changed",
			 c.unswappable);
	describe_kcore(dropped, conversion->from);
	older_free(&c.older);
	arena_free(&c.arena);
	return result;
}
