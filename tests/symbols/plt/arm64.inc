# Written by perfproof fixture, of /w/arm64.
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700003d0
means symbol=second@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700003dc
means symbol=second@plt offset=12
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700003e0
means symbol=shop::price@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700003ec
means symbol=shop::price@plt offset=12
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700003f0
means symbol=address_taken@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700003fc
means symbol=address_taken@plt offset=12
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000400
means symbol=third@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000040c
means symbol=third@plt offset=12
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000410
means symbol=first@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000041c
means symbol=first@plt offset=12
