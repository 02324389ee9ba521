# Each cause of an abort, and two codes.
event     name=cycles type=0 config=0 size=128 sample_period=1 sample_type=0x20107 sample_id_all=1
include   processes.inc
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000000000 period=3 transaction=0x5
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000001000 period=4 transaction=0x6
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000002000 period=7 transaction=0xa
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000003000 period=12 transaction=0x16
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000004000 period=19 transaction=0x26
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000005000 period=28 transaction=0x46
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000006000 period=39 transaction=0x86
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000007000 period=52 transaction=0x2100000006
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000008000 period=67 transaction=0xff00000006
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000009000 period=84 transaction=0x6
