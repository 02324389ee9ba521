# The sums over schedule.inc.
include   history.inc
fact      thread key=5000001 comm=alpha parent=5000000 switches=2 run=7625000 shortest=3375000 mean=3812500 longest=4250000 preempted=2875000 delay=2875000
fact      thread key=5000002 comm=worker pid=5000001 parent=5000001 switches=2 run=5750000 shortest=2750000 mean=2875000 longest=3000000 migrations=1 iowait=2500000 delay=1500000
fact      thread key=5000003 comm=beta parent=5000001 switches=3 run=6125000 shortest=1500000 mean=2041666 longest=2875000 sleep=8125000 delay=1000000
fact      cpu key=0 idle=1500000 percent=10.53
fact      cpu key=2 idle=4500000 percent=31.58
fact      totals tasks=3 switches=12 run=19500000 window=14250000
