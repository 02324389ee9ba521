/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The subcommands. Each is given the words after its name.
 *
 * A subcommand parses its options, calls the library or the harness, prints any error on standard
 * error, and returns the exit status. A new one is a file here and a row of the table in main.c.
 */
#ifndef PERFPROOF_CMD_COMMANDS_H
#define PERFPROOF_CMD_COMMANDS_H

#include "cmd/options.h"

/* What stood before the subcommand. */
struct global_options {
	const char *buildid_dir;
};

enum status command_buildid_list(int argc, char **argv, const struct global_options *global);
enum status command_check(int argc, char **argv, const struct global_options *global);
enum status command_convert(int argc, char **argv, const struct global_options *global);
enum status command_inject(int argc, char **argv, const struct global_options *global);
enum status command_diff(int argc, char **argv, const struct global_options *global);
enum status command_doctor(int argc, char **argv, const struct global_options *global);
enum status command_evlist(int argc, char **argv, const struct global_options *global);
enum status command_explore(int argc, char **argv, const struct global_options *global);
enum status command_export(int argc, char **argv, const struct global_options *global);
enum status command_fixture(int argc, char **argv, const struct global_options *global);
enum status command_defects(int argc, char **argv, const struct global_options *global);
enum status command_patch(int argc, char **argv, const struct global_options *global);
enum status command_reduce(int argc, char **argv, const struct global_options *global);
enum status command_report(int argc, char **argv, const struct global_options *global);
enum status command_reproduce(int argc, char **argv, const struct global_options *global);
enum status command_script(int argc, char **argv, const struct global_options *global);
enum status command_synth(int argc, char **argv, const struct global_options *global);

#endif
