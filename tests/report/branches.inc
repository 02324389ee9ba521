# The last branches of each sample, the latest first. One sample has none.
feature   BRANCH_STACK
# IP|TID|TIME|PERIOD|BRANCH_STACK
event     name=cycles type=0 config=0 size=128 sample_period=1 sample_type=0x907 sample_id_all=1 branch_sample_type=8
include   processes.inc
# main+10 to compute+0, parse+5f to main+c, main+8 to parse+0
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000000000 period=100 from=0x555555551010 to=0x555555551200 mispred=0 predicted=1 in_tx=0 abort=0 cycles=3 from=0x55555555115f to=0x55555555100c mispred=1 predicted=0 in_tx=0 abort=0 cycles=17 from=0x555555551008 to=0x555555551100 mispred=0 predicted=1 in_tx=0 abort=0 cycles=3
# compute+40 to copy+0, main+10 to compute+0, compute+90 to compute+20
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x7f1122331008 time=100001000000 period=7 from=0x555555551240 to=0x7f1122331000 mispred=0 predicted=1 in_tx=1 abort=0 cycles=250 from=0x555555551010 to=0x555555551200 mispred=0 predicted=1 in_tx=0 abort=0 cycles=3 from=0x555555551290 to=0x555555551220 mispred=1 predicted=0 in_tx=1 abort=1 cycles=0
# entry+20 to sys_read+0, parse+20 to entry+0
record    SAMPLE misc=1 pid=5000010 tid=5000011 ip=0xffffffff81002008 time=100002000000 period=31 from=0xffffffff81001020 to=0xffffffff81002000 mispred=0 predicted=1 in_tx=0 abort=0 cycles=9 from=0x555555551120 to=0xffffffff81001000 mispred=1 predicted=0 in_tx=0 abort=0 cycles=1200
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551208 time=100003000000 period=5
# copy+8f to convert+14, convert+10 to copy+4, entry+90 to convert+4
record    SAMPLE misc=2 pid=5000020 tid=5000020 ip=0x401008 time=100004000000 period=11 from=0x7f445566108f to=0x401114 mispred=0 predicted=1 in_tx=0 abort=0 cycles=17 from=0x401110 to=0x7f4455661004 mispred=0 predicted=1 in_tx=0 abort=0 cycles=3 from=0xffffffff81001090 to=0x401104 mispred=1 predicted=0 in_tx=0 abort=0 cycles=30000
# main+10 to compute+0, compute+90 to compute+20, compute+90 to compute+20, compute+a0 to compute+20
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100005000000 period=13 from=0x555555551010 to=0x555555551200 mispred=1 predicted=0 in_tx=0 abort=0 cycles=3 from=0x555555551290 to=0x555555551220 mispred=0 predicted=1 in_tx=0 abort=0 cycles=5 from=0x555555551290 to=0x555555551220 mispred=0 predicted=1 in_tx=0 abort=0 cycles=5 from=0x5555555512a0 to=0x555555551220 mispred=0 predicted=1 in_tx=0 abort=0 cycles=5
