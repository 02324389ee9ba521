# SPDX-License-Identifier: LGPL-2.1-or-later
#
# A static busybox and a static perf, cross-built from source.
# shellcheck disable=SC2154 # see guest.bash

# What decides the result of a build from Debian's source packages.
source_inputs() {
	"$triplet-gcc" --version
}

make_bash() {
	debian_source bash
	cd bash || return
	./configure --host="$triplet" --enable-static-link --without-bash-malloc \
		--disable-{nls,readline,history,bang-history,progcomp} CFLAGS='-O1 -std=gnu17'
	make -j"$(nproc)" bash
	cp bash "$out/"
}

make_busybox() {
	local make=(make -C busybox CROSS_COMPILE="$triplet-" -j"$(nproc)") applet

	debian_source busybox
	"${make[@]}" allnoconfig
	for applet in STATIC LFS LONG_OPTS BUSYBOX FEATURE_INSTALLER ASH ASH_BASH_COMPAT ASH_ECHO \
		ASH_PRINTF ASH_TEST ASH_CMDCMD ASH_JOB_CONTROL FEATURE_SH_MATH FEATURE_EDITING BASENAME \
		BZIP2 CAT CHMOD CP CTTYHACK CUT DIRNAME DMESG ENV GREP HEAD HOSTNAME INSMOD LN LS MKDIR \
		MKTEMP MOUNT MV POWEROFF READLINK FEATURE_READLINK_FOLLOW RM SED SETSID SLEEP SORT SYNC \
		TAIL TAR FEATURE_TAR_CREATE FEATURE_TAR_FROM FEATURE_TAR_GNU_EXTENSIONS \
		FEATURE_SEAMLESS_BZ2 TOUCH TR UNAME WC; do
		sed -i "s/^# CONFIG_$applet is not set/CONFIG_$applet=y/" busybox/.config
	done
	{ yes '' || true; } | "${make[@]}" oldconfig
	"${make[@]}"
	cp busybox/busybox "$out/"
}

make_libraries() {
	local make=(make -j"$(nproc)") name

	export CC=$triplet-gcc AR=$triplet-ar CFLAGS='-O1 -fPIC -w'
	export CPPFLAGS=-I$out/include LDFLAGS=-L$out/lib
	mkdir "$out"/{lib,include}
	for name in zlib libzstd libtraceevent elfutils; do
		debian_source $name
	done
	(cd zlib && ./configure --static --prefix="$out" && "${make[@]}" install)
	"${make[@]}" -C libzstd/lib PREFIX="$out" ZSTD_LEGACY_SUPPORT=0 install-static install-includes
	"$CC" -O1 -w -D_GNU_SOURCE -Ilibtraceevent/include{,/traceevent} -c libtraceevent/src/*.c
	"$AR" rc "$out/lib/libtraceevent.a" ./*.o
	cp -R libtraceevent/include/traceevent "$out/include/"
	cd elfutils || return
	./configure --host="$triplet" --prefix="$out" --disable-nls --disable-{,lib}debuginfod \
		--disable-demangler --without-{bzlib,lzma,zstd}
	for name in lib libelf libcpu backends libebl libdwelf libdwfl libdw; do
		"${make[@]}" -C $name
	done
	for name in libelf libdwelf libdwfl libdw; do
		make -C $name install
	done
	make install-pkgincludeHEADERS
	rm "$out"/lib/*.so*
	# elfutils 0.192 leaves this out of its static libelf, which needs it.
	"$AR" r "$out/lib/libelf.a" lib/eu-search.o
	# A static perf links these whether or not libdw needs them.
	for name in lzma bz2 ebl; do
		"$AR" rc "$out/lib/lib$name.a"
	done
}

# usage: make_perf TREE LIBRARIES
# Builds in the current folder, which may hold an earlier build.
make_perf() {
	local without=(NO_{LIBPYTHON,LIBPERL,JEVENTS,SHELLCHECK,LIBLLVM,JVMTI,LIBBPF,LIBUNWIND,SLANG}=1
		NO_{LIBCRYPTO,LIBNUMA,LIBAUDIT,LIBBABELTRACE,LIBCAP,LZMA,DEMANGLE,LIBPFM4,CAPSTONE}=1
		NO_{LIBDEBUGINFOD,RUST,SDT,PERF_READ_VDSO32,PERF_READ_VDSOX32}=1)

	mkdir -p pkgconfig
	printf '%s\n' 'Name: libtraceevent' 'Description: static' 'Version: 1.8.0' \
		"Cflags: -I$2/include/traceevent" 'Libs: -ltraceevent' >pkgconfig/libtraceevent.pc
	PKG_CONFIG_LIBDIR=$PWD/pkgconfig make -C "$1/tools/perf" O="$PWD" ARCH="$linux_arch" \
		CROSS_COMPILE="$triplet-" PKG_CONFIG=pkg-config "${without[@]}" BUILD_BPF_SKEL=0 \
		WERROR=0 EXTRA_CFLAGS="-O1 -g0 -I$2/include" LDFLAGS="-static -L$2/lib" \
		prefix=/usr perfexecdir=lib/perf-core -j"$(nproc)" perf
	# perf leaves out what it cannot link, and would then be blamed for having no stacks.
	grep -q 'CONFIG_LIBDW.*=y' .config-detected || die "perf was built without libdw"
	cp perf "$out/"
	cp "$1/tools/perf/perf-archive.sh" "$out/perf-archive"
}

static_libraries() {
	need "$triplet-gcc" dpkg-source flex bison m4
	cached "$guest-libraries" "$(source_inputs)" make_libraries
}
