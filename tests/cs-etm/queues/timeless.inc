# Two CPUs each run several times the 1024 ranges that perf holds at once, without times.
include   ../timeless.inc
trace     units cpu=0,1
trace     code name=one start=0x400000
record    MMAP misc=2 pid=5000001 tid=5000001 start=0x400000 length=0x1000 file_offset=0x1000 path=/w/one id.pid=5000001 id.tid=5000001 id.cpu=0 id.identifier=1
trace     code name=two start=0x400000
record    MMAP misc=2 pid=5000002 tid=5000002 start=0x400000 length=0x1000 file_offset=0x1000 path=/w/two id.pid=5000002 id.tid=5000002 id.cpu=0 id.identifier=1
trace     run cpu=0 tid=5000001 code=one count=9000
trace     run cpu=1 tid=5000002 code=two count=9000
