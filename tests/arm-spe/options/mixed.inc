# Two CPUs with accesses that have each event.
include   ../machine.inc
record    TIME_CONV mult=1 cycles=0 has_zero=1
record    AUXTRACE_INFO type=4 data=99,1
trace     spe time=1000 pc=0x400000 cpu=0 memory=0 va=0x7000 pa=0x80001000 events=l1d-access context=5000001 total=10
trace     spe time=2000 pc=0x400004 cpu=0 memory=1 va=0x7008 pa=0x80001008 events=l1d-access,l1d-miss,llc-access context=5000002 total=11
trace     spe time=3000 pc=0x400008 cpu=2 memory=0 va=0x7010 pa=0x80001010 events=tlb-access context=5000001 total=12
trace     spe time=4000 pc=0x40000c cpu=0 memory=1 va=0x7018 pa=0x80001018 events=tlb-access,tlb-miss context=5000002 total=13
trace     spe time=5000 pc=0x400010 cpu=0 memory=0 va=0x7020 pa=0x80001020 events=llc-access,llc-miss,remote-access context=5000001 total=14
trace     spe time=6000 pc=0x400014 cpu=2 memory=1 va=0x7028 pa=0x80001028 events=l1d-access context=5000002 total=15
trace     spe time=7000 pc=0x400018 cpu=0 other=0 context=5000001 total=16
trace     spe time=8000 pc=0x40001c cpu=0 memory=1 va=0x7038 pa=0x80001038 events=tlb-access context=5000002 total=17
trace     spe time=9000 pc=0x400020 cpu=2 memory=0 va=0x7040 pa=0x80001040 events=tlb-access,tlb-miss context=5000001 total=18
trace     spe time=10000 pc=0x400024 cpu=0 memory=1 va=0x7048 pa=0x80001048 events=llc-access,llc-miss,remote-access context=5000002 total=19
trace     spe time=11000 pc=0x400028 cpu=0 memory=0 va=0x7050 pa=0x80001050 events=l1d-access context=5000001 total=20
trace     spe time=12000 pc=0x40002c cpu=2 memory=1 va=0x7058 pa=0x80001058 events=l1d-access,l1d-miss,llc-access context=5000002 total=21
trace     spe time=13000 pc=0x400030 cpu=0 memory=0 va=0x7060 pa=0x80001060 events=tlb-access context=5000001 total=22
trace     spe time=14000 pc=0x400034 cpu=0 other=0 context=5000002 total=23
