# A function that .dynsym lacks: pause, lfence, mov and ret.
section   .text address=0x11000 offset=0x1000 size=0x40 bytes=f3900faee84889e5c3
symbol    private value=0x11000 size=0x9 binding=local
symbol    exported value=0x11020 size=0x10 dynamic=yes
