// SPDX-License-Identifier: LGPL-2.1-or-later
#include "util/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "util/orphans.h"

enum { READ_SIZE = 64 << 10, TICK_MS = 50 };
enum { READ_END, WRITE_END };
enum { NR_STREAMS = STDERR_FILENO + 1 };
enum { MSEC_PER_SEC = 1000, LONGEST_LAST_WORDS = 300 };

volatile sig_atomic_t stop_signal;

static void note_signal(int number)
{
	stop_signal = number;
}

void catch_stop_signals(void)
{
	struct sigaction action = { .sa_handler = note_signal };

	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
	sigaction(SIGHUP, &action, NULL);
	/* A subject need not read all of its input. */
	signal(SIGPIPE, SIG_IGN);
}

/* Whether one of the changes from @first on is to that variable. */
static bool is_changed(const struct words *changes, size_t first, const char *variable)
{
	size_t length = strcspn(variable, "=");

	for (size_t i = first; i < changes->all.count; i++)
		if (strcspn(changes->all.at[i], "=") == length &&
		    !memcmp(changes->all.at[i], variable, length))
			return true;
	return false;
}

static void add_settings(struct words *to, const struct words *changes, size_t first)
{
	for (size_t i = first; i < changes->all.count; i++)
		if (strchr(changes->all.at[i], '=') &&
		    !is_changed(changes, i + 1, changes->all.at[i]))
			append(&to->all, changes->all.at[i]);
}

/* Of the pipe for one of the child's standard streams. */
static int child_end(int fd)
{
	return fd == STDIN_FILENO ? READ_END : WRITE_END;
}

static int own_end(int fd)
{
	return fd == STDIN_FILENO ? WRITE_END : READ_END;
}

/* In a session of its own, so that whatever it starts can be ended with it. Returns an errno. */
static int spawn(pid_t *pid, const struct command *command, int pipes[NR_STREAMS][2])
{
	struct words arguments = { 0 }, environment = { 0 };
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t defaults;
	int result;

	array_for_each(word, &command->words.all)
		append(&arguments.all, *word);
	append(&arguments.all, NULL);
	for (char **variable = environ; *variable; variable++)
		if (!is_changed(&command->environment, 0, *variable))
			append(&environment.all, *variable);
	add_settings(&environment, &command->environment, 0);
	append(&environment.all, NULL);
	posix_spawn_file_actions_init(&actions);
	for (int fd = 0; fd < NR_STREAMS; fd++)
		posix_spawn_file_actions_adddup2(&actions, pipes[fd][child_end(fd)], fd);
	if (!command->input)
		posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
	sigemptyset(&defaults);
	sigaddset(&defaults, SIGPIPE);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigdefault(&attributes, &defaults);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
	orphans_before_spawn();
	result = posix_spawnp(pid, arguments.all.at[0], &actions, &attributes,
			      (char **)arguments.all.at, (char **)environment.all.at);
	orphans_after_spawn(result ? 0 : *pid);
	posix_spawnattr_destroy(&attributes);
	posix_spawn_file_actions_destroy(&actions);
	array_free(&arguments.all);
	array_free(&environment.all);
	return result;
}

static void close_end(int *fd)
{
	if (*fd >= 0)
		close(*fd);
	*fd = -1;
}

static void drain(struct pollfd *end, struct text *text)
{
	ssize_t got = read(end->fd, must(text_extend(text, READ_SIZE)), READ_SIZE);

	text->size -= READ_SIZE - (size_t)MAX(got, 0);
	if (!got || (got < 0 && errno != EINTR))
		close_end(&end->fd);
}

static void feed(struct pollfd *end, struct bytes *input)
{
	ssize_t written = input->size ? write(end->fd, input->data, input->size) : 0;

	if (written > 0)
		*input = (struct bytes){
			.data = input->data + written,
			.size = input->size - (size_t)written,
		};
	if (!input->size || (written < 0 && errno != EAGAIN && errno != EINTR))
		close_end(&end->fd);
}

static u64 now_ms(void)
{
	return monotonic_ns() / NSEC_PER_MSEC;
}

/* It is left as a zombie, so that its group's id is not given to another before that is ended. */
static bool has_ended(pid_t pid)
{
	siginfo_t info = { 0 };

	return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) < 0 || info.si_pid;
}

static enum ending attend(struct process *p, pid_t pid, struct pollfd ends[NR_STREAMS],
			  struct bytes input, const struct command *command)
{
	size_t most_output = command->most_output ? command->most_output : DEFAULT_MOST_OUTPUT;
	u64 deadline = now_ms() + MSEC_PER_SEC * (u64)command->seconds;

	for (;;) {
		bool closed = ends[STDOUT_FILENO].fd < 0 && ends[STDERR_FILENO].fd < 0,
		     ended = has_ended(pid);
		/* Nothing wakes us when it ends, which is near once it has closed its output. */
		int wait_ms = closed ? 1 : TICK_MS;
		int ready = poll(ends, NR_STREAMS, ended ? 0 : wait_ms);

		if (ended && !ready)
			return ENDED_BY_EXIT;
		if (ready > 0 && ends[STDIN_FILENO].revents)
			feed(&ends[STDIN_FILENO], &input);
		if (ready > 0 && ends[STDOUT_FILENO].revents)
			drain(&ends[STDOUT_FILENO], &p->out);
		if (ready > 0 && ends[STDERR_FILENO].revents)
			drain(&ends[STDERR_FILENO], &p->err);
		if (p->out.size + p->err.size > most_output)
			return ENDED_BY_SIZE;
		if (stop_signal || now_ms() > deadline)
			return ENDED_BY_TIME;
	}
}

