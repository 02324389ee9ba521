# One event on six threads and seven CPUs, from 100 s to 101 s. Most periods need more than 32 bits.
# The order of the rows differs from key to key, and from that of their numbers of samples.
feature   SAMPLE_TIME first_time=100000000000 last_time=101000000000
# IP|TID|TIME|CPU|PERIOD|CGROUP|CODE_PAGE_SIZE
event     name=cycles type=0 config=0 size=128 sample_period=1 sample_type=0xa00187 sample_id_all=1
include   processes.inc
feature   CPU_TOPOLOGY sockets=0-2 sockets=3-9 sockets=10-11 threads=0-11 core=0 socket=0 core=1 socket=0 core=2 socket=0 core=3 socket=2 core=4 socket=2 core=5 socket=2 core=6 socket=2 core=7 socket=2 core=8 socket=2 core=9 socket=2 core=10 socket=1 core=11 socket=1
record    CGROUP id=0x100000007 path=/work.slice
record    CGROUP id=0x200000007 path=/work.slice/a-service-with-a-long-name
record    CGROUP id=1 path=/
record    NAMESPACES pid=5000010 tid=5000010 dev=3 inode=1 dev=3 inode=2 dev=3 inode=3 dev=3 inode=4 dev=3 inode=5 dev=3 inode=6 dev=4 inode=0xf0000001
record    NAMESPACES pid=5000010 tid=5000011 dev=3 inode=1 dev=3 inode=2 dev=3 inode=3 dev=3 inode=4 dev=3 inode=5 dev=3 inode=6 dev=4 inode=0xf0000002
record    NAMESPACES pid=5000020 tid=5000020 dev=3 inode=1 dev=3 inode=2 dev=3 inode=3 dev=3 inode=4 dev=3 inode=5 dev=3 inode=6 dev=5 inode=0xf0000001
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551008 time=100000000000 cpu=0 period=7000049441 cgroup=0x100000007 code_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551210 time=100040040040 cpu=1 period=61003754489 cgroup=0x100000007 code_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551220 time=100090090090 cpu=2 period=43001865641 cgroup=0x100000007 code_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331008 time=100100000000 cpu=10 period=29000848569 cgroup=0x100000007 code_page_size=0x1000
record    SAMPLE misc=2 pid=5000020 tid=5000020 ip=0x401108 time=100150150150 cpu=11 period=37001381321 cgroup=0x200000007 code_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x555555551308 time=100199199199 cpu=2 period=5000025225 cgroup=0x100000007 code_page_size=0x1000
record    SAMPLE misc=1 pid=5000010 tid=5000010 ip=0xffffffff81002008 time=100200000000 cpu=0 period=19000364249 cgroup=0x100000007 code_page_size=0x200000
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x555555551408 time=100260260260 cpu=3 period=11000122089 cgroup=0x100000007 code_page_size=0x1000
record    SAMPLE misc=2 pid=5000020 tid=5000020 ip=0x7f4455661030 time=100300000000 cpu=11 period=23000533761 cgroup=0x200000007 code_page_size=0x1000
record    SAMPLE misc=2 pid=5000030 tid=5000030 ip=0x555555551210 time=100340340340 cpu=9 period=13000170521 cgroup=0x100000007 code_page_size=0x1000
record    SAMPLE misc=1 pid=0 tid=0 ip=0xffffffff81005008 time=100400000000 cpu=3 period=53002834281 cgroup=1 code_page_size=0x40000000
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331108 time=100450450450 cpu=10 period=3000009081 cgroup=0x100000007 code_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551908 time=100500000000 cpu=1 period=17000291601 cgroup=0x100000007 code_page_size=0x1000
record    SAMPLE misc=2 pid=5000020 tid=5000020 ip=0x401008 time=100520520520 cpu=2 period=2000004036 cgroup=0x200000007 code_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x555555551808 time=100600000000 cpu=9 period=31000969649 cgroup=0x100000007 code_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x123450008 time=100660660660 cpu=0 period=1000001009 cgroup=0x100000007 code_page_size=0x0
record    SAMPLE misc=1 pid=5000010 tid=5000011 ip=0xffffffff81003008 time=100700000000 cpu=10 period=41001696129 cgroup=0x100000007 code_page_size=0x200000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x5555555512ef time=100780780780 cpu=1 period=4000016144 cgroup=0x100000007 code_page_size=0x1000
record    SAMPLE misc=2 pid=5000030 tid=5000030 ip=0x555555551920 time=100800000000 cpu=9 period=6000036324 cgroup=0x100000007 code_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x7f1122331200 time=100900000000 cpu=3 period=47002228881 cgroup=0x100000007 code_page_size=0x1000
record    SAMPLE misc=1 pid=5000020 tid=5000020 ip=0xffffffff81002040 time=100950950950 cpu=11 period=9000081729 cgroup=0x200000007 code_page_size=0x200000
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551608 time=100960960960 cpu=2 period=8000064576 cgroup=0x100000007 code_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331608 time=100970970970 cpu=2 period=14000197764 cgroup=0x100000007 code_page_size=0x1000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=101000000000 cpu=0 period=11000122089 cgroup=0x100000007 code_page_size=0x1000
record    LOST_SAMPLES lost=5 id.time=101000000000
