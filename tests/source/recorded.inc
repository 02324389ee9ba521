# A recording of x86_64.source whose samples have a call chain.
expect    truth source
machine   x86_64.source
requires  program addr2line
feature   HOSTNAME hostname=twin
feature   ARCH arch=x86_64
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x23
