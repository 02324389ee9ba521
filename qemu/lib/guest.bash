# SPDX-License-Identifier: LGPL-2.1-or-later
#
# Reads a guest's description, and the rest of these functions. $here is the folder qemu/.
# shellcheck disable=SC2034,SC2154 # the descriptions and these files share their variables

# shellcheck source=qemu/lib/cache.bash
. "$here/lib/cache.bash"
# shellcheck source=qemu/lib/debian.bash
. "$here/lib/debian.bash"
# shellcheck source=qemu/lib/kernel.bash
. "$here/lib/kernel.bash"
# shellcheck source=qemu/lib/tools.bash
. "$here/lib/tools.bash"
# shellcheck source=qemu/lib/image.bash
. "$here/lib/image.bash"

all_guests() {
	basename -a -s .guest "$here"/guests/*.guest | xargs
}

# docs/guests.md says what each variable means. These are the defaults.
describe() {
	guest=$1 debian='' cpus=2 memory=512 disk=virtio-blk-pci reads='' variants='' jobs=record
	fallback_suite=''
	recordings='dwarf fp syswide zstd pipe tracepoint'
	modules='virtio virtio_ring virtio_pci_modern_dev virtio_pci_legacy_dev virtio_pci virtio_blk'
	[ -f "$here/guests/$1.guest" ] || die "there is no guest \"$1\"; there are $(all_guests)"
	# shellcheck source=/dev/null
	. "$here/guests/$1.guest"
}
