# The header of a made-up machine.
feature   HOSTNAME hostname=twin
feature   OSRELEASE os_release=6.1.2-made-up
feature   VERSION version=6.1.2
feature   ARCH arch=ppc64
feature   NRCPUS cpus_available=2 cpus_online=2
feature   EVENT_DESC
