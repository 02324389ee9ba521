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
