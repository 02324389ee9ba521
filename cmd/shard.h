/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The option --shard I/N. */
#ifndef PERFPROOF_CMD_SHARD_H
#define PERFPROOF_CMD_SHARD_H

#include "base/error.h"

/* @target is a struct selection. Fails unless I is from 1 to N. */
int parse_shard(void *target, const char *value, struct pp_error *error);

#endif
