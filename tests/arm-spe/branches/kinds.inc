# Each kind of branch, with each outcome, among other operations.
include   ../machine.inc
record    TIME_CONV mult=1 cycles=0 has_zero=1
trace     cores cpu=0 midr=0x410fd0c0
trace     spe time=1000 pc=0x400000 branch=0 target=0x400100 total=1
trace     spe time=2000 pc=0x400004 branch=1 target=0x400200 previous=0x400010 total=2
trace     spe time=3000 pc=0x400008 branch=1 events=not-taken target=0x40000c total=3
trace     spe time=4000 pc=0x40000c branch=1 events=branch-miss target=0x400300 total=4095
trace     spe time=5000 pc=0x400010 branch=1 events=not-taken,branch-miss target=0x400014
trace     spe time=6000 pc=0x400014 memory=0 va=0x7000 previous=0x400020 events=l1d-access
trace     spe time=7000 pc=0x400018 other=0
trace     spe time=8000 pc=0x40001c branch=2 target=0x400400
trace     spe time=9000 pc=0x400020 branch=0x08 target=0x400500 previous=0x400030
trace     spe time=10000 pc=0x400024 branch=0x0e target=0x400600 events=branch-miss
trace     spe time=11000 pc=0x400028 branch=0x12 target=0x400028
trace     spe time=12000 pc=0x40002c branch=0x18 target=0x400700
trace     spe time=13000 pc=0x400030 branch=0x19 target=0x400800
trace     spe time=14000 pc=0x400034 branch=0x1a target=0x400900
trace     spe time=15000 pc=0xffff800080001000 branch=0 target=0xffff800080002000 previous=0xffff800080000ff0 total=65535
trace     spe time=16000 pc=0xffff800080001004 level=2 branch=0 target=0xffff800080002004 previous=0xffff800080000ff4
trace     spe time=17000 pc=0x400040 other=1
