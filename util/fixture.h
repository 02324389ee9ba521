/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A fixture is a folder that "synth" can write and "check" reads. docs/fixtures.md */
#ifndef PERFPROOF_UTIL_FIXTURE_H
#define PERFPROOF_UTIL_FIXTURE_H

enum { FIXTURE_VERSION = 1 };

#endif
