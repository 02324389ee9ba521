# Written by perfproof fixture, of /w/ibt.
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70001060
means symbol=address_taken@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000106a
means symbol=address_taken@plt offset=10
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70001070
means symbol=second@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000107a
means symbol=second@plt offset=10
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70001080
means symbol=shop::price@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000108a
means symbol=shop::price@plt offset=10
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70001090
means symbol=third@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000109a
means symbol=third@plt offset=10
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700010a0
means symbol=first@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700010aa
means symbol=first@plt offset=10
