# Threads that change their names, to ones that are no shorter, and one that never has a name.
event     name=cycles type=0 config=0 size=128 sample_period=1 sample_type=0x107 sample_id_all=1
include   processes.inc
record    SAMPLE misc=2 pid=5000030 tid=5000030 ip=0x555555551208 time=100000001000 period=7
record    COMM pid=5000030 tid=5000030 comm=renamed id.time=100000002000
record    SAMPLE misc=2 pid=5000030 tid=5000030 ip=0x555555551208 time=100000003000 period=11
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000004000 period=17
record    FORK pid=5000030 tid=5000031 ppid=5000030 ptid=5000030 time=100000005000 id.time=100000005000
record    SAMPLE misc=2 pid=5000030 tid=5000031 ip=0x555555551608 time=100000006000 period=29
record    COMM pid=5000030 tid=5000030 comm=fifteen-letters id.time=100000007000
record    SAMPLE misc=2 pid=5000030 tid=5000030 ip=0x555555551108 time=100000008000 period=3
record    COMM pid=5000010 tid=5000012 comm=worker-1000 id.time=100000009000
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x555555551108 time=100000010000 period=13
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551108 time=100000011000 period=19
record    SAMPLE misc=2 pid=5000010 tid=5000019 ip=0x555555551608 time=100000012000 period=5
