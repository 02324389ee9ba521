# Six samples in work(), with unequal periods.
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000011010 period=10
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000011012 period=20
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000011012 period=30
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000011018 period=5
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000011012 period=10
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000011018 period=5
