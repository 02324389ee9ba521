# A leader samples for its group, so each sample has two counts.
include   ../machine.inc
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x157 read_format=0x1c sample_id_all=1 mmap=1 ids=1
event     name=page-faults type=1 size=128 config=2 sample_type=0x157 read_format=0x1c sample_id_all=1 ids=2
feature   GROUP_DESC name=pair leader=0 members=2
record    SAMPLE misc=2 ip=0x400100 pid=5000001 tid=5000001 time=1000 id=1 period=10 value=10 value_id=1 lost=1 value=3 value_id=2 lost=2
record    SAMPLE misc=2 ip=0x400200 pid=5000001 tid=5000001 time=2000 id=1 period=10 value=20 value_id=1 lost=1 value=3 value_id=2 lost=4
record    SAMPLE misc=2 ip=0x400300 pid=5000001 tid=5000001 time=3000 id=1 period=10 value=30 value_id=1 lost=1 value=8 value_id=2 lost=4
