# The addresses are those of fixtures/workloads/names.s.
fixtures  le64 be64
run       script -F ip,sym,symoff
expect    truth values

feature   HOSTNAME hostname=twin
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x3
record    MMAP misc=2 pid=5000007 tid=5000007 start=0x10000000 length=0x2000 path=/w/names
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001070
means     symbol=reaches_the_next offset=0x0
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x1000107f
means     symbol=reaches_the_next offset=0xf
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001083
means     symbol=four_bytes offset=0x3
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001084
means     symbol=[unknown]
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001090
means     symbol=file_local offset=0x0
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x1000109f
means     symbol=file_local offset=0xf
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001100
means     symbol=_start offset=0x0
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x1000110f
means     symbol=_start offset=0xf
