# Six binaries, at their own paths. One has a short build id, and one has none.
binaries  in-place
elf       symfs/w/program build_id=1a1b1c1d1e1f202122232425262728292a2b2c2d
section   .text address=0x4000 size=0x1000
symbol    compute value=0x4000 size=0x100
symbol    parse value=0x4100 size=0x100
elf       symfs/w/caller.so build_id=3a3b3c3d3e3f404142434445464748494a4b4c4d
section   .text address=0x5000 size=0x1000
symbol    call_back value=0x5000 size=0x100
elf       symfs/w/idle.so build_id=5a5b5c5d5e5f606162636465666768696a6b6c6d
section   .text address=0x6000 size=0x1000
symbol    never value=0x6000 size=0x100
elf       symfs/w/later.so build_id=7a7b7c7d7e7f80818283848586878889
section   .text address=0x7000 size=0x1000
symbol    replace value=0x7000 size=0x100
elf       symfs/w/other build_id=9a9b9c9d9e9fa0a1a2a3a4a5a6a7a8a9aaabacad
section   .text address=0x4000 size=0x1000
symbol    after_exec value=0x4000 size=0x100
elf       symfs/w/plain.so
section   .text address=0x7000 size=0x1000
symbol    without_id value=0x7000 size=0x100
