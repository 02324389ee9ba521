// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/output.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/fixture.h"

enum { PAGE = 4096, ATTR_SIZE = 128 };

static const char *real_path(struct synth_output *out, const char *path)
{
	char *real = realpath(path, NULL), *kept = real ? format(&out->arena, "%s", real) : NULL;

	free(real);
	return kept;
}

static const char *find_program(struct synth_output *out, const char *name)
{
	char *places = format(&out->arena, "%s", getenv("PATH") ? getenv("PATH") : "");

	while (places && !strchr(name, '/')) {
		const char *path = format(&out->arena, "%s/%s", strsep(&places, ":"), name);

		if (access(path, X_OK) == 0)
			return real_path(out, path);
	}
	return real_path(out, name);
}

static const char *inside(struct synth_output *out, const char *name)
{
	return format(&out->arena, "%s/%s", out->options->folder, name);
}

bool synth_prepare(struct synth_output *out, const struct synth_options *options)
{
	static const char *const names[] = { "perf.data", "truth", "manifest" };
	const char *name = options->program.all.at[0];

	*out = (struct synth_output){ .options = options };
	elf_version(EV_CURRENT);
	catch_stop_signals();
	for (size_t i = 0; !options->force && i < ARRAY_SIZE(names); i++)
		if (access(inside(out, names[i]), F_OK) == 0)
			return synth_fail(out, "%s exists; -f replaces it", inside(out, names[i]));
	out->program = find_program(out, name);
	if (!out->program)
		return synth_fail(out, "%s: %s", name, strerror(errno));
	if (!elf_open(&out->binary, out->program) || !out->binary.arch)
		return synth_fail(out, "%s: not an ELF program of a supported architecture", name);
	if (options->root && access(options->root, X_OK) < 0)
		return synth_fail(out, "--root %s: %s", options->root, strerror(errno));
	return true;
}

void synth_choose_root(struct synth_output *out, const char *triplet)
{
	out->root = real_path(out, out->options->root ? out->options->root :
							format(&out->arena, "/usr/%s", triplet));
}

const struct event *synth_add_event(struct synth_output *out, const char *name, struct attr attr)
{
	enum { ID_STEP = 10 }; /* so that no id is also an event's index */
	u64 id = ID_STEP * (out->header.events.all.count + 1);

	attr.size = ATTR_SIZE;
	attr.flags |= ATTR_SAMPLE_ID_ALL;
	attr.read_format = READ_ID;
	out->tracking = must(events_add(
		&out->header.events,
		&(struct event){ .attr = attr, .ids = { .at = &id, .count = 1 }, .name = name }));
	return out->tracking;
}

/* If that fails, so does writing the file, which says why. */
static void make_parents(const char *path)
{
	(void)make_folders_above(path, &(struct pp_error){ 0 });
}

/* Written last, so that a run that fails leaves the files of an earlier one as they were. */
static void write_later(struct synth_output *out, const char *path, struct bytes content)
{
	struct pending_file file = { .path = format(&out->arena, "%s", path) };

	text_add(&file.content, content.data, content.size);
	append(&out->pending, file);
}

static void write_pending(struct synth_output *out)
{
	array_for_each(file, &out->pending) {
		if (!synth_failed(out)) {
			make_parents(file->path);
			file_write(file->path, &file->content, &out->error);
		}
		text_free(&file->content);
	}
	array_free(&out->pending);
}

bool synth_start(struct synth_output *out, const char *uname, struct writer_options options,
		 const char *invented)
{
	static const enum feature present[] = { FEATURE_HOSTNAME, FEATURE_OSRELEASE, FEATURE_ARCH,
						FEATURE_NRCPUS };
	struct features *f = &out->header.features;
	struct text manifest = { 0 };

	for (size_t i = 0; i < ARRAY_SIZE(present); i++)
		f->present[present[i]] = true;
	f->hostname = "synthetic";
	f->os_release = "0.0-synthetic";
	f->arch = uname;
	f->cpus_available = f->cpus_online = MAX(f->cpus_online, 1);
	(void)must(header_describe_events(&out->header));
	text_printf(&manifest,
		    "version  %d\nmade     synthesised\narch     %s\ncommand  %s\ninvented %s\n",
		    FIXTURE_VERSION, uname, out->options->command, invented);
	write_later(out, inside(out, "manifest"), text_bytes(&manifest));
	text_free(&manifest);
	make_parents(format(&out->arena, "%s/", out->options->folder));
	options.format = out->binary.format;
	if (!synth_failed(out) &&
	    new_file_open(&out->truth, inside(out, "truth"), &out->error) == 0)
		out->writer =
			writer_open(inside(out, "perf.data"), &options, &out->header, &out->error);
	synth_truth(out, "version %d\n", FIXTURE_VERSION);
	return !synth_failed(out);
}

int synth_finish(struct synth_output *out, struct pp_error *error)
{
	if (stop_signal)
		(void)fail(&out->error, "interrupted");
	write_pending(out);
	if (synth_failed(out))
		writer_abandon(out->writer);
	else if (writer_finish(out->writer, &out->error) == 0)
		new_file_commit(&out->truth, &out->error);
	new_file_discard(&out->truth);
	elf_close(&out->binary);
	header_free(&out->header);
	arena_free(&out->arena);
	*error = out->error;
	return synth_failed(out) ? -1 : 0;
}

