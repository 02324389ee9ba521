# A recording whose samples have an address, a thread and a call chain.
expect    truth values
feature   HOSTNAME hostname=twin
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x23
