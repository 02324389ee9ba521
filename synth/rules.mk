# SPDX-License-Identifier: LGPL-2.1-or-later
#
# The QEMU plugin runs inside QEMU, which has no sanitizers.
all: $O/execution-log.so

$O/execution-log.so: synth/plugin/log.c synth/plugin/log.h synth/host_maps.h $O/flags
	$(call say,CC)
	$Q$(CC) $(SOURCE_FLAGS) $(WARNINGS) $(CFLAGS) $(LDFLAGS) -fPIC -shared -pthread -o $@ $<
