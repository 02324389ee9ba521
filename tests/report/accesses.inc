# Loads and stores of variables, of a mapped file and of nothing that is mapped. Each has three weights.
# IP|TID|TIME|ADDR|PERIOD|DATA_SRC|PHYS_ADDR|DATA_PAGE_SIZE|WEIGHT_STRUCT
event     name=accesses type=4 config=461 size=128 sample_period=1 sample_type=0x148810f sample_id_all=1 mmap_data=1
include   processes.inc
record    MMAP2 misc=0x2002 pid=5000010 tid=5000010 start=0x7f7700000000 length=0x400000 file_offset=0x0 major=8 inode=7 prot=3 flags=2 path=/w/heap.db
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000000000 addr=0x555555553000 period=1 weight=0x200070000001f data_src=0x10228100142 phys_addr=0x2300553000 data_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100001000000 addr=0x555555553000 period=1 weight=0x200070000001f data_src=0x10228100142 phys_addr=0x2300553000 data_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551220 time=100002000000 addr=0x555555553148 period=1 weight=0xb012c0000019a data_src=0x2064a800842 phys_addr=0x2300553148 data_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331008 time=100003000000 addr=0x555555553150 period=1 weight=0x80e89c4000011171 data_src=0x41a90401042 phys_addr=0x2300553150 data_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x555555551608 time=100004000000 addr=0x555555553044 period=1 weight=0x5000100000003 data_src=0x10269080144 phys_addr=0x2300553044 data_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100005000000 addr=0x7f7700001040 period=1 weight=0x11005a0000009d data_src=0x60448200442 phys_addr=0x2300001040 data_page_size=0x200000
record    SAMPLE misc=1 pid=5000010 tid=5000010 ip=0xffffffff81003008 time=100006000000 addr=0xffffffff81005000 period=1 weight=0x29001700000059 data_src=0x10312080184 phys_addr=0x2300005000 data_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551108 time=100007000000 addr=0x7f7700001078 period=1 weight=0x1000200000013 data_src=0x10228100142 phys_addr=0x2300001078 data_page_size=0x200000
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551108 time=100008000000 addr=0x7f7700001080 period=1 weight=0x1000200000043 data_src=0x10228100142 phys_addr=0x2300001080 data_page_size=0x200000
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551208 time=100009000000 addr=0x123450008 period=1 weight=0xd0007000000e9 data_src=0x11828100242 phys_addr=0x2300450008 data_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551220 time=100010000000 addr=0x555555553148 period=1 weight=0x3000b00000035 data_src=0x116628000842 phys_addr=0x2300553148 data_page_size=0x1000
