# SPDX-License-Identifier: LGPL-2.1-or-later
#
# shellcheck disable=SC2034 # the callers use what these functions set
# A guest's kernel and files. KERNEL, PERF and KSRC in the environment replace what is Debian's.
# shellcheck disable=SC2154 # see guest.bash

# usage: from_tree TITLE RECIPE [ARGUMENT...]
# The user's tree changes, so its build is kept and brought up to date each time. A caller
# whose tree will not last names a place for it in OBJECTS.
from_tree() (
	folder=${OBJECTS:-$cache/tree}/$guest-$1-$(digest <<<"$KSRC")
	out=$folder/out
	mkdir -p "$out"
	exec 9>"$folder/lock"
	flock 9
	cd "$folder" || exit
	logged "$guest-$1 from $KSRC" "$folder/log" "$2" "$KSRC" "${@:3}"
	echo "$out"
)

# Prints a folder with "kernel", and perhaps "modules".
kernel_folder() {
	local source

	if [ -n "${KSRC-}" ]; then
		from_tree kernel make_kernel
	elif [ -n "$debian" ] && has_package "$kernel_package"; then
		debian_kernel
	else
		need "$triplet-gcc" flex bison bc
		source=$(linux_source)
		cached "$guest-kernel" "$(kernel_options) $image $("$triplet-gcc" --version)" \
			make_kernel "$source"
	fi
}

# Prints a folder with "perf" and "perf-archive".
built_perf() {
	local libraries source

	libraries=$(static_libraries)
	if [ -n "${KSRC-}" ]; then
		from_tree perf make_perf "$libraries"
	else
		source=$(linux_source)
		cached "$guest-perf" "$linux_arch" make_perf "$source" "$libraries"
	fi
}

# usage: add_program FILE PATH
# Copies it into $root, with its interpreter and the libraries that it needs from $system.
add_program() {
	local name found

	[ ! -e "$root$2" ] || return 0
	install -D "$1" "$root$2"
	for name in $(readelf -dl "$1" | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p
			s/.*interpreter: \(.*\)\]/\1/p'); do
		found=$(find "$system"/{,usr/}lib{/"$multiarch",,64} -maxdepth 1 -name "${name##*/}" \
			2>/dev/null | head -n 1) || true
		[ -n "$found" ] || die "$1 needs $name, which $guest does not have; link it statically"
		add_program "$found" "/lib/$multiarch/${name##*/}"
		[[ $name != /* ]] || {
			mkdir -p "$root${name%/*}"
			ln -sf "/lib/$multiarch/${name##*/}" "$root$name"
		}
	done
}

# usage: build_workloads COMPILER FOLDER
build_workloads() {
	local flags=(-O2 -g -pthread -ffile-prefix-map="$(realpath "$here/..")"=.
		-fasynchronous-unwind-tables)
	local chained=(-fno-omit-frame-pointer) source variant

	source=$(realpath "$here/../fixtures/workloads/workload.c")
	mkdir -p "$2"
	"$1" "${flags[@]}" "$source" -fomit-frame-pointer -o "$2/workload"
	! "$1" -mbackchain -E - </dev/null &>/dev/null || chained=(-mbackchain)
	"$1" "${flags[@]}" "$source" "${chained[@]}" -o "$2/workload-fp"
	for variant in $variants; do
		"$1" "${flags[@]}" "$source" "${chained[@]}" "${variant#*:}" -o "$2/workload-${variant%%:*}"
	done
}

check_architecture() {
	local wanted got

	wanted=$(readelf -h "$root/w/workload" | grep -E 'Class|Data|Machine')
	got=$(readelf -h "$1" 2>/dev/null | grep -E 'Class|Data|Machine') || true
	[ "$got" = "$wanted" ] || die "$1 is not a program for $guest"
}

# Prints the path of a program in $system, whether or not that release has merged /bin into /usr.
system_program() {
	if [ -e "$system/usr/bin/$1" ]; then echo "$system/usr/bin/$1"; else echo "$system/bin/$1"; fi
}

# Fills the folder $root, and sets $kernel.
assemble() {
	local folder system=/usr/$triplet busybox perf archive program multiarch

	need "$triplet-gcc" readelf cpio
	multiarch=$("$triplet-gcc" -print-multiarch)
	if [[ -z ${SUITE-} && -n $fallback_suite ]] && ! has_package linux-perf; then
		export SUITE=$fallback_suite
	fi
	mkdir -p "$root"/{dev,proc,sys,tmp,out,in,modules,sbin,usr/sbin}
	build_workloads "$triplet-gcc" "$root/w"
	if [ -n "${KERNEL-}" ]; then
		[ -f "$KERNEL" ] || die "KERNEL=$KERNEL is no file"
		kernel=$KERNEL
	else
		folder=$(kernel_folder)
		kernel=$folder/kernel
		[ ! -d "$folder/modules" ] || cp -R "$folder/modules" "$root/"
	fi
	if [ -n "$debian" ]; then
		system=$(debian_root programs linux-perf busybox-static bash tar)
		busybox=$(system_program busybox) perf=$system/usr/bin/perf
		archive=$system/usr/lib/perf-core/perf-archive
		# Debian's busybox has a tar that "perf archive" cannot use.
		add_program "$(system_program bash)" /bin/bash
		add_program "$(system_program tar)" /bin/tar
	fi
	if [ -z "$debian" ] || [ -n "${KSRC-}" ]; then
		folder=$(built_perf)
		perf=$folder/perf archive=$folder/perf-archive
	fi
	if [ -z "$debian" ]; then
		busybox=$(cached "$guest-busybox" "$(source_inputs)" make_busybox)/busybox
		# "perf archive" needs more than busybox's shell can do.
		folder=$(cached "$guest-bash" "$(source_inputs)" make_bash)
		add_program "$folder/bash" /bin/bash
	fi
	perf=${PERF:-$perf}
	check_architecture "$perf"
	add_program "$busybox" /bin/busybox
	add_program "$perf" /usr/bin/perf
	program=$root/w/workload
	add_program "$program" /tmp/workload
	rm "$root/tmp/workload"
	install -Dm755 "$archive" "$root/usr/lib/perf-core/perf-archive"
	install "$here/inside/init" "$root/init"
	cp -R "$here/inside" "$root/jobs"
	declare -p modules | sed 's/^declare -- //' >"$root/settings"
}
