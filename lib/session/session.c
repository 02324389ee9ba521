// SPDX-License-Identifier: LGPL-2.1-or-later
#include "session/session.h"

#include <limits.h>
#include <sys/stat.h>
#include <sys/utsname.h>

#include "base/workers.h"

enum { BATCHES_PER_JOB = 4, MOST_DEFAULT_JOBS = 8 };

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

static bool may_have_dumps(const struct header *header)
{
	array_for_each(event, &header->events.all)
		if (event_samples(*event, SAMPLE_STACK_USER))
			return true;
	return header->container != CONTAINER_FILE;
}

static int start(struct session *s, const struct session_options *options, struct pp_error *error)
{
	struct images_options images = options->images;
	unsigned int cpus = workers_available();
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
	/* Only unwound frames get inlined calls, and looking for them is not free. */
	s->resolving.sources = options->lines || (options->inlines && may_have_dumps(s->header));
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
	s->batcher.reader = s->reader;
	machine_init(&s->batcher.machine, s->header, s->images);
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
	return reader_check_damage(s->reader, error) < 0 ?
		       -1 :
		       trace_check_damage(&s->batcher.trace, error);
}

unsigned int session_word_size(const struct session *s)
{
	return s->search->arch ? s->search->arch->word_size : s->header->format.word_size;
}

struct run {
	struct session *session;
	const struct consumer *consumer;
	struct resolver *resolvers[MOST_JOBS];
	struct workers *workers;
	struct batch *batches;
	size_t nr_batches;
};

static void work_on_batch(void *context, void *job, unsigned int worker)
{
	struct run *run = context;
	const struct consumer *consumer = run->consumer;
	struct resolver **resolver = &run->resolvers[worker];
	struct batch *batch = job;

	if (!consumer->work || !batch->items.count)
		return;
	if (!*resolver)
		*resolver = resolver_new(&run->session->resolving, run->session->search);
	for (size_t i = 0; *resolver && i < batch->items.count; i++)
		consumer->work(consumer->context, batch, &batch->items.at[i], *resolver);
	batch->out_of_memory |= !*resolver || (*resolver)->out_of_memory;
}

static int finish_batch(struct run *run, struct batch *batch, struct pp_error *error)
{
	const struct consumer *consumer = run->consumer;
	int result = 0;

	if (batch->out_of_memory || batch->text.failed ||
	    images_out_of_memory(run->session->images))
		result = fail_memory(error);
	else if (consumer->finish)
		result = consumer->finish(consumer->context, batch, error);
	batch_empty(&run->session->batcher, batch);
	return result;
}

static int run_batches(struct run *run, struct pp_error *error)
{
	struct batch *done;
	int more = 1;

	for (size_t next = 0; more > 0; next++) {
		struct batch *batch = &run->batches[next % run->nr_batches];

		more = batch_fill(&run->session->batcher, batch, error);
		if (run->session->progress)
			run->session->progress(more > 0 ? reader_progress(run->session->reader) :
							  PROGRESS_DONE);
		workers_give(run->workers, batch);
		while ((done = workers_take(run->workers, more <= 0 || workers_full(run->workers))))
			if (finish_batch(run, done, error) < 0)
				return -1;
	}
	return more;
}

int session_run(struct session *s, const struct consumer *consumer, struct pp_error *error)
{
	/* A trace's decoders have a use for the other cores. */
	unsigned int jobs = consumer->light && s->batcher.trace.merge ? 1 : s->jobs;
	struct run run = { s, consumer };
	int result;

	s->batcher.accept = consumer->accept;
	s->batcher.context = consumer->context;
	s->batcher.raw_samples = consumer->raw_samples;
	run.nr_batches = jobs == 1 ? 1 : (size_t)jobs * BATCHES_PER_JOB;
	run.batches = calloc(run.nr_batches, sizeof(*run.batches));
	run.workers = workers_start(jobs, run.nr_batches, work_on_batch, &run);
	result = run.batches && run.workers ? run_batches(&run, error) : fail_memory(error);
	while (run.workers && workers_take(run.workers, true))
		continue;
	workers_stop(run.workers);
	for (size_t i = 0; run.batches && i < run.nr_batches; i++)
		batch_free(&s->batcher, &run.batches[i]);
	free(run.batches);
	for (unsigned int i = 0; i < jobs; i++)
		resolver_free(run.resolvers[i]);
	return result;
}
