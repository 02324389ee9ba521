// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/steps.h"

#include <limits.h>
#include <unistd.h>

#include "synth/loaded.h"
#include "synth/shadow.h"

enum { MICROSECOND = 1000, SAMPLES_PER_ROUND = 256 };
/* A return address may be kept this far into the caller's frame, as in s390x's save area. */
enum { CALLER_SAVE_AREA = 160, ABOVE_OUTERMOST = 256 };

struct thread {
	struct sample_id id;
	struct shadow shadow;
	struct loaded_files *files; /* its process's */
	size_t told; /* the frames of it that the truth has */
};

struct stepper {
	const struct steps_options *options;
	struct synth_output out;
	struct debuggee debuggee;
	const struct event *event;
	struct hash threads, visits;
	ARRAY(struct loaded_files *) processes;
	const struct thread *last_thread;
	const char *last_function;
	u64 samples;
	bool sampling;
	u8 *dump;
};

static u64 now(const struct stepper *s)
{
	return SYNTH_START + s->samples * MICROSECOND;
}

static struct loaded_files *new_process(struct stepper *s)
{
	append(&s->processes, must(arena_alloc(&s->out.arena, sizeof(struct loaded_files))));
	return s->processes.at[s->processes.count - 1];
}

/* A new thread has no callers, and a new process has its parent's. */
static void start_thread(struct stepper *s, struct thread *t, const struct stop *stop)
{
	const struct thread *parent = hash_get(&s->threads, (u32)stop->parent);

	t->id.pid = stop->is_thread ? parent->id.pid : t->id.tid;
	t->files = stop->is_thread ? parent->files : new_process(s);
	if (!stop->is_thread) {
		array_for_each(frame, &parent->shadow.frames)
			append(&t->shadow.frames, *frame);
		array_for_each(file, &parent->files->all)
			append(&t->files->all, *file);
	}
	synth_add_task(&s->out, t->id, &parent->id, NULL);
}

static void start_program(struct stepper *s, struct thread *t, const struct stop *stop)
{
	char path[PATH_MAX] = "";

	t->files = new_process(s);
	t->shadow.frames.count = t->shadow.unchanged = 0;
	t->shadow.has_last = false;
	s->sampling = !s->options->from;
	if (!s->samples || readlink(format(&s->out.arena, "/proc/%d/exe", stop->thread), path,
				    sizeof(path) - 1) < 0)
		snprintf(path, sizeof(path), "%s", s->out.program);
	synth_add_task(&s->out, t->id, NULL, path);
}

static struct thread *thread_of(struct stepper *s, const struct stop *stop)
{
	struct thread *t = hash_get(&s->threads, (u32)stop->thread);

	if (!t) {
		t = must(arena_alloc(&s->out.arena, sizeof(*t)));
		t->id.pid = t->id.tid = SYNTH_PID + (s32)s->threads.count;
		(void)must(hash_add(&s->threads, (u32)stop->thread, t));
	}
	t->id.time = now(s);
	if (stop->kind == STOP_BORN)
		start_thread(s, t, stop);
	else if (stop->kind == STOP_EXEC)
		start_program(s, t, stop);
	return t;
}

static const struct loaded_file *file_at(struct stepper *s, struct thread *t, u64 address)
{
	return loaded_file_at(t->files, &s->debuggee, t->shadow.last.thread, t->id, address);
}

static void tell_address(struct stepper *s, struct thread *t, const char *keyword, u64 address)
{
	const struct loaded_file *file = file_at(s, t, address);

	synth_truth(&s->out, "%s %" PRIx64 " %" PRIx64, keyword, address,
		    file ? address - file->start + file->offset : address);
}

/* Only what has changed since the thread's last sample is told. */
static void tell(struct stepper *s, struct thread *t, u64 pc, const char *function, u64 dump_end)
{
	static const char *const keywords[] = { "caller", "interrupted", "trampoline" };
	struct shadow *shadow = &t->shadow;
	size_t kept = MIN(t->told, shadow->unchanged), beyond = shadow->frames.count;

	if (t != s->last_thread)
		synth_truth(&s->out, "thread %d\n", t->id.tid);
	if (kept < t->told)
		synth_truth(&s->out, "keep %zu\n", kept);
	for (; kept < shadow->frames.count; kept++) {
		tell_address(s, t, keywords[shadow->frames.at[kept].kind],
			     shadow->frames.at[kept].address);
		synth_truth(&s->out, "\n");
	}
	if (function != s->last_function)
		synth_truth(&s->out, "in %s\n", function);
	tell_address(s, t, "at", pc);
	while (beyond && shadow->frames.at[beyond - 1].sp + CALLER_SAVE_AREA <= dump_end)
		beyond--;
	synth_truth(&s->out, dump_end != UINT64_MAX ? " cut=%zu\n" : "\n",
		    shadow->frames.count - beyond + 1);
	t->told = shadow->unchanged = kept;
	s->last_thread = t;
	s->last_function = function;
}

