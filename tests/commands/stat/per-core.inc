# The counts of six-cpus.inc, for each core.
include   six-cpus.inc
fact      count socket=0 die=0 core=0 counters=2 event=apples value=1001 run_time=2000
fact      count socket=0 die=0 core=0 counters=2 event=pears value=200200 run_time=2000
fact      count socket=0 die=1 core=4 counters=1 event=apples value=10 run_time=1000
fact      count socket=0 die=1 core=4 counters=1 event=pears value=20000 run_time=1000
fact      count socket=1 die=0 core=0 counters=2 event=apples value=10100 run_time=2000
fact      count socket=1 die=0 core=0 counters=2 event=pears value=2020 run_time=2000
fact      count socket=1 die=0 core=4 counters=1 event=apples value=100000 run_time=1000
fact      count socket=1 die=0 core=4 counters=1 event=pears value=2 run_time=1000
