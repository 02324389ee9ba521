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

# The kernel's own package changes its name with each release, so the meta package is asked.
debian_kernel() {
	local package

	package=$(private_apt "$debian" --simulate --no-install-recommends install "$kernel_package" |
		sed -n 's/^Inst \(linux-image-[0-9]*\.[^ ]*\) (\([^ ]*\).*/\1=\2/p')
	[ -n "$package" ] || die "apt cannot find $kernel_package for $debian"
	cached "$guest-debian-kernel" "$debian $modules" keep_kernel "$package"
}

keep_kernel() {
	local name

	private_apt "$debian" download "$1"
	dpkg-deb -x ./*.deb tree
	cp tree/boot/vmlinu[xz]-* "$out/kernel"
	mkdir "$out/modules"
	for name in $modules; do
		find tree -name "$name.ko*" -exec cp {} "$out/modules" \;
	done
	find "$out/modules" -name '*.xz' -exec xz -d {} +
}

# Unpacks a source package into ./NAME.
debian_source() {
	private_apt "$(dpkg --print-architecture)" source --download-only "$1"
	dpkg-source --no-check -x "$1"_*.dsc "$1"
}
