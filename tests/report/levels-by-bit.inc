# Each of the older bits for the level of an access, as a hit; and misses.
event     name=accesses type=4 config=461 size=128 sample_period=1 sample_type=0xc10f sample_id_all=1 mmap_data=1
include   processes.inc
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000000000 addr=0x555555553108 period=1 weight=10 data_src=0x10004080142
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000001000 addr=0x555555553108 period=1 weight=14 data_src=0x10004080242
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 time=100000002000 addr=0x555555553108 period=1 weight=20 data_src=0x10004080442
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000003000 addr=0x555555553108 period=1 weight=28 data_src=0x10004080842
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000004000 addr=0x555555553108 period=1 weight=38 data_src=0x10004081042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 time=100000005000 addr=0x555555553108 period=1 weight=50 data_src=0x10004082042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000006000 addr=0x555555553108 period=1 weight=64 data_src=0x10004084042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000007000 addr=0x555555553108 period=1 weight=80 data_src=0x10004088042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 time=100000008000 addr=0x555555553108 period=1 weight=98 data_src=0x10004090042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000009000 addr=0x555555553108 period=1 weight=118 data_src=0x100040a0042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000010000 addr=0x555555553108 period=1 weight=140 data_src=0x100040c0042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 time=100000011000 addr=0x555555553108 period=1 weight=164 data_src=0x10004080182
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000012000 addr=0x555555553108 period=1 weight=190 data_src=0x10004080882
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000013000 addr=0x555555553108 period=1 weight=218 data_src=0x10004080022
