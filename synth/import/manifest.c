// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/import/manifest.h"

#include <unistd.h>

#include "base/parse.h"
#include "harness/scenario/recording.h"
#include "harness/subject/subject.h"
#include "synth/debuggee.h"
#include "synth/import/origin.h"
#include "util/fixture.h"

struct manifest {
	const char *fixture;
	struct facts header, samples;
	struct words unnamed; /* the images whose names the fixture cannot give as the origin did */
	struct arena arena;
};

static bool is_in_section(const struct elf_file *file, const char *name, u64 offset)
{
	GElf_Shdr header;

	return elf_section_named(file, name, &header) && offset - header.sh_offset < header.sh_size;
}

static bool has_relocation(const struct elf_file *file, u32 type)
{
	GElf_Shdr header;
	GElf_Rela entry;

	for (Elf_Scn *section = NULL; type && (section = elf_nextscn(file->elf, section));) {
		Elf_Data *data = elf_getdata(section, NULL);

		if (!data || !gelf_getshdr(section, &header) || header.sh_type != SHT_RELA)
			continue;
		for (int i = 0; gelf_getrela(data, i, &entry); i++)
			if (GELF_R_TYPE(entry.r_info) == type)
				return true;
	}
	return false;
}

/*
 * perf 6.1 names stubs in the order of their relocations, which ifuncs upset. On i386 it also takes
 * a stub to be 4 bytes long, as the section's header says, and not 16.
 */
static bool has_misnamed_stubs(const struct elf_file *file)
{
	const struct stepped_machine *machine = stepped_machine_for(file);

	return file->arch == &arch_i386 ||
	       (machine && (has_relocation(file, machine->ifunc_relocations[0]) ||
			    has_relocation(file, machine->ifunc_relocations[1])));
}

/* It has no names for the stubs in .plt.got, nor for most of those in i386's .plt. */
static bool is_in_unnamed_stub(const struct elf_file *file, u64 offset)
{
	return is_in_section(file, ".plt.got", offset) ||
	       (file->arch == &arch_i386 && is_in_section(file, ".plt", offset));
}

static bool spoils_names(const struct fact_frame *frame, const char *binary)
{
	struct elf_file file;
	bool spoils;

	if (access(binary, F_OK) != 0)
		return true;
	if ((frame->symbol && !ends_with(frame->symbol, "@plt")) || !elf_open(&file, binary))
		return false;
	spoils = frame->symbol ? has_misnamed_stubs(&file) :
				 is_in_unnamed_stub(&file, frame->address);
	elf_close(&file);
	return spoils;
}

static void look_at_frame(struct manifest *m, const struct fact_frame *frame)
{
	if (!frame->file || *frame->file != '/' ||
	    words_contain(&m->unnamed, last_component(frame->file)))
		return;
	if (spoils_names(frame, format(&m->arena, "%s/../symfs%s", m->fixture, frame->file)))
		append(&m->unnamed.all, last_component(frame->file));
}

/* Only the header's list of build ids says which vdso it was. */
static bool identifies_vdso(struct manifest *m, const char *command)
{
	const char *missing = origin_text(&m->header, "missing features");
	bool is_compressed = strstr(command, " -z "), is_pipe = strstr(command, " -o - ");

	return !is_compressed && !is_pipe && word_index(missing, " ", "BUILD_ID") < 0;
}

static void print_unnamed(struct text *out, struct manifest *m, const char *command)
{
	struct fact_frame place;

	elf_version(EV_CURRENT);
	array_for_each(sample, &m->samples.items) {
		if (origin_place(*sample, &place))
			look_at_frame(m, &place);
		for (size_t i = 0; i < (*sample)->nr_frames; i++)
			look_at_frame(m, &(*sample)->frames[i]);
	}
	if (!identifies_vdso(m, command))
		append(&m->unnamed.all, "[vdso]");
	if (!m->unnamed.all.count)
		return;
	words_sort(&m->unnamed);
	text_puts(out, "unnamed ");
	array_for_each(name, &m->unnamed.all)
		text_printf(out, " %s", *name);
	text_putc(out, '\n');
}

int manifest_print(struct text *out, const char *fixture, const char *command,
		   struct pp_error *error)
{
	struct manifest m = { .fixture = fixture };
	int result = origin_read_header(&m.header, fixture, error);

	if (!result)
		result = origin_read_samples(&m.samples, fixture, error);
	if (!result) {
		text_printf(out, "version  %d\nmade     recorded\n", FIXTURE_VERSION);
		text_printf(out, "arch     %s\n",
			    origin_text(&m.header, KIND_FEATURE_PREFIX "ARCH"));
		text_printf(out, "kernel   %s\n",
			    origin_text(&m.header, KIND_FEATURE_PREFIX "OSRELEASE"));
		text_printf(out, "perf     %s\n",
			    origin_text(&m.header, KIND_FEATURE_PREFIX "VERSION"));
		text_printf(out, "command  %s\n", command);
		print_unnamed(out, &m, command);
	}
	array_free(&m.unnamed.all);
	facts_free(&m.header);
	facts_free(&m.samples);
	arena_free(&m.arena);
	return result;
}

/* It cannot be tried from here. Since version 7, libdw comes first and unwinds every architecture.
 */
static void print_printer(struct text *out, const struct subject *perf, const char *uname,
			  bool is_big_endian)
{
	enum { FIRST_WITH_CROSS_LIBDW = 7 };
	const struct version *version = &perf->identity.version;
	const struct arch *arch = arch_from_uname(uname);
	bool is_cross = version->major >= FIRST_WITH_CROSS_LIBDW &&
			words_contain(&perf->built_with, "libdw-dwarf-unwind");
	bool uses_libunwind = !is_cross && words_contain(&perf->built_with, "libunwind");

	text_printf(out, "printer  %u.%u %s %s %s %s\n", version->major, version->minor,
		    arch ? arch->name : uname, uses_libunwind ? "libunwind" : "libdw",
		    is_big_endian ? "big" : "little", is_cross ? "cross" : "native");
}

int manifest_print_printer(struct text *out, const char *fixture, const char *build_options,
			   struct pp_error *error)
{
	struct subject perf = { 0 };
	struct facts header = { 0 };
	struct words traits = { 0 };
	struct text answer = { 0 };
	int result = file_read(build_options, &answer, error);

	subject_read_answer(&perf, &answer);
	if (!result && !perf.version)
		result = fail(error, "%s: it has no \"perf version\"", build_options);
	if (!result)
		result = origin_read_header(&header, fixture, error);
	recording_describe(format(&perf.arena, "%s/perf.data", fixture), &traits, &perf.arena);
	if (!result)
		print_printer(out, &perf, origin_text(&header, KIND_FEATURE_PREFIX "ARCH"),
			      words_contain(&traits, "order=big"));
	array_free(&traits.all);
	text_free(&answer);
	facts_free(&header);
	subject_free(&perf);
	return result;
}
