# Written by perfproof fixture, of /w/clang-cxx.
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021000 user_abi=2 user_regs=8,8,0x7f0000021000 stack=0000000000000000 stack_used=1
means symbol="shop::Basket::fill(int)" line=/src/inlined.cc:34
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021002 user_abi=2 user_regs=8,8,0x7f0000021002 stack=0000000000000000 stack_used=1
means symbol="shop::Basket::fill(int)" line=/src/inlined.cc:34
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021004 user_abi=2 user_regs=8,8,0x7f0000021004 stack=0000000000000000 stack_used=1
means symbol="shop::Basket::fill(int)" line=/src/inlined.cc:34
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021010 user_abi=2 user_regs=8,8,0x7f0000021010 stack=0000000000000000 stack_used=1
means inlined="int shop::twice<int>(int)" line=/src/inlined.cc:11 inlined="shop::Basket::add(int)" line=/src/inlined.cc:20 symbol="shop::Basket::fill(int)" line=/src/inlined.cc:35
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021016 user_abi=2 user_regs=8,8,0x7f0000021016 stack=0000000000000000 stack_used=1
means inlined="int shop::twice<int>(int)" line=/src/inlined.cc:12 inlined="shop::Basket::add(int)" line=/src/inlined.cc:20 symbol="shop::Basket::fill(int)" line=/src/inlined.cc:35
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021018 user_abi=2 user_regs=8,8,0x7f0000021018 stack=0000000000000000 stack_used=1
means inlined="shop::Basket::add(int)" line=/src/inlined.cc:20 symbol="shop::Basket::fill(int)" line=/src/inlined.cc:35
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002101a user_abi=2 user_regs=8,8,0x7f000002101a stack=0000000000000000 stack_used=1
means inlined="shop::Basket::add(int)" line=/src/inlined.cc:20 symbol="shop::Basket::fill(int)" line=/src/inlined.cc:35
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002101c user_abi=2 user_regs=8,8,0x7f000002101c stack=0000000000000000 stack_used=1
means inlined="shop::Basket::add(int)" line=/src/inlined.cc:20 symbol="shop::Basket::fill(int)" line=/src/inlined.cc:35
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002101e user_abi=2 user_regs=8,8,0x7f000002101e stack=0000000000000000 stack_used=1
means inlined="shop::Basket::add(int)" line=/src/inlined.cc:21 symbol="shop::Basket::fill(int)" line=/src/inlined.cc:35
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021020 user_abi=2 user_regs=8,8,0x7f0000021020 stack=0000000000000000 stack_used=1
means symbol="shop::Basket::fill(int)" line=/src/inlined.cc:34
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021023 user_abi=2 user_regs=8,8,0x7f0000021023 stack=0000000000000000 stack_used=1
means symbol="shop::Basket::fill(int)" line=/src/inlined.cc:34
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021025 user_abi=2 user_regs=8,8,0x7f0000021025 stack=0000000000000000 stack_used=1
means symbol="shop::Basket::fill(int)" line=/src/inlined.cc:36
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021030 user_abi=2 user_regs=8,8,0x7f0000021030 stack=0000000000000000 stack_used=1
means inlined="int shop::twice<int>(int)" line=/src/inlined.cc:11 inlined="shop::Basket::add(int)" line=/src/inlined.cc:20 symbol="shop::cheaper(shop::Basket&, shop::Basket const&)" line=/src/inlined.cc:40
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021037 user_abi=2 user_regs=8,8,0x7f0000021037 stack=0000000000000000 stack_used=1
means inlined="int shop::twice<int>(int)" line=/src/inlined.cc:11 inlined="shop::Basket::add(int)" line=/src/inlined.cc:20 symbol="shop::cheaper(shop::Basket&, shop::Basket const&)" line=/src/inlined.cc:40
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002103d user_abi=2 user_regs=8,8,0x7f000002103d stack=0000000000000000 stack_used=1
means inlined="int shop::twice<int>(int)" line=/src/inlined.cc:12 inlined="shop::Basket::add(int)" line=/src/inlined.cc:20 symbol="shop::cheaper(shop::Basket&, shop::Basket const&)" line=/src/inlined.cc:40
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002103f user_abi=2 user_regs=8,8,0x7f000002103f stack=0000000000000000 stack_used=1
means inlined="shop::Basket::add(int)" line=/src/inlined.cc:20 symbol="shop::cheaper(shop::Basket&, shop::Basket const&)" line=/src/inlined.cc:40
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021041 user_abi=2 user_regs=8,8,0x7f0000021041 stack=0000000000000000 stack_used=1
means inlined="shop::Basket::add(int)" line=/src/inlined.cc:20 symbol="shop::cheaper(shop::Basket&, shop::Basket const&)" line=/src/inlined.cc:40
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021043 user_abi=2 user_regs=8,8,0x7f0000021043 stack=0000000000000000 stack_used=1
means inlined="shop::Basket::add(int)" line=/src/inlined.cc:20 symbol="shop::cheaper(shop::Basket&, shop::Basket const&)" line=/src/inlined.cc:40
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021046 user_abi=2 user_regs=8,8,0x7f0000021046 stack=0000000000000000 stack_used=1
means inlined="shop::Basket::add(int)" line=/src/inlined.cc:20 symbol="shop::cheaper(shop::Basket&, shop::Basket const&)" line=/src/inlined.cc:40
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021048 user_abi=2 user_regs=8,8,0x7f0000021048 stack=0000000000000000 stack_used=1
means inlined="shop::Basket::add(int)" line=/src/inlined.cc:21 symbol="shop::cheaper(shop::Basket&, shop::Basket const&)" line=/src/inlined.cc:40
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002104a user_abi=2 user_regs=8,8,0x7f000002104a stack=0000000000000000 stack_used=1
means inlined="shop::Basket::operator<(shop::Basket const&) const" line=/src/inlined.cc:26 symbol="shop::cheaper(shop::Basket&, shop::Basket const&)" line=/src/inlined.cc:41
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002104c user_abi=2 user_regs=8,8,0x7f000002104c stack=0000000000000000 stack_used=1
means inlined="shop::Basket::operator<(shop::Basket const&) const" line=/src/inlined.cc:26 symbol="shop::cheaper(shop::Basket&, shop::Basket const&)" line=/src/inlined.cc:41
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f000002104e user_abi=2 user_regs=8,8,0x7f000002104e stack=0000000000000000 stack_used=1
means inlined="shop::Basket::operator<(shop::Basket const&) const" line=/src/inlined.cc:26 symbol="shop::cheaper(shop::Basket&, shop::Basket const&)" line=/src/inlined.cc:41
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021050 user_abi=2 user_regs=8,8,0x7f0000021050 stack=0000000000000000 stack_used=1
means inlined="shop::Basket::operator<(shop::Basket const&) const" line=/src/inlined.cc:26 symbol="shop::cheaper(shop::Basket&, shop::Basket const&)" line=/src/inlined.cc:41
record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000021053 user_abi=2 user_regs=8,8,0x7f0000021053 stack=0000000000000000 stack_used=1
means symbol="shop::cheaper(shop::Basket&, shop::Basket const&)" line=/src/inlined.cc:41
