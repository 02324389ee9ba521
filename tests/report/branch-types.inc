# Branches of several types, each with other cycles.
feature   BRANCH_STACK
event     name=cycles type=0 config=0 size=128 sample_period=1 sample_type=0x907 sample_id_all=1 branch_sample_type=0x10008
include   processes.inc
# compute+10 to compute+40, compute+90 to compute+20, compute+90 to compute+20, main+10 to compute+0
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000000000 period=1 from=0x555555551210 to=0x555555551240 mispred=0 predicted=1 in_tx=0 abort=0 cycles=1 branch_type=1 from=0x555555551290 to=0x555555551220 mispred=0 predicted=1 in_tx=0 abort=0 cycles=2 branch_type=1 from=0x555555551290 to=0x555555551220 mispred=1 predicted=0 in_tx=0 abort=0 cycles=3 branch_type=1 from=0x555555551010 to=0x555555551200 mispred=0 predicted=1 in_tx=0 abort=0 cycles=4 branch_type=4
# copy+8f to compute+44, compute+40 to copy+0, main+10 to compute+0
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100001000000 period=1 from=0x7f112233108f to=0x555555551244 mispred=0 predicted=1 in_tx=0 abort=0 cycles=5 branch_type=6 from=0x555555551240 to=0x7f1122331000 mispred=0 predicted=1 in_tx=0 abort=0 cycles=6 branch_type=5 from=0x555555551010 to=0x555555551200 mispred=0 predicted=1 in_tx=0 abort=0 cycles=7 branch_type=4
# parse+20 to entry+0, main+8 to parse+0
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100002000000 period=1 from=0x555555551120 to=0xffffffff81001000 mispred=0 predicted=1 in_tx=0 abort=0 cycles=8 branch_type=7 from=0x555555551008 to=0x555555551100 mispred=0 predicted=1 in_tx=0 abort=0 cycles=9 branch_type=4
# entry+20 to sys_read+0, compute+90 to compute+20
record    SAMPLE misc=1 pid=5000010 tid=5000010 ip=0xffffffff81001008 time=100003000000 period=1 from=0xffffffff81001020 to=0xffffffff81002000 mispred=0 predicted=1 in_tx=0 abort=0 cycles=10 branch_type=2 from=0x555555551290 to=0x555555551220 mispred=0 predicted=1 in_tx=0 abort=0 cycles=11 branch_type=1
