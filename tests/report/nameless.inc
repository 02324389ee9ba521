# Stacks with frames that have no name: "gap" is in a file, and "nowhere" in none.
event     name=cycles type=0 config=0 size=128 sample_period=1 sample_type=0x127 sample_id_all=1
include   processes.inc
# main gap compute
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000000000 period=41 callchain=-512,0x555555551208,0x555555551908,0x555555551008
# main gap+20 compute
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100001000000 period=23 callchain=-512,0x555555551208,0x555555551920,0x555555551008
# main compute gap
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x7f1122331908 time=100002000000 period=17 callchain=-512,0x7f1122331908,0x555555551208,0x555555551008
# nowhere parse spin
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 time=100003000000 period=11 callchain=-512,0x555555551608,0x555555551108,0x123450008
# main gap
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551908 time=100004000000 period=5 callchain=-512,0x555555551908,0x555555551008
# main parse nowhere+40
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x123450040 time=100005000000 period=3 callchain=-512,0x123450040,0x555555551108,0x555555551008
