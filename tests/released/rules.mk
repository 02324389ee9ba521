# SPDX-License-Identifier: LGPL-2.1-or-later
#
# The programs of release 0.1, compiled against its headers and linked to today's shared library.
RELEASED_PROGRAMS := $O/tests/released/hottest $O/tests/released/members

$(RELEASED_PROGRAMS): $O/tests/released/%: tests/released/0.1/%.c $O/libperfproof.so
	$(call say,LINK)
	$Qmkdir -p $(@D) && $(LINK) -Itests/released/0.1/include -o $@ $< -L$O -lperfproof \
		-Wl,-rpath,'$$ORIGIN/../..'

$O/tests/released/interface_test: | $(RELEASED_PROGRAMS)
