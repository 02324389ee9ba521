// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/scenario.h"

#include <unistd.h>

#include "harness/scenario/recording.h"
#include "harness/scenario/tables.h"
#include "harness/scenario/truth.h"
#include "util/fixture.h"
#include "util/statements.h"

enum { MICROSECOND = 1000 };

/* The array of samples grows while it is indexed, so the index holds their numbers. */
struct sample_number {
	size_t number;
	struct sample_number *next; /* in the same microsecond */
};

static void index_sample(struct scenario *s, size_t number)
{
	u64 key = s->samples.at[number].time / MICROSECOND;
	struct sample_number *entry = must(arena_alloc(&s->arena, sizeof(*entry)));
	struct sample_number *last = hash_get(&s->samples_by_time, key);

	entry->number = number;
	while (last && last->next)
		last = last->next;
	if (last)
		last->next = entry;
	else
		(void)must(hash_add(&s->samples_by_time, key, entry));
}

const struct true_sample *scenario_sample_at(const struct scenario *s, u64 time)
{
	const struct sample_number *entry = hash_get(&s->samples_by_time, time / MICROSECOND);

	return entry ? &s->samples.at[entry->number] : NULL;
}

static struct true_sample *sample_of_record(struct scenario *s, const struct record *record)
{
	const struct sample_number *entry =
		hash_get(&s->samples_by_time, record->id.time / MICROSECOND);

	for (; entry; entry = entry->next)
		if (!s->samples.at[entry->number].is_in_recording)
			return &s->samples.at[entry->number];
	append(&s->samples, (struct true_sample){ .time = record->id.time,
						  .tid = record->id.tid,
						  .tabled = SIZE_MAX });
	/* Samples without times would all be in one list. */
	if (record->id.time)
		index_sample(s, s->samples.count - 1);
	return &s->samples.at[s->samples.count - 1];
}

/* The entries of a call chain from the marker @context up to the next marker. */
static struct numbers chain_part(const struct numbers *chain, u64 context)
{
	struct numbers part = { 0 };

	for (u64 i = 0; i < chain->count; i++) {
		if (part.at && chain->at[i] >= CONTEXT_LOWEST)
			break;
		if (part.at)
			part.count++;
		else if (chain->at[i] == context)
			part.at = &chain->at[i + 1];
	}
	return part;
}

static u64 user_pc(const struct record *record, const struct header *header)
{
	const struct sample *sample = &record->sample;
	struct numbers user = chain_part(&sample->callchain, CONTEXT_USER);
	const struct arch *arch = header->features.arch ? arch_from_uname(header->features.arch) :
							  NULL;
	u64 pc;

	if (user.count)
		return user.at[0];
	if (arch && sample->user_regs.abi & REGS_ABI_32 && arch->compat)
		arch = arch->compat;
	if (arch && registers_get(&sample->user_regs, record->event->attr.sample_regs_user,
				  arch->program_counter, &pc))
		return pc;
	return record_mode(record) == MODE_USER ? sample->ip : 0;
}

static const char *path_at(const struct scenario *s, s32 pid, u64 address)
{
	const struct mapped_file *file = mapped_file_at(&s->files, pid, address);

	return file && file->binary ? file->path : NULL;
}

static void take_record(void *scenario, const struct header *header, const struct record *record)
{
	struct scenario *s = scenario;
	struct true_sample *sample;
	struct numbers kernel;

	mapped_files_add(&s->files, record);
	if (record->type != RECORD_SAMPLE || !record->event)
		return;
	sample = sample_of_record(s, record);
	sample->is_in_recording = true;
	kernel = chain_part(&record->sample.callchain, CONTEXT_KERNEL);
	if (kernel.count == sample->nr_kernel_frames)
		sample->kernel_frames =
			must(arena_copy(&s->arena, kernel.at, (size_t)kernel.count * sizeof(u64)));
	sample->pc = user_pc(record, header);
	sample->file = path_at(s, record->id.pid, sample->pc);
	for (size_t i = 0; i < sample->nr_frames; i++)
		sample->frames[i].file = path_at(s, record->id.pid, sample->frames[i].address);
	tables_follow(sample, record, &s->files, &s->arena);
}

static int read_manifest(struct scenario *s, const char *path, struct pp_error *error)
{
	struct statements manifest = { 0 };
	int result = statements_read(&manifest, path, FIXTURE_VERSION, &s->arena, error);

	array_for_each(statement, &manifest.all) {
		if (says(statement, "unnamed"))
			words_add(&s->unnamed, &s->arena, statement->rest);
		else if (says(statement, "command"))
			words_add(&s->command, &s->arena, statement->rest);
		else if (says(statement, "kernel"))
			s->kernel = statement->rest;
		else if (says(statement, "printer"))
			words_add(&s->printer, &s->arena, statement->rest);
	}
	array_free(&manifest.all);
	return result;
}

int scenario_read(struct scenario *s, const char *directory, const char *symfs,
		  struct pp_error *error)
{
	const char *truth;

	*s = (struct scenario){ 0 };
	s->files.symfs = must(arena_strdup(&s->arena, symfs));
	truth = format(&s->arena, "%s/truth", directory);
	s->has_truth = access(truth, F_OK) == 0;
	if (read_manifest(s, format(&s->arena, "%s/manifest", directory), error) < 0 ||
	    (s->has_truth && truth_read(s, truth, error) < 0))
		return -1;
	for (size_t i = 0; i < s->samples.count; i++)
		index_sample(s, i);
	recording_visit(format(&s->arena, "%s/perf.data", directory), take_record, s);
	return 0;
}

void scenario_free(struct scenario *s)
{
	array_for_each(chain, &s->chains)
		array_free(&chain->frames);
	array_for_each(operation, &s->operations)
		fields_free(operation);
	array_for_each(class, &s->file_classes)
		array_free(&(*class)->all);
	array_free(&s->unnamed.all);
	array_free(&s->command.all);
	array_free(&s->printer.all);
	array_free(&s->chains);
	array_free(&s->samples);
	array_free(&s->executions.all);
	array_free(&s->operations);
	array_free(&s->file_classes);
	mapped_files_free(&s->files);
	hash_free(&s->samples_by_time);
	arena_free(&s->arena);
}
