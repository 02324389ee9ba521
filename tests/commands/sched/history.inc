# What happened in schedule.inc. A task has run since the last switch of its CPU. Before that it
# waited since it last left a CPU, and was delayed since it was woken or preempted. What began
# before the recording counts as 0.
include   schedule.inc
fact      switch time=10000500000 cpu=2 wait=0 delay=0 run=0 state=I next_comm=beta next_tid=5000003 marked_cpu=2 prio=120
fact      switch time=10001000000 cpu=0 wait=0 delay=0 run=0 state=I next_comm=alpha next_tid=5000001 marked_cpu=0 prio=120
fact      switch time=10002000000 cpu=2 comm=beta tid=5000003 wait=0 delay=0 run=1500000 state=S next_comm=swapper next_tid=0 marked_cpu=2 prio=100
fact      wakeup time=10003000000 cpu=0 comm=alpha tid=5000001 target_comm=worker target_tid=5000002 target_pid=5000001
fact      migration time=10003625000 cpu=0 comm=alpha tid=5000001 target_comm=worker target_tid=5000002 target_pid=5000001 from=0 to=2
fact      switch time=10004000000 cpu=2 wait=1500000 delay=1500000 run=2000000 state=I next_comm=worker next_tid=5000002 marked_cpu=2 prio=120
fact      wakeup time=10004500000 cpu=2 comm=worker tid=5000002 pid=5000001 target_comm=beta target_tid=5000003
fact      switch time=10005250000 cpu=0 comm=alpha tid=5000001 wait=0 delay=0 run=4250000 state=R next_comm=beta next_tid=5000003 marked_cpu=0 prio=120
fact      switch time=10007000000 cpu=2 comm=worker tid=5000002 pid=5000001 wait=0 delay=1000000 run=3000000 state=D next_comm=swapper next_tid=0 marked_cpu=2 prio=110 before_migration=625000
fact      switch time=10008125000 cpu=0 comm=beta tid=5000003 wait=3250000 delay=750000 run=2875000 state=S next_comm=alpha next_tid=5000001 marked_cpu=0 earlier_prio=100 prio=90
fact      wakeup time=10009000000 cpu=0 comm=alpha tid=5000001 target_comm=worker target_tid=5000002 target_pid=5000001
fact      switch time=10009500000 cpu=2 wait=3000000 delay=3000000 run=2500000 state=I next_comm=worker next_tid=5000002 marked_cpu=2 prio=120
fact      switch time=10011500000 cpu=0 comm=alpha tid=5000001 wait=2875000 delay=2875000 run=3375000 state=S next_comm=swapper next_tid=0 marked_cpu=0 prio=120
fact      switch time=10012250000 cpu=2 comm=worker tid=5000002 pid=5000001 wait=2500000 delay=500000 run=2750000 state=Z next_comm=swapper next_tid=0 marked_cpu=2 prio=110
fact      wakeup time=10012750000 cpu=0 target_comm=beta target_tid=5000003
fact      switch time=10013000000 cpu=0 wait=10500000 delay=10500000 run=1500000 state=I next_comm=beta next_tid=5000003 marked_cpu=0 prio=120
fact      switch time=10014750000 cpu=0 comm=beta tid=5000003 wait=4875000 delay=250000 run=1750000 state=T next_comm=swapper next_tid=0 marked_cpu=0 prio=100
