# The addresses are those of fixtures/workloads/names.s.
fixtures  le64 be64
run       script -F ip,sym,symoff
expect    truth values

feature   HOSTNAME hostname=twin
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x3
record    MMAP misc=2 pid=7 tid=7 start=0x10000000 length=0x2000 path=/w/names
record    SAMPLE misc=2 pid=7 tid=7 ip=0x100010a8
record    SAMPLE misc=2 pid=7 tid=7 ip=0x100010b8
record    SAMPLE misc=2 pid=7 tid=7 ip=0x100010c8
record    SAMPLE misc=2 pid=7 tid=7 ip=0x100010d8
record    SAMPLE misc=2 pid=7 tid=7 ip=0x100010e8
record    SAMPLE misc=2 pid=7 tid=7 ip=0x100010f8

shows     - shape::Circle::area*+0x8$
shows     - shape::Circle::~Circle*+0x8$
shows     - Box<int>::get*+0x8$
shows     - Box<int>::operator[]*+0x8$
shows     - (anonymous namespace)::hidden*+0x8$
shows     - _Znot_mangled+0x8$
