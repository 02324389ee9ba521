# A recording with the baseline's two events in the other order.
include   ../machine.inc
event     name=page-faults type=1 size=128 config=2 sample_period=1 sample_type=0x10103 ids=1
event     name=cpu-clock type=1 size=128 config=0 sample_period=1 sample_type=0x10103 ids=2
record    MMAP misc=2 pid=5000001 tid=5000001 start=0x400000 length=0x2000 path=/w/program
record    SAMPLE event=0 identifier=1 misc=2 pid=5000001 tid=5000001 period=9 ip=0x401010
record    SAMPLE event=0 identifier=1 misc=2 pid=5000001 tid=5000001 period=1 ip=0x401110
record    SAMPLE event=1 identifier=2 misc=2 pid=5000001 tid=5000001 period=30 ip=0x401010
record    SAMPLE event=1 identifier=2 misc=2 pid=5000001 tid=5000001 period=70 ip=0x401110
