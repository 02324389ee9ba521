// SPDX-License-Identifier: LGPL-2.1-or-later
/* A debuggee under qemu-user's gdb stub, which follows only a program's first thread. */
#include <signal.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/lines.h"
#include "synth/debuggee.h"

enum { GDB_TRAP = 5, LONGEST_PACKET = 8192, START_MS = 30000 };
/* Out of the way of QEMU's own memory, for programs with 32 bits. */
#define SMALL_BASE UINT64_C(0x1000000000)

struct stub {
	int socket;
	const char *folder;
	bool started;
	u64 pc, store; /* the last exclusive store, if it was stepped over just now */
	char reply[LONGEST_PACKET];
};

/*
 * The letters of GDB's remote protocol that are used here. Requests: g and p read registers, Z0 and
 * z0 set and clear a breakpoint, c continues, and vCont;s steps, or with S delivers a signal too.
 * Replies: T and S for a stop, W for an exit and X for a death, each with a number in hex.
 */

/* The reply, without its frame; NULL if QEMU has gone. */
static const char *ask(struct stub *s, const char *request)
{
	char packet[128], *start, *end = NULL;
	unsigned int sum = 0;
	size_t size = 0;
	int length;

	for (const char *c = request; *c; c++)
		sum += (u8)*c;
	length = snprintf(packet, sizeof(packet), "$%s#%02x", request, sum & 0xff);
	if (send(s->socket, packet, (size_t)length, MSG_NOSIGNAL) != length)
		return NULL;
	while (!end || end + strlen("#00") > s->reply + size) {
		ssize_t got = read(s->socket, s->reply + size, sizeof(s->reply) - 1 - size);

		if (got <= 0)
			return NULL;
		size += (size_t)got;
		s->reply[size] = '\0';
		end = strchr(s->reply, '#');
	}
	send(s->socket, "+", 1, MSG_NOSIGNAL);
	*end = '\0';
	start = strchr(s->reply, '$');
	return start ? start + 1 : NULL;
}

static u64 number_at(const struct debuggee *d, const char *hex, size_t offset, unsigned int size)
{
	struct cursor c;
	u8 bytes[8] = { 0 };

	for (size_t i = 0; hex && i < size && 2 * (offset + size) <= strlen(hex); i++)
		bytes[i] = (u8)((unsigned int)hex_digit_value(hex[2 * (offset + i)]) << 4 |
				(unsigned int)hex_digit_value(hex[2 * (offset + i) + 1]));
	c = cursor_over((struct bytes){ .data = bytes, .size = size }, d->out->binary.format);
	return cursor_number(&c, size);
}

static bool read_registers(struct debuggee *d, struct stop *stop)
{
	const struct stepped_machine *m = d->machine;
	unsigned int size = m->arch->word_size;
	const char *all = ask(d->state, "g");
	char request[16];

	if (!all)
		return synth_fail(d->out, "%s stopped answering", m->emulator);
	for (const struct stub_registers *r = m->registers;
	     r < m->registers + ARRAY_SIZE(m->registers); r++)
		for (unsigned int i = 0; i < r->count; i++)
			stop->registers.value[r->perf + i] =
				number_at(d, all, r->offset + i * size, size);
	((struct stub *)d->state)->pc = stop->registers.value[m->arch->program_counter];
	stop->alternate = number_at(d, all, m->status_offset, sizeof(u32)) & m->alternate_bit;
	for (unsigned int i = 0; i < m->extra.count; i++) {
		snprintf(request, sizeof(request), "p%x", m->extra.offset + i);
		stop->registers.value[m->extra.perf + i] =
			number_at(d, ask(d->state, request), 0, size);
	}
	return true;
}

/* From the auxiliary vector, which follows the arguments and the environment on the stack. */
static u64 entry_point(const struct debuggee *d, u64 sp)
{
	const struct elf_file *program = &d->out->binary;
	u8 stack[4096];
	struct cursor c = cursor_over(
		(struct bytes){ .data = stack,
				.size = debuggee_read(d, d->pid, sp, stack, sizeof(stack)) },
		program->format);
	struct code descriptor;
	GElf_Shdr section;
	u64 entry;

	for (int lists = 0; lists < 2;)
		lists += !cursor_word(&c);
	while (cursor_word(&c) != AT_ENTRY && !c.overrun)
		cursor_word(&c);
	entry = cursor_word(&c);
	if (!program->arch->descriptor_section ||
	    !elf_section_named(program, program->arch->descriptor_section, &section) ||
	    !elf_code(program, program->entry, &descriptor))
		return entry & ~(u64)program->arch->mode_bits;
	c = code_cursor(&descriptor, 0);
	return entry - program->entry + cursor_word(&c);
}

static const char *run_to(struct stub *s, u64 address)
{
	char request[32];

	snprintf(request, sizeof(request), "Z0,%" PRIx64 ",4", address);
	ask(s, request);
	ask(s, "c");
	*request = 'z';
	return ask(s, request) ? "T05" : NULL;
}

