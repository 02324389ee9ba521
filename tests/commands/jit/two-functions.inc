# A JIT compiler makes two functions. Samples are at their first and last bytes, and just beyond.
jitdump   symfs/w/jit-5000001.dump pid=5000001
jit       load time=2000 address=0x10000 size=0x40 index=1 name=first
jit       load time=3000 address=0x10100 size=0x83 index=2 name=second tid=5000002
jit       close time=9000
include   machine.inc
record    MMAP2 misc=2 pid=5000001 tid=5000001 start=0x900000 length=0x1000 prot=5 flags=2 path=symfs/w/jit-5000001.dump id.pid=5000001 id.tid=5000001 id.time=1000
record    SAMPLE misc=2 pid=5000001 tid=5000001 time=4000 ip=0x10000
means     symbol=first offset=0x0
record    SAMPLE misc=2 pid=5000001 tid=5000001 time=5000 ip=0x1003f
means     symbol=first offset=0x3f
record    SAMPLE misc=2 pid=5000001 tid=5000001 time=6000 ip=0x10040
means     symbol=[unknown]
record    SAMPLE misc=2 pid=5000001 tid=5000002 time=7000 ip=0x10182
means     symbol=second offset=0x82
