# One of each of the records that perf itself adds to a file.
include   ../machine.inc
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x87 sample_id_all=1 mmap=1 ids=1
record    ID_INDEX id=1 index=2 cpu=3 tid=5000001
record    TIME_CONV shift=10 mult=0x11121314 zero=0x2122232425262728 cycles=5 mask=0xffff has_zero=1 is_short=1
record    THREAD_MAP pid=5000001 comm=first pid=5000002 comm=second
record    CPU_MAP map_type=0 cpus=1,3
record    EVENT_UPDATE type=0 id=1 text=msec
record    STAT_CONFIG tag=0 value=1 tag=2 value=1
record    STAT id=1 cpu=3 thread=1 value=4 enabled=5 running=6
record    STAT_ROUND type=1 time=7
record    FINISHED_INIT
record    AUXTRACE_ERROR type=1 code=2 cpu=3 pid=5000001 tid=5000002 format=1 ip=0x400100 time=8 message=made-up
record    FINISHED_ROUND
