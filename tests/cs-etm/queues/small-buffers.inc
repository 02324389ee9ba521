# Twelve short runs, each with an AUX record, and three of those in each buffer.
trace     code name=program start=0x400000
record    MMAP misc=2 pid=5000001 tid=5000001 start=0x400000 length=0x1000 file_offset=0x1000 path=/w/program id.pid=5000001 id.tid=5000001 id.time=10 id.cpu=0 id.identifier=1
trace     run cpu=0 tid=5000001 code=program count=10 time=1000
trace     stop cpu=0
trace     run cpu=0 tid=5000001 code=program count=10 time=2000
trace     stop cpu=0
trace     run cpu=0 tid=5000001 code=program count=10 time=3000
trace     copy
trace     run cpu=0 tid=5000001 code=program count=10 time=4000
trace     stop cpu=0
trace     run cpu=0 tid=5000001 code=program count=10 time=5000
trace     stop cpu=0
trace     run cpu=0 tid=5000001 code=program count=10 time=6000
trace     copy
trace     run cpu=0 tid=5000001 code=program count=10 time=7000
trace     stop cpu=0
trace     run cpu=0 tid=5000001 code=program count=10 time=8000
trace     stop cpu=0
trace     run cpu=0 tid=5000001 code=program count=10 time=9000
trace     copy
trace     run cpu=0 tid=5000001 code=program count=10 time=10000
trace     stop cpu=0
trace     run cpu=0 tid=5000001 code=program count=10 time=11000
trace     stop cpu=0
trace     run cpu=0 tid=5000001 code=program count=10 time=12000
trace     copy
