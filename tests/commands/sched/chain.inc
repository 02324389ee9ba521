# A task sleeps in the kernel, six calls deep.
file      kallsyms
line      ffffffff81000000 T _text
line      ffffffff81001000 T __schedule
line      ffffffff81002000 T schedule
line      ffffffff81003000 T wait_for_disk
line      ffffffff81004000 T read_block
line      ffffffff81005000 T read_file
line      ffffffff81006000 T _etext
binaries  in-place
elf       symfs/w/alpha
section   .text address=0x1000 size=0x100
symbol    load_config value=0x1000 size=0x80
include   ../machine.inc
include   tracepoints.inc
# IP|TID|TIME|CALLCHAIN|CPU|PERIOD|RAW|IDENTIFIER, and the same without a chain
event     name=sched:sched_switch type=2 size=128 config=301 sample_period=1 sample_type=0x105a7 sample_id_all=1 ids=1
event     name=sched:sched_waking type=2 size=128 config=302 sample_period=1 sample_type=0x10587 sample_id_all=1 ids=2
include   tasks.inc
record    MMAP misc=1 pid=-1 start=0xffffffff81000000 length=0x6000 file_offset=0xffffffff81000000 path=[kernel.kallsyms]_text id.identifier=1
record    MMAP2 misc=2 pid=5000001 tid=5000001 start=0x7000000 length=0x2000 prot=5 flags=2 path=symfs/w/alpha id.identifier=1
record    SAMPLE event=0 misc=1 identifier=1 pid=5000001 tid=5000001 time=10001000000 cpu=1 period=1 trace.prev_comm=alpha trace.prev_pid=5000001 trace.prev_prio=120 trace.prev_state=2 trace.next_comm=swapper trace.next_pid=0 trace.next_prio=120 ip=0xffffffff81001010 callchain=-128,0xffffffff81001010,0xffffffff81002010,0xffffffff81003010,0xffffffff81004010,0xffffffff81005010,-512,0x7001010
