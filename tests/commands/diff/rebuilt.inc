# A recording of a later build, whose functions have changed places.
include   ../machine.inc
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x103
record    MMAP misc=2 pid=5000001 tid=5000001 start=0x400000 length=0x2000 path=/w/later/program
record    SAMPLE misc=2 pid=5000001 tid=5000001 period=30 ip=0x401810
record    SAMPLE misc=2 pid=5000001 tid=5000001 period=70 ip=0x401010
