# A copy of the memory of the kernel in kallsyms.inc, and the list of its modules.
elf       kcore type=core
segment   address=0xffffffff81000000 offset=0x1000 size=0x3000 flags=rwx
segment   address=0xffffffffc0000000 offset=0x4000 size=0x9000 flags=rwx
file      modules
line      snd_pcm 4096 0 - Live 0xffffffffc0001000
line      ext4 4096 1 - Live 0xffffffffc0008000
