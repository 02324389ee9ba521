# Written by perfproof fixture, of /w/now.
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70001020
means symbol=second@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000102b
means symbol=second@plt offset=11
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70001030
means symbol=shop::price@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000103b
means symbol=shop::price@plt offset=11
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70001040
means symbol=third@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000104b
means symbol=third@plt offset=11
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70001050
means symbol=first@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000105b
means symbol=first@plt offset=11
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70001060
means symbol=address_taken@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70001066
means symbol=address_taken@plt offset=6
