# Written by perfproof fixture, of /w/prelinked.
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70201020
means symbol=second@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7020102b
means symbol=second@plt offset=11
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70201030
means symbol=shop::price@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7020103b
means symbol=shop::price@plt offset=11
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70201040
means symbol=third@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7020104b
means symbol=third@plt offset=11
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70201050
means symbol=first@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7020105b
means symbol=first@plt offset=11
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70201060
means symbol=address_taken@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70201066
means symbol=address_taken@plt offset=6
