# Written by perfproof fixture, of /w/gcc.
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021000 user_abi=2 user_regs=8,8,0x7f0000021000 stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:17
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021006 user_abi=2 user_regs=8,8,0x7f0000021006 stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002100c user_abi=2 user_regs=8,8,0x7f000002100c stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002100f user_abi=2 user_regs=8,8,0x7f000002100f stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021015 user_abi=2 user_regs=8,8,0x7f0000021015 stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:19
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021020 user_abi=2 user_regs=8,8,0x7f0000021020 stack=0000000000000000 stack_used=1
means symbol="nested" line=/src/inlined.c:23
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002102a user_abi=2 user_regs=8,8,0x7f000002102a stack=0000000000000000 stack_used=1
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021030 user_abi=2 user_regs=8,8,0x7f0000021030 stack=0000000000000000 stack_used=1
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021032 user_abi=2 user_regs=8,8,0x7f0000021032 stack=0000000000000000 stack_used=1
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021034 user_abi=2 user_regs=8,8,0x7f0000021034 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002103a user_abi=2 user_regs=8,8,0x7f000002103a stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002103d user_abi=2 user_regs=8,8,0x7f000002103d stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021043 user_abi=2 user_regs=8,8,0x7f0000021043 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021047 user_abi=2 user_regs=8,8,0x7f0000021047 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:9 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002104d user_abi=2 user_regs=8,8,0x7f000002104d stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021053 user_abi=2 user_regs=8,8,0x7f0000021053 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021056 user_abi=2 user_regs=8,8,0x7f0000021056 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002105c user_abi=2 user_regs=8,8,0x7f000002105c stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021062 user_abi=2 user_regs=8,8,0x7f0000021062 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021065 user_abi=2 user_regs=8,8,0x7f0000021065 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002106b user_abi=2 user_regs=8,8,0x7f000002106b stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:9 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021075 user_abi=2 user_regs=8,8,0x7f0000021075 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002107b user_abi=2 user_regs=8,8,0x7f000002107b stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002107e user_abi=2 user_regs=8,8,0x7f000002107e stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021084 user_abi=2 user_regs=8,8,0x7f0000021084 stack=0000000000000000 stack_used=1
means symbol="nested" line=/src/inlined.c:25
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002108e user_abi=2 user_regs=8,8,0x7f000002108e stack=0000000000000000 stack_used=1
means symbol="nested" line=/src/inlined.c:26
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021090 user_abi=2 user_regs=8,8,0x7f0000021090 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021092 user_abi=2 user_regs=8,8,0x7f0000021092 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021094 user_abi=2 user_regs=8,8,0x7f0000021094 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021096 user_abi=2 user_regs=8,8,0x7f0000021096 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210a0 user_abi=2 user_regs=8,8,0x7f00000210a0 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210a6 user_abi=2 user_regs=8,8,0x7f00000210a6 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210a9 user_abi=2 user_regs=8,8,0x7f00000210a9 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210ac user_abi=2 user_regs=8,8,0x7f00000210ac stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210b2 user_abi=2 user_regs=8,8,0x7f00000210b2 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:9 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210b8 user_abi=2 user_regs=8,8,0x7f00000210b8 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210be user_abi=2 user_regs=8,8,0x7f00000210be stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210c1 user_abi=2 user_regs=8,8,0x7f00000210c1 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210c7 user_abi=2 user_regs=8,8,0x7f00000210c7 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210cd user_abi=2 user_regs=8,8,0x7f00000210cd stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210d0 user_abi=2 user_regs=8,8,0x7f00000210d0 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210d6 user_abi=2 user_regs=8,8,0x7f00000210d6 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210d8 user_abi=2 user_regs=8,8,0x7f00000210d8 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210da user_abi=2 user_regs=8,8,0x7f00000210da stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:32
