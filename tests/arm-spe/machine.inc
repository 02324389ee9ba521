# A made-up machine with SPE, whose counter is in nanoseconds. The case describes its cores.
feature   HOSTNAME hostname=made-up
feature   ARCH arch=aarch64
feature   NRCPUS cpus_available=300 cpus_online=300
feature   AUXTRACE
event     name=arm_spe_0// type=99 size=128 sample_period=1 sample_type=0x90087 sample_id_all=1 ids=1
