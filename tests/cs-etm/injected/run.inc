# One thread runs in a file that "inject" finds without --symfs.
binaries  in-place
include   ../machine.inc
record    TIME_CONV mult=1 cycles=0 has_zero=1
trace     units cpu=0
trace     code name=program start=0x400000
record    MMAP misc=2 pid=5000001 tid=5000001 start=0x400000 length=0x1000 file_offset=0x1000 path=symfs/w/program id.pid=5000001 id.tid=5000001 id.time=10 id.cpu=0 id.identifier=1
trace     run cpu=0 tid=5000001 code=program count=600 time=1000
