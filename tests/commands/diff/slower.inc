# A recording in which the block from 0x20 to 0x40 takes 30 cycles on average.
include   ../machine.inc
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x903 branch_sample_type=9
feature   BRANCH_STACK
record    MMAP misc=2 pid=5000001 tid=5000001 start=0x400000 length=0x2000 path=/w/program
record    SAMPLE misc=2 pid=5000001 tid=5000001 period=1 ip=0x401050 from=0x401040 to=0x401050 cycles=20 from=0x401008 to=0x401020 cycles=1
record    SAMPLE misc=2 pid=5000001 tid=5000001 period=1 ip=0x401050 from=0x401040 to=0x401050 cycles=40 from=0x401008 to=0x401020 cycles=1
