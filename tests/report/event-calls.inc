# Two events with stacks.
event     name=cycles type=0 config=0 size=128 sample_period=1 sample_type=0x167 sample_id_all=1 ids=1
event     name=instructions type=0 config=1 size=128 sample_period=1 sample_type=0x167 sample_id_all=1 ids=2
include   processes.inc
# main compute spin
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 event=0 id=1 time=100000000000 period=50 callchain=-512,0x555555551608,0x555555551208,0x555555551008
# main compute spin
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 event=1 id=2 time=100001000000 period=7 callchain=-512,0x555555551608,0x555555551208,0x555555551008
# main parse
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551108 event=0 id=1 time=100002000000 period=31 callchain=-512,0x555555551108,0x555555551008
# main compute
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 event=1 id=2 time=100003000000 period=19 callchain=-512,0x555555551208,0x555555551008
# start_thread compute sort
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331208 event=0 id=1 time=100004000000 period=13 callchain=-512,0x7f1122331208,0x555555551208,0x555555551708
# main convert
record    SAMPLE misc=2 pid=5000020 tid=5000020 ip=0x401108 event=1 id=2 time=100005000000 period=23 callchain=-512,0x401108,0x401008
