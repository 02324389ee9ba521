# The content of a kernel's image.
section   .text address=0xffffffff81000000 offset=0x1000 size=0x2100
symbol    _text value=0xffffffff81000000 type=label
symbol    _stext value=0xffffffff81000100 type=label
symbol    schedule value=0xffffffff81001000 size=0x80
symbol    pick_next value=0xffffffff81001080 size=0x40 binding=local
symbol    entry_code value=0xffffffff81001100 type=label
symbol    last_function value=0xffffffff81002000 size=0x100
section   .data address=0xffffffff81004000 offset=0x4000 size=0x100 flags=aw
symbol    jiffies value=0xffffffff81004000 size=0x8 type=object
section   .init.text address=0xffffffff81006000 offset=0x5000 size=0x100
symbol    start_kernel value=0xffffffff81006020 size=0x40
