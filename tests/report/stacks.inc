# Three stacks, the outermost function first, and their periods:
#   60  chain4 chain5 leaf_spin
#   30  chain4 chain5
#   10  chain4 chain6
include   ../data/machine.inc
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x123
record    COMM pid=5000007 tid=5000007 comm=app
record    MMAP misc=2 pid=5000007 tid=5000007 start=0x1000 length=0x1000 file_offset=0x1000 path=/w/workload-fp
record    SAMPLE misc=2 pid=5000007 tid=5000007 period=60 ip=0x12b4 callchain=-512,0x12b4,0x1370,0x13a0
record    SAMPLE misc=2 pid=5000007 tid=5000007 period=30 ip=0x1370 callchain=-512,0x1370,0x13a0
record    SAMPLE misc=2 pid=5000007 tid=5000007 period=10 ip=0x12f0 callchain=-512,0x12f0,0x13a0
