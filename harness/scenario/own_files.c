// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/own_files.h"

#include <errno.h>
#include <unistd.h>
#ifdef HAVE_ARCHIVE
#include <archive.h>
#include <archive_entry.h>
#endif

#include "base/crc32.h"
#include "base/file.h"
#include "data/codec.h"
#include "harness/scenario/elf_writer.h"
#include "harness/scenario/jitdump.h"

struct own_file {
	const struct statement *statement; /* that began it */
	const char *path;
	const char *compression; /* or NULL */
	struct text content;
	struct elf_description elf;
	struct jitdump jitdump;
	const char *debug_link, *debug_data; /* names of earlier files, or NULL */
};

struct file_writer {
	const char *folder, *fallback;
	struct own_file file; /* the one in hand */
	struct arena arena;
	struct pp_error *error;
};

bool describes_own_file(const struct statement *s)
{
	return word_index("file line elf segment section symbol jitdump jit link", " ",
			  s->keyword) >= 0;
}

#ifdef HAVE_ARCHIVE
const char *own_files_obstacle(const struct statements *statements)
{
	(void)statements;
	return NULL;
}

static la_ssize_t add_packed(struct archive *archive, void *packed, const void *data, size_t size)
{
	(void)archive;
	text_add(packed, data, size);
	return (la_ssize_t)size;
}

static bool pack(struct text *content, const char *compression)
{
	struct archive_entry *entry = must(archive_entry_new());
	struct archive *archive = must(archive_write_new());
	struct text packed = { 0 };
	bool ok;

	archive_entry_set_filetype(entry, AE_IFREG);
	archive_write_set_format_raw(archive);
	archive_write_set_bytes_in_last_block(archive, 1);
	ok = archive_write_add_filter_by_name(archive, compression) == ARCHIVE_OK &&
	     archive_write_set_filter_option(archive, NULL, "compression-level", "1") ==
		     ARCHIVE_OK &&
	     archive_write_open(archive, &packed, NULL, add_packed, NULL) == ARCHIVE_OK &&
	     archive_write_header(archive, entry) == ARCHIVE_OK &&
	     archive_write_data(archive, content->data, content->size) >= 0 &&
	     archive_write_close(archive) == ARCHIVE_OK;
	archive_write_free(archive);
	archive_entry_free(entry);
	text_free(content);
	*content = packed;
	return ok;
}
#else
const char *own_files_obstacle(const struct statements *statements)
{
	array_for_each(s, &statements->all)
		if ((says(s, "file") || says(s, "elf")) && strstr(s->rest, "compression="))
			return "this perfproof was built without libarchive, which compresses its files";
	return NULL;
}

static bool pack(struct text *content, const char *compression)
{
	(void)content;
	(void)compression;
	return false;
}
#endif

static const char *path_in_folder(struct file_writer *w, struct statement_options *o)
{
	if (!*o->operand || *o->operand == '/' || has_word(o->operand, "/", "..", "/"))
		options_reject(o,
			       "expected a path in the machine's folder, such as symfs/w/program");
	return format(&w->arena, "%s/%s", w->folder, o->operand);
}

static int read_earlier(struct file_writer *w, const char *name, struct text *content)
{
	const char *path = format(&w->arena, "%s/%s", w->folder, name);

	if (w->fallback && access(path, F_OK) != 0)
		path = format(&w->arena, "%s/%s", w->fallback, name);
	if (access(path, F_OK) != 0)
		return statement_fail(w->file.statement, w->error,
				      "%s is neither written before this, nor the machine's", name);
	return file_read(path, content, w->error);
}

/* .gnu_debuglink is the file's name, padded to a whole word, and its checksum. */
static int make_debug_link(struct file_writer *w, struct text *link)
{
	const char *name = last_component(w->file.debug_link);
	bool is_big_endian = w->file.elf.header.e_ident[EI_DATA] == ELFDATA2MSB;
	struct text target = { 0 };
	int result = read_earlier(w, w->file.debug_link, &target);

	text_puts(link, name);
	text_fill(link, '\0', (long)(sizeof(u32) - link->size % sizeof(u32)));
	put_number(link, is_big_endian, crc32_of(text_bytes(&target)), sizeof(u32));
	text_free(&target);
	return result;
}

static int make_elf(struct file_writer *w)
{
	struct own_file *file = &w->file;
	struct text link = { 0 }, data = { 0 };
	const char *mistake = NULL;
	int result = 0;

	if (file->debug_link) {
		result = make_debug_link(w, &link);
		elf_add_section(&file->elf, ".gnu_debuglink", SHT_PROGBITS, text_bytes(&link));
	}
	if (file->debug_data && !result) {
		result = read_earlier(w, file->debug_data, &data);
		elf_add_section(&file->elf, ".gnu_debugdata", SHT_PROGBITS, text_bytes(&data));
	}
	if (!result)
		mistake = elf_write(&file->elf, &file->content, &w->arena);
	text_free(&link);
	text_free(&data);
	return mistake ? statement_fail(file->statement, w->error, "%s", mistake) : result;
}

