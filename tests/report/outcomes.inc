# Each operation, snoop, TLB result, lock and block.
event     name=accesses type=4 config=461 size=128 sample_period=1 sample_type=0xc10f sample_id_all=1 mmap_data=1
include   processes.inc
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000000000 addr=0x555555553108 period=1 weight=10 data_src=0x10228080142
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000001000 addr=0x555555553108 period=1 weight=14 data_src=0x20249100144
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 time=100000002000 addr=0x555555553108 period=1 weight=20 data_src=0x4026a200146
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000003000 addr=0x555555553108 period=1 weight=28 data_src=0x60230400148
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000004000 addr=0x555555553108 period=1 weight=38 data_src=0x10288800150
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 time=100000005000 addr=0x555555553108 period=1 weight=50 data_src=0x14310000141
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000006000 addr=0x555555553108 period=1 weight=64 data_src=0x18204000142
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000007000 addr=0x555555553108 period=1 weight=80 data_src=0x24252200142
