# Four events, of which the middle two are a group. The first samples by frequency.
include   ../machine.inc
event     name=cpu-clock:u type=1 size=128 sample_period=3997 freq=1 sample_type=0x10107 disabled=1 inherit=1 exclude_kernel=1 exclude_hv=1 mmap=1 comm=1 task=1 enable_on_exec=1 sample_id_all=1 mmap2=1 comm_exec=1 ids=1
event     name=lead type=0x63 size=128 config=0x1122334455 sample_period=5000000001 sample_type=0x10117 read_format=0xf pinned=1 sample_id_all=1 ids=2,3
event     name=unit/event=0x3c,umask=1/ type=0x63 size=128 config=0x13c config1=0x0102030405060708 config2=0x1112131415161718 sample_type=0x10117 read_format=0xf exclude_user=1 sample_id_all=1 ids=4,5
event     name=page-faults type=1 size=128 config=2 sample_period=7 sample_type=0x1000f exclude_idle=1 sample_id_all=1 ids=6
