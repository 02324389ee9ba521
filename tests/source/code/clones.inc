# Written by perfproof fixture, of /w/clones.
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021000 user_abi=2 user_regs=8,8,0x7f0000021000 stack=0000000000000000 stack_used=1
means symbol="complain" line=/src/inlined.c:37
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002100a user_abi=2 user_regs=8,8,0x7f000002100a stack=0000000000000000 stack_used=1
means symbol="complain" line=/src/inlined.c:38
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002100b user_abi=2 user_regs=8,8,0x7f000002100b stack=0000000000000000 stack_used=1
means symbol="split.cold" line=/src/inlined.c:50
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021010 user_abi=2 user_regs=8,8,0x7f0000021010 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:9 symbol="split.cold" line=/src/inlined.c:51
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002101a user_abi=2 user_regs=8,8,0x7f000002101a stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 symbol="split.cold" line=/src/inlined.c:51
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021020 user_abi=2 user_regs=8,8,0x7f0000021020 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 symbol="split.cold" line=/src/inlined.c:51
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021023 user_abi=2 user_regs=8,8,0x7f0000021023 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 symbol="split.cold" line=/src/inlined.c:51
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021029 user_abi=2 user_regs=8,8,0x7f0000021029 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 symbol="split.cold" line=/src/inlined.c:51
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021030 user_abi=2 user_regs=8,8,0x7f0000021030 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 symbol="specialised.constprop.0" line=/src/inlined.c:43
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021036 user_abi=2 user_regs=8,8,0x7f0000021036 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 symbol="specialised.constprop.0" line=/src/inlined.c:43
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021039 user_abi=2 user_regs=8,8,0x7f0000021039 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 symbol="specialised.constprop.0" line=/src/inlined.c:43
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002103f user_abi=2 user_regs=8,8,0x7f000002103f stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:9 inlined="middle" line=/src/inlined.h:16 symbol="specialised.constprop.0" line=/src/inlined.c:43
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021049 user_abi=2 user_regs=8,8,0x7f0000021049 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="specialised.constprop.0" line=/src/inlined.c:43
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002104f user_abi=2 user_regs=8,8,0x7f000002104f stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="specialised.constprop.0" line=/src/inlined.c:43
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021052 user_abi=2 user_regs=8,8,0x7f0000021052 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="specialised.constprop.0" line=/src/inlined.c:43
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021058 user_abi=2 user_regs=8,8,0x7f0000021058 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 symbol="specialised.constprop.0" line=/src/inlined.c:43
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002105e user_abi=2 user_regs=8,8,0x7f000002105e stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 symbol="specialised.constprop.0" line=/src/inlined.c:43
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021061 user_abi=2 user_regs=8,8,0x7f0000021061 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 symbol="specialised.constprop.0" line=/src/inlined.c:43
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021067 user_abi=2 user_regs=8,8,0x7f0000021067 stack=0000000000000000 stack_used=1
means symbol="specialised.constprop.0" line=/src/inlined.c:44
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021070 user_abi=2 user_regs=8,8,0x7f0000021070 stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:17
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021076 user_abi=2 user_regs=8,8,0x7f0000021076 stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002107c user_abi=2 user_regs=8,8,0x7f000002107c stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002107f user_abi=2 user_regs=8,8,0x7f000002107f stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:18
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021085 user_abi=2 user_regs=8,8,0x7f0000021085 stack=0000000000000000 stack_used=1
means symbol="plain" line=/src/inlined.c:19
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021090 user_abi=2 user_regs=8,8,0x7f0000021090 stack=0000000000000000 stack_used=1
means symbol="nested" line=/src/inlined.c:23
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002109a user_abi=2 user_regs=8,8,0x7f000002109a stack=0000000000000000 stack_used=1
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210a0 user_abi=2 user_regs=8,8,0x7f00000210a0 stack=0000000000000000 stack_used=1
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210a2 user_abi=2 user_regs=8,8,0x7f00000210a2 stack=0000000000000000 stack_used=1
means inlined="outer" line=/src/inlined.c:7 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210a4 user_abi=2 user_regs=8,8,0x7f00000210a4 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210aa user_abi=2 user_regs=8,8,0x7f00000210aa stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210ad user_abi=2 user_regs=8,8,0x7f00000210ad stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210b3 user_abi=2 user_regs=8,8,0x7f00000210b3 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210b7 user_abi=2 user_regs=8,8,0x7f00000210b7 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:9 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210bd user_abi=2 user_regs=8,8,0x7f00000210bd stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210c3 user_abi=2 user_regs=8,8,0x7f00000210c3 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210c6 user_abi=2 user_regs=8,8,0x7f00000210c6 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210cc user_abi=2 user_regs=8,8,0x7f00000210cc stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210d2 user_abi=2 user_regs=8,8,0x7f00000210d2 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210d5 user_abi=2 user_regs=8,8,0x7f00000210d5 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 inlined="outer" line=/src/inlined.c:10 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210db user_abi=2 user_regs=8,8,0x7f00000210db stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:9 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210e5 user_abi=2 user_regs=8,8,0x7f00000210e5 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210eb user_abi=2 user_regs=8,8,0x7f00000210eb stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210ee user_abi=2 user_regs=8,8,0x7f00000210ee stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="outer" line=/src/inlined.c:12 symbol="nested" line=/src/inlined.c:24
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210f4 user_abi=2 user_regs=8,8,0x7f00000210f4 stack=0000000000000000 stack_used=1
means symbol="nested" line=/src/inlined.c:25
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f00000210fe user_abi=2 user_regs=8,8,0x7f00000210fe stack=0000000000000000 stack_used=1
means symbol="nested" line=/src/inlined.c:26
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021100 user_abi=2 user_regs=8,8,0x7f0000021100 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021102 user_abi=2 user_regs=8,8,0x7f0000021102 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021104 user_abi=2 user_regs=8,8,0x7f0000021104 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021106 user_abi=2 user_regs=8,8,0x7f0000021106 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021110 user_abi=2 user_regs=8,8,0x7f0000021110 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021116 user_abi=2 user_regs=8,8,0x7f0000021116 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021119 user_abi=2 user_regs=8,8,0x7f0000021119 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002111c user_abi=2 user_regs=8,8,0x7f000002111c stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:15 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021122 user_abi=2 user_regs=8,8,0x7f0000021122 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:9 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021128 user_abi=2 user_regs=8,8,0x7f0000021128 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002112e user_abi=2 user_regs=8,8,0x7f000002112e stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021131 user_abi=2 user_regs=8,8,0x7f0000021131 stack=0000000000000000 stack_used=1
means inlined="innermost" line=/src/inlined.h:10 inlined="middle" line=/src/inlined.h:16 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021137 user_abi=2 user_regs=8,8,0x7f0000021137 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002113d user_abi=2 user_regs=8,8,0x7f000002113d stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021140 user_abi=2 user_regs=8,8,0x7f0000021140 stack=0000000000000000 stack_used=1
means inlined="middle" line=/src/inlined.h:17 symbol="looping" line=/src/inlined.c:31
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021146 user_abi=2 user_regs=8,8,0x7f0000021146 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021148 user_abi=2 user_regs=8,8,0x7f0000021148 stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:30
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002114a user_abi=2 user_regs=8,8,0x7f000002114a stack=0000000000000000 stack_used=1
means symbol="looping" line=/src/inlined.c:32
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021150 user_abi=2 user_regs=8,8,0x7f0000021150 stack=0000000000000000 stack_used=1
means symbol="split" line=/src/inlined.c:48
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021154 user_abi=2 user_regs=8,8,0x7f0000021154 stack=0000000000000000 stack_used=1
means symbol="split" line=/src/inlined.c:49
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021157 user_abi=2 user_regs=8,8,0x7f0000021157 stack=0000000000000000 stack_used=1
means symbol="split" line=/src/inlined.c:49
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002115d user_abi=2 user_regs=8,8,0x7f000002115d stack=0000000000000000 stack_used=1
means symbol="split" line=/src/inlined.c:53
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021162 user_abi=2 user_regs=8,8,0x7f0000021162 stack=0000000000000000 stack_used=1
means symbol="split" line=/src/inlined.c:54
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002116c user_abi=2 user_regs=8,8,0x7f000002116c stack=0000000000000000 stack_used=1
means symbol="split" line=/src/inlined.c:55
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021170 user_abi=2 user_regs=8,8,0x7f0000021170 stack=0000000000000000 stack_used=1
means symbol="split" line=/src/inlined.c:55
