# Two functions, each of them nop, cltd, pause, lfence, clc and ret.
section   .text address=0x11000 offset=0x1000 size=0x40 bytes=9099f3900faee8f8c3cccccccccccccc9099f3900faee8f8c3
symbol    other value=0x11000 size=0x9 dynamic=yes
symbol    work value=0x11010 size=0x9
