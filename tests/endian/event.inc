# A made-up machine with one event, whose records carry every part of the sample id.
include   machine.inc
# IP|TID|TIME|ID|CPU|PERIOD|STREAM_ID
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x3c7 read_format=0x17 sample_id_all=1 ids=0x5152535455565758
