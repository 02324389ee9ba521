# A third recording. Its periods add up to 500.
include   tasks.inc
feature   SAMPLE_TIME first_time=31000000000 last_time=34000000000
# helps
record    SAMPLE misc=2 pid=5000002 tid=5000002 time=31000000000 cpu=0 period=25 ip=0x70101e
# goes
record    SAMPLE misc=2 pid=5000002 tid=5000002 time=32000000000 cpu=1 period=300 ip=0x401226
# shrinks
record    SAMPLE misc=2 pid=5000001 tid=5000001 time=33000000000 cpu=0 period=100 ip=0x40112e
# grows
record    SAMPLE misc=2 pid=5000001 tid=5000001 time=34000000000 cpu=0 period=75 ip=0x401036
