// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * usage: race RUNS TITLE COMMAND PEER-COMMAND
 * Runs two lines of shell in turn, with their output thrown away, and prints their medians.
 */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/types.h"

enum { WALL, CPU, MEMORY, NR_MEASURES, MOST_RUNS = 99 };

static double now(void)
{
	struct timespec t;

	clock_gettime(CLOCK_MONOTONIC, &t);
	return (double)t.tv_sec + (double)t.tv_nsec / 1e9;
}

static void run(const char *command, double measures[NR_MEASURES][MOST_RUNS], int index)
{
	double start = now();
	struct rusage usage;
	pid_t pid = fork();
	int status;

	if (!pid) {
		int null = open("/dev/null", O_RDWR);

		for (int fd = 0; fd < 3; fd++)
			dup2(null, fd);
		execl("/bin/sh", "sh", "-c", command, (char *)NULL);
		_exit(127);
	}
	if (pid < 0 || wait4(pid, &status, 0, &usage) < 0 || status) {
		fprintf(stderr, "race: this failed: %s\n", command);
		exit(1);
	}
	measures[WALL][index] = now() - start;
	measures[CPU][index] = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
			       (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
	measures[MEMORY][index] = (double)usage.ru_maxrss / 1024;
}

static int compare(const void *a, const void *b)
{
	return COMPARE(*(const double *)a, *(const double *)b);
}

int main(int argc, char **argv)
{
	static double all[2][NR_MEASURES][MOST_RUNS];
	int runs = argc == 5 ? (int)strtol(argv[1], NULL, 10) : 0;
	double medians[2][NR_MEASURES];

	if (runs < 1 || runs > MOST_RUNS) {
		fputs("usage: race RUNS TITLE COMMAND PEER-COMMAND\n", stderr);
		return 2;
	}
	for (int i = 0; i < 2 * runs; i++)
		run(argv[3 + i % 2], all[i % 2], i / 2);
	printf("%s\n", argv[2]);
	for (int who = 0; who < 2; who++) {
		for (int measure = 0; measure < NR_MEASURES; measure++) {
			qsort(all[who][measure], (size_t)runs, sizeof(double), compare);
			medians[who][measure] = all[who][measure][runs / 2];
		}
		printf("  %-9s %7.3f s wall %7.3f s CPU %6.0f MB\n", who ? "peer" : "perfproof",
		       medians[who][WALL], medians[who][CPU], medians[who][MEMORY]);
	}
	printf("  ratio     %7.1f   wall %7.1f   CPU %6.1f\n", medians[1][WALL] / medians[0][WALL],
	       medians[1][CPU] / medians[0][CPU], medians[1][MEMORY] / medians[0][MEMORY]);
	return 0;
}
