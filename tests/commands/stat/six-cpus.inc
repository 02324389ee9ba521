# Two events on six of the eight CPUs. Each CPU has its own digit of a sum.
include   machine.inc
file      sys/devices/system/cpu/online
line      0,1,2,4,6,7
record    THREAD_MAP pid=-1 comm=all
record    CPU_MAP map_type=0 cpus=0,1,2,4,6,7
# The mode of aggregation, the interval in milliseconds, and whether counts are scaled.
record    STAT_CONFIG tag=0 value=1 tag=1 value=0 tag=2 value=1
record    STAT id=1 cpu=0 thread=0 value=1 enabled=1000 running=1000
record    STAT id=1 cpu=1 thread=0 value=10 enabled=1000 running=1000
record    STAT id=1 cpu=2 thread=0 value=100 enabled=1000 running=1000
record    STAT id=1 cpu=4 thread=0 value=1000 enabled=1000 running=1000
record    STAT id=1 cpu=6 thread=0 value=10000 enabled=1000 running=1000
record    STAT id=1 cpu=7 thread=0 value=100000 enabled=1000 running=1000
record    STAT id=2 cpu=0 thread=0 value=200000 enabled=1000 running=1000
record    STAT id=2 cpu=1 thread=0 value=20000 enabled=1000 running=1000
record    STAT id=2 cpu=2 thread=0 value=2000 enabled=1000 running=1000
record    STAT id=2 cpu=4 thread=0 value=200 enabled=1000 running=1000
record    STAT id=2 cpu=6 thread=0 value=20 enabled=1000 running=1000
record    STAT id=2 cpu=7 thread=0 value=2 enabled=1000 running=1000
record    STAT_ROUND type=1 time=2500000001
fact      elapsed time=2500000001
