# The same in a kernel that was placed elsewhere at boot.
record    SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000010 period=10
record    SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000012 period=20
record    SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000012 period=30
record    SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000018 period=5
record    SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000012 period=10
record    SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000018 period=5
