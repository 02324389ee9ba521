# SPDX-License-Identifier: LGPL-2.1-or-later
#
# make lint [FILES=...]
.PHONY: lint

lint: $(KSELFTEST)/kselftest_harness.h
	$QWARNINGS='$(WARNINGS)' ci/lint $(FILES) -- $(SOURCE_FLAGS) -isystem $(KSELFTEST)