/* The loader takes a minute to step through, and leaves no frame behind. */
static bool run_to_entry(struct debuggee *d, struct stop *stop)
{
	const struct arch *arch = d->machine->arch;
	u64 entry = entry_point(d, stop->registers.value[arch->stack_pointer]);

	if (entry && entry != stop->registers.value[arch->program_counter])
		run_to(d->state, entry);
	return read_registers(d, stop);
}

/* A step makes an exclusive store fail, so the second round of its loop is run through. */
static const char *resume(struct debuggee *d)
{
	enum { STORE_SIZE = 4, LONGEST_LOOP = 64 };
	const struct stepped_machine *m = d->machine;
	struct stub *s = d->state;
	u64 store = s->store;
	char request[16];
	u8 code[STORE_SIZE];
	struct cursor c = cursor_over(
		(struct bytes){ .data = code,
				.size = debuggee_read(d, d->pid, s->pc, code, sizeof(code)) },
		d->out->binary.format);

	/* Beyond the test and the branch that follow the store, the loop has been left. */
	if (s->pc - store > 2UL * STORE_SIZE)
		s->store = 0;
	if (store > s->pc && store - s->pc < LONGEST_LOOP && !d->signal)
		return run_to(s, store + STORE_SIZE);
	if (m->exclusive_store.mask && fits_pattern(cursor_u32(&c), m->exclusive_store))
		s->store = s->pc;
	snprintf(request, sizeof(request), d->signal ? "vCont;S%02x" : "vCont;s", d->signal);
	return ask(s, request);
}

static bool next(struct debuggee *d, struct stop *stop)
{
	struct stub *s = d->state;
	const char *reply;

	*stop = (struct stop){ .kind = s->started ? STOP_STEPPED : STOP_EXEC, .thread = d->pid };
	if (!s->started) {
		s->started = true;
		return read_registers(d, stop) && (!d->may_skip_loader || run_to_entry(d, stop));
	}
	reply = resume(d);
	if (reply && (*reply == 'W' || *reply == 'X'))
		synth_note_ending(d->out, *reply == 'X', (int)strtol(reply + 1, NULL, 16));
	if (!reply || (*reply != 'T' && *reply != 'S')) {
		stop->kind = STOP_ALL_ENDED;
		return true;
	}
	d->signal = hex_digit_value(reply[1]) * 16 + hex_digit_value(reply[2]);
	if (d->signal == GDB_TRAP)
		d->signal = 0;
	else
		stop->kind = STOP_SIGNAL;
	return read_registers(d, stop);
}

static void end(struct debuggee *d)
{
	struct stub *s = d->state;

	if (s->socket >= 0)
		close(s->socket);
	if (d->pid > 0) {
		kill(d->pid, SIGKILL);
		waitpid(d->pid, NULL, 0);
	}
	remove_tree(s->folder);
}

static bool attach(struct debuggee *d, struct stub *s, const struct sockaddr_un *address)
{
	s->socket = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
	for (int waited = 0; d->pid > 0 && waited < START_MS; waited++, usleep(1000)) {
		/* The stub gives all its registers only to a client that has asked for them. */
		if (connect(s->socket, (const struct sockaddr *)address, sizeof(*address)) == 0)
			return ask(s, "qXfer:features:read:target.xml:0,400") ||
			       synth_fail(d->out, "%s stopped answering", d->machine->emulator);
		if (waitpid(d->pid, NULL, WNOHANG))
			d->pid = 0;
	}
	return synth_fail(
		d->out,
		"%s, from the package qemu-user, did not start the program; --root gives the folder with its libraries",
		d->machine->emulator);
}

bool debuggee_start_emulated(struct debuggee *d)
{
	struct synth_output *out = d->out;
	struct stub *s = must(arena_alloc(&out->arena, sizeof(*s)));
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	struct words command = { 0 };
	const char *base_option;

	s->folder = make_scratch_folder(&out->arena, &out->error);
	if (!s->folder)
		return false;
	snprintf(address.sun_path, sizeof(address.sun_path), "%s/stub", s->folder);
	synth_choose_root(out, d->machine->triplet);
	d->base = d->machine->arch->word_size == 4 ? SMALL_BASE : 0;
	base_option = d->base ? format(&out->arena, "-B %#" PRIx64, d->base) : "";
	words_add(&command, &out->arena,
		  format(&out->arena, "%s -seed 1 %s -g \"%s\" -L \"%s\"", d->machine->emulator,
			 base_option, address.sun_path, out->root ? out->root : "/"));
	array_for_each(word, &out->options->program.all)
		append(&command.all, *word);
	d->pid = fork();
	if (!d->pid)
		debuggee_exec(&command);
	array_free(&command.all);
	d->state = s;
	d->next = next;
	d->end = end;
	d->overshoots = true;
	return attach(d, s, &address);
}
