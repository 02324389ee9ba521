# A sample in the code of jumps.inc, and where each of its instructions leads.
record    MMAP misc=2 pid=5000007 tid=5000007 start=0x7f0000011000 length=0x1000 file_offset=0x1000 path=/w/lib.so
record    SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x7f0000011011 period=1
fact      listing key=1
fact      instruction key=1.1 mnemonic=nop label=0 leads=on
fact      instruction key=1.2 mnemonic=je leads=down target=0x9 hundredths=10000
fact      instruction key=1.3 mnemonic=jne leads=out
fact      instruction key=1.4 mnemonic=jb leads=up target=0
fact      instruction key=1.5 mnemonic=jae leads=out
fact      instruction key=1.6 mnemonic=ret label=0x9 leads=back
