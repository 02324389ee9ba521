# Ten bytes at 0x11010, between two other functions: nop, je to the ret, jne to the next function,
# jb to the nop, jae to the byte before it, and ret. The case names them.
feature   ARCH arch=x86_64
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x103

elf       symfs/w/lib.so
section   .text address=0x11000 offset=0x1000 bytes=ccccccccccccccccccccccccccccccc3907406750572f973f6c3c3
symbol    before value=0x1100f size=0x1
symbol    after value=0x1101a size=0x1
