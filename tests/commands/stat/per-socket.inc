# The counts of six-cpus.inc, for each socket.
include   six-cpus.inc
fact      count socket=0 counters=3 event=apples value=1011 run_time=3000
fact      count socket=0 counters=3 event=pears value=220200 run_time=3000
fact      count socket=1 counters=3 event=apples value=110100 run_time=3000
fact      count socket=1 counters=3 event=pears value=2022 run_time=3000
