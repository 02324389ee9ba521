# Written by perfproof fixture, of /w/arm64-signed.
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000460
means symbol=second@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000474
means symbol=second@plt offset=20
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000478
means symbol=shop::price@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7000048c
means symbol=shop::price@plt offset=20
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x70000490
means symbol=address_taken@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700004a4
means symbol=address_taken@plt offset=20
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700004a8
means symbol=third@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700004bc
means symbol=third@plt offset=20
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700004c0
means symbol=first@plt offset=0
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x700004d4
means symbol=first@plt offset=20
