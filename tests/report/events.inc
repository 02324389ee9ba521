# Four events. Some functions have samples of only one, and two tie in the first.
# IP|TID|TIME|ID|PERIOD
event     name=cycles type=0 config=0 size=128 sample_period=1 sample_type=0x147 sample_id_all=1 ids=1
event     name=cache-misses type=0 config=3 size=128 sample_period=1 sample_type=0x147 sample_id_all=1 ids=2
event     name=instructions type=0 config=1 size=128 sample_period=1 sample_type=0x147 sample_id_all=1 ids=3
event     name=branch-misses type=0 config=5 size=128 sample_period=1 sample_type=0x147 sample_id_all=1 ids=4
include   processes.inc
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 event=0 id=1 time=100000000000 period=900
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 event=1 id=2 time=100001000000 period=7
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 event=2 id=3 time=100002000000 period=300
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331008 event=0 id=1 time=100003000000 period=500
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331008 event=1 id=2 time=100004000000 period=41
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 event=1 id=2 time=100005000000 period=23
record    SAMPLE misc=2 pid=5000020 tid=5000020 ip=0x401108 event=2 id=3 time=100006000000 period=1100
record    SAMPLE misc=1 pid=5000010 tid=5000010 ip=0xffffffff81002008 event=0 id=1 time=100007000000 period=500
record    SAMPLE misc=1 pid=5000010 tid=5000010 ip=0xffffffff81002008 event=1 id=2 time=100008000000 period=59
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551220 event=0 id=1 time=100009000000 period=350
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x555555551608 event=2 id=3 time=100010000000 period=170
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331010 event=1 id=2 time=100011000000 period=13
record    SAMPLE misc=2 pid=5000020 tid=5000020 ip=0x7f4455661208 event=0 id=1 time=100012000000 period=130
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551008 event=3 id=4 time=100013000000 period=19
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331008 event=2 id=3 time=100014000000 period=90
record    SAMPLE misc=2 pid=5000020 tid=5000020 ip=0x401008 event=3 id=4 time=100015000000 period=31
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x555555551308 event=0 id=1 time=100016000000 period=60
