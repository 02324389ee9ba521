# Written by perfproof fixture, of /w/riscv64.
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000400
means symbol=second@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000040c
means symbol=second@plt offset=12
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000410
means symbol=shop::price@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000041c
means symbol=shop::price@plt offset=12
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000420
means symbol=address_taken@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000042c
means symbol=address_taken@plt offset=12
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000430
means symbol=third@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000043c
means symbol=third@plt offset=12
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000440
means symbol=first@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000044c
means symbol=first@plt offset=12
