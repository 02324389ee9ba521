# Written by perfproof fixture, of /w/dwarf4.
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201000 user_abi=2 user_regs=8,8,0x7f0000201000 stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:17
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201006 user_abi=2 user_regs=8,8,0x7f0000201006 stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000020100c user_abi=2 user_regs=8,8,0x7f000020100c stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000020100f user_abi=2 user_regs=8,8,0x7f000020100f stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201015 user_abi=2 user_regs=8,8,0x7f0000201015 stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:19
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201020 user_abi=2 user_regs=8,8,0x7f0000201020 stack=0000000000000000 stack_used=1
means symbol="nested" line=/src/inlined.c:23
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000020102a user_abi=2 user_regs=8,8,0x7f000020102a stack=0000000000000000 stack_used=1
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201030 user_abi=2 user_regs=8,8,0x7f0000201030 stack=0000000000000000 stack_used=1
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201032 user_abi=2 user_regs=8,8,0x7f0000201032 stack=0000000000000000 stack_used=1
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201034 user_abi=2 user_regs=8,8,0x7f0000201034 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000020103a user_abi=2 user_regs=8,8,0x7f000020103a stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000020103d user_abi=2 user_regs=8,8,0x7f000020103d stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201043 user_abi=2 user_regs=8,8,0x7f0000201043 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201047 user_abi=2 user_regs=8,8,0x7f0000201047 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:9 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000020104d user_abi=2 user_regs=8,8,0x7f000020104d stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201053 user_abi=2 user_regs=8,8,0x7f0000201053 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201056 user_abi=2 user_regs=8,8,0x7f0000201056 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000020105c user_abi=2 user_regs=8,8,0x7f000020105c stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201062 user_abi=2 user_regs=8,8,0x7f0000201062 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201065 user_abi=2 user_regs=8,8,0x7f0000201065 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000020106b user_abi=2 user_regs=8,8,0x7f000020106b stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:9 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201075 user_abi=2 user_regs=8,8,0x7f0000201075 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000020107b user_abi=2 user_regs=8,8,0x7f000020107b stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000020107e user_abi=2 user_regs=8,8,0x7f000020107e stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201084 user_abi=2 user_regs=8,8,0x7f0000201084 stack=0000000000000000 stack_used=1
means symbol="nested" line=/src/inlined.c:25
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000020108e user_abi=2 user_regs=8,8,0x7f000020108e stack=0000000000000000 stack_used=1
means symbol="nested" line=/src/inlined.c:26
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201090 user_abi=2 user_regs=8,8,0x7f0000201090 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201092 user_abi=2 user_regs=8,8,0x7f0000201092 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201094 user_abi=2 user_regs=8,8,0x7f0000201094 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000201096 user_abi=2 user_regs=8,8,0x7f0000201096 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00002010a0 user_abi=2 user_regs=8,8,0x7f00002010a0 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00002010a6 user_abi=2 user_regs=8,8,0x7f00002010a6 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00002010a9 user_abi=2 user_regs=8,8,0x7f00002010a9 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00002010ac user_abi=2 user_regs=8,8,0x7f00002010ac stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00002010b2 user_abi=2 user_regs=8,8,0x7f00002010b2 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:9 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00002010b8 user_abi=2 user_regs=8,8,0x7f00002010b8 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00002010be user_abi=2 user_regs=8,8,0x7f00002010be stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00002010c1 user_abi=2 user_regs=8,8,0x7f00002010c1 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00002010c7 user_abi=2 user_regs=8,8,0x7f00002010c7 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00002010cd user_abi=2 user_regs=8,8,0x7f00002010cd stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00002010d0 user_abi=2 user_regs=8,8,0x7f00002010d0 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00002010d6 user_abi=2 user_regs=8,8,0x7f00002010d6 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00002010d8 user_abi=2 user_regs=8,8,0x7f00002010d8 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00002010da user_abi=2 user_regs=8,8,0x7f00002010da stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:32
