# Samples in each function of that module.
record    SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001000
means     symbol=open_stream offset=0x0
record    SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc000103f
means     symbol=open_stream offset=0x3f
record    SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001040
means     symbol=fill_buffer offset=0x0
record    SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc00011ff
means     symbol=close_stream offset=0xff
