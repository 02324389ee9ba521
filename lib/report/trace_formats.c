// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * libtraceevent crashes or spins on many malformed formats, and has no way to check one. So a child
 * process rehearses the reading, and a part that it does not survive is left out.
 */
#include "report/trace_formats.h"

#ifdef HAVE_TRACEEVENT
#include <errno.h>
#include <event-parse.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"

enum { MOST_BAD_PARTS = 8, REHEARSAL_SECONDS = 10, TRIAL_PAYLOAD = 4096 };

/* It is in memory that the child shares. */
struct loading {
	struct tep_handle *tep;
	size_t part, nr_bad, bad[MOST_BAD_PARTS];
	bool rehearsing, survived;
	u8 payload[PAYLOAD_ROOM]; /* for the child to print */
};

static bool begin_part(struct loading *l)
{
	l->part++;
	for (size_t i = 0; i < l->nr_bad; i++)
		if (l->bad[i] == l->part)
			return false;
	return true;
}

/* The payload is all ones, so that no field is a zero divisor. */
static void try_printing(struct tep_handle *tep, struct tep_event *event, u8 *payload)
{
	struct trace_seq line;

	memset(payload, 1, TRIAL_PAYLOAD);
	/* Its id says which format a payload has. */
	event->id = tep_data_type(tep, &(struct tep_record){ .data = payload });
	trace_seq_init(&line);
	tep_print_event(tep, &line, &(struct tep_record){ .data = payload, .size = TRIAL_PAYLOAD },
			"%s", TEP_PRINT_INFO);
	trace_seq_destroy(&line);
}

/* Alone, so that it is also the format by which a payload's id is found. */
static void rehearse_format(struct loading *l, struct bytes format, const char *system)
{
	struct tep_handle *tep = tep_alloc();

	if (!tep)
		return;
	tep_set_long_size(tep, tep_get_long_size(l->tep));
	tep_parse_event(tep, (const char *)format.data, format.size, system);
	if (tep_get_first_event(tep))
		try_printing(tep, tep_get_first_event(tep), l->payload);
	tep_free(tep);
}

static void read_formats(struct loading *l, struct cursor *c, const char *system)
{
	for (u32 count = cursor_u32(c); count && !c->overrun; count--) {
		struct bytes format = cursor_bytes(c, cursor_u64(c));

		if (!format.size || !begin_part(l))
			continue;
		if (l->rehearsing)
			rehearse_format(l, format, system);
		else
			tep_parse_event(l->tep, (const char *)format.data, format.size, system);
	}
}

/*
 * A line is: 0xADDRESS : "STRING". libtraceevent takes a last \n off the string, and looks for it
 * before the start of a short one, so it is always given one.
 */
static void read_printk_formats(struct tep_handle *tep, struct bytes bytes)
{
	char *copy = bytes.size ? strndup((const char *)bytes.data, bytes.size) : NULL;

	for (char *rest = copy, *line, *string; (line = strsep(&rest, "\n"));) {
		u64 address = strtoull(line, &line, 16);
		size_t length = strlen(line);

		if (!starts_with(line, " : \"") || length < strlen(" : \"\"") ||
		    line[--length] != '"')
			continue;
		line[length] = '\0';
		if (ends_with(line, "\\n"))
			line[length - 2] = '\0';
		if (asprintf(&string, "%s\\n\"", line + strlen(" : ")) < 0)
			break;
		tep_register_print_string(tep, string, address);
		free(string);
	}
	free(copy);
}

/* The layout is that of trace-cmd.dat.v6(5). It has a byte order of its own. */
static bool read_tracing_data(struct loading *l, struct bytes data)
{
	static const char magic[] = "\027\010\104tracing";
	struct tep_handle *tep = l->tep;
	struct cursor c = cursor_over(data, (struct byte_format){ 0 });
	struct bytes start = cursor_bytes(&c, strlen(magic));

	if (!start.data || memcmp(start.data, magic, start.size) != 0)
		return false;
	l->part = 0;
	cursor_string(&c); /* version */
	c.format.big_endian = cursor_u8(&c);
	tep_set_file_bigendian(tep, c.format.big_endian);
	tep_set_local_bigendian(tep, HOST_BIG_ENDIAN);
	tep_set_long_size(tep, cursor_u8(&c));
	tep_set_page_size(tep, (int)cursor_u32(&c));
	for (int part = 0; part < 2; part++) {
		bool is_page_header = same_string(cursor_string(&c), "header_page");
		struct bytes text = cursor_bytes(&c, cursor_u64(&c));

		/* The size above is perf's long; this gives the kernel's. */
		if (is_page_header && text.size && begin_part(l) &&
		    !tep_parse_header_page(tep, (char *)text.data, text.size,
					   tep_get_long_size(tep)))
			tep_set_long_size(tep, tep_get_header_page_size(tep));
	}
	read_formats(l, &c, "ftrace");
	for (u32 systems = cursor_u32(&c); systems && !c.overrun; systems--)
		read_formats(l, &c, cursor_string(&c));
	cursor_bytes(&c, cursor_u32(&c)); /* kallsyms, which perf leaves empty */
	read_printk_formats(tep, cursor_bytes(&c, cursor_u32(&c)));
	return !c.overrun;
}

/* Where no process can be started, it has to go unrehearsed. */
static bool survives(struct loading *l, struct bytes data)
{
	static const int deadly[] = { SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGXCPU };
	pid_t child;

	l->survived = false;
	child = fork();
	if (!child) {
		for (size_t i = 0; i < ARRAY_SIZE(deadly); i++)
			signal(deadly[i], SIG_DFL);
		prctl(PR_SET_DUMPABLE, 0);
		setrlimit(RLIMIT_CPU, &(struct rlimit){ .rlim_cur = REHEARSAL_SECONDS,
							.rlim_max = REHEARSAL_SECONDS });
		close(STDOUT_FILENO);
		close(STDERR_FILENO);
		read_tracing_data(l, data);
		l->survived = true;
		_exit(0);
	}
	while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
		;
	return child < 0 || l->survived;
}

struct tep_handle *trace_formats_read(struct bytes tracing_data, bool *whole)
{
	struct loading *l =
		mmap(NULL, sizeof(*l), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	struct tep_handle *tep;

	if (l == MAP_FAILED)
		return NULL;
	tep = tep_alloc();
	if (tep) {
		l->tep = tep;
		l->rehearsing = true;
		tep_set_loglevel(TEP_LOG_NONE);
		tep_set_flag(tep, TEP_NSEC_OUTPUT);
		while (l->nr_bad < MOST_BAD_PARTS && !survives(l, tracing_data))
			l->bad[l->nr_bad++] = l->part;
		l->rehearsing = false;
		*whole = l->nr_bad < MOST_BAD_PARTS && read_tracing_data(l, tracing_data) &&
			 !l->nr_bad;
	}
	munmap(l, sizeof(*l));
	return tep;
}
#endif
