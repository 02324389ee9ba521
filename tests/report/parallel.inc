# One, two and three threads run side by side. The periods divide evenly among them. The first
# thread runs when the recording begins.
event     name=cycles type=0 config=0 size=128 sample_period=1 sample_type=0x127 sample_id_all=1 context_switch=1
include   processes.inc
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000000000 period=600 callchain=-512,0x555555551108,0x555555551008
record    SWITCH misc=0 id.pid=5000010 id.tid=5000011 id.time=100000001000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000002000 period=900 callchain=-512,0x555555551208,0x555555551008
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551208 time=100000003000 period=420 callchain=-512,0x555555551208,0x555555551708
record    SWITCH misc=0 id.pid=5000010 id.tid=5000012 id.time=100000004000
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x555555551608 time=100000005000 period=1500 callchain=-512,0x555555551608,0x555555551708
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000006000 period=240 callchain=-512,0x555555551208,0x555555551008
record    SWITCH misc=0x2000 id.pid=5000010 id.tid=5000010 id.time=100000007000
record    SWITCH misc=0x2000 id.pid=5000010 id.tid=5000011 id.time=100000008000
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x555555551608 time=100000009000 period=180 callchain=-512,0x555555551608,0x555555551708
record    SWITCH misc=0 id.pid=5000010 id.tid=5000010 id.time=100000010000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 time=100000011000 period=60 callchain=-512,0x555555551108,0x555555551008
record    EXIT pid=5000010 tid=5000012 ppid=5000010 ptid=5000010 time=100000012000 id.time=100000012000
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000013000 period=120 callchain=-512,0x555555551208,0x555555551008
