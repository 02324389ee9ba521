# The counts of six-cpus.inc, for each die.
include   six-cpus.inc
fact      count socket=0 die=0 counters=2 event=apples value=1001 run_time=2000
fact      count socket=0 die=0 counters=2 event=pears value=200200 run_time=2000
fact      count socket=0 die=1 counters=1 event=apples value=10 run_time=1000
fact      count socket=0 die=1 counters=1 event=pears value=20000 run_time=1000
fact      count socket=1 die=0 counters=3 event=apples value=110100 run_time=3000
fact      count socket=1 die=0 counters=3 event=pears value=2022 run_time=3000
