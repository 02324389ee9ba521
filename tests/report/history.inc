# The branches that led to each sample, which has no stack.
feature   BRANCH_STACK
event     name=cycles type=0 config=0 size=128 sample_period=1 sample_type=0x907 sample_id_all=1 branch_sample_type=8
include   processes.inc
# compute+10 to compute+28, parse+5f to main+c
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551230 time=100000000000 period=30 from=0x555555551210 to=0x555555551228 mispred=0 predicted=1 in_tx=0 abort=0 cycles=10 from=0x55555555115f to=0x55555555100c mispred=0 predicted=1 in_tx=0 abort=0 cycles=8
# compute+10 to compute+28, parse+5f to main+c
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551230 time=100001000000 period=20 from=0x555555551210 to=0x555555551228 mispred=1 predicted=0 in_tx=0 abort=0 cycles=20 from=0x55555555115f to=0x55555555100c mispred=0 predicted=1 in_tx=0 abort=0 cycles=8
# compute+10 to compute+28, parse+5f to main+c
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551230 time=100002000000 period=15 from=0x555555551210 to=0x555555551228 mispred=0 predicted=1 in_tx=1 abort=1 cycles=40 from=0x55555555115f to=0x55555555100c mispred=0 predicted=1 in_tx=0 abort=0 cycles=8
# compute+10 to compute+28, parse+5f to main+c
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551230 time=100003000000 period=5 from=0x555555551210 to=0x555555551228 mispred=0 predicted=1 in_tx=0 abort=0 cycles=30 from=0x55555555115f to=0x55555555100c mispred=0 predicted=1 in_tx=0 abort=0 cycles=8
# compute+18 to compute+2c
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551230 time=100004000000 period=19 from=0x555555551218 to=0x55555555122c mispred=0 predicted=1 in_tx=0 abort=0 cycles=6
# compare+17 to sort+c, sort+8 to compare+0
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331210 time=100005000000 period=11 from=0x7f1122331317 to=0x7f112233120c mispred=1 predicted=0 in_tx=0 abort=0 cycles=4 from=0x7f1122331208 to=0x7f1122331300 mispred=0 predicted=1 in_tx=0 abort=0 cycles=2
