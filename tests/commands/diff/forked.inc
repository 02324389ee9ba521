# A recording of a child, whose map is its parent's, and comes after its samples.
include   ../machine.inc
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x107 sample_id_all=1
record    SAMPLE misc=2 pid=5000002 tid=5000002 time=30 period=30 ip=0x401010
record    SAMPLE misc=2 pid=5000002 tid=5000002 time=40 period=70 ip=0x401110
record    MMAP2 misc=2 pid=5000001 tid=5000001 start=0x400000 length=0x2000 prot=5 flags=2 path=/w/program id.pid=5000001 id.tid=5000001 id.time=10
record    FORK pid=5000002 ppid=5000001 tid=5000002 ptid=5000001 time=20 id.pid=5000001 id.tid=5000001 id.time=20
