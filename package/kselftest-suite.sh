#!/bin/sh
# SPDX-License-Identifier: LGPL-2.1-or-later
#
# A program for run_kselftest.sh. It runs the suite that it is named after on $PERF, or else on the
# perf in the PATH.
#
# kselftest reads 2 as an expected failure, but from perfproof it means that nothing could be run.
# Both have 4 for a skip.
"$(dirname "$0")/bin/perfproof" check --perf "${PERF:-perf}" "${0##*/}/"
status=$?
case $status in
0 | 4) exit $status ;;
*) exit 1 ;;
esac
