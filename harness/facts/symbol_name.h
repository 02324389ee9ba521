/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * How a perf spells a C++ function depends on its demangler: "app::sort", or with its types,
 * "void app::sort<int>(int, long) const". Both name the same function.
 */
#ifndef PERFPROOF_HARNESS_FACTS_SYMBOL_NAME_H
#define PERFPROOF_HARNESS_FACTS_SYMBOL_NAME_H

#include "base/types.h"

/* The part of @name that every demangler prints. It points into @name. */
struct bytes bare_symbol_name(const char *name);

/* Two names that both have parameters are the same only if those are, as with overloads. */
bool same_symbol_name(const char *a, const char *b);

#endif
