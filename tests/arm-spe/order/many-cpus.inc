# Nine CPUs with gaps between their numbers, each with several buffers.
include   ../machine.inc
record    TIME_CONV mult=1 cycles=0 has_zero=1
record    AUXTRACE_INFO type=4 data=99,1
trace     spe time=1000 pc=0x400000 cpu=299 context=5000001 other=0
trace     spe time=2000 pc=0x400004 cpu=255 context=5000002 other=0
trace     spe time=3000 pc=0x400008 cpu=64 context=5000003 other=0
trace     spe time=4000 pc=0x40000c cpu=33 context=5000004 other=0
trace     spe time=5000 pc=0x400010 cpu=32 context=5000001 other=0
trace     spe time=6000 pc=0x400014 cpu=31 context=5000002 other=0
trace     spe time=7000 pc=0x400018 cpu=2 context=5000003 other=0
trace     spe time=8000 pc=0x40001c cpu=1 context=5000004 other=0
trace     spe time=9000 pc=0x400020 cpu=0 context=5000001 other=0
trace     spe time=10000 pc=0x400024 cpu=2 context=5000002 other=0
trace     spe time=11000 pc=0x400028 cpu=1 context=5000003 other=0
trace     spe time=12000 pc=0x40002c cpu=32 context=5000004 other=0
trace     spe time=13000 pc=0x400030 cpu=1 context=5000001 other=0
trace     copy
record    FINISHED_ROUND
trace     spe time=14000 pc=0x400034 cpu=255 context=5000002 other=0
trace     copy
trace     spe time=15000 pc=0x400038 cpu=255 context=5000003 other=0
trace     spe time=16000 pc=0x40003c cpu=255 context=5000004 other=0
trace     spe time=17000 pc=0x400040 cpu=64 context=5000001 other=0
trace     spe time=18000 pc=0x400044 cpu=31 context=5000002 other=0
trace     spe time=19000 pc=0x400048 cpu=1 context=5000003 other=0
trace     spe time=20000 pc=0x40004c cpu=255 context=5000004 other=0
trace     spe time=21000 pc=0x400050 cpu=0 context=5000001 other=0
trace     spe time=22000 pc=0x400054 cpu=64 context=5000002 other=0
trace     spe time=23000 pc=0x400058 cpu=64 context=5000003 other=0
trace     spe time=24000 pc=0x40005c cpu=0 context=5000004 other=0
trace     spe time=25000 pc=0x400060 cpu=255 context=5000001 other=0
trace     spe time=26000 pc=0x400064 cpu=32 context=5000002 other=0
trace     spe time=27000 pc=0x400068 cpu=31 context=5000003 other=0
trace     spe time=28000 pc=0x40006c cpu=1 context=5000004 other=0
trace     spe time=29000 pc=0x400070 cpu=33 context=5000001 other=0
trace     spe time=30000 pc=0x400074 cpu=0 context=5000002 other=0
trace     spe time=31000 pc=0x400078 cpu=0 context=5000003 other=0
trace     copy
record    FINISHED_ROUND
trace     spe time=32000 pc=0x40007c cpu=0 context=5000004 other=0
trace     spe time=33000 pc=0x400080 cpu=299 context=5000001 other=0
trace     spe time=34000 pc=0x400084 cpu=0 context=5000002 other=0
trace     spe time=35000 pc=0x400088 cpu=64 context=5000003 other=0
trace     spe time=36000 pc=0x40008c cpu=31 context=5000004 other=0
trace     spe time=37000 pc=0x400090 cpu=64 context=5000001 other=0
trace     spe time=38000 pc=0x400094 cpu=0 context=5000002 other=0
trace     spe time=39000 pc=0x400098 cpu=299 context=5000003 other=0
trace     spe time=40000 pc=0x40009c cpu=31 context=5000004 other=0
