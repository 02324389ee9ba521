# A thread takes each kind of exception, and the kernel returns from it.
trace     code name=program start=0x400000 set=a64
record    MMAP misc=2 pid=5000001 tid=5000001 start=0x400000 length=0x1000 file_offset=0x1000 path=symfs/w/program id.pid=5000001 id.tid=5000001 id.time=10 id.cpu=0 id.identifier=1
trace     code name=kernel start=0xffff800080000000
record    MMAP misc=1 pid=-1 start=0xffff800080000000 length=0x1000 file_offset=0xffff800080000000 path=[kernel.kallsyms]kernel id.pid=5000001 id.tid=5000001 id.time=0 id.cpu=0 id.identifier=1
trace     run cpu=0 tid=5000001 code=program count=8 time=1000 until=svc
trace     run cpu=0 tid=5000001 code=kernel count=8 time=1500 until=eret continues=yes
trace     run cpu=0 tid=5000001 code=program count=8 time=2000 until=irq continues=yes
trace     run cpu=0 tid=5000001 code=kernel count=8 time=2500 until=eret continues=yes
trace     run cpu=0 tid=5000001 code=program count=8 time=3000 until=data-fault continues=yes
trace     run cpu=0 tid=5000001 code=kernel count=8 time=3500 until=eret continues=yes
trace     run cpu=0 tid=5000001 code=program count=8 time=4000 until=fiq continues=yes
trace     run cpu=0 tid=5000001 code=kernel count=8 time=4500 until=eret continues=yes
trace     run cpu=0 tid=5000001 code=program count=8 time=5000 until=trap continues=yes
trace     run cpu=0 tid=5000001 code=kernel count=8 time=5500 until=eret continues=yes
trace     run cpu=0 tid=5000001 code=program count=8 time=6000 until=system-error continues=yes
trace     run cpu=0 tid=5000001 code=kernel count=8 time=6500 until=eret continues=yes
trace     run cpu=0 tid=5000001 code=program count=8 time=7000 until=code-fault continues=yes
trace     run cpu=0 tid=5000001 code=kernel count=8 time=7500 until=eret continues=yes
trace     run cpu=0 tid=5000001 code=program count=8 time=8000 until=breakpoint continues=yes
trace     run cpu=0 tid=5000001 code=kernel count=8 time=8500 until=eret continues=yes
trace     run cpu=0 tid=5000001 code=program count=8 time=9000 until=alignment continues=yes
trace     run cpu=0 tid=5000001 code=kernel count=8 time=9500 until=eret continues=yes
trace     run cpu=0 tid=5000001 code=program count=8 time=10000 until=svc continues=yes
trace     run cpu=0 tid=5000001 code=kernel count=8 time=10500 until=eret continues=yes
trace     run cpu=0 tid=5000001 code=program count=8 time=11000 continues=yes
