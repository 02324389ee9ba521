# A made-up machine with two programs, a library and a kernel. Three functions are called helper,
# and two main. spin and wait have the same place in two files. Nothing has a name at offset 0x1900.
feature   HOSTNAME hostname=twin
feature   OSRELEASE os_release=6.1.2-made-up
feature   VERSION version=6.1.2
feature   ARCH arch=x86_64
feature   NRCPUS cpus_available=12 cpus_online=12
feature   EVENT_DESC

elf       symfs/w/app
section   .text address=0x1000 size=0x1000
symbol    main value=0x1000 size=0x80
symbol    parse value=0x1100 size=0x60
symbol    compute value=0x1200 size=0xf0
symbol    helper value=0x1300 size=0x20 binding=local
symbol    helper value=0x1400 size=0x30 binding=local
symbol    recurse value=0x1500 size=0x40
symbol    spin value=0x1600 size=0x10
symbol    start_thread value=0x1700 size=0x50
symbol    a_function_whose_name_is_longer_than_any_heading value=0x1800 size=0x70
section   .data address=0x3000 size=0x1000 flags=aw
symbol    counter value=0x3000 size=0x8 type=object
symbol    flags value=0x3040 size=0x38 type=object
symbol    table value=0x3100 size=0x400 type=object

elf       symfs/w/lib/libwork.so.1
section   .text address=0x1000 size=0x1000
symbol    copy value=0x1000 size=0x90
symbol    helper value=0x1100 size=0x28 binding=local
symbol    sort value=0x1200 size=0xa0
symbol    compare value=0x1300 size=0x18
symbol    wait value=0x1600 size=0x10

elf       symfs/w/tool type=exec
section   .text address=0x401000 offset=0x1000 size=0x1000
symbol    main value=0x401000 size=0x48
symbol    convert value=0x401100 size=0x58

file      kallsyms
line      ffffffff81000000 T _text
line      ffffffff81001000 T entry
line      ffffffff81002000 T sys_read
line      ffffffff81003000 T copy_to_user
line      ffffffff81004000 T do_page_fault
line      ffffffff81005000 T idle
line      ffffffff81006000 T _etext
