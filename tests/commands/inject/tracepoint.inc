# One sample of a tracepoint.
include   ../machine.inc
tracepoint made_up:counted 400
member    int apples
member    __data_loc char[] owner
print     "apples=%d owner=%s", REC->apples, __get_str(owner)
event     name=made_up:counted type=2 size=128 config=400 sample_period=1 sample_type=0x587 sample_id_all=1 mmap=1 ids=1
record    SAMPLE misc=2 pid=5000001 tid=5000001 time=1000 cpu=0 period=1 trace.apples=-7 trace.owner=alpha
