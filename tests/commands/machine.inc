# A made-up machine of eight CPUs. The cases give its processes ids above the kernel's largest, so
# that perf cannot take one for a live process.
feature   HOSTNAME hostname=made-up
feature   OSRELEASE os_release=6.1.2-made-up
feature   VERSION version=6.1.2
feature   ARCH arch=x86_64
feature   NRCPUS cpus_available=8 cpus_online=8
feature   EVENT_DESC

# glibc fills what it hands out and takes back, so a use of either shows in every run.
env       GLIBC_TUNABLES=glibc.malloc.perturb=165:glibc.malloc.tcache_count=0
