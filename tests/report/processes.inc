# app has three threads and a child. tool has the library at another address. It follows the events.
include   programs.inc
record    MMAP misc=1 pid=-1 start=0xffffffff81000000 length=0x7000 file_offset=0xffffffff81000000 path=[kernel.kallsyms]_text
record    COMM pid=0 tid=0 comm=swapper
record    COMM pid=5000010 tid=5000010 comm=app
record    MMAP2 misc=2 pid=5000010 tid=5000010 start=0x555555551000 length=0x1000 file_offset=0x1000 major=8 inode=1 prot=5 flags=2 path=/w/app
record    MMAP2 misc=0x2002 pid=5000010 tid=5000010 start=0x555555553000 length=0x1000 file_offset=0x3000 major=8 inode=1 prot=3 flags=2 path=/w/app
record    MMAP2 misc=2 pid=5000010 tid=5000010 start=0x7f1122330000 length=0x3000 file_offset=0x0 major=8 inode=2 prot=5 flags=2 path=/w/lib/libwork.so.1
record    FORK pid=5000010 tid=5000011 ppid=5000010 ptid=5000010
record    COMM pid=5000010 tid=5000011 comm=worker-1
record    FORK pid=5000010 tid=5000012 ppid=5000010 ptid=5000010
record    COMM pid=5000010 tid=5000012 comm=worker-22
record    FORK pid=5000030 tid=5000030 ppid=5000010 ptid=5000010
record    COMM pid=5000020 tid=5000020 comm="The Tool"
record    MMAP2 misc=2 pid=5000020 tid=5000020 start=0x400000 length=0x2000 file_offset=0x0 major=8 inode=3 prot=5 flags=2 path=/w/tool
record    MMAP2 misc=2 pid=5000020 tid=5000020 start=0x7f4455660000 length=0x3000 file_offset=0x0 major=8 inode=2 prot=5 flags=2 path=/w/lib/libwork.so.1
