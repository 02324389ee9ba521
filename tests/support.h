/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What the unit tests share. A function here that cannot do its job says why and aborts, which
 * fails the test. Each test is a process of its own, so nothing that they return is freed.
 */
#ifndef PERFPROOF_TESTS_SUPPORT_H
#define PERFPROOF_TESTS_SUPPORT_H

#include "util/process.h"

/* A path in the test's own directory, which is removed when the test's program ends. */
const char *scratch(const char *name);
/* A path in the build directory, such as "share/fixtures/s390x/symfs". */
const char *built(const char *name);
/* The checkout, and the outside recordings, which are in a folder that may not exist. */
const char *source_tree(void);
const char *corpus(void);
/* In share/fixtures. */
const char *fixture(const char *name);
/* As sprintf(). */
char *printed(const char *format, ...) PRINTF_LIKE(1, 2);

/* Both give the path of a new scratch file. */
const char *put_bytes(const char *name, struct bytes content);
const char *put_text(const char *name, const char *content);
/* A whole file, with a NUL after it. */
struct bytes contents(const char *path);

/* A synthetic recording, from statements as a case has them. @form is "le64", "be32" and so on. */
const char *recording(const char *name, const char *form, const char *statements);

struct ran {
	int status; /* as the shell gives it */
	const char *out, *err;
};

/* Runs a line of shell in the scratch directory, which is also HOME. */
struct ran shell(const char *format, ...) PRINTF_LIKE(1, 2);
/* The command that runs the perfproof under test. */
const char *perfproof_command(void);
#define perfproof(format, ...) shell("%s " format, perfproof_command(), ##__VA_ARGS__)
/* Whether that one runs under an emulator. */
bool is_emulated(void);
/* Whether this "synth steps" failed for want of ptrace or an emulator, and not by a fault. */
bool cannot_step_here(struct ran synth);

bool is_installed(const char *program);
size_t occurrences(const char *text, const char *part);
/* With one space for each run of white space, and none at either end. */
const char *squeezed(const char *text);

#endif