static void add_sample(struct stepper *s, struct thread *t, const struct stop *stop,
		       const char *function)
{
	const struct stepped_machine *m = s->debuggee.machine;
	u64 pc = stop->registers.value[m->arch->program_counter],
	    sp = stop->registers.value[m->arch->stack_pointer];
	u64 values[MAX_REGISTERS], top = t->shadow.frames.count ? t->shadow.frames.at[0].sp : sp;
	/* What lies above the outermost frame would only make the recording larger. */
	size_t size = debuggee_read(&s->debuggee, stop->thread, sp, s->dump,
				    (size_t)MIN(s->options->dump,
						ROUND_UP(top - sp, 8) + ABOVE_OUTERMOST));
	struct record r;

	tell(s, t, pc, function, size < s->options->dump ? UINT64_MAX : sp + size);
	t->id.time = now(s) + 1;
	r = synth_record(RECORD_SAMPLE, MODE_USER, s->event, t->id);
	r.sample = (struct sample){
		.ip = pc,
		.period = 1,
		.stack = { .data = s->dump, .size = size & ~(size_t)7 },
		.stack_used = size & ~(size_t)7,
	};
	r.sample.user_regs =
		(struct registers){ .abi = m->arch->word_size == 4 ? REGS_ABI_32 : REGS_ABI_64,
				    .values = { .at = values } };
	for (u64 mask = m->sampled; mask; mask &= mask - 1)
		values[r.sample.user_regs.values.count++] =
			stop->registers.value[__builtin_ctzll(mask)];
	synth_add(&s->out, &r);
	if (++s->samples % SAMPLES_PER_ROUND == 0)
		synth_add(&s->out, &(struct record){ .type = RECORD_FINISHED_ROUND });
}

static bool is_wanted(struct stepper *s, const struct loaded_file *file, u64 pc)
{
	u64 key = hash_mix((uintptr_t)file->elf, pc), visits = (uintptr_t)hash_get(&s->visits, key);

	if (!s->options->repeat)
		return true;
	return visits < s->options->repeat &&
	       must(hash_set(&s->visits, key, (void *)(uintptr_t)(visits + 1)));
}

static void take_stop(struct stepper *s, const struct stop *stop)
{
	struct thread *t = thread_of(s, stop);
	u64 pc = stop->registers.value[s->debuggee.machine->arch->program_counter];
	const struct loaded_file *file;
	const char *function;

	if (shadow_follow(&t->shadow, &s->debuggee, stop))
		loaded_files_doubt(t->files);
	file = stop->kind == STOP_SIGNAL ? NULL : file_at(s, t, pc);
	if (!file)
		return;
	function = loaded_function(file, pc);
	s->sampling |= s->options->from && same_string(function, s->options->from);
	if (s->sampling && is_wanted(s, file, pc))
		add_sample(s, t, stop, function);
}

static bool start(struct stepper *s)
{
	const struct stepped_machine *m = stepped_machine_for(&s->out.binary);
	struct attr attr = {
		.type = EVENT_SOFTWARE,
		.sample_period = 1,
		.sample_stack_user = (u32)s->options->dump,
	};
	struct writer_options writing = { 0 };

	if (!m)
		return synth_fail(&s->out, "%s: programs of this byte order cannot be stepped",
				  s->out.program);
	attr.sample_type = SAMPLE_IP | SAMPLE_TID | SAMPLE_TIME | SAMPLE_PERIOD | SAMPLE_CALLCHAIN |
			   SAMPLE_REGS_USER | SAMPLE_STACK_USER;
	attr.sample_regs_user = m->sampled;
	s->event = synth_add_event(&s->out, "step", attr);
	s->dump = must(arena_alloc(&s->out.arena, (size_t)s->options->dump));
	s->debuggee = (struct debuggee){
		.machine = m,
		.out = &s->out,
		.may_skip_loader = s->options->from,
	};
#ifdef HAVE_ZSTD
	writing.compression = RECORD_COMPRESSED;
#endif
	return synth_start(&s->out, m->uname, writing, "times and ids") &&
	       (m->emulator ? debuggee_start_emulated : debuggee_start_traced)(&s->debuggee);
}

int synth_steps(const struct synth_options *common, const struct steps_options *options,
		struct pp_error *error)
{
	struct stepper s = { .options = options };
	struct stop stop;

	if (synth_prepare(&s.out, common) && start(&s))
		while (!synth_failed(&s.out) && s.debuggee.next(&s.debuggee, &stop) &&
		       stop.kind != STOP_ALL_ENDED)
			take_stop(&s, &stop);
	if (!s.samples)
		(void)synth_fail(&s.out, "%s never reached %s", common->program.all.at[0],
				 options->from ? options->from : "its first instruction");
	if (s.debuggee.end)
		s.debuggee.end(&s.debuggee);
	hash_for_each(slot, &s.threads)
		array_free(&((struct thread *)slot->value)->shadow.frames);
	array_for_each(files, &s.processes)
		loaded_files_free(*files);
	array_free(&s.processes);
	hash_free(&s.threads);
	hash_free(&s.visits);
	return synth_finish(&s.out, error);
}