static void forget_file(struct own_file *file)
{
	text_free(&file->content);
	elf_description_free(&file->elf);
	*file = (struct own_file){ 0 };
}

static int finish_file(struct file_writer *w)
{
	struct own_file *file = &w->file;

	if (!file->statement)
		return 0;
	if (says(file->statement, "elf") && make_elf(w) < 0)
		return -1;
	if (file->compression && !pack(&file->content, file->compression))
		return statement_fail(file->statement, w->error,
				      "cannot compress with %s; expected gzip, xz or zstd",
				      file->compression);
	if (access(file->path, F_OK) == 0)
		return statement_fail(file->statement, w->error, "that file is written twice");
	if (make_folders_above(file->path, w->error) < 0 ||
	    file_write(file->path, &file->content, w->error) < 0)
		return -1;
	forget_file(file);
	return 0;
}

static int begin_file(struct file_writer *w, const struct statement *s)
{
	struct own_file *file = &w->file;
	struct statement_options o;
	const char *from = NULL;

	options_open(&o, s, true, &w->arena);
	file->statement = s;
	file->path = path_in_folder(w, &o);
	file->compression = options_text(&o, "compression", NULL);
	if (says(s, "elf")) {
		elf_describe(&file->elf, &o);
		file->debug_link = options_text(&o, "debuglink", NULL);
		file->debug_data = options_text(&o, "debugdata", NULL);
	} else if (says(s, "jitdump")) {
		jitdump_begin(&file->jitdump, &o, &file->content);
	} else {
		struct bytes start = options_hex(&o, "bytes");

		text_add(&file->content, start.data, start.size);
		from = options_text(&o, "from", NULL);
	}
	if (options_close(&o, w->error) < 0)
		return -1;
	return from ? read_earlier(w, from, &file->content) : 0;
}

/* As in echo(1), "\t" is a tab, and "\c" ends the line without a newline. */
static void add_line(struct text *content, const char *line)
{
	for (; *line; line++) {
		if (starts_with(line, "\\c"))
			return;
		if (starts_with(line, "\\t")) {
			text_putc(content, '\t');
			line++;
		} else {
			text_putc(content, *line);
		}
	}
	text_putc(content, '\n');
}

/* The statement that begins the kind of file which @s adds to. */
static const char *beginning_of(const struct statement *s)
{
	if (says(s, "line"))
		return "file";
	return says(s, "jit") ? "jitdump" : "elf";
}

static int go_on_with_file(struct file_writer *w, const struct statement *s)
{
	const char *beginning = beginning_of(s);
	struct own_file *file = &w->file;
	struct statement_options o;

	if (!file->statement || !says(file->statement, beginning))
		return statement_fail(s, w->error, "\"%s\" must follow \"%s\"", s->keyword,
				      beginning);
	if (says(s, "line")) {
		add_line(&file->content, s->rest);
		return 0;
	}
	options_open(&o, s, !says(s, "segment"), &w->arena);
	if (says(s, "jit"))
		jitdump_add(&file->jitdump, &o, &file->content);
	else if (says(s, "segment"))
		elf_describe_segment(&file->elf, &o);
	else if (says(s, "section"))
		elf_describe_section(&file->elf, &o);
	else
		elf_describe_symbol(&file->elf, &o);
	return options_close(&o, w->error);
}

static int write_files(struct file_writer *w, const struct statements *statements)
{
	array_for_each(s, &statements->all) {
		if (says(s, "file") || says(s, "elf") || says(s, "jitdump")) {
			if (finish_file(w) < 0 || begin_file(w, s) < 0)
				return -1;
		} else if (describes_own_file(s) && !says(s, "link") && go_on_with_file(w, s) < 0) {
			return -1;
		}
	}
	return finish_file(w);
}

struct own_link {
	const struct statement *statement;
	const char *path, *target;
};

/* All folders are made before the first link, so that nothing is ever written through one. */
static int write_links(struct file_writer *w, const struct statements *statements)
{
	ARRAY(struct own_link) links = { 0 };
	int result = 0;

	array_for_each(s, &statements->all) {
		struct own_link link = { .statement = s };
		struct statement_options o;

		if (result || !says(s, "link"))
			continue;
		options_open(&o, s, true, &w->arena);
		link.path = path_in_folder(w, &o);
		link.target = options_text(&o, "to", "");
		if (!*link.target)
			options_reject(&o, "a link needs to=TARGET");
		result = options_close(&o, w->error);
		if (!result)
			result = make_folders_above(link.path, w->error);
		append(&links, link);
	}
	array_for_each(link, &links)
		if (!result && symlink(link->target, link->path) < 0)
			result = statement_fail(link->statement, w->error, "%s", strerror(errno));
	array_free(&links);
	return result;
}

int own_files_write(const struct statements *statements, const char *folder, const char *fallback,
		    struct pp_error *error)
{
	struct file_writer w = { .folder = folder, .fallback = fallback, .error = error };
	int result = write_files(&w, statements) < 0 ? -1 : write_links(&w, statements);

	forget_file(&w.file);
	arena_free(&w.arena);
	return result;
}
