# The addresses are those of fixtures/workloads/names.s.
fixtures  le64 be64
run       script -F ip,sym,symoff
expect    truth values

feature   HOSTNAME hostname=twin
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x3
record    MMAP misc=2 pid=5000007 tid=5000007 start=0x10000000 length=0x2000 path=/w/names
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x100010a8
means     symbol=shape::Circle::area offset=0x8
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x100010b8
means     symbol=shape::Circle::~Circle offset=0x8
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x100010c8
means     symbol=Box<int>::get offset=0x8
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x100010d8
means     symbol=Box<int>::operator[] offset=0x8
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x100010e8
means     symbol="(anonymous namespace)::hidden" offset=0x8
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x100010f8
means     symbol=_Znot_mangled offset=0x8