static void supervise(struct process *p, pid_t pid, const struct command *command,
		      int pipes[NR_STREAMS][2], struct bytes input)
{
	struct pollfd ends[NR_STREAMS];
	int status = 0;

	for (int fd = 0; fd < NR_STREAMS; fd++) {
		close_end(&pipes[fd][child_end(fd)]);
		ends[fd] = (struct pollfd){
			.fd = pipes[fd][own_end(fd)],
			.events = fd ? POLLIN : POLLOUT,
		};
	}
	fcntl(ends[STDIN_FILENO].fd, F_SETFL, O_NONBLOCK);
	p->ending = attend(p, pid, ends, input, command);
	kill(-pid, SIGKILL);
	while (waitpid(pid, &status, 0) < 0 && errno == EINTR)
		continue;
	orphans_end(pid);
	for (int fd = 0; fd < NR_STREAMS; fd++)
		pipes[fd][own_end(fd)] = ends[fd].fd;
	if (p->ending == ENDED_BY_EXIT && WIFSIGNALED(status))
		p->ending = ENDED_BY_SIGNAL;
	p->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
}

/* What follows a NUL would be hidden from the parsers. */
static void hide_nuls(struct text *text)
{
	for (size_t i = 0; i < text->size; i++)
		if (!text->data[i])
			text->data[i] = '?';
}

void process_run(struct process *p, const struct command *command)
{
	int pipes[NR_STREAMS][2] = { { -1, -1 }, { -1, -1 }, { -1, -1 } };
	struct text input = { 0 };
	struct pp_error error;
	pid_t pid;

	*p = (struct process){ .ending = NEVER_STARTED };
	if ((command->input && file_read(command->input, &input, &error) < 0) ||
	    pipe2(pipes[0], O_CLOEXEC) || pipe2(pipes[1], O_CLOEXEC) ||
	    pipe2(pipes[2], O_CLOEXEC)) {
		p->code = errno;
	} else {
		p->code = spawn(&pid, command, pipes);
		if (!p->code)
			supervise(p, pid, command, pipes, text_bytes(&input));
	}
	for (int fd = 0; fd < NR_STREAMS; fd++) {
		close_end(&pipes[fd][READ_END]);
		close_end(&pipes[fd][WRITE_END]);
	}
	text_free(&input);
	if (!command->prints_binary)
		hide_nuls(&p->out);
	hide_nuls(&p->err);
}

void process_free(struct process *p)
{
	text_free(&p->out);
	text_free(&p->err);
}

void command_free(struct command *command)
{
	array_free(&command->words.all);
	array_free(&command->environment.all);
}

static void print_word(struct text *out, const char *word)
{
	if (*word && !word[strcspn(word, " \t\n'\"\\$`*?[]{}()<>|&;#~!")]) {
		text_puts(out, word);
		return;
	}
	text_putc(out, '\'');
	for (; *word; word++) {
		if (*word == '\'')
			text_puts(out, "'\\''");
		else
			text_putc(out, *word);
	}
	text_putc(out, '\'');
}

void command_print(struct text *out, const struct command *command, size_t first_change)
{
	const struct words *changes = &command->environment;
	struct words line = { 0 };

	if (command->input) {
		text_puts(out, "cat ");
		print_word(out, command->input);
		text_puts(out, " | ");
	}
	if (first_change < changes->all.count)
		append(&line.all, "env");
	for (size_t i = first_change; i < changes->all.count; i++) {
		if (!strchr(changes->all.at[i], '=')) {
			append(&line.all, "-u");
			append(&line.all, changes->all.at[i]);
		}
	}
	add_settings(&line, changes, first_change);
	array_for_each(word, &command->words.all)
		append(&line.all, *word);
	array_for_each(word, &line.all) {
		if (word != line.all.at)
			text_putc(out, ' ');
		print_word(out, *word);
	}
	array_free(&line.all);
}

const char *process_last_words(struct process *process, struct arena *arena)
{
	const char *all = text_string(&process->err), *end = all + strlen(all), *start;

	while (end > all && strchr("\n ", end[-1]))
		end--;
	for (start = end; start > all && start[-1] != '\n';)
		start--;
	return start == end ? "" :
			      format(arena, ", saying: %.*s",
				     (int)MIN(end - start, LONGEST_LAST_WORDS), start);
}

const char *process_problem(const struct process *p, unsigned int seconds, struct arena *arena)
{
	if (p->ending == ENDED_BY_SIGNAL)
		return format(arena, "was killed by signal %d (%s)", p->code,
			      sigabbrev_np(p->code));
	if (p->ending == ENDED_BY_TIME)
		return format(arena, "did not finish in %u s", seconds);
	return p->ending == ENDED_BY_SIZE ? "did not stop printing" : NULL;
}
