# SPDX-License-Identifier: LGPL-2.1-or-later
#
# make lint [FILES=...]
.PHONY: lint lint-layers

lint-layers: $(CMD_OBJECTS) $(TOOL_OBJECTS)
	$Qci/lint-layers '$O' $(patsubst $O/%,%,$^)

lint: lint-layers $(KSELFTEST)/kselftest_harness.h
	$QWARNINGS='$(WARNINGS)' ci/lint $(FILES) -- $(SOURCE_FLAGS) -isystem $(KSELFTEST)

# make perf [KSRC=tree] [UNWINDER=libdw]: a perf with all the features under test, as $O/perf.
.PHONY: perf check-mutants check-bisect coverage check-self-mutants

perf:
	$Q$(GUEST_ENV) ci/build-perf $(or $(UNWINDER),libunwind) '$O/perf'

# make check-mutants [MUTANTS=pattern]
check-mutants: all
	$Q$(GUEST_ENV) ci/mutants '$O' '$(MUTANTS)'

check-bisect: all
	$Q$(GUEST_ENV) PERFPROOF='$(abspath $O)/perfproof' ci/bisect-test

# make check-suite SUITE=sid [GOALS="check check-package ..."] [CC=clang] [KEEP=dir]
# Each goal in a fresh root of that Debian suite. A comma in a goal stands for a space.
.PHONY: check-suite
comma := ,
SUITE_GOALS := check check,PERF=perf check-package check-autopkgtest check-bisect \
	check-qemu,ARCH=arm64 check-qemu,ARCH=riscv64
SUITE_MAKE = ci/with-deps make $(if $(filter command,$(origin CC)),CC=$(CC))
SUITE_SCRIPT = failed=; $(foreach goal,$(or $(GOALS),$(SUITE_GOALS)), \
	echo "== make $(subst $(comma), ,$(goal))"; \
	$(SUITE_MAKE) $(subst $(comma), ,$(goal)) || failed="$$failed $(goal)";) \
	[ -z "$$failed" ] || { echo "FAILED in $(SUITE):$$failed"; exit 1; }

check-suite:
	$QKEEP='$(KEEP)' ci/in-suite '$(SUITE)' sh -c '$(SUITE_SCRIPT)'

# make check-self-mutants [COUNT=40] [SEED=1]
check-self-mutants:
	$Qci/self-mutants $(or $(COUNT),40) $(or $(SEED),1)

# make perf-coverage [COUNT=5000] [SEED=1] [KSRC=tree]
.PHONY: perf-coverage

perf-coverage: all
	$Q$(GUEST_ENV) ci/perf-coverage '$O' $(or $(COUNT),5000) $(or $(SEED),1)

coverage:
	$Qfind '$O/coverage' -name '*.gcda' -delete 2>/dev/null || true
	$Q$(MAKE) O='$O/coverage' CFLAGS='-O0 -g --coverage -fprofile-update=atomic' check
	$Qgcovr --root . --object-directory '$O/coverage' --filter lib/ --filter util/ \
		--filter harness/ --fail-under-line 90 '$O/coverage'
