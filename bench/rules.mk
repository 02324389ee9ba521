# SPDX-License-Identifier: LGPL-2.1-or-later
#
# make bench [PERF=peer] [BENCH="stacks ..."]: each bench/NAME.bench is a script, given the build
# directory and the peer. They run one after another, so that they do not disturb each other.
# The peer is the newest perf that Debian has, unless another is named.
BENCH ?= $(basename $(notdir $(sort $(wildcard bench/*.bench))))

$O/bench/%: $O/bench/%.o $(TOOL_OBJECTS)
	$(call say,LINK)
	$Q$(LINK) -o $@ $^ $(LIBS)

bench: all $(patsubst %.c,$O/%,$(wildcard bench/*.c))
	$Qset -e; peer='$(PERF)'; [ -n "$$peer" ] || peer=$$(ci/debian-perf sid); \
		$$peer version; for name in $(BENCH); do bench/$$name.bench '$O' "$$peer"; done
