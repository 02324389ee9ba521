# The second recording, from a big-endian machine.
write     endian=big
include   new.inc
