# SPDX-License-Identifier: LGPL-2.1-or-later
#
# Small kernels, from the distribution's linux-source package or from the user's tree.
# shellcheck disable=SC2154 # see guest.bash

unpack_linux() {
	tar -xf "$1" -C "$out" --strip-components=1
}

unpack_suite_linux() {
	private_apt "$debian" download "$1"
	dpkg-deb -x ./*.deb .
	tar -xf usr/src/linux-source-*.tar.* -C "$out" --strip-components=1
}

# Prints NAME=VERSION. The package is named after its version, so the meta package is asked.
suite_linux_package() {
	debian=$(dpkg --print-architecture) debian_closure linux-source | grep '^linux-source-[0-9]'
}

suite_linux_source() {
	local debian package

	debian=$(dpkg --print-architecture)
	package=$(suite_linux_package)
	cached linux '' unpack_suite_linux "$package"
}

# Prints the folder of a kernel tree: that of $SUITE, or else the newest that is installed.
linux_source() {
	local tarball

	if [ -n "${SUITE-}" ]; then
		suite_linux_source
		return
	fi
	tarball=$(find /usr/src -maxdepth 1 -name 'linux-source-*.tar.*' | sort -V | tail -n 1)
	[ -n "$tarball" ] || die "$guest is built from source: install linux-source, or give KSRC=."
	cached linux "$(stat -c '%s %Y' "$tarball")" unpack_linux "$tarball"
}

# The symbols that qemu/kernel.config and the guest's description turn on, or off with a "-".
kernel_options() {
	# shellcheck disable=SC2046,SC2086 # lists of words
	printf '%s\n' $(sed 's/#.*//' "$here/kernel.config") $config |
		sed 's/^-\(.*\)/# CONFIG_\1 is not set/; t; s/.*/CONFIG_&=y/'
}

# usage: make_kernel TREE
# Builds in the current folder, which may hold an earlier build.
make_kernel() {
	local make=(make -C "$1" O="$PWD" ARCH="$linux_arch" CROSS_COMPILE="$triplet-" -j"$(nproc)"
		KBUILD_BUILD_USER=perfproof KBUILD_BUILD_HOST=guest KBUILD_BUILD_TIMESTAMP=@0)

	kernel_options >options
	"${make[@]}" KCONFIG_ALLCONFIG="$PWD/options" allnoconfig
	"${make[@]}" "${image##*/}"
	cp "$image" "$out/kernel"
	cp .config "$out/config"
}
