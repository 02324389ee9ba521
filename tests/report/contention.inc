# Three threads on two NUMA nodes contend for cache lines, and use others in peace. c2c takes no
# --symfs, so the records name the files where they are.
binaries  in-place
# IP|TID|TIME|ADDR|CPU|PERIOD|WEIGHT|DATA_SRC|PHYS_ADDR
event     name=accesses type=4 config=461 size=128 sample_period=1 sample_type=0x8c18f sample_id_all=1 mmap_data=1
include   programs.inc
feature   NUMA_TOPOLOGY node=0 total=1024 free=512 cpus=0-2 node=1 total=1024 free=512 cpus=3-11
feature   MEM_TOPOLOGY version=1 block_size=0x1000000000 node=0 size=4 bits=4 blocks=3 node=1 size=4 bits=4 blocks=0xc
record    COMM pid=5000010 tid=5000010 comm=app
record    MMAP2 misc=2 pid=5000010 tid=5000010 start=0x555555551000 length=0x1000 file_offset=0x1000 major=8 inode=1 prot=5 flags=2 path=symfs/w/app
record    MMAP2 misc=0x2002 pid=5000010 tid=5000010 start=0x555555553000 length=0x1000 file_offset=0x3000 major=8 inode=1 prot=3 flags=2 path=symfs/w/app
record    MMAP2 misc=2 pid=5000010 tid=5000010 start=0x7f1122330000 length=0x3000 file_offset=0x0 major=8 inode=2 prot=5 flags=2 path=symfs/w/lib/libwork.so.1
record    MMAP2 misc=0x2002 pid=5000010 tid=5000010 start=0x7f7700000000 length=0x400000 file_offset=0x0 major=8 inode=7 prot=3 flags=2 path=/w/heap.db
record    FORK pid=5000010 tid=5000011 ppid=5000010 ptid=5000010
record    COMM pid=5000010 tid=5000011 comm=worker-1
record    FORK pid=5000010 tid=5000012 ppid=5000010 ptid=5000010
record    COMM pid=5000010 tid=5000012 comm=worker-22
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000000000 addr=0x555555553108 cpu=0 period=1 weight=210 data_src=0x10004800842 phys_addr=0x2300553108
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551220 time=100000001000 addr=0x555555553110 cpu=9 period=1 weight=331 data_src=0x10004808042 phys_addr=0x2300553110
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000002000 addr=0x555555553108 cpu=1 period=1 weight=0 data_src=0x10004080144 phys_addr=0x2300553108
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551608 time=100000003000 addr=0x555555553000 cpu=10 period=1 weight=120 data_src=0x10004800842 phys_addr=0x2300553000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000004000 addr=0x555555553108 cpu=2 period=1 weight=153 data_src=0x10004800842 phys_addr=0x2300553108
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551608 time=100000005000 addr=0x555555553000 cpu=3 period=1 weight=9 data_src=0x10004080142 phys_addr=0x2300553000
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551208 time=100000006000 addr=0x555555553108 cpu=4 period=1 weight=95 data_src=0x10004800842 phys_addr=0x2300553108
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x7f1122331008 time=100000007000 addr=0x55555555313c cpu=11 period=1 weight=0 data_src=0x10004080184 phys_addr=0x230055313c
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x7f1122331008 time=100000008000 addr=0x55555555313c cpu=11 period=1 weight=0 data_src=0x10004080024 phys_addr=0x230055313c
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551108 time=100000009000 addr=0x555555553108 cpu=5 period=1 weight=0 data_src=0x10004080144 phys_addr=0x2300553108
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551108 time=100000010000 addr=0x555555553108 cpu=5 period=1 weight=0 data_src=0x10004080184 phys_addr=0x2300553108
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000011000 addr=0x555555553108 cpu=1 period=1 weight=0 data_src=0x10004080144 phys_addr=0x2300553108
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x7f1122331208 time=100000012000 addr=0x555555553140 cpu=7 period=1 weight=410 data_src=0x10004808042 phys_addr=0x2300553140
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x7f1122331208 time=100000013000 addr=0x555555553140 cpu=8 period=1 weight=520 data_src=0x10006810042 phys_addr=0x2300553140
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x7f1122331208 time=100000014000 addr=0x555555553140 cpu=0 period=1 weight=700 data_src=0x10004808042 phys_addr=0x2300553140
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331208 time=100000015000 addr=0x555555553140 cpu=8 period=1 weight=30 data_src=0x10004080242 phys_addr=0x2300553140
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331208 time=100000016000 addr=0x555555553140 cpu=8 period=1 weight=41 data_src=0x20004080442 phys_addr=0x2300553140
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331208 time=100000017000 addr=0x555555553140 cpu=8 period=1 weight=52 data_src=0x10004200842 phys_addr=0x2300553140
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331208 time=100000018000 addr=0x555555553140 cpu=8 period=1 weight=63 data_src=0x40004208042 phys_addr=0x2300553140
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551220 time=100000019000 addr=0x555555553110 cpu=9 period=1 weight=250 data_src=0x10004808042 phys_addr=0x2300553110
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 time=100000020000 addr=0x555555553110 cpu=1 period=1 weight=101 data_src=0x10004800842 phys_addr=0x2300553110
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 time=100000021000 addr=0x555555553110 cpu=1 period=1 weight=102 data_src=0x10004800842 phys_addr=0x2300553110
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551008 time=100000022000 addr=0x555555553110 cpu=2 period=1 weight=103 data_src=0x10004800842 phys_addr=0x2300553110
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551008 time=100000023000 addr=0x555555553110 cpu=2 period=1 weight=390 data_src=0x10004808042 phys_addr=0x2300553110
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x555555551508 time=100000024000 addr=0x555555553110 cpu=2 period=1 weight=105 data_src=0x10004800842 phys_addr=0x2300553110
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000025000 addr=0x555555553108 cpu=2 period=1 weight=14 data_src=0x10006080142 phys_addr=0x2300553108
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000026000 addr=0x555555553118 cpu=2 period=1 weight=15 data_src=0x10004080142 phys_addr=0x2300553118
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000027000 addr=0x555555553108 cpu=0 period=1 weight=300 data_src=0x10004201042 phys_addr=0x2300553108
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000028000 addr=0x555555553108 cpu=0 period=1 weight=310 data_src=0x10004401042 phys_addr=0x2300553108
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000029000 addr=0x555555553108 cpu=0 period=1 weight=320 data_src=0x20004101042 phys_addr=0x2300553108
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551608 time=100000030000 addr=0x555555553000 cpu=3 period=1 weight=800 data_src=0x10004102042 phys_addr=0x2300553000
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551608 time=100000031000 addr=0x555555553000 cpu=3 period=1 weight=810 data_src=0x10004204042 phys_addr=0x2300553000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551308 time=100000032000 addr=0x7f7700000008 cpu=0 period=1 weight=77 data_src=0x18004000442 phys_addr=0x100000008
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551308 time=100000033000 addr=0x7f7700000008 cpu=9 period=1 weight=188 data_src=0x18004008042 phys_addr=0x100000008
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x555555551308 time=100000034000 addr=0x7f7700000020 cpu=4 period=1 weight=91 data_src=0x18004000842 phys_addr=0x100000020
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551308 time=100000035000 addr=0x7f7700000088 cpu=1 period=1 weight=64 data_src=0x18004000442 phys_addr=0x100000088
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551008 time=100000036000 addr=0x7f7700000020 cpu=3 period=1 weight=0 data_src=0x10004080144 phys_addr=0x100000020
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551008 time=100000037000 addr=0x7f7700001000 cpu=0 period=1 weight=900 data_src=0x100040a0042 phys_addr=0x100001000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551008 time=100000038000 addr=0x7f7700001000 cpu=0 period=1 weight=910 data_src=0x100040c0042 phys_addr=0x100001000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551008 time=100000039000 addr=0x7f7700001000 cpu=0 period=1 weight=5 data_src=0x10004080182 phys_addr=0x100001000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551008 time=100000040000 addr=0x7f7700001000 cpu=0 period=1 weight=0 data_src=0x100040c0044 phys_addr=0x100001000
