# Two intervals. A record has the count since the start. In the second interval, the second event
# ran for half of the time.
include   machine.inc
file      sys/devices/system/cpu/online
line      0,2
record    THREAD_MAP pid=-1 comm=all
record    CPU_MAP map_type=0 cpus=0,2
# The mode of aggregation, the interval in milliseconds, and whether counts are scaled.
record    STAT_CONFIG tag=0 value=1 tag=1 value=1000 tag=2 value=1
record    STAT id=1 cpu=0 thread=0 value=100 enabled=1000 running=1000
record    STAT id=1 cpu=2 thread=0 value=20 enabled=1000 running=1000
record    STAT id=2 cpu=0 thread=0 value=3 enabled=1000 running=1000
record    STAT id=2 cpu=2 thread=0 value=4000 enabled=1000 running=1000
record    STAT_ROUND type=0 time=1000000123
record    STAT id=1 cpu=0 thread=0 value=150 enabled=2000 running=2000
record    STAT id=1 cpu=2 thread=0 value=27 enabled=2000 running=2000
record    STAT id=2 cpu=0 thread=0 value=13 enabled=2000 running=1500
record    STAT id=2 cpu=2 thread=0 value=4100 enabled=2000 running=1500
record    STAT_ROUND type=0 time=2000050000
