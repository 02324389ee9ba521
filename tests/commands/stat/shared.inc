# The first event had a counter for a quarter of the time.
include   machine.inc
file      sys/devices/system/cpu/online
line      0,1
record    THREAD_MAP pid=-1 comm=all
record    CPU_MAP map_type=0 cpus=0,1
# The mode of aggregation, the interval in milliseconds, and whether counts are scaled.
record    STAT_CONFIG tag=0 value=1 tag=1 value=0 tag=2 value=1
record    STAT id=1 cpu=0 thread=0 value=300 enabled=1000 running=250
record    STAT id=1 cpu=1 thread=0 value=500 enabled=1000 running=250
record    STAT id=2 cpu=0 thread=0 value=70 enabled=1000 running=1000
record    STAT id=2 cpu=1 thread=0 value=7 enabled=1000 running=1000
record    STAT_ROUND type=1 time=2500000001
fact      elapsed time=2500000001
fact      count event=apples value=3200 running=25 run_time=500
fact      count event=pears value=77 run_time=2000
