# Stacks whose periods add up to 1000. The comments have the outermost function first. Each function
# of the kernel is sampled before it is a caller.
# IP|TID|TIME|CALLCHAIN|PERIOD
event     name=cycles type=0 config=0 size=128 sample_period=1 sample_type=0x127 sample_id_all=1
include   processes.inc
# main+20 parse+20 entry
record    SAMPLE misc=1 pid=5000010 tid=5000010 ip=0xffffffff81001008 time=100000000000 period=2 callchain=-128,0xffffffff81001008,-512,0x555555551120,0x555555551020
# main+20 parse+20 entry sys_read
record    SAMPLE misc=1 pid=5000010 tid=5000010 ip=0xffffffff81002008 time=100001000000 period=7 callchain=-128,0xffffffff81002008,0xffffffff81001008,-512,0x555555551120,0x555555551020
# main compute spin
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551608 time=100002000000 period=201 callchain=-512,0x555555551608,0x555555551208,0x555555551008
# main compute+40 sort compare
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x7f1122331308 time=100003000000 period=200 callchain=-512,0x7f1122331308,0x7f1122331208,0x555555551240,0x555555551008
# main compute+80
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551280 time=100004000000 period=50 callchain=-512,0x555555551280,0x555555551008
# main+20 parse helper
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551308 time=100005000000 period=70 callchain=-512,0x555555551308,0x555555551108,0x555555551020
# main+20 parse+10 copy
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x7f1122331008 time=100006000000 period=23 callchain=-512,0x7f1122331008,0x555555551110,0x555555551020
# main compute spin+4
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x555555551604 time=100007000000 period=24 callchain=-512,0x555555551604,0x555555551208,0x555555551008
# main compute wait
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x7f1122331608 time=100008000000 period=13 callchain=-512,0x7f1122331608,0x555555551208,0x555555551008
# start_thread compute+40 sort compare
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x7f1122331308 time=100009000000 period=110 callchain=-512,0x7f1122331308,0x7f1122331208,0x555555551240,0x555555551708
# start_thread+10 recurse recurse recurse+20
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551520 time=100010000000 period=61 callchain=-512,0x555555551520,0x555555551508,0x555555551508,0x555555551710
# start_thread+10 recurse helper recurse spin
record    SAMPLE misc=2 pid=5000010 tid=5000011 ip=0x555555551608 time=100011000000 period=17 callchain=-512,0x555555551608,0x555555551508,0x555555551408,0x555555551508,0x555555551710
# main+20 parse+20 entry sys_read copy_to_user
record    SAMPLE misc=1 pid=5000010 tid=5000010 ip=0xffffffff81003008 time=100012000000 period=89 callchain=-128,0xffffffff81003008,0xffffffff81002008,0xffffffff81001008,-512,0x555555551120,0x555555551020
# main+20 parse+20 entry sys_read copy_to_user do_page_fault
record    SAMPLE misc=1 pid=5000010 tid=5000010 ip=0xffffffff81004008 time=100013000000 period=29 callchain=-128,0xffffffff81004008,0xffffffff81003008,0xffffffff81002008,0xffffffff81001008,-512,0x555555551120,0x555555551020
# start_thread compute+40 sort+20
record    SAMPLE misc=2 pid=5000010 tid=5000012 ip=0x7f1122331220 time=100014000000 period=43 callchain=-512,0x7f1122331220,0x555555551240,0x555555551708
# main convert copy
record    SAMPLE misc=2 pid=5000020 tid=5000020 ip=0x7f4455661008 time=100015000000 period=9 callchain=-512,0x7f4455661008,0x401108,0x401008
# main convert+20
record    SAMPLE misc=2 pid=5000020 tid=5000020 ip=0x401120 time=100016000000 period=3 callchain=-512,0x401120,0x401008
# main+30 compute+60 copy
record    SAMPLE misc=2 pid=5000010 tid=5000010 ip=0x7f1122331008 time=100017000000 period=11 callchain=-512,0x7f1122331008,0x555555551260,0x555555551030
# idle
record    SAMPLE misc=1 pid=0 tid=0 ip=0xffffffff81005008 time=100018000000 period=38 callchain=-128,0xffffffff81005008
