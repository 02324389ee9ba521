# The second recording, compressed.
write     compression=COMPRESSED
include   new.inc
