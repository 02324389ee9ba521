# The second recording. Its periods add up to 2000.
include   tasks.inc
feature   SAMPLE_TIME first_time=21000000000 last_time=26000000000
# shrinks
record    SAMPLE misc=2 pid=5000001 tid=5000001 time=21000000000 cpu=0 period=200 ip=0x401114
# grows
record    SAMPLE misc=2 pid=5000001 tid=5000001 time=22000000000 cpu=1 period=500 ip=0x40101c
# comes
record    SAMPLE misc=2 pid=5000002 tid=5000002 time=23000000000 cpu=1 period=260 ip=0x401324
# helps
record    SAMPLE misc=2 pid=5000002 tid=5000002 time=24000000000 cpu=0 period=640 ip=0x70102c
# grows
record    SAMPLE misc=2 pid=5000002 tid=5000002 time=25000000000 cpu=0 period=300 ip=0x401034
# shrinks
record    SAMPLE misc=2 pid=5000001 tid=5000001 time=26000000000 cpu=1 period=100 ip=0x40113c
