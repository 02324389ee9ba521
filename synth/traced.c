// SPDX-License-Identifier: LGPL-2.1-or-later
/* A debuggee under ptrace, with its threads and children. The host must be x86-64. */
#include "synth/debuggee.h"

#ifdef __x86_64__
#include <errno.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

struct tracer {
	pid_t stopped; /* waits to be stepped */
	pid_t parent; /* is kept stopped until its child has been seen */
	struct hash early; /* children that stopped before their parent told of them */
	ARRAY(pid_t) all;
};

/* The PTRACE_EVENT_ that a thread has stopped for, or 0. */
static int ptrace_event(int status)
{
	return status >> 16;
}

static bool read_registers(struct debuggee *d, struct stop *stop)
{
	u64 mask = d->machine->arch->word_size == 4 ? UINT32_MAX : UINT64_MAX;
	struct user_regs_struct r = { 0 };
	bool ok = ptrace(PTRACE_GETREGS, stop->thread, NULL, &r) == 0;
	const u64 values[] = { r.rax, r.rbx,	r.rcx, r.rdx, r.rsi, r.rdi, r.rbp, r.rsp,
			       r.rip, r.eflags, r.cs,  r.ss,  0,     0,	    0,	   0,
			       r.r8,  r.r9,	r.r10, r.r11, r.r12, r.r13, r.r14, r.r15 };

	for (size_t i = 0; i < ARRAY_SIZE(values); i++)
		stop->registers.value[i] = values[i] & mask;
	return ok;
}

static bool is_known(const struct tracer *t, pid_t thread)
{
	array_for_each(known, &t->all)
		if (*known == thread)
			return true;
	return false;
}

static void meet_child(struct tracer *t, struct stop *stop, int event)
{
	unsigned long child = 0;

	ptrace(PTRACE_GETEVENTMSG, stop->thread, NULL, &child);
	if (!hash_get(&t->early, child))
		waitpid((pid_t)child, NULL, __WALL);
	append(&t->all, (pid_t)child);
	t->parent = stop->thread;
	*stop = (struct stop){
		.kind = STOP_BORN,
		.thread = (pid_t)child,
		.parent = stop->thread,
		.is_thread = event == PTRACE_EVENT_CLONE,
	};
}

static void step(pid_t *thread, int signal)
{
	if (*thread)
		ptrace(PTRACE_SINGLESTEP, *thread, NULL, (void *)(long)signal);
	*thread = 0;
}

static bool next(struct debuggee *d, struct stop *stop)
{
	struct tracer *t = d->state;
	int status;

	do {
		step(&t->stopped, d->signal);
		step(&t->parent, 0);
		d->signal = 0;
		*stop = (struct stop){
			.kind = STOP_STEPPED,
			.thread = waitpid(-1, &status, __WALL),
		};
		if (stop->thread < 0) {
			stop->kind = STOP_ALL_ENDED;
			t->all.count = 0;
			return errno == ECHILD ||
			       synth_fail(d->out, "cannot follow the program: %s", strerror(errno));
		}
		if (!WIFSTOPPED(status) && stop->thread == d->pid)
			synth_note_ending(d->out, WIFSIGNALED(status), WEXITSTATUS(status));
		if (!WIFSTOPPED(status))
			continue;
		if (!is_known(t, stop->thread)) {
			(void)must(hash_set(&t->early, (u32)stop->thread, t));
			continue;
		}
		if (ptrace_event(status) == PTRACE_EVENT_EXEC) {
			stop->kind = STOP_EXEC;
		} else if (ptrace_event(status)) {
			meet_child(t, stop, ptrace_event(status));
		} else if (WSTOPSIG(status) != SIGTRAP) {
			stop->kind = STOP_SIGNAL;
			d->signal = WSTOPSIG(status);
		}
		t->stopped = stop->thread;
	} while (!t->stopped || !read_registers(d, stop));
	return true;
}

/* After a failure. Only threads that are still ours can be waited for. */
static void end(struct debuggee *d)
{
	struct tracer *t = d->state;

	array_for_each(thread, &t->all)
		if (waitpid(*thread, NULL, __WALL | WNOHANG) == 0)
			kill(*thread, SIGKILL);
	array_free(&t->all);
	hash_free(&t->early);
}

bool debuggee_start_traced(struct debuggee *d)
{
	const long options = PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK |
			     PTRACE_O_TRACEEXEC | PTRACE_O_EXITKILL;
	struct tracer *t = must(arena_alloc(&d->out->arena, sizeof(*t)));
	int status = 0;

	d->pid = fork();
	if (!d->pid && ptrace(PTRACE_TRACEME, 0, NULL, NULL) == 0 && !raise(SIGSTOP))
		debuggee_exec(&d->out->options->program);
	if (!d->pid)
		_exit(1);
	if (d->pid < 0 || waitpid(d->pid, &status, 0) < 0 || !WIFSTOPPED(status))
		return synth_fail(d->out, "ptrace is not allowed here");
	ptrace(PTRACE_SETOPTIONS, d->pid, NULL, (void *)options);
	ptrace(PTRACE_CONT, d->pid, NULL, NULL);
	append(&t->all, d->pid);
	d->state = t;
	d->next = next;
	d->end = end;
	return true;
}

#else

bool debuggee_start_traced(struct debuggee *d)
{
	return synth_fail(d->out, "x86 programs can be stepped only on an x86-64 host");
}

#endif
