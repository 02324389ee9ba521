# Written by perfproof fixture, of /w/vmlinux.
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000000 callchain=-128,0xffffffff9a000000
means symbol="plain" line=/src/inlined.c:17
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000006 callchain=-128,0xffffffff9a000006
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a00000c callchain=-128,0xffffffff9a00000c
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a00000f callchain=-128,0xffffffff9a00000f
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000015 callchain=-128,0xffffffff9a000015
means symbol="plain" line=/src/inlined.c:19
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000020 callchain=-128,0xffffffff9a000020
means symbol="nested" line=/src/inlined.c:23
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a00002a callchain=-128,0xffffffff9a00002a
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000030 callchain=-128,0xffffffff9a000030
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000032 callchain=-128,0xffffffff9a000032
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000034 callchain=-128,0xffffffff9a000034
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a00003a callchain=-128,0xffffffff9a00003a
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a00003d callchain=-128,0xffffffff9a00003d
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000043 callchain=-128,0xffffffff9a000043
means inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000047 callchain=-128,0xffffffff9a000047
means inlined="innermost" line=/src/inlined.h:9 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a00004d callchain=-128,0xffffffff9a00004d
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000053 callchain=-128,0xffffffff9a000053
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000056 callchain=-128,0xffffffff9a000056
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a00005c callchain=-128,0xffffffff9a00005c
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000062 callchain=-128,0xffffffff9a000062
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000065 callchain=-128,0xffffffff9a000065
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a00006b callchain=-128,0xffffffff9a00006b
means inlined="innermost" line=/src/inlined.h:9 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000075 callchain=-128,0xffffffff9a000075
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a00007b callchain=-128,0xffffffff9a00007b
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a00007e callchain=-128,0xffffffff9a00007e
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000084 callchain=-128,0xffffffff9a000084
means symbol="nested" line=/src/inlined.c:25
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a00008e callchain=-128,0xffffffff9a00008e
means symbol="nested" line=/src/inlined.c:26
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000090 callchain=-128,0xffffffff9a000090
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000092 callchain=-128,0xffffffff9a000092
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000094 callchain=-128,0xffffffff9a000094
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a000096 callchain=-128,0xffffffff9a000096
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a0000a0 callchain=-128,0xffffffff9a0000a0
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a0000a6 callchain=-128,0xffffffff9a0000a6
means inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a0000a9 callchain=-128,0xffffffff9a0000a9
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a0000ac callchain=-128,0xffffffff9a0000ac
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a0000b2 callchain=-128,0xffffffff9a0000b2
means inlined="innermost" line=/src/inlined.h:9 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a0000b8 callchain=-128,0xffffffff9a0000b8
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a0000be callchain=-128,0xffffffff9a0000be
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a0000c1 callchain=-128,0xffffffff9a0000c1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a0000c7 callchain=-128,0xffffffff9a0000c7
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a0000cd callchain=-128,0xffffffff9a0000cd
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a0000d0 callchain=-128,0xffffffff9a0000d0
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a0000d6 callchain=-128,0xffffffff9a0000d6
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a0000d8 callchain=-128,0xffffffff9a0000d8
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffff9a0000da callchain=-128,0xffffffff9a0000da
means symbol="looping" line=/src/inlined.c:32
