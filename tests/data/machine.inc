# The header of a made-up x86-64 machine, which has the binaries of that fixture.
feature   HOSTNAME hostname=twin
feature   ARCH arch=x86_64
feature   NRCPUS cpus_available=2 cpus_online=2
feature   EVENT_DESC
machine   x86_64
