# The header of a made-up machine. The cases give its processes ids above the kernel's largest, so
# that perf cannot take one for a live process and enter its namespaces.
feature   HOSTNAME hostname=twin
feature   OSRELEASE os_release=6.1.2-made-up
feature   VERSION version=6.1.2
feature   ARCH arch=ppc64
feature   NRCPUS cpus_available=512 cpus_online=512
feature   EVENT_DESC
