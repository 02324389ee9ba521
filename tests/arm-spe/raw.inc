# A made-up machine with an SPE unit, for a trace that a case spells out.
feature   HOSTNAME hostname=twin
feature   AUXTRACE
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x87 sample_id_all=1 ids=1
record    AUXTRACE_INFO type=4 data=0x63,0
