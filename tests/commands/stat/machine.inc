# Two sockets, each with two cores of two threads. A socket is a node, and has one cache of level 3.
# The two threads of a core are four CPUs apart.
include   ../machine.inc
# It is read where it was recorded: the cases say which CPUs are online.
env       SYSFS_PATH=machine/sys
file      sys/devices/system/cpu/possible
line      0-7
file      sys/devices/system/cpu/present
line      0-7
file      sys/devices/system/cpu/cpu0/topology/physical_package_id
line      0
file      sys/devices/system/cpu/cpu1/topology/physical_package_id
line      0
file      sys/devices/system/cpu/cpu2/topology/physical_package_id
line      1
file      sys/devices/system/cpu/cpu3/topology/physical_package_id
line      1
file      sys/devices/system/cpu/cpu4/topology/physical_package_id
line      0
file      sys/devices/system/cpu/cpu5/topology/physical_package_id
line      0
file      sys/devices/system/cpu/cpu6/topology/physical_package_id
line      1
file      sys/devices/system/cpu/cpu7/topology/physical_package_id
line      1
feature   CMDLINE argument=perf argument=stat argument=record
feature   STAT
feature   CPU_TOPOLOGY sockets="0-1,4-5" sockets="2-3,6-7" threads="0,4" threads="1,5" threads="2,6" threads="3,7" core=0 socket=0 core=4 socket=0 core=0 socket=1 core=4 socket=1 core=0 socket=0 core=4 socket=0 core=0 socket=1 core=4 socket=1 dies="0,4" dies="1,5" dies="2-3,6-7" die=0 die=1 die=0 die=0 die=0 die=1 die=0 die=0
feature   NUMA_TOPOLOGY node=0 total=1024 free=512 cpus="0-1,4-5" node=1 total=1024 free=512 cpus="2-3,6-7"
feature   CACHE version=1 level=3 line_size=64 sets=128 ways=8 type=Unified size=1024K cpus="0-1,4-5" level=3 line_size=64 sets=128 ways=8 type=Unified size=1024K cpus="2-3,6-7"
event     name=apples type=0x63 size=128 config=1 sample_type=0x10000 read_format=3 ids=1
event     name=pears type=0x63 size=128 config=2 sample_type=0x10000 read_format=3 ids=2
