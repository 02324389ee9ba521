# The addresses are those of fixtures/workloads/names.s.
fixtures  le64 be64
run       script -F ip,sym,symoff
expect    truth values

feature   HOSTNAME hostname=twin
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x3
record    MMAP misc=2 pid=7 tid=7 start=0x10000000 length=0x2000 path=/w/names
record    SAMPLE misc=2 pid=7 tid=7 ip=0x10001070
record    SAMPLE misc=2 pid=7 tid=7 ip=0x1000107f
record    SAMPLE misc=2 pid=7 tid=7 ip=0x10001083
record    SAMPLE misc=2 pid=7 tid=7 ip=0x10001084
record    SAMPLE misc=2 pid=7 tid=7 ip=0x10001090
record    SAMPLE misc=2 pid=7 tid=7 ip=0x1000109f
record    SAMPLE misc=2 pid=7 tid=7 ip=0x10001100
record    SAMPLE misc=2 pid=7 tid=7 ip=0x1000110f

shows     - reaches_the_next+0x0$
shows     - reaches_the_next+0xf$
shows     - four_bytes+0x3$
shows     - [unknown]$
shows     - file_local+0x0$
shows     - file_local+0xf$
shows     - _start+0x0$
shows     - _start+0xf$
