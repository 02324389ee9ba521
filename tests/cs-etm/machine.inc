# A made-up machine with CoreSight, whose counter is in nanoseconds.
feature   HOSTNAME hostname=made-up
feature   ARCH arch=aarch64
feature   NRCPUS cpus_available=300 cpus_online=300
feature   AUXTRACE
event     name=cs_etm// type=99 config=0x10004000 size=128 sample_period=1 sample_type=0x10087 sample_id_all=1 ids=1
