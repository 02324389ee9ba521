# The counts of six-cpus.inc, for each CPU.
include   six-cpus.inc
fact      count cpu=0 event=apples value=1 run_time=1000
fact      count cpu=1 event=apples value=10 run_time=1000
fact      count cpu=2 event=apples value=100 run_time=1000
fact      count cpu=4 event=apples value=1000 run_time=1000
fact      count cpu=6 event=apples value=10000 run_time=1000
fact      count cpu=7 event=apples value=100000 run_time=1000
fact      count cpu=0 event=pears value=200000 run_time=1000
fact      count cpu=1 event=pears value=20000 run_time=1000
fact      count cpu=2 event=pears value=2000 run_time=1000
fact      count cpu=4 event=pears value=200 run_time=1000
fact      count cpu=6 event=pears value=20 run_time=1000
fact      count cpu=7 event=pears value=2 run_time=1000
