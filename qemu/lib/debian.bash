# SPDX-License-Identifier: LGPL-2.1-or-later
#
# Debian's packages for another architecture, unpacked without root and without running them.
# shellcheck disable=SC2154 # see guest.bash

# Prints "URI RELEASE" for each Debian mirror in this machine's own apt sources.
own_mirrors() {
	# shellcheck disable=SC2016 # apt's own variables
	apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Created-By: Packages' \
		--no-release-info | sort -u | grep -E '/debian(-security)?/ '
}

# Prints a sources.list for $SUITE, or without one for this machine's own release.
sources_list() {
	local uri release

	own_mirrors | while read -r uri release; do
		if [ -z "${SUITE-}" ]; then
			echo "deb $uri $release main"
			[[ $release == *-* ]] || echo "deb-src $uri $release main"
		elif [[ $uri != *-security/ ]]; then
			printf '%s %s %s main\n' deb "$uri" "$SUITE" deb-src "$uri" "$SUITE"
			# A package can be missing from unstable while it is being rebuilt.
			[[ $SUITE != @(sid|unstable) ]] || echo "deb $uri forky main"
		fi
	done | sort -u
}

# usage: private_apt ARCHITECTURE ARGUMENT...
# apt, with this machine's mirrors and a state of its own. The lists are renewed once a day.
private_apt() (
	state=$cache/apt/${SUITE:+$SUITE-}$1
	mkdir -p "$state"/{lists/partial,archives/partial,empty}
	exec 8>"$state/lock"
	flock 8
	touch "$state/status"
	sources_list >"$state/sources.list" || true
	[ -s "$state/sources.list" ] || die "apt has no Debian mirror here, which $guest needs"
	options=(-qq -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o "Dir::State=$state"
		-o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
		-o "Dir::Etc::sourcelist=$state/sources.list" -o "Dir::Etc::sourceparts=$state/empty"
		-o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=1 -o Acquire::Retries=3)
	shift
	if [ -z "$(find "$state" -maxdepth 1 -name updated -mtime -1)" ]; then
		apt-get "${options[@]}" --error-on=any update >&2 && touch "$state/updated"
	fi
	apt-get "${options[@]}" "$@"
)

unpack_packages() {
	local package link

	private_apt "$debian" download "$@"
	for package in *.deb; do
		dpkg-deb -x "$package" "$out"
	done
	find "$out" -type l -lname '/*' | while read -r link; do
		ln -sfnr "$out$(readlink "$link")" "$link"
	done
}

# Prints NAME=VERSION for these packages and all that they depend on.
debian_closure() {
	local packages

	packages=$(private_apt "$debian" --simulate --no-install-recommends install "$@" |
		sed -n 's/^Inst \([^ ]*\) (\([^ ]*\).*/\1=\2/p') || true
	[ -n "$packages" ] || die "apt cannot find $* for $debian${SUITE:+ in $SUITE}"
	echo "$packages"
}

# Prints a folder with these packages and all that they depend on.
debian_root() {
	local title=$1 packages
	shift

	packages=$(debian_closure "$@")
	# shellcheck disable=SC2086 # a list of words
	cached "$guest-$title" "$debian" unpack_packages $packages
}

has_package() {
	private_apt "$debian" --simulate --no-install-recommends install "$1" &>/dev/null
}

# A kernel's packages change their names with each release, so the meta package is asked. Newer
# releases keep the image and the modules apart.
debian_kernel() {
	local packages

	packages=$(debian_closure "$kernel_package" | grep -E '^linux-(image|binary|modules)-[0-9]+\.')
	# shellcheck disable=SC2086 # a list of words
	cached "$guest-debian-kernel" "$debian $modules" keep_kernel $packages
}

keep_kernel() {
	local package name

	private_apt "$debian" download "$@"
	for package in *.deb; do
		dpkg-deb -x "$package" tree
	done
	unwrap_kernel "$(find tree -type f -name 'vmlinu[xz]*' -print -quit)" >"$out/kernel"
	mkdir "$out/modules"
	for name in $modules; do
		find tree -name "$name.ko*" -exec cp {} "$out/modules" \;
	done
	find "$out/modules" -name '*.xz' -exec xz -d {} +
	find "$out/modules" -name '*.zst' -exec zstd -qd --rm {} +
}

# Prints a kernel as every QEMU can boot it. One that unpacks itself as an EFI program has "zimg"
# at byte 4, the place and size of the compressed image at 8, and the compression's name at 24.
unwrap_kernel() {
	local offset size compression

	if [ "$(head -c 8 "$1" | tail -c 4 | tr -d '\0')" != zimg ]; then
		cat "$1"
		return
	fi
	read -r offset size < <(od -An -j 8 -N 8 -t u4 --endian=little "$1")
	compression=$(head -c 32 "$1" | tail -c 8 | tr -cd '[:lower:]')
	[[ $compression == @(gzip|zstd|xz*) ]] || die "$1 is compressed with $compression"
	dd if="$1" iflag=skip_bytes,count_bytes skip="$offset" count="$size" bs=1M status=none |
		"${compression/xz*/xz}" -dc
}

# Unpacks a source package into ./NAME. What is built from these is a guest's shell or a library,
# and is not under test. So one build serves every suite, from the release that does not move.
debian_source() {
	SUITE=stable private_apt "$(dpkg --print-architecture)" source --download-only "$1"
	dpkg-source --no-check -x "$1"_*.dsc "$1"
}
