# Two threads, counted on whichever CPU they ran.
include   machine.inc
file      sys/devices/system/cpu/online
line      0-7
record    THREAD_MAP pid=5000001 comm=alpha pid=5000002 comm=beta
record    CPU_MAP map_type=0 cpus=0xffff
# The mode of aggregation, the interval in milliseconds, and whether counts are scaled.
record    STAT_CONFIG tag=0 value=1 tag=1 value=0 tag=2 value=1
record    STAT id=1 cpu=-1 thread=0 value=100 enabled=1000 running=1000
record    STAT id=1 cpu=-1 thread=1 value=20 enabled=1000 running=1000
record    STAT id=2 cpu=-1 thread=0 value=3 enabled=1000 running=1000
record    STAT id=2 cpu=-1 thread=1 value=4000 enabled=1000 running=1000
record    STAT_ROUND type=1 time=2500000001
fact      elapsed time=2500000001
