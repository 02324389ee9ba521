# Written by perfproof fixture, of /w/rust.
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021000 user_abi=2 user_regs=8,8,0x7f0000021000 stack=0000000000000000 stack_used=1
means inlined="<inlined::shop::Basket as inlined::shop::Priced>::price" line=/src/inlined.rs:29 symbol="inlined::shop::total" line=/src/inlined.rs:32
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021001 user_abi=2 user_regs=8,8,0x7f0000021001 stack=0000000000000000 stack_used=1
means inlined="<inlined::shop::Basket as inlined::shop::Priced>::price" line=/src/inlined.rs:24 symbol="inlined::shop::total" line=/src/inlined.rs:32
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021003 user_abi=2 user_regs=8,8,0x7f0000021003 stack=0000000000000000 stack_used=1
means inlined="inlined::shop::innermost" line=/src/inlined.rs:18 inlined="<inlined::shop::Basket as inlined::shop::Priced>::price" line=/src/inlined.rs:24 symbol="inlined::shop::total" line=/src/inlined.rs:32
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002100a user_abi=2 user_regs=8,8,0x7f000002100a stack=0000000000000000 stack_used=1
means inlined="inlined::shop::innermost" line=/src/inlined.rs:18 inlined="<inlined::shop::Basket as inlined::shop::Priced>::price" line=/src/inlined.rs:24 symbol="inlined::shop::total" line=/src/inlined.rs:32
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002100c user_abi=2 user_regs=8,8,0x7f000002100c stack=0000000000000000 stack_used=1
means inlined="<inlined::shop::Basket as inlined::shop::Priced>::price" line=/src/inlined.rs:24 symbol="inlined::shop::total" line=/src/inlined.rs:32
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002100f user_abi=2 user_regs=8,8,0x7f000002100f stack=0000000000000000 stack_used=1
means inlined="<inlined::shop::Basket as inlined::shop::Priced>::price" line=/src/inlined.rs:24 symbol="inlined::shop::total" line=/src/inlined.rs:32
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021012 user_abi=2 user_regs=8,8,0x7f0000021012 stack=0000000000000000 stack_used=1
means inlined="inlined::shop::innermost" line=/src/inlined.rs:18 inlined="inlined::shop::total::{{closure}}" line=/src/inlined.rs:30 symbol="inlined::shop::total" line=/src/inlined.rs:32
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021014 user_abi=2 user_regs=8,8,0x7f0000021014 stack=0000000000000000 stack_used=1
means inlined="inlined::shop::innermost" line=/src/inlined.rs:18 inlined="inlined::shop::total::{{closure}}" line=/src/inlined.rs:30 symbol="inlined::shop::total" line=/src/inlined.rs:32
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021016 user_abi=2 user_regs=8,8,0x7f0000021016 stack=0000000000000000 stack_used=1
means inlined="inlined::shop::total::{{closure}}" line=/src/inlined.rs:30 symbol="inlined::shop::total" line=/src/inlined.rs:32
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021019 user_abi=2 user_regs=8,8,0x7f0000021019 stack=0000000000000000 stack_used=1
means symbol="inlined::shop::total" line=/src/inlined.rs:32
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002101c user_abi=2 user_regs=8,8,0x7f000002101c stack=0000000000000000 stack_used=1
means symbol="inlined::shop::total" line=/src/inlined.rs:33
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002101d user_abi=2 user_regs=8,8,0x7f000002101d stack=0000000000000000 stack_used=1
means symbol="inlined::shop::total" line=/src/inlined.rs:33
