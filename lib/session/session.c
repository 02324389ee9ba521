// SPDX-License-Identifier: LGPL-2.1-or-later
#include "session/session.h"

#include <limits.h>
#include <sys/stat.h>
#include <sys/utsname.h>

#include "base/pipeline.h"
#include "base/thread.h"

enum { MOST_DEFAULT_JOBS = 8 };

/* Which machine recorded it decides whether this one's own files may stand in for its binaries. */
static void identify_origin(struct session *s)
{
	const struct features *f = &s->header->features;
	struct search *search = images_search(s->images);

	search_set_origin(search, f->arch, f->os_release);
	if (!search->arch && f->present[FEATURE_E_MACHINE])
		search->arch = arch_from_elf(f->elf_machine, 0);
	if (s->header->format.big_endian != HOST_BIG_ENDIAN) {
		search->foreign = true;
		search->same_kernel = false;
	}
	s->search = search;
}

static int check_engine(const struct session *s, struct pp_error *error)
{
	const struct engine *engine = s->resolving.engine;
	struct utsname host = { 0 };

	uname(&host);
	if (engine->host_only &&
	    (s->search->foreign || s->search->arch != arch_from_uname(host.machine)))
		return fail(error,
			    "--unwinder %s knows only %s, and %s is from another architecture",
			    engine->name, host.machine, reader_path(s->reader, 0));
	return 0;
}

static int start(struct session *s, const struct session_options *options, struct pp_error *error)
{
	struct images_options images = options->images;
	unsigned int cpus = cpus_available();
	char kcore[PATH_MAX], kallsyms[PATH_MAX];
	struct stat st;

	s->jobs = options->jobs ? options->jobs : MIN(cpus, MOST_DEFAULT_JOBS);
	s->resolving.inlines = options->inlines;
	s->resolving.max_stack = options->max_stack ? options->max_stack : DEFAULT_MAX_STACK;
	s->resolving.engine = engine_named(options->unwinder, error);
	if (!s->resolving.engine)
		return -1;
	s->reader = reader_open(options->input, IN_TIME_ORDER, error);
	if (!s->reader)
		return -1;
	s->header = reader_header(s->reader);
	s->resolving.sources = images.lines;
	/* "perf record --kcore" keeps the kernel's code and symbols beside the records. */
	snprintf(kcore, sizeof(kcore), "%s/kcore_dir/kcore", options->input);
	snprintf(kallsyms, sizeof(kallsyms), "%s/kcore_dir/kallsyms", options->input);
	images.kcore = kcore;
	if (!images.kallsyms && stat(kallsyms, &st) == 0 && S_ISREG(st.st_mode))
		images.kallsyms = kallsyms;
	s->images = images_new(&images, error);
	if (!s->images)
		return -1;
	identify_origin(s);
	if (stat(options->input, &st) == 0 && S_ISREG(st.st_mode))
		images_search(s->images)->recorded = st.st_mtime;
	batcher_init(&s->batcher, s->reader, s->images);
	if (check_engine(s, error) < 0)
		return -1;
	if (options->itrace.off || !may_have_trace(s->reader))
		return 0;
	return trace_open(&s->batcher.trace, s->reader, s->images, &options->itrace, s->jobs,
			  error);
}

struct session *session_open(const struct session_options *options, struct pp_error *error)
{
	struct session *s = calloc(1, sizeof(*s));

	if (!s) {
		(void)fail_memory(error);
		return NULL;
	}
	if (start(s, options, error) == 0)
		return s;
	session_close(s);
	return NULL;
}

void session_close(struct session *s)
{
	if (!s)
		return;
	batcher_free(&s->batcher);
	images_free(s->images);
	reader_close(s->reader);
	free(s);
}

int session_check_damage(const struct session *s, struct pp_error *error)
{
	if (reader_check_damage(s->reader, error) < 0)
		return -1;
	return trace_check_damage(&s->batcher.trace, error);
}

unsigned int session_word_size(const struct session *s)
{
	return s->search->arch ? s->search->arch->word_size : s->header->format.word_size;
}

struct run {
	struct session *session;
	const struct consumer *consumer;
	/* One for each thread, made at its first batch: a resolver's caches are not shared. */
	struct resolver *resolvers[MOST_JOBS];
	struct batch *batches;
};

static int fill_batch(void *context, size_t job, struct pp_error *error)
{
	struct run *run = context;
	struct session *s = run->session;
	int more;

	batch_empty(&s->batcher, &run->batches[job]);
	more = batch_fill(&s->batcher, &run->batches[job], error);
	if (s->progress)
		s->progress(more > 0 ? reader_progress(s->reader) : PROGRESS_DONE);
	return more;
}

static void work_on_batch(void *context, size_t job, unsigned int thread)
{
	struct run *run = context;
	const struct consumer *consumer = run->consumer;
	struct resolver **resolver = &run->resolvers[thread];
	struct batch *batch = &run->batches[job];

	if (!batch->items.count)
		return;
	if (!*resolver)
		*resolver = resolver_new(&run->session->resolving, run->session->search);
	if (!*resolver) {
		batch->out_of_memory = true;
		return;
	}
	array_for_each(item, &batch->items)
		if (item->record.type == RECORD_SAMPLE && !item->traced.is_traced)
			resolver_expect(*resolver, &item->view, &item->record);
	batch->out_of_memory = !consumer->work(consumer->context, batch, *resolver) ||
			       (*resolver)->out_of_memory;
}

static int finish_batch(void *context, size_t job, struct pp_error *error)
{
	const struct run *run = context;
	struct batch *batch = &run->batches[job];

	if (batch->out_of_memory || batch->text.failed ||
	    images_out_of_memory(run->session->images))
		return fail_memory(error);
	return run->consumer->finish(run->consumer->context, batch, error);
}

int session_run(struct session *s, const struct consumer *consumer, struct pp_error *error)
{
	size_t nr_batches = (size_t)s->jobs * JOBS_PER_THREAD;
	struct run run = {
		.session = s,
		.consumer = consumer,
		.batches = calloc(nr_batches, sizeof(*run.batches)),
	};
	const struct stages stages = {
		.context = &run,
		.fill = fill_batch,
		.work = work_on_batch,
		.finish = finish_batch,
	};
	int result;

	if (!run.batches)
		return fail_memory(error);
	s->batcher.accept = consumer->accept;
	s->batcher.context = consumer->context;
	s->batcher.raw_samples = consumer->raw_samples;
	s->batcher.trace.is_only_counted = consumer->counts;
	result = pipeline_run(&stages, s->jobs, error);
	for (size_t i = 0; i < nr_batches; i++)
		batch_free(&s->batcher, &run.batches[i]);
	free(run.batches);
	for (unsigned int i = 0; i < s->jobs; i++)
		resolver_free(run.resolvers[i]);
	return result;
}
