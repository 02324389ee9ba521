# Two processes of one program.
include   ../machine.inc
# IP|TID|TIME|CPU|PERIOD
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x187
record    COMM pid=5000001 tid=5000001 comm=alpha
record    MMAP misc=2 pid=5000001 tid=5000001 start=0x400000 length=0x2000 path=/w/program
record    MMAP misc=2 pid=5000001 tid=5000001 start=0x700000 length=0x2000 path=/w/lib.so
record    COMM pid=5000002 tid=5000002 comm=beta
record    MMAP misc=2 pid=5000002 tid=5000002 start=0x400000 length=0x2000 path=/w/program
record    MMAP misc=2 pid=5000002 tid=5000002 start=0x700000 length=0x2000 path=/w/lib.so
