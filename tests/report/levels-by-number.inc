# Each number for the level of an access, and each distance.
event     name=accesses type=4 config=461 size=128 sample_period=1 sample_type=0xc10f sample_id_all=1 mmap_data=1
include   processes.inc
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000000000 addr=0x555555553108 period=1 weight=10 data_src=0x10204080042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000001000 addr=0x555555553108 period=1 weight=14 data_src=0x10404080042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 time=100000002000 addr=0x555555553108 period=1 weight=20 data_src=0x10604080042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000003000 addr=0x555555553108 period=1 weight=28 data_src=0x10804080042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000004000 addr=0x555555553108 period=1 weight=38 data_src=0x11204080042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 time=100000005000 addr=0x555555553108 period=1 weight=50 data_src=0x11404080042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000006000 addr=0x555555553108 period=1 weight=64 data_src=0x11604080042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000007000 addr=0x555555553108 period=1 weight=80 data_src=0x11804080042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 time=100000008000 addr=0x555555553108 period=1 weight=98 data_src=0x11a04080042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000009000 addr=0x555555553108 period=1 weight=118 data_src=0x11c04080042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000010000 addr=0x555555553108 period=1 weight=140 data_src=0x10604080082
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 time=100000011000 addr=0x555555553108 period=1 weight=164 data_src=0x13a04080042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000012000 addr=0x555555553108 period=1 weight=190 data_src=0x93604080042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000013000 addr=0x555555553108 period=1 weight=218 data_src=0x113604080042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 time=100000014000 addr=0x555555553108 period=1 weight=248 data_src=0x193604080042
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000015000 addr=0x555555553108 period=1 weight=280 data_src=0x213604080042
