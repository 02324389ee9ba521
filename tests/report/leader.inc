# Only the leader is sampled, and it reads its group. Each of two CPUs has counters of its own, and one
# of them counts nothing between two samples.
feature   GROUP_DESC name={anon_group} leader=0 members=3
# IP|TID|TIME|READ|ID|CPU|PERIOD; ID|GROUP
event     name=cycles type=0 config=0 size=128 sample_period=1 sample_type=0x1d7 sample_id_all=1 read_format=0xc ids=11,12
event     name=instructions type=0 config=1 size=128 sample_period=0 sample_type=0x1d7 sample_id_all=1 read_format=0xc ids=21,22
event     name=cache-misses type=0 config=3 size=128 sample_period=0 sample_type=0x1d7 sample_id_all=1 read_format=0xc ids=31,32
include   processes.inc
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 id=11 time=100000000000 cpu=0 period=1 value=1000 value_id=11 value=4294967996 value_id=21 value=5 value_id=31
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331008 id=12 time=100001000000 cpu=1 period=1 value=300 value_id=12 value=90 value_id=22 value=40 value_id=32
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 id=11 time=100002000000 cpu=0 period=1 value=1700 value_id=11 value=8589935492 value_id=21 value=5 value_id=31
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551208 id=12 time=100003000000 cpu=1 period=1 value=2500 value_id=12 value=12884901888 value_id=22 value=47 value_id=32
record    SAMPLE misc=2 pid=5000020 tid=5000020 ip=0x401108 id=11 time=100004000000 cpu=0 period=1 value=2100 value_id=11 value=8589935542 value_id=21 value=36 value_id=31
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 id=11 time=100005000000 cpu=0 period=1 value=2150 value_id=11 value=17179869184 value_id=21 value=49 value_id=31
