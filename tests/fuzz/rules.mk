# SPDX-License-Identifier: LGPL-2.1-or-later
#
# make fuzz [FUZZ="container zstd tracing elf etm flow spe harness"] [SECONDS=600]
.PHONY: fuzz

fuzz: all
	$Q$(MAKE) O='$O/fuzz' CC=clang SANITIZE=address,undefined,fuzzer-no-link CFLAGS='-O1 -g' \
		'$O/fuzz/fuzzer'
	$Qtests/fuzz/run '$O' $(or $(SECONDS),600) $(or $(FUZZ),container zstd tracing elf etm flow spe harness)

$O/fuzzer $O/tests/fuzz/replay_test: $O/tests/fuzz/flow.o

$O/fuzzer: $O/tests/fuzz/fuzzer.o $O/tests/fuzz/targets.o $(TOOL_OBJECTS)
	$(call say,LINK)
	$Q$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBS)
