# Accesses to be listed. That takes no --symfs, so the record names the file where it is.
binaries  in-place
event     name=accesses type=4 config=461 size=128 sample_period=1 sample_type=0x148818f sample_id_all=1 mmap_data=1
include   programs.inc
record    MMAP2 misc=2 pid=5000010 tid=5000010 start=0x555555551000 length=0x1000 file_offset=0x1000 major=8 inode=1 prot=5 flags=2 path=symfs/w/app
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000000000 addr=0x555555553000 period=1 weight=0x200070000001f data_src=0x10228100142 phys_addr=0x2300553000 data_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551220 time=100001000000 addr=0x555555553148 period=1 weight=0xb012c0000019a data_src=0x2064a800842 phys_addr=0x2300553148 data_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x555555551608 time=100002000000 addr=0x555555553044 period=1 weight=0x5000100000003 data_src=0x10269080144 phys_addr=0x2300553044 data_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100003000000 addr=0x7f7700001040 period=1 weight=0x11005a0000009d data_src=0x60448200442 phys_addr=0x2300001040 data_page_size=0x200000
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551108 time=100004000000 addr=0x7f7700001078 period=1 weight=0x1000200000013 data_src=0x10228100142 phys_addr=0x2300001078 data_page_size=0x200000
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551108 time=100005000000 addr=0x7f7700001080 period=1 weight=0x1000200000043 data_src=0x10228100142 phys_addr=0x2300001080 data_page_size=0x200000
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551208 time=100006000000 addr=0x123450008 period=1 weight=0xd0007000000e9 data_src=0x11828100242 phys_addr=0x2300450008 data_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551220 time=100007000000 addr=0x555555553148 period=1 weight=0x3000b00000035 data_src=0x116628000842 phys_addr=0x2300553148 data_page_size=0x1000
