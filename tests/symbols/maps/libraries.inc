# In old.so and new.so each page has one function, which is named after the page's number.
elf       symfs/w/old.so
section   .text address=0x1000 size=0x8000
symbol    old1 value=0x1000 size=0x1000
symbol    old2 value=0x2000 size=0x1000
symbol    old3 value=0x3000 size=0x1000
symbol    old4 value=0x4000 size=0x1000
symbol    old5 value=0x5000 size=0x1000
symbol    old6 value=0x6000 size=0x1000
symbol    old7 value=0x7000 size=0x1000
symbol    old8 value=0x8000 size=0x1000
elf       symfs/w/new.so
section   .text address=0x1000 size=0x8000
symbol    new1 value=0x1000 size=0x1000
symbol    new2 value=0x2000 size=0x1000
symbol    new3 value=0x3000 size=0x1000
symbol    new4 value=0x4000 size=0x1000
symbol    new5 value=0x5000 size=0x1000
symbol    new6 value=0x6000 size=0x1000
symbol    new7 value=0x7000 size=0x1000
symbol    new8 value=0x8000 size=0x1000
