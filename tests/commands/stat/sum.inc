# The counts of six-cpus.inc, added up.
include   six-cpus.inc
fact      count  event=apples value=111111 run_time=6000
fact      count  event=pears value=222222 run_time=6000
