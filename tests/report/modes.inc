# A sample in each mode of the host.
event     name=cycles type=0 config=0 size=128 sample_period=1 sample_type=0x107 sample_id_all=1
include   processes.inc
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000000000 period=50
record    SAMPLE misc=1 pid=5000010 tid=5000010 ip=0xffffffff81001008 time=100000000001 period=30
record    SAMPLE misc=3 pid=5000010 tid=5000010 ip=0x123450008 time=100000000002 period=13
record    SAMPLE misc=1 pid=5000010 tid=5000011 ip=0xffffffff81001008 time=100000000003 period=7
