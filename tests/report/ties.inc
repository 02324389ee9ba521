# Rows that are equal in their periods, so that the keys decide their order.
event     name=cycles type=0 config=0 size=128 sample_period=1 sample_type=0x187 sample_id_all=1
include   processes.inc
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x555555551608 time=100000000000 cpu=10 period=10
record    SAMPLE misc=2 pid=5000020 tid=5000020 ip=0x7f4455661208 time=100000001000 cpu=2 period=10
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000002000 cpu=9 period=10
record    SAMPLE misc=1 pid=5000010 tid=5000011 ip=0xffffffff81001008 time=100000003000 cpu=0 period=10
record    SAMPLE misc=1 pid=0 tid=0 ip=0xffffffff81005008 time=100000004000 cpu=11 period=10
record    SAMPLE misc=2 pid=5000020 tid=5000020 ip=0x401108 time=100000005000 cpu=1 period=10
