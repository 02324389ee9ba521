# The processor keeps the stack of calls in user space, and the kernel adds its own frames.
feature   BRANCH_STACK
# USER|CALL_STACK
event     name=cycles type=0 config=0 size=128 sample_period=1 sample_type=0x927 sample_id_all=1 branch_sample_type=0x801
include   processes.inc
# compute+10 to spin+0, main+10 to compute+0
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 time=100000000000 period=50 callchain=-512,0x555555551608 from=0x555555551210 to=0x555555551600 mispred=0 predicted=1 in_tx=0 abort=0 cycles=0 from=0x555555551010 to=0x555555551200 mispred=0 predicted=1 in_tx=0 abort=0 cycles=0
# sort+10 to compare+0, compute+40 to sort+0, main+10 to compute+0
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x7f1122331308 time=100001000000 period=23 callchain=-512,0x7f1122331308 from=0x7f1122331210 to=0x7f1122331300 mispred=0 predicted=1 in_tx=0 abort=0 cycles=0 from=0x555555551240 to=0x7f1122331200 mispred=0 predicted=1 in_tx=0 abort=0 cycles=0 from=0x555555551010 to=0x555555551200 mispred=0 predicted=1 in_tx=0 abort=0 cycles=0
# main+10 to compute+0
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100002000000 period=17 callchain=-512,0x555555551208 from=0x555555551010 to=0x555555551200 mispred=0 predicted=1 in_tx=0 abort=0 cycles=0
# recurse+10 to recurse+0, start_thread+10 to recurse+0
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551508 time=100003000000 period=7 callchain=-512,0x555555551508 from=0x555555551510 to=0x555555551500 mispred=0 predicted=1 in_tx=0 abort=0 cycles=0 from=0x555555551710 to=0x555555551500 mispred=0 predicted=1 in_tx=0 abort=0 cycles=0
