#!/bin/sh
# perfproof: recordings whose right answers are known (exclusive)
# SPDX-License-Identifier: LGPL-2.1-or-later
#
# A shell test for "perf test", which takes the line above for its name. Like perf's own shell
# tests it judges the perf in the PATH, where perf puts its own folder first. PERFPROOF_TESTS may
# hold patterns that choose the tests.
#
# "perf test" reads 2 as a skip, but from perfproof it means that nothing could be run.
all_skipped=4 perf_test_skip=2

set -f
# shellcheck disable=SC2086 # a list of patterns
"${PERFPROOF:-@PREFIX@/bin/perfproof}" check --perf "${PERF:-perf}" -- ${PERFPROOF_TESTS-}
case $? in
0) exit 0 ;;
"$all_skipped") exit $perf_test_skip ;;
*) exit 1 ;;
esac
