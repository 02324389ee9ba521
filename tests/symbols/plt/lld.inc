# Written by perfproof fixture, of /w/lld.
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70001490
means symbol=address_taken@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000149b
means symbol=address_taken@plt offset=11
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700014a0
means symbol=first@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700014ab
means symbol=first@plt offset=11
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700014b0
means symbol=second@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700014bb
means symbol=second@plt offset=11
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700014c0
means symbol=shop::price@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700014cb
means symbol=shop::price@plt offset=11
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700014d0
means symbol=third@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700014db
means symbol=third@plt offset=11
