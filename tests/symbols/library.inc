# The content of a library, for any of its files. Its code is not at its file offset.
section   .text address=0x11000 offset=0x1000 size=0x100
symbol    exported value=0x11000 size=0x20 dynamic=yes
symbol    private value=0x11020 size=0x20 binding=local
