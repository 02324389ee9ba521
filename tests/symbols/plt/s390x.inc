# Written by perfproof fixture, of /w/s390x.
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700003f8
means symbol=second@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000414
means symbol=second@plt offset=28
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000418
means symbol=shop::price@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000434
means symbol=shop::price@plt offset=28
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000438
means symbol=address_taken@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000454
means symbol=address_taken@plt offset=28
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000458
means symbol=third@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000474
means symbol=third@plt offset=28
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000478
means symbol=first@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000494
means symbol=first@plt offset=28
