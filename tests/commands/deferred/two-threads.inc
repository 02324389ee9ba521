# Two threads are in the kernel at once, and the first is sampled twice there. Their user chains
# come when they leave it.
include   ../machine.inc
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x27 sample_id_all=1 mmap=1 defer_callchain=1 defer_output=1
record    SAMPLE misc=1 ip=0xffff010203040010 pid=5000001 tid=5000001 time=1000 callchain=-128,0xffff010203040010,-640,71
means     callchain=0xffff010203040010,0x401010,0x401120
record    SAMPLE misc=1 ip=0xffff010203040020 pid=5000001 tid=5000001 time=2000 callchain=-128,0xffff010203040020,-640,71
means     callchain=0xffff010203040020,0x401010,0x401120
record    SAMPLE misc=1 ip=0xffff010203040030 pid=5000001 tid=5000002 time=3000 callchain=-128,0xffff010203040030,-640,72
means     callchain=0xffff010203040030,0x501030,0x501140,0x501250
record    CALLCHAIN_DEFERRED misc=2 cookie=71 callchain=0x401010,0x401120 id.pid=5000001 id.tid=5000001 id.time=4000
record    CALLCHAIN_DEFERRED misc=2 cookie=72 callchain=0x501030,0x501140,0x501250 id.pid=5000001 id.tid=5000002 id.time=5000
