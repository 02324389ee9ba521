# The addresses are those of fixtures/workloads/names.s.
fixtures  le64 be64
run       script -F ip,sym,symoff
expect    truth values

feature   HOSTNAME hostname=twin
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x3
record    MMAP misc=2 pid=5000007 tid=5000007 start=0x10000000 length=0x2000 path=/w/names
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001008
means     symbol=alone offset=0x8
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001018
means     symbol=strong offset=0x8
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001028
means     symbol=solid offset=0x8
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001038
means     symbol=global offset=0x8
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001048
means     symbol=_fewer offset=0x8
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001058
means     symbol=plain offset=0x8
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001068
means     symbol=the_longest offset=0x8
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001118
means     symbol=shared1 offset=0x8
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001128
means     symbol=shared2 offset=0x8
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001138
means     symbol=shared3 offset=0x8
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001148
means     symbol=shared4 offset=0x8
