# SPDX-License-Identifier: LGPL-2.1-or-later
#
# make check-fixes [KSRC=tree | SUITE=sid] [FIXES=pattern] [THOROUGH=1]
.PHONY: check-fixes

check-fixes: all
	$Q$(GUEST_ENV) THOROUGH='$(THOROUGH)' ci/check-fixes '$O' '$(FIXES)'
