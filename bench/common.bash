# SPDX-License-Identifier: LGPL-2.1-or-later
#
# What the benchmarks share. Each is given the build directory and the peer, and keeps its inputs
# in BUILD/bench/inputs for the next run. RUNS is how often each command is timed.
set -euo pipefail
top=$(dirname "$(realpath "$0")")/..
build=$(realpath "$1") peer=$2
perfproof=$build/perfproof
# The peer may also be a name in the PATH.
[[ $peer != */* || ! -f $peer ]] || peer=$(realpath -s "$peer")
mkdir -p "$build/bench/inputs"
cd "$build/bench/inputs"
export HOME=$PWD
# A compiler that answers from its cache leaves nothing to sample.
export CCACHE_DISABLE=1

# usage: race TITLE COMMAND PEER-COMMAND
race() {
	"$build/bench/race" "${RUNS:-5}" "$@"
}

# usage: against_peer TITLE ARGUMENTS
against_peer() {
	race "$1" "$perfproof $2" "$peer $2"
}

# Where the two disagree, by kind. This also warms the cache.
agreement() {
	"$perfproof" diff --perf "$peer" "$@" | grep -E '^(script|report):' | sed 's/^/  /' ||
		[ "${PIPESTATUS[0]}" -eq 1 ]
}

# usage: record FILE OPTION... -- COMMAND...
record() {
	[ -e "$1" ] || { "$peer" record -q -N -e cpu-clock:u -o "$1.part" "${@:2}" && mv "$1.part" "$1"; }
}

# usage: synthesise KIND ROUNDS OPTION...
synthesise() {
	[ ! -e "$1/perf.data" ] || return 0
	aarch64-linux-gnu-gcc -O2 -march=armv8.2-a+sve -fno-tree-vectorize -static -nostdlib \
		-ffreestanding -Wl,--build-id "$top/fixtures/workloads/traced.c" -o traced
	"$perfproof" synth "$1" -f -o "$1" --slice 200000 "${@:3}" -- ./traced "$2"
}
