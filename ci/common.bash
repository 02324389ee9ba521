# SPDX-License-Identifier: LGPL-2.1-or-later
#
# What the scripts that build perf share: the guests' cache, and a source tree.
# shellcheck disable=SC2034 # for qemu/lib
set -euo pipefail
shopt -s inherit_errexit
top=$(dirname "$(realpath "$0")")/..
here=$top/qemu
# shellcheck source=qemu/lib/guest.bash
. "$here/lib/guest.bash"

perf_source() {
	local guest=perf # as linux_source's complaint names it

	if [ -n "${KSRC-}" ]; then echo "$KSRC"; else linux_source; fi
}

# usage: perf_objects BUILD TREE
# Prints the folder in which the objects of that build are kept.
perf_objects() {
	echo "${OBJECTS:-$cache/tree/perf-$1-$(digest <<<"$2")}"
}

# usage: copy_perf_source TREE COPY
# Copies what perf is built from. Only what differs is copied, with a new time, so that objects from
# an earlier copy are remade where they must be.
copy_perf_source() {
	local version

	mkdir -p "$2"
	# shellcheck disable=SC2046 # a list of patterns
	(cd "$1" && rsync -rlpcR --delete --ignore-missing-args $(cat tools/perf/MANIFEST) Makefile "$2")
	# The kernel's Makefile cannot tell the version in so small a part of the tree.
	version=$(make -s -C "$1" kernelversion)
	echo "#define PERF_VERSION \"$version\"" >"$2/PERF-VERSION-FILE"
}
