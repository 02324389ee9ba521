# Two tracepoints. Some of their values differ only in their upper halves, or in their ends.
tracepoint made_up:counted 400
member    int apples
member    u64 pears
member    __data_loc char[] owner
print     "apples=%d pears=%llu owner=%s", REC->apples, REC->pears, __get_str(owner)
tracepoint made_up:named 401
member    char label[8]
print     "label=%s", REC->label
# IP|TID|TIME|ID|CPU|PERIOD|RAW
event     name=made_up:counted type=2 config=400 size=128 sample_period=1 sample_type=0x5c7 sample_id_all=1 ids=1
event     name=made_up:named type=2 config=401 size=128 sample_period=1 sample_type=0x5c7 sample_id_all=1 ids=2
include   processes.inc
record    SAMPLE misc=1 pid=5000010 tid=5000010 ip=0xffffffff81001008 id=1 time=100000000000 period=1 trace.apples=-7 trace.pears=5000000001 trace.owner=alpha
record    SAMPLE misc=1 pid=5000010 tid=5000010 ip=0xffffffff81001008 id=1 time=100000001000 period=2 trace.apples=12 trace.pears=3 trace.owner=beta
record    SAMPLE misc=1 pid=5000010 tid=5000011 ip=0xffffffff81001008 id=1 time=100000002000 period=4 trace.apples=-7 trace.pears=3 trace.owner=alpha
record    SAMPLE misc=1 pid=5000010 tid=5000011 ip=0xffffffff81001008 id=1 time=100000003000 period=8 trace.apples=12 trace.pears=705032705 trace.owner=a-much-longer-owner
record    SAMPLE misc=1 pid=5000010 tid=5000010 ip=0xffffffff81001008 id=1 time=100000004000 period=16 trace.apples=-7 trace.pears=5000000001 trace.owner=alpha
record    SAMPLE misc=1 pid=5000020 tid=5000020 ip=0xffffffff81001008 id=1 time=100000005000 period=32 trace.apples=65548 trace.pears=3 trace.owner=alphabet
record    SAMPLE misc=1 pid=5000010 tid=5000010 ip=0xffffffff81001008 event=1 id=2 time=100000009000 period=3 trace.label=one
record    SAMPLE misc=1 pid=5000010 tid=5000011 ip=0xffffffff81001008 event=1 id=2 time=100000010000 period=4 trace.label=longest
record    SAMPLE misc=1 pid=5000010 tid=5000011 ip=0xffffffff81001008 event=1 id=2 time=100000011000 period=7 trace.label=one
