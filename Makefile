# SPDX-License-Identifier: LGPL-2.1-or-later
#
# make [O=dir] [SANITIZE=address,undefined] [WITHOUT="zstd archive traceevent iberty ..."]
# make check [PERF=command] [CORPUS=dir] [KSRC=tree] [CHECKFLAGS=...]
# make faults | golden | fixtures | bench | lint | fuzz | install | clean
#
# A folder with targets of its own has them in its rules.mk.

VERSION := 0.1
SONAME := libperfproof.so.1
O ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy
# What takes long to make, and does not depend on this checkout.
CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/perfproof
KSELFTEST := $(if $(KSRC),$(KSRC)/tools/testing/selftests,$(CACHE)/kselftest)

MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL)$(filter -j%,$(MAKEFLAGS)),0)
MAKEFLAGS += -j$(shell nproc)
endif
.DELETE_ON_ERROR:
.PHONY: all check faults golden fixtures bench clean FORCE

ifeq ($(V),)
Q := @
say = @printf '  %-7s %s\n' $1 $@
endif

# Optional libraries: one that is absent, or named in WITHOUT, is left out.
package = $(shell $(PKG_CONFIG) --exists $1 2>/dev/null && $(PKG_CONFIG) --libs $1)
library = $(if $(filter /%,$(shell $(CC) $(LDFLAGS) -print-file-name=$1)),$2)
OPTIONAL := zstd zlib lzma bz2 archive traceevent unwind iberty opencsd capstone
zstd_LIBS := $(call package,libzstd)
zlib_LIBS := $(call package,zlib)
lzma_LIBS := $(call package,liblzma)
bz2_LIBS := $(call library,libbz2.so,-lbz2)
archive_LIBS := $(call package,libarchive)
traceevent_LIBS := $(call package,libtraceevent)
unwind_LIBS := $(call package,libunwind-generic)
iberty_LIBS := $(call library,libiberty.a,-liberty)
opencsd_LIBS := $(call library,libopencsd_c_api.so,-lopencsd_c_api -lopencsd)
capstone_LIBS := $(call package,capstone)
WITH := $(foreach l,$(filter-out $(WITHOUT),$(OPTIONAL)),$(if $($l_LIBS),$l))

DEFINES := -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DPERFPROOF_VERSION='"$(VERSION)"' \
	$(addprefix -DHAVE_,$(shell echo $(WITH) | tr a-z A-Z))
INCLUDES := -I. -Ilib -Ilib/include \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags-only-I libtraceevent 2>/dev/null))
WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wvla -Wstrict-prototypes \
	-Wmissing-prototypes -Wno-missing-field-initializers
# On x86, gcc would clear and copy middling structs with string instructions, which start slowly.
TUNING := $(shell $(CC) -mstringop-strategy=libcall -E - </dev/null >/dev/null 2>&1 && \
	echo -mstringop-strategy=libcall)
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all)
SOURCE_FLAGS := -std=gnu11 $(DEFINES) $(INCLUDES) $(CPPFLAGS)
ALL_CFLAGS := $(SOURCE_FLAGS) $(WARNINGS) -fPIC -fno-semantic-interposition -pthread \
	$(TUNING) $(SANITIZERS) $(CFLAGS)
LIBS := $(foreach l,$(WITH),$($l_LIBS)) -ldw -lelf
LINK = $(CC) -pthread $(SANITIZERS) $(CFLAGS) $(LDFLAGS)

objects = $(patsubst %.c,$O/%.o,$(wildcard $1))
LIB_OBJECTS := $(call objects,lib/*/*.c)
UTIL_OBJECTS := $(call objects,util/*.c)
HARNESS_OBJECTS := $(call objects,harness/*.c harness/*/*.c)
SYNTH_OBJECTS := $(call objects,synth/*.c synth/import/*.c)
TOOL_OBJECTS := $(SYNTH_OBJECTS) $(HARNESS_OBJECTS) $(UTIL_OBJECTS) $(LIB_OBJECTS)
CMD_OBJECTS := $(call objects,cmd/*.c)

all: $O/perfproof $O/libperfproof.a $O/libperfproof.so $O/share/stamp

# "clean" removes only a folder that was new or empty when a build began in it.
claim = mkdir -p $O; [ -n "$$(ls -A $O)" ] || touch $O/.perfproof-build

# Rewrites a file only when its content changes, so that what depends on it is remade only then.
remember = @$(claim); echo '$(subst ',,$1)' | cmp -s - $@ || echo '$(subst ',,$1)' >$@

$O/flags: FORCE
	$(call remember,$(CC) $(ALL_CFLAGS) $(LDFLAGS) $(LIBS))

$O/%.o: %.c $O/flags
	$(call say,CC)
	$Qmkdir -p $(@D) && $(CC) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$O/perfproof: $(CMD_OBJECTS) $(TOOL_OBJECTS)
	$(call say,LINK)
	$Q$(LINK) -o $@ $^ $(LIBS)

# Only the names of the public interface are left global.
$O/libperfproof.a: $(LIB_OBJECTS)
	$(call say,AR)
	$Q$(CC) -r -nostdlib -o $O/libperfproof.o $^
	$Q$(OBJCOPY) --wildcard --keep-global-symbol='pp_*' $O/libperfproof.o
	$Qrm -f $@ && $(AR) rcs $@ $O/libperfproof.o

$O/libperfproof.so: $(LIB_OBJECTS) lib/libperfproof.map
	$(call say,LINK)
	$Q$(LINK) -shared -Wl,-soname,$(SONAME),--version-script=lib/libperfproof.map \
		-o $O/$(SONAME) $(LIB_OBJECTS) $(LIBS)
	$Qln -sf $(SONAME) $@

# What "perfproof check" finds beside itself: the cases, the catalogue and the unpacked fixtures.
FIXTURE_FILES := $(sort $(shell find fixtures/*/ ! -type d ! -path 'fixtures/workloads/*'))

$O/fixture-list: FORCE
	$(call remember,$(CURDIR) $(FIXTURE_FILES))

$O/share/stamp: $O/fixture-list $(FIXTURE_FILES) fixtures/unpack
	$(call say,UNPACK)
	$Qrm -rf $(@D) && mkdir -p $(@D)
	$Qfixtures/unpack fixtures $(@D)/fixtures
	$Qln -s "$(CURDIR)/tests" "$(CURDIR)/defects" $(@D)/
	$Qtouch $@

include $(sort $(wildcard */rules.mk tests/*/rules.mk))

CHECK = $O/perfproof check $(if $(PERF),--perf '$(PERF)') $(if $(CORPUS),--corpus '$(CORPUS)') \
	$(CHECKFLAGS)

# PERF is also a common name in the environment, but only the command line chooses a subject.
ifeq ($(origin PERF),environment)
PERF :=
endif

check: all $(if $(PERF),,check-unit)
	$Q$(CHECK)

faults: all
	$Q$O/perfproof defects >docs/faults.md

golden: all
	$Q$O/perfproof check --update-golden

clean:
	$Qif [ '$O' = build ] || [ -e '$O/.perfproof-build' ]; then rm -rf '$O'; \
	elif [ -e '$O' ]; then echo '$O may hold other files than the build, so it is left' >&2; fi

.SECONDARY:
-include $(wildcard $O/*/*.d $O/*/*/*.d)
