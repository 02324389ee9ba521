# Written by perfproof fixture, of /w/module.ko.
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001000 callchain=-128,0xffffffffc0001000
means symbol="plain" line=/src/inlined.c:17
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001006 callchain=-128,0xffffffffc0001006
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc000100c callchain=-128,0xffffffffc000100c
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc000100f callchain=-128,0xffffffffc000100f
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001015 callchain=-128,0xffffffffc0001015
means symbol="plain" line=/src/inlined.c:19
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001020 callchain=-128,0xffffffffc0001020
means symbol="nested" line=/src/inlined.c:23
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc000102a callchain=-128,0xffffffffc000102a
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001030 callchain=-128,0xffffffffc0001030
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001032 callchain=-128,0xffffffffc0001032
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001034 callchain=-128,0xffffffffc0001034
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc000103a callchain=-128,0xffffffffc000103a
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc000103d callchain=-128,0xffffffffc000103d
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001043 callchain=-128,0xffffffffc0001043
means inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001047 callchain=-128,0xffffffffc0001047
means inlined="innermost" line=/src/inlined.h:9 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc000104d callchain=-128,0xffffffffc000104d
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001053 callchain=-128,0xffffffffc0001053
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001056 callchain=-128,0xffffffffc0001056
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc000105c callchain=-128,0xffffffffc000105c
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001062 callchain=-128,0xffffffffc0001062
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001065 callchain=-128,0xffffffffc0001065
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc000106b callchain=-128,0xffffffffc000106b
means inlined="innermost" line=/src/inlined.h:9 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001075 callchain=-128,0xffffffffc0001075
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc000107b callchain=-128,0xffffffffc000107b
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc000107e callchain=-128,0xffffffffc000107e
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001084 callchain=-128,0xffffffffc0001084
means symbol="nested" line=/src/inlined.c:25
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc000108e callchain=-128,0xffffffffc000108e
means symbol="nested" line=/src/inlined.c:26
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001090 callchain=-128,0xffffffffc0001090
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001092 callchain=-128,0xffffffffc0001092
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001094 callchain=-128,0xffffffffc0001094
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc0001096 callchain=-128,0xffffffffc0001096
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc00010a0 callchain=-128,0xffffffffc00010a0
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc00010a6 callchain=-128,0xffffffffc00010a6
means inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc00010a9 callchain=-128,0xffffffffc00010a9
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc00010ac callchain=-128,0xffffffffc00010ac
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc00010b2 callchain=-128,0xffffffffc00010b2
means inlined="innermost" line=/src/inlined.h:9 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc00010b8 callchain=-128,0xffffffffc00010b8
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc00010be callchain=-128,0xffffffffc00010be
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc00010c1 callchain=-128,0xffffffffc00010c1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc00010c7 callchain=-128,0xffffffffc00010c7
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc00010cd callchain=-128,0xffffffffc00010cd
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc00010d0 callchain=-128,0xffffffffc00010d0
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc00010d6 callchain=-128,0xffffffffc00010d6
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc00010d8 callchain=-128,0xffffffffc00010d8
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=1 pid=5000007 tid=5000007 ip=0xffffffffc00010da callchain=-128,0xffffffffc00010da
means symbol="looping" line=/src/inlined.c:32
