# A machine whose samples have the clock that a JIT compiler uses.
binaries  in-place
include   ../machine.inc
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x7 sample_id_all=1 mmap=1 mmap2=1 use_clockid=1 clockid=1
