# SPDX-License-Identifier: LGPL-2.1-or-later
#
# make install [PREFIX=/usr/local] [DESTDIR=] | install-kselftest [INSTALL_PATH=] | dist | deb
# make check-package: installs into a scratch folder, and tries what a user of that would do.
.PHONY: install install-kselftest dist deb check-package check-autopkgtest abi

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
# Where "perf test" looks for shell tests: below what "perf --exec-path" prints.
PERF_TESTS ?= $(PREFIX)/lib/perf-core/tests/shell
INSTALL_PATH ?= $O/kselftest
ROOT = $(DESTDIR)$(PREFIX)
# These are named like a suite's files, but only the unit tests read them.
UNIT_TEST_FILES := -path tests/released -o -path tests/unwind/engine_limits.inc

install: all
	$Qinstall -Dt '$(ROOT)/bin' $O/perfproof
	$Qinstall -Dm644 -t '$(ROOT)/lib/perfproof' $O/execution-log.so
	$Qinstall -Dm644 -t '$(DESTDIR)$(LIBDIR)' $O/$(SONAME) $O/libperfproof.a
	$Qln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/libperfproof.so'
	$Qinstall -Dm644 -t '$(ROOT)/include/perfproof' lib/include/perfproof/*.h
	$Qmkdir -p '$(DESTDIR)$(LIBDIR)/pkgconfig' '$(ROOT)/share/man/man1'
	$Qsed 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|; s|@LIBS@|$(LIBS)|' \
		package/perfproof.pc.in >'$(DESTDIR)$(LIBDIR)/pkgconfig/perfproof.pc'
	$Qmkdir -p '$(DESTDIR)$(PERF_TESTS)'
	$Qsed 's|@PREFIX@|$(PREFIX)|' package/perf-test.sh >'$(DESTDIR)$(PERF_TESTS)/perfproof.sh'
	$Qchmod 755 '$(DESTDIR)$(PERF_TESTS)/perfproof.sh'
	$Qpackage/manual $O/perfproof '$(ROOT)/share/man/man1'
	$Qinstall -Dm644 package/completion.bash '$(ROOT)/share/bash-completion/completions/perfproof'
	$Qinstall -Dm644 -t '$(ROOT)/share/doc/perfproof' README.md docs/*.md examples/*.c
	$Qrm -rf $(foreach d,baselines defects fixtures tests,'$(ROOT)/share/perfproof/$d')
	$Qmkdir -p '$(ROOT)/share/perfproof'
	$Qfind tests \( $(UNIT_TEST_FILES) \) -prune -o -type f \
		\( -name '*.case' -o -name '*.inc' -o -path '*/golden/*' -o -name former-names \) -print | tar -cT - | \
		tar -xo --no-same-permissions -C '$(ROOT)/share/perfproof'
	$Qtar -c defects/*/defect defects/*/fix | \
		tar -xo --no-same-permissions -C '$(ROOT)/share/perfproof'
	$Qcp -R $O/share/fixtures '$(ROOT)/share/perfproof/'
	$Qchmod -R a+rX '$(ROOT)/share/perfproof'

ifndef KSRC
install-kselftest: $(KSELFTEST)/has-runner

$(KSELFTEST)/has-runner: | $(KSELFTEST)/kselftest_harness.h
	$Qtest -e '$@' || ci/unpack-kselftest '$(@D)'
endif

install-kselftest: all
	$Q$(MAKE) install PREFIX=/perfproof DESTDIR='$(abspath $(INSTALL_PATH))'
	$Qpackage/kselftest '$(KSELFTEST)' '$(INSTALL_PATH)'

dist:
	$Qmkdir -p $O && git archive --prefix=perfproof-$(VERSION)/ -o $O/perfproof-$(VERSION).tar.gz HEAD
	@echo $O/perfproof-$(VERSION).tar.gz

# debhelper works on a copy of debian/, and leaves the package in $O.
deb: all
	$Qrm -rf $O/deb && mkdir $O/deb && cp -R debian $O/deb/
	$Qcd $O/deb && env -u MAKEFLAGS -u MAKELEVEL DH_QUIET=1 DEB_RULES_REQUIRES_ROOT=no \
		DPKG_DEB_COMPRESSOR_LEVEL=0 PERFPROOF_SOURCE='$(CURDIR)' \
		PERFPROOF_BUILD='$(abspath $O)' make -s -f debian/rules binary

abi: $O/libperfproof.so
	abidw --headers-dir lib/include --drop-private-types --exported-interfaces-only --no-show-locs \
		--no-comp-dir-path --no-corpus-path --no-elf-needed --out-file package/libperfproof.abi $<

check-package: deb install-kselftest
	$Qpackage/check '$O' '$(INSTALL_PATH)'

# It installs the package, so it runs only in a root that "make check-suite" throws away.
check-autopkgtest: deb
	$Qtest -e /.perfproof-suite || \
		{ echo 'Run it as: make check-suite SUITE=sid GOALS=$@' >&2; exit 2; }
	$Qpackage/autopkgtest '$O'
