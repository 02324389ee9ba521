/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * From the name that a compiler gave a symbol to the one that perf shows: C++, Rust, OCaml, and the
 * Java of perf's JVMTI agent. C++ and Rust need libiberty.
 */
#ifndef PERFPROOF_IMAGE_DEMANGLE_H
#define PERFPROOF_IMAGE_DEMANGLE_H

#include "base/arena.h"

/*
 * A printable name; for C++, without its parameters. It is @name itself if that is the same, and
 * else lies in @arena. Never NULL.
 */
const char *demangle(struct arena *arena, const char *name);
/* The same, for a name that may be any text. It leaves alone all but C++ and Rust. */
const char *demangle_free_text(struct arena *arena, const char *name);

#endif
