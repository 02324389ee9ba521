# Another build of that library, whose names must never be shown.
section   .text address=0x11000 offset=0x1000 size=0x100
symbol    impostor value=0x11000 size=0x100 dynamic=yes
