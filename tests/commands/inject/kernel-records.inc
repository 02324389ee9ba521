# One of each of the kernel's records that tell of something else than a sample or a map.
include   ../machine.inc
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x87 sample_id_all=1 mmap=1 ids=1
record    COMM misc=0x2000 pid=5000001 tid=5000001 comm=first id.pid=5000001 id.tid=5000002 id.time=1000 id.cpu=3
record    FORK pid=5000001 ppid=5000001 tid=5000002 ptid=5000001 time=7 id.pid=5000001 id.tid=5000002 id.time=1001 id.cpu=3
record    NAMESPACES pid=5000001 tid=5000002 dev=4 inode=0xf0000001 dev=4 inode=0xf0000002 id.pid=5000001 id.tid=5000002 id.time=1002 id.cpu=3
record    CGROUP id=0x1122 path=/made/up.slice id.pid=5000001 id.tid=5000002 id.time=1003 id.cpu=3
record    SWITCH misc=0x2000 id.pid=5000001 id.tid=5000002 id.time=1004 id.cpu=3
record    SWITCH_CPU_WIDE misc=0x2000 pid=5000003 tid=5000004 id.pid=5000001 id.tid=5000002 id.time=1005 id.cpu=3
record    THROTTLE time=11 id=1 stream_id=2 id.pid=5000001 id.tid=5000002 id.time=1006 id.cpu=3
record    UNTHROTTLE time=12 id=1 stream_id=2 id.pid=5000001 id.tid=5000002 id.time=1007 id.cpu=3
record    LOST id=1 lost=13 id.pid=5000001 id.tid=5000002 id.time=1008 id.cpu=3
record    LOST_SAMPLES lost=14 id.pid=5000001 id.tid=5000002 id.time=1009 id.cpu=3
record    READ pid=5000001 tid=5000002 value=15 id.pid=5000001 id.tid=5000002 id.time=1010 id.cpu=3
record    KSYMBOL addr=0xffffffffc0000000 length=0x40 type=1 flags=0 name=bpf_prog_made_up id.pid=5000001 id.tid=5000002 id.time=1011 id.cpu=3
record    BPF_EVENT type=1 flags=0 id=16 tag=0102030405060708 id.pid=5000001 id.tid=5000002 id.time=1012 id.cpu=3
record    TEXT_POKE addr=0xffffffff81000010 old_bytes=111213 new_bytes=212223 id.pid=5000001 id.tid=5000002 id.time=1013 id.cpu=3
record    AUX offset=16 size=32 flags=2 id.pid=5000001 id.tid=5000002 id.time=1014 id.cpu=3
record    ITRACE_START pid=5000001 tid=5000002 id.pid=5000001 id.tid=5000002 id.time=1015 id.cpu=3
record    AUX_OUTPUT_HW_ID hw_id=17 id.pid=5000001 id.tid=5000002 id.time=1016 id.cpu=3
record    EXIT pid=5000001 ppid=5000001 tid=5000002 ptid=5000001 time=18 id.pid=5000001 id.tid=5000002 id.time=1017 id.cpu=3
