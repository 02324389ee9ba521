# SPDX-License-Identifier: LGPL-2.1-or-later
#
# make check-unit [UNIT="data/layout ..."] [RUN="qemu-s390x -L ..."] [PROVEFLAGS=-v]
# Each tests/SUITE/NAME_test.c is a program on the kernel's kselftest framework.
.PHONY: check-unit

UNIT ?= $(patsubst tests/%_test.c,%,$(sort $(wildcard tests/*/*_test.c)))
UNIT_TESTS := $(UNIT:%=$O/tests/%_test)

ifndef KSRC
$(KSELFTEST)/kselftest_harness.h:
	$(call say,UNPACK)
	$Qci/unpack-kselftest '$(@D)'
endif

# The framework gives each test a parameter that most do not use, of which clang would warn.
$O/tests/%.o: tests/%.c $O/flags $(KSELFTEST)/kselftest_harness.h
	$(call say,CC)
	$Qmkdir -p $(@D) && $(CC) $(ALL_CFLAGS) -Wno-unused-parameter -isystem $(KSELFTEST) \
		-MMD -MP -c -o $@ $<

$O/tests/%_test: $O/tests/%_test.o $O/tests/support.o $(TOOL_OBJECTS)
	$(call say,LINK)
	$Q$(LINK) -o $@ $^ $(LIBS) $(TEST_LDFLAGS)

check-unit: all $(UNIT_TESTS)
	$QPERFPROOF_BUILD='$(abspath $O)' PERFPROOF_RUN='$(RUN)' PERFPROOF_SOURCE='$(CURDIR)' \
		PERFPROOF_CORPUS='$(abspath $(CORPUS))' \
		prove --merge -j$(shell nproc) --exec '$(RUN)' $(PROVEFLAGS) $(UNIT_TESTS)

$O/tests/data/allocation_test: TEST_LDFLAGS := -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc
$O/tests/fuzz/replay_test: $O/tests/fuzz/targets.o
