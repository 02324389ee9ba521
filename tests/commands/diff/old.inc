# The baseline. Its periods add up to 1000.
include   tasks.inc
feature   SAMPLE_TIME first_time=11000000000 last_time=16000000000
# grows
record    SAMPLE misc=2 pid=5000001 tid=5000001 time=11000000000 cpu=0 period=60 ip=0x40100a
# shrinks
record    SAMPLE misc=2 pid=5000001 tid=5000001 time=12000000000 cpu=1 period=300 ip=0x401112
# goes
record    SAMPLE misc=2 pid=5000002 tid=5000002 time=13000000000 cpu=0 period=150 ip=0x40121a
# helps
record    SAMPLE misc=2 pid=5000002 tid=5000002 time=14000000000 cpu=1 period=250 ip=0x701022
# grows
record    SAMPLE misc=2 pid=5000002 tid=5000002 time=15000000000 cpu=1 period=40 ip=0x40102a
# shrinks
record    SAMPLE misc=2 pid=5000001 tid=5000001 time=16000000000 cpu=0 period=200 ip=0x401132
