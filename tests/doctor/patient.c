// SPDX-License-Identifier: GPL-2.0
/*
 * A program with one ailment for each argument. Each ends in fault(), which takes page faults, so a
 * recording of every page fault has a known number of samples there, with a known stack.
 */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define WHOLE __attribute__((noinline, used))

enum { PAGE = 4096, FEW = 8, MANY = 1500, LEVELS = 40, FRAME = 400 };

static volatile int sink;
static void (*volatile leave)(int) = _exit;

static WHOLE void fault(int pages)
{
	volatile char *memory = mmap(NULL, (size_t)pages * PAGE, PROT_READ | PROT_WRITE,
				     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	madvise((void *)memory, (size_t)pages * PAGE, MADV_NOHUGEPAGE);
	for (size_t page = 0; page < (size_t)pages; page++)
		memory[page * PAGE] = 1;
}

/* Or else fault() might be the first to use a page of the stack, and take one fault more. */
static WHOLE void touch_stack_below(void)
{
	volatile char frame[FRAME];

	frame[0] = 0;
	sink += frame[0];
}

static WHOLE void middle(void)
{
	touch_stack_below();
	fault(FEW);
	sink++;
}

static WHOLE void descend(int levels) /* NOLINT(misc-no-recursion) */
{
	volatile char frame[FRAME];

	frame[0] = (char)levels;
	if (levels)
		descend(levels - 1);
	else
		middle();
	sink += frame[0];
}

/* Without unwind tables, an unwinder may find a caller by reading on to the return. This has none.
 */
static WHOLE void never_return(void)
{
	middle();
	for (;;)
		leave(EXIT_SUCCESS);
}

static WHOLE void handler(int number)
{
	middle();
	sink += number;
}

static WHOLE void on_another_stack(void)
{
	static char memory[16 * PAGE];
	const stack_t stack = { .ss_sp = memory, .ss_size = sizeof(memory) };
	const struct sigaction action = { .sa_handler = handler, .sa_flags = SA_ONSTACK };

	sigaltstack(&stack, NULL);
	sigaction(SIGUSR1, &action, NULL);
	kill(getpid(), SIGUSR1);
	sink++;
}

static WHOLE void through_generated_code(void)
{
	/* x86-64: push %rbp; mov %rsp, %rbp; call *%rdi; pop %rbp; ret */
	static const unsigned char code[] = { 0x55, 0x48, 0x89, 0xe5, 0xff, 0xd7, 0x5d, 0xc3 };
	void *memory = mmap(NULL, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC,
			    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	memcpy(memory, code, sizeof(code));
	((void (*)(void (*)(void)))memory)(middle);
	sink++;
}

/* Its parent is the recorder, which cannot empty its buffer while it is stopped. */
static WHOLE void outrun_the_recorder(void)
{
	kill(getppid(), SIGSTOP);
	fault(MANY);
	kill(getppid(), SIGCONT);
	/* The kernel tells of a loss with the next record that it has room for. */
	usleep(300 * 1000);
	fault(FEW);
}

int main(int argc, char **argv)
{
	const char *ailment = argc > 1 ? argv[1] : "";

	if (!strcmp(ailment, "deep"))
		descend(LEVELS);
	else if (!strcmp(ailment, "endless"))
		never_return();
	else if (!strcmp(ailment, "signal"))
		on_another_stack();
	else if (!strcmp(ailment, "generated"))
		through_generated_code();
	else if (!strcmp(ailment, "flood"))
		outrun_the_recorder();
	else
		middle();
	return EXIT_SUCCESS;
}
