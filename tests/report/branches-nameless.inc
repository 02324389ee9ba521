# Branches from and to code without a name.
feature   BRANCH_STACK
event     name=cycles type=0 config=0 size=128 sample_period=1 sample_type=0x907 sample_id_all=1 branch_sample_type=8
include   processes.inc
# main+10 to compute+0, gap to main+c, main+8 to gap, main+8 to parse+0
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100000000000 period=1 from=0x555555551010 to=0x555555551200 mispred=0 predicted=1 in_tx=0 abort=0 cycles=3 from=0x555555551908 to=0x55555555100c mispred=0 predicted=1 in_tx=0 abort=0 cycles=3 from=0x555555551008 to=0x7f1122331908 mispred=0 predicted=1 in_tx=0 abort=0 cycles=3 from=0x555555551008 to=0x555555551100 mispred=0 predicted=1 in_tx=0 abort=0 cycles=3
# gap+20 to compute+0, gap to main+c, nowhere to parse+0, main+10 to compute+0, main+10 to compute+0
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551208 time=100001000000 period=1 from=0x555555551920 to=0x555555551200 mispred=0 predicted=1 in_tx=0 abort=0 cycles=3 from=0x555555551908 to=0x55555555100c mispred=0 predicted=1 in_tx=0 abort=0 cycles=3 from=0x123450008 to=0x555555551100 mispred=0 predicted=1 in_tx=0 abort=0 cycles=3 from=0x555555551010 to=0x555555551200 mispred=0 predicted=1 in_tx=0 abort=0 cycles=3 from=0x555555551010 to=0x555555551200 mispred=0 predicted=1 in_tx=0 abort=0 cycles=3
