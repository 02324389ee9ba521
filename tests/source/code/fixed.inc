# Written by perfproof fixture, of /w/fixed.
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401000 user_abi=2 user_regs=8,8,0x401000 stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:17
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401006 user_abi=2 user_regs=8,8,0x401006 stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x40100c user_abi=2 user_regs=8,8,0x40100c stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x40100f user_abi=2 user_regs=8,8,0x40100f stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401015 user_abi=2 user_regs=8,8,0x401015 stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:19
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401020 user_abi=2 user_regs=8,8,0x401020 stack=0000000000000000 stack_used=1
means symbol="nested" line=/src/inlined.c:23
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x40102a user_abi=2 user_regs=8,8,0x40102a stack=0000000000000000 stack_used=1
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401030 user_abi=2 user_regs=8,8,0x401030 stack=0000000000000000 stack_used=1
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401032 user_abi=2 user_regs=8,8,0x401032 stack=0000000000000000 stack_used=1
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401034 user_abi=2 user_regs=8,8,0x401034 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x40103a user_abi=2 user_regs=8,8,0x40103a stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x40103d user_abi=2 user_regs=8,8,0x40103d stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401043 user_abi=2 user_regs=8,8,0x401043 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401047 user_abi=2 user_regs=8,8,0x401047 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:9 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x40104d user_abi=2 user_regs=8,8,0x40104d stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401053 user_abi=2 user_regs=8,8,0x401053 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401056 user_abi=2 user_regs=8,8,0x401056 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x40105c user_abi=2 user_regs=8,8,0x40105c stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401062 user_abi=2 user_regs=8,8,0x401062 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401065 user_abi=2 user_regs=8,8,0x401065 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x40106b user_abi=2 user_regs=8,8,0x40106b stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:9 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401075 user_abi=2 user_regs=8,8,0x401075 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x40107b user_abi=2 user_regs=8,8,0x40107b stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x40107e user_abi=2 user_regs=8,8,0x40107e stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401084 user_abi=2 user_regs=8,8,0x401084 stack=0000000000000000 stack_used=1
means symbol="nested" line=/src/inlined.c:25
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x40108e user_abi=2 user_regs=8,8,0x40108e stack=0000000000000000 stack_used=1
means symbol="nested" line=/src/inlined.c:26
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401090 user_abi=2 user_regs=8,8,0x401090 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401092 user_abi=2 user_regs=8,8,0x401092 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401094 user_abi=2 user_regs=8,8,0x401094 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x401096 user_abi=2 user_regs=8,8,0x401096 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x4010a0 user_abi=2 user_regs=8,8,0x4010a0 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x4010a6 user_abi=2 user_regs=8,8,0x4010a6 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x4010a9 user_abi=2 user_regs=8,8,0x4010a9 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x4010ac user_abi=2 user_regs=8,8,0x4010ac stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x4010b2 user_abi=2 user_regs=8,8,0x4010b2 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:9 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x4010b8 user_abi=2 user_regs=8,8,0x4010b8 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x4010be user_abi=2 user_regs=8,8,0x4010be stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x4010c1 user_abi=2 user_regs=8,8,0x4010c1 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x4010c7 user_abi=2 user_regs=8,8,0x4010c7 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x4010cd user_abi=2 user_regs=8,8,0x4010cd stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x4010d0 user_abi=2 user_regs=8,8,0x4010d0 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x4010d6 user_abi=2 user_regs=8,8,0x4010d6 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x4010d8 user_abi=2 user_regs=8,8,0x4010d8 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x4010da user_abi=2 user_regs=8,8,0x4010da stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:32
