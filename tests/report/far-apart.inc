# Times, addresses and weights that differ by more than 31 bits, each in another order.
# IP|TID|TIME|ADDR|PERIOD|WEIGHT|DATA_SRC|PHYS_ADDR
event     name=accesses type=4 config=461 size=128 sample_period=1 sample_type=0x8c10f sample_id_all=1 mmap_data=1
include   processes.inc
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331008 time=1000000000 addr=0x555555553108 period=7516192772 weight=0x80000007 data_src=0x10004080002 phys_addr=0x80001000
record    SAMPLE misc=2 pid=5000020 tid=5000020 ip=0x401008 time=3000000000 addr=0x555555553108 period=1879048193 weight=0x7000000005 data_src=0x10004080002 phys_addr=0x300000000
record    SAMPLE misc=2 pid=5000030 tid=5000030 ip=0x123450008 time=7000000000 addr=0x555555553108 period=5637144579 weight=0x17fffffff data_src=0x10004080002 phys_addr=0x7f00000000
record    SAMPLE misc=2 pid=5000020 tid=5000020 ip=0x7f4455661208 time=9000000000 addr=0x555555553108 period=9395240965 weight=0x3 data_src=0x10004080002 phys_addr=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x555555551208 time=12000000000 addr=0x555555553108 period=3758096386 weight=0x100000003 data_src=0x10004080002 phys_addr=0x100001000
