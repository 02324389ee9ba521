# Three files with build ids. Samples are in the first and the last.
include   ../machine.inc
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x27 sample_id_all=1 mmap=1
feature   BUILD_ID misc=0x8002 pid=-1 build_id=1a1b1c1d1e1f202122232425262728292a2b2c2d build_id_size=20 path=/made/up/program misc=0x8002 pid=-1 build_id=3a3b3c3d3e3f404142434445464748494a4b4c4d build_id_size=20 path=/made/up/idle.so misc=0x8002 pid=-1 build_id=5a5b5c5d5e5f606162636465666768696a6b6c6d build_id_size=20 path=/made/up/busy.so
record    MMAP2 misc=2 pid=5000001 tid=5000001 start=0x400000 length=0x1000 prot=5 flags=2 path=/made/up/program id.pid=5000001 id.tid=5000001 id.time=1
record    MMAP2 misc=2 pid=5000001 tid=5000001 start=0x500000 length=0x1000 prot=5 flags=2 path=/made/up/idle.so id.pid=5000001 id.tid=5000001 id.time=2
record    MMAP2 misc=2 pid=5000001 tid=5000001 start=0x600000 length=0x1000 prot=5 flags=2 path=/made/up/busy.so id.pid=5000001 id.tid=5000001 id.time=3
record    SAMPLE misc=2 pid=5000001 tid=5000001 time=4 ip=0x400010 callchain=-512,0x400010
record    SAMPLE misc=2 pid=5000001 tid=5000001 time=5 ip=0x600010 callchain=-512,0x600010
fact      binary key=/made/up/program build_id=1a1b1c1d1e1f202122232425262728292a2b2c2d
fact      binary key=/made/up/busy.so build_id=5a5b5c5d5e5f606162636465666768696a6b6c6d
