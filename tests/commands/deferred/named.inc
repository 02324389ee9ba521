# A sample in the kernel, whose user chain is in two functions of a program.
file      kallsyms
line      ffffffff81000000 T _text
include   ../programs.inc
include   ../machine.inc
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x27 sample_id_all=1 mmap=1 defer_callchain=1 defer_output=1
feature   CPUDESC cpu_desc=made-up-core
feature   CPUID cpu_id=made-up-1
feature   CMDLINE argument=perf argument=record argument=-g
record    MMAP misc=0x2 pid=5000001 tid=5000001 start=0x4000 length=0x1000 file_offset=0x4000 path=symfs/w/program id.pid=5000001 id.tid=5000001 id.time=1
record    SAMPLE misc=1 ip=0xffff010203040000 pid=5000001 tid=5000001 time=1000 callchain=-128,0xffff010203040000,-640,71
means     callchain=0xffff010203040000,0x4010,0x4120 symbol=[unknown] symbol=compute symbol=parse function=compute function=parse library=program library=program
record    CALLCHAIN_DEFERRED misc=2 cookie=71 callchain=0x4010,0x4120 id.pid=5000001 id.tid=5000001 id.time=2000
