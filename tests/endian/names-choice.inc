# The addresses are those of fixtures/workloads/names.s.
fixtures  le64 be64
run       script -F ip,sym,symoff
expect    truth values

feature   HOSTNAME hostname=twin
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x3
record    MMAP misc=2 pid=7 tid=7 start=0x10000000 length=0x2000 path=/w/names
record    SAMPLE misc=2 pid=7 tid=7 ip=0x10001008
record    SAMPLE misc=2 pid=7 tid=7 ip=0x10001018
record    SAMPLE misc=2 pid=7 tid=7 ip=0x10001028
record    SAMPLE misc=2 pid=7 tid=7 ip=0x10001038
record    SAMPLE misc=2 pid=7 tid=7 ip=0x10001048
record    SAMPLE misc=2 pid=7 tid=7 ip=0x10001058
record    SAMPLE misc=2 pid=7 tid=7 ip=0x10001068
record    SAMPLE misc=2 pid=7 tid=7 ip=0x10001118
record    SAMPLE misc=2 pid=7 tid=7 ip=0x10001128
record    SAMPLE misc=2 pid=7 tid=7 ip=0x10001138
record    SAMPLE misc=2 pid=7 tid=7 ip=0x10001148

shows     - alone+0x8$
shows     - strong+0x8$
shows     - solid+0x8$
shows     - global+0x8$
shows     - _fewer+0x8$
shows     - plain+0x8$
shows     - the_longest+0x8$
shows     - shared1+0x8$
shows     - shared2+0x8$
shows     - shared3+0x8$
shows     - shared4+0x8$
