# SPDX-License-Identifier: LGPL-2.1-or-later
#
# make check-qemu [ARCH="arm64 ... native"] [KERNEL=image] [PERF=program] [KSRC=tree]
# make qemu-shell ARCH=guest
# make check-cross [ARCH="s390x ..."]
.PHONY: check-qemu check-qemu-runner qemu-shell check-cross

# Kernel developers have ARCH in their environment, with another meaning.
CHOSEN := $(if $(filter command,$(origin ARCH)),$(ARCH))
GUESTS := $(or $(CHOSEN),$(basename $(notdir $(sort $(wildcard qemu/guests/*.guest)))))
GUEST_ENV = env -u MAKEFLAGS -u MAKELEVEL -u MAKEOVERRIDES -u ARCH -u O -u CFLAGS -u CROSS_COMPILE \
	CACHE='$(CACHE)' KERNEL='$(abspath $(KERNEL))' PERF='$(abspath $(PERF))' KSRC='$(abspath $(KSRC))' \
	SUITE='$(if $(filter command,$(origin SUITE)),$(SUITE))'

# Makes a guest panic, hang, fill its disk and be interrupted.
check-qemu-runner:
	$Q$(GUEST_ENV) qemu/boot-test $(or $(CHOSEN),ppc64el)

check-qemu: all
	$Q$(GUEST_ENV) qemu/check '$O' $(GUESTS) $(if $(CHOSEN)$(KERNEL)$(PERF)$(KSRC),,native)

qemu-shell:
	$Q$(GUEST_ENV) qemu/boot '$(CHOSEN)'

check-cross: all
	$Qset -e; for guest in $(or $(CHOSEN),s390x arm64 ppc64el); do \
		$(GUEST_ENV) qemu/cross '$O' $$guest; \
	done
