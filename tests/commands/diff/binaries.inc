# A program and its library.
elf       symfs/w/program
section   .text address=0x1000 size=0x1000
symbol    grows value=0x1000 size=0x100
symbol    shrinks value=0x1100 size=0x100
symbol    goes value=0x1200 size=0x100
symbol    comes value=0x1300 size=0x100
elf       symfs/w/lib.so
section   .text address=0x1000 size=0x1000
symbol    helps value=0x1000 size=0x100