void synth_note_ending(const struct synth_output *out, bool killed, int status)
{
	const char *name = out->options->program.all.at[0];

	if (killed)
		fprintf(stderr, "perfproof: %s was killed by a signal\n", name);
	else if (status)
		fprintf(stderr, "perfproof: %s exited with status %d\n", name, status);
}

struct record synth_record(u32 type, u16 misc, const struct event *event, struct sample_id id)
{
	struct record record;

	record_init(&record, type, misc, event);
	record.id = id;
	record.id.id = event->ids.at[0];
	return record;
}

void synth_add(struct synth_output *out, const struct record *record)
{
	if (!synth_failed(out))
		writer_add(out->writer, record, &out->error);
}

void synth_truth(struct synth_output *out, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	if (!synth_failed(out))
		vfprintf(out->truth.stream, format, args);
	va_end(args);
}

void synth_add_task(struct synth_output *out, struct sample_id id, const struct sample_id *parent,
		    const char *program)
{
	struct record r = parent ? synth_record(RECORD_FORK, 0, out->tracking, id) :
				   synth_record(RECORD_COMM, MISC_COMM_EXEC, out->tracking, id);

	if (parent)
		r.task = (__typeof__(r.task)){ .pid = id.pid,
					       .ppid = parent->pid,
					       .tid = id.tid,
					       .ptid = parent->tid,
					       .time = id.time };
	else
		r.comm = (__typeof__(r.comm)){ .pid = id.pid,
					       .tid = id.tid,
					       .comm = format(&out->arena, "%.15s",
							      last_component(program)) };
	synth_add(out, &r);
}

/* So that a recording is the same wherever it was made, the program's own folder is /w. */
const char *synth_path(struct synth_output *out, const char *real)
{
	size_t folder = (size_t)directory_length(out->program);

	if (out->root && starts_with(real, out->root) && real[strlen(out->root)] == '/')
		return format(&out->arena, "%s", real + strlen(out->root));
	if (!strncmp(real, out->program, folder) && !strchr(real + folder, '/'))
		return format(&out->arena, "/w/%s", real + folder);
	return format(&out->arena, "%s", real);
}

/* Other recordings may share the symfs, and need the file that is there. */
static void keep_copy(struct synth_output *out, const char *path, struct bytes content)
{
	struct text there = { 0 };
	struct pp_error absent;

	array_for_each(file, &out->pending)
		if (same_string(file->path, path))
			return;
	if (file_read(path, &there, &absent) < 0 || there.size != content.size ||
	    memcmp(there.data, content.data, content.size) != 0) {
		if (out->options->force || access(path, F_OK) < 0)
			write_later(out, path, content);
		else
			(void)synth_fail(out, "%s exists, and is another file; -f replaces it",
					 path);
	}
	text_free(&there);
}

void synth_keep(struct synth_output *out, const struct elf_file *file, const char *path,
		enum cpu_mode mode)
{
	const char *symfs = out->options->symfs ? out->options->symfs : inside(out, "symfs");
	struct features *f = &out->header.features;
	struct text id = { 0 };
	const char *digits;

	array_for_each(entry, &f->build_ids)
		if (same_string(entry->file.path, path))
			return;
	if (file->id.size)
		append(&f->build_ids,
		       (struct build_id_entry){
			       .misc = mode | MISC_BUILD_ID_SIZE,
			       .file = { .pid = -1, .id = file->id, .path = path } });
	text_hex_bytes(&id, build_id_bytes(&file->id));
	digits = keep_text(&out->arena, &id);
	/* The vdso and the kernel have no path, and are found by build id, as in perf's cache. */
	if (*path == '[' && *digits)
		path = format(&out->arena, "/.debug/.build-id/%.2s/%s/%s", digits, digits + 2,
			      mode == MODE_USER ? "vdso" : "elf");
	keep_copy(out, format(&out->arena, "%s%s", symfs, path), file->bytes);
}

u64 synth_map(struct synth_output *out, struct sample_id id, const struct elf_file *file,
	      const char *path, u64 address, u64 offset)
{
	u64 linked = 0;

	if (!elf_address(file, offset, &linked))
		(void)synth_fail(out, "%s: code ran at offset %#" PRIx64 ", which no segment loads",
				 file->path, offset);
	synth_keep(out, file, path, MODE_USER);
	array_for_each(segment, &file->segments) {
		u16 misc = segment->executable ? MODE_USER : MODE_USER | MISC_MMAP_DATA;
		u32 prot = segment->executable ? MAP_READABLE | MAP_RUNNABLE : MAP_READABLE;
		struct record r = synth_record(RECORD_MMAP2, misc, out->tracking, id);
		u64 before = segment->offset % PAGE;

		r.mmap =
			(struct mmap_record){ .pid = id.pid,
					      .tid = id.tid,
					      .start = address - linked + segment->address - before,
					      .length = ROUND_UP(segment->size + before, PAGE),
					      .file_offset = segment->offset - before,
					      .prot = prot,
					      .path = path };
		synth_add(out, &r);
	}
	return address - linked;
}
