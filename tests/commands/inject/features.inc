# A header that describes a machine which is not the one that copies it.
include   ../machine.inc
feature   ARCH arch=aarch64
feature   NRCPUS cpus_available=2 cpus_online=1
feature   CPUDESC cpu_desc=made-up-core
feature   CPUID cpu_id=made-up-1
feature   TOTAL_MEM total_memory=123456
feature   CPU_TOPOLOGY sockets=0-1 threads="0" threads="1" core=5 socket=1 core=6 socket=1 dies=0-1 die=7 die=7
feature   NUMA_TOPOLOGY node=3 total=4000 free=3000 cpus=0-1
feature   PMU_MAPPINGS type=0x63 name=made_up
feature   CACHE version=1 level=2 line_size=64 sets=128 ways=8 type=Data size=32K cpus=0-1
feature   MEM_TOPOLOGY version=1 block_size=0x8000000 node=3 size=64 bits=64 blocks=0x107
feature   CLOCKID clock_resolution=4
feature   CLOCK_DATA version=1 id=1 wall_ns=0x1112131415161718 clock_ns=0x0001020304050607
feature   CPU_PMU_CAPS nr=1 name=branches value=32
feature   HYBRID_TOPOLOGY pmu=cpu_core cpus=0 pmu=cpu_atom cpus=1
feature   SAMPLE_TIME first_time=1000 last_time=2000
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x7 sample_id_all=1 mmap=1
record    SAMPLE misc=2 pid=5000001 tid=5000001 time=1000 ip=0x401010
record    SAMPLE misc=2 pid=5000001 tid=5000001 time=2000 ip=0x401010
