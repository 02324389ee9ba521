# Written by perfproof fixture, of /w/clang.
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021000 user_abi=2 user_regs=8,8,0x7f0000021000 stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:17
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021006 user_abi=2 user_regs=8,8,0x7f0000021006 stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002100d user_abi=2 user_regs=8,8,0x7f000002100d stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:19
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021010 user_abi=2 user_regs=8,8,0x7f0000021010 stack=0000000000000000 stack_used=1
means symbol="nested" line=/src/inlined.c:23
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002101a user_abi=2 user_regs=8,8,0x7f000002101a stack=0000000000000000 stack_used=1
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021021 user_abi=2 user_regs=8,8,0x7f0000021021 stack=0000000000000000 stack_used=1
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021023 user_abi=2 user_regs=8,8,0x7f0000021023 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/./inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002102a user_abi=2 user_regs=8,8,0x7f000002102a stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/./inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002102d user_abi=2 user_regs=8,8,0x7f000002102d stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/./inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021030 user_abi=2 user_regs=8,8,0x7f0000021030 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/./inlined.h:9 inlined="middle" line=/src/./inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021036 user_abi=2 user_regs=8,8,0x7f0000021036 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/./inlined.h:10 inlined="middle" line=/src/./inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002103d user_abi=2 user_regs=8,8,0x7f000002103d stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/./inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021044 user_abi=2 user_regs=8,8,0x7f0000021044 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/./inlined.h:9 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002104e user_abi=2 user_regs=8,8,0x7f000002104e stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/./inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021055 user_abi=2 user_regs=8,8,0x7f0000021055 stack=0000000000000000 stack_used=1
means symbol="nested" line=/src/inlined.c:25
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002105f user_abi=2 user_regs=8,8,0x7f000002105f stack=0000000000000000 stack_used=1
means symbol="nested" line=/src/inlined.c:26
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021060 user_abi=2 user_regs=8,8,0x7f0000021060 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021062 user_abi=2 user_regs=8,8,0x7f0000021062 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021064 user_abi=2 user_regs=8,8,0x7f0000021064 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021070 user_abi=2 user_regs=8,8,0x7f0000021070 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/./inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021077 user_abi=2 user_regs=8,8,0x7f0000021077 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/./inlined.h:9 inlined="middle" line=/src/./inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002107d user_abi=2 user_regs=8,8,0x7f000002107d stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/./inlined.h:10 inlined="middle" line=/src/./inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021084 user_abi=2 user_regs=8,8,0x7f0000021084 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/./inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002108b user_abi=2 user_regs=8,8,0x7f000002108b stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002108e user_abi=2 user_regs=8,8,0x7f000002108e stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021091 user_abi=2 user_regs=8,8,0x7f0000021091 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021094 user_abi=2 user_regs=8,8,0x7f0000021094 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021097 user_abi=2 user_regs=8,8,0x7f0000021097 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021099 user_abi=2 user_regs=8,8,0x7f0000021099 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:32
