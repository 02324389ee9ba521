# A process starts a thread and a child, which runs another program. A library is replaced by
# another, whose map comes after its first sample, from another CPU. One library is only ever a
# caller, and no sample is in another. A third event has the records of tasks and maps, with another
# layout than the samples.
include   programs.inc
include   machine.inc
# IP|TID|TIME|CALLCHAIN|CPU|PERIOD|IDENTIFIER; the same with ADDR; and IP|TID|TIME|CPU|IDENTIFIER
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x101a7 sample_id_all=1 ids=1
event     name=page-faults type=1 size=128 config=2 sample_period=1 sample_type=0x101af sample_id_all=1 ids=2
event     name=dummy type=1 size=128 config=9 sample_period=1 sample_type=0x10087 sample_id_all=1 mmap=1 mmap2=1 comm=1 task=1 ids=3
record    COMM event=2 misc=0x2000 pid=5000001 tid=5000001 comm=first id.pid=5000001 id.tid=5000001 id.time=1000 id.cpu=0 id.identifier=3
record    MMAP2 event=2 misc=2 pid=5000001 tid=5000001 start=0x4000 length=0x1000 file_offset=0x4000 prot=5 flags=2 path=symfs/w/program id.pid=5000001 id.tid=5000001 id.time=2000 id.cpu=0 id.identifier=3
record    MMAP2 event=2 misc=2 pid=5000001 tid=5000001 start=0x5000 length=0x1000 file_offset=0x5000 prot=5 flags=2 path=symfs/w/caller.so id.pid=5000001 id.tid=5000001 id.time=3000 id.cpu=0 id.identifier=3
record    MMAP2 event=2 misc=2 pid=5000001 tid=5000001 start=0x6000 length=0x1000 file_offset=0x6000 prot=5 flags=2 path=symfs/w/idle.so id.pid=5000001 id.tid=5000001 id.time=4000 id.cpu=0 id.identifier=3
record    MMAP2 event=2 misc=2 pid=5000001 tid=5000001 start=0x7000 length=0x1000 file_offset=0x7000 prot=5 flags=2 path=symfs/w/plain.so id.pid=5000001 id.tid=5000001 id.time=5000 id.cpu=0 id.identifier=3
record    SAMPLE event=0 misc=2 identifier=1 pid=5000001 tid=5000001 time=10000 cpu=1 period=70 ip=0x4010 callchain=-512,0x4010,0x5020,0x4130
means     comm=first symbol=compute offset=0x10 file=symfs/w/program symbol=call_back offset=0x20 file=symfs/w/caller.so symbol=parse offset=0x30 file=symfs/w/program function=compute library=program function=call_back library=caller.so function=parse library=program
record    FORK event=2 pid=5000001 ppid=5000001 tid=5000002 ptid=5000001 time=11000 id.pid=5000001 id.tid=5000001 id.time=11000 id.cpu=0 id.identifier=3
record    COMM event=2 pid=5000001 tid=5000002 comm=worker id.pid=5000001 id.tid=5000002 id.time=12000 id.cpu=0 id.identifier=3
record    SAMPLE event=1 misc=2 identifier=2 pid=5000001 tid=5000002 time=13000 cpu=2 period=91 ip=0x7040 addr=0x900d callchain=-512,0x7040,0x4150
means     comm=worker symbol=without_id offset=0x40 file=symfs/w/plain.so symbol=parse offset=0x50 file=symfs/w/program function=without_id library=plain.so function=parse library=program
record    FORK event=2 pid=5000003 ppid=5000001 tid=5000003 ptid=5000001 time=14000 id.pid=5000001 id.tid=5000001 id.time=14000 id.cpu=0 id.identifier=3
record    SAMPLE event=0 misc=2 identifier=1 pid=5000003 tid=5000003 time=15000 cpu=3 period=105 ip=0x4160 callchain=-512,0x4160
means     comm=first symbol=parse offset=0x60 file=symfs/w/program function=parse library=program
record    FINISHED_ROUND
record    SAMPLE event=0 misc=2 identifier=1 pid=5000001 tid=5000002 time=17000 cpu=2 period=119 ip=0x7070 callchain=-512,0x7070,0x4080
means     comm=worker symbol=replace offset=0x70 file=symfs/w/later.so symbol=compute offset=0x80 file=symfs/w/program function=replace library=later.so function=compute library=program
record    MMAP2 event=2 misc=2 pid=5000001 tid=5000001 start=0x7000 length=0x1000 file_offset=0x7000 prot=5 flags=2 path=symfs/w/later.so id.pid=5000001 id.tid=5000001 id.time=16000 id.cpu=0 id.identifier=3
record    FINISHED_ROUND
record    SAMPLE event=0 misc=2 identifier=1 pid=5000003 tid=5000003 time=18000 cpu=3 period=126 ip=0x7088 callchain=-512,0x7088
means     comm=first symbol=without_id offset=0x88 file=symfs/w/plain.so function=without_id library=plain.so
record    COMM event=2 misc=0x2000 pid=5000003 tid=5000003 comm=second id.pid=5000003 id.tid=5000003 id.time=19000 id.cpu=0 id.identifier=3
record    MMAP2 event=2 misc=2 pid=5000003 tid=5000003 start=0x4000 length=0x1000 file_offset=0x4000 prot=5 flags=2 path=symfs/w/other id.pid=5000003 id.tid=5000003 id.time=20000 id.cpu=0 id.identifier=3
record    SAMPLE event=1 misc=2 identifier=2 pid=5000003 tid=5000003 time=21000 cpu=7 period=147 ip=0x4090 addr=0x9015 callchain=-512,0x4090
means     comm=second symbol=after_exec offset=0x90 file=symfs/w/other function=after_exec library=other
record    SAMPLE event=0 misc=2 identifier=1 pid=5000001 tid=5000001 time=22000 cpu=0 period=154 ip=0x40a0 callchain=-512,0x40a0
means     comm=first symbol=compute offset=0xa0 file=symfs/w/program function=compute library=program
record    EXIT event=2 pid=5000003 ppid=5000001 tid=5000003 ptid=5000001 time=23000 id.pid=5000003 id.tid=5000003 id.time=23000 id.cpu=0 id.identifier=3
record    FINISHED_ROUND
