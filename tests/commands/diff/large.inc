# A recording with call chains, whose periods need more than 32 bits.
include   ../machine.inc
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x123
record    MMAP misc=2 pid=5000001 tid=5000001 start=0x400000 length=0x2000 path=/w/program
record    SAMPLE misc=2 pid=5000001 tid=5000001 period=9000000000 ip=0x401010 callchain=-512,0x401010,0x401210
record    SAMPLE misc=2 pid=5000001 tid=5000001 period=1000000000 ip=0x401110 callchain=-512,0x401110,0x401210
