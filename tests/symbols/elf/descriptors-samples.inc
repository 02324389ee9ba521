record    MMAP misc=2 pid=5000007 tid=5000007 start=0x10000000 length=0x2000 file_offset=0x0 path=/w/program
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001000
means     symbol=first offset=0x0
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x1000103c
means     symbol=first offset=0x3c
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001040
means     symbol=second offset=0x0
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x1000105c
means     symbol=second offset=0x1c
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x10001060
means     symbol=[unknown]
