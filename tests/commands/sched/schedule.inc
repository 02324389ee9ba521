# Fifteen milliseconds on CPUs 0 and 2. beta preempts alpha once and has its priority raised; the
# worker is migrated, waits for a disk, and ends.
include   ../machine.inc
include   tracepoints.inc
# IP|TID|TIME|CPU|PERIOD|RAW|IDENTIFIER
event     name=sched:sched_switch type=2 size=128 config=301 sample_period=1 sample_type=0x10587 sample_id_all=1 ids=1
event     name=sched:sched_waking type=2 size=128 config=302 sample_period=1 sample_type=0x10587 sample_id_all=1 ids=2
event     name=sched:sched_migrate_task type=2 size=128 config=304 sample_period=1 sample_type=0x10587 sample_id_all=1 ids=3
event     name=sched:sched_stat_runtime type=2 size=128 config=305 sample_period=1 sample_type=0x10587 sample_id_all=1 ids=4
include   tasks.inc
record    SAMPLE event=0 misc=1 identifier=1 pid=0 tid=0 time=10000500000 cpu=2 period=1 trace.prev_comm=swapper trace.prev_pid=0 trace.prev_prio=120 trace.prev_state=0 trace.next_comm=beta trace.next_pid=5000003 trace.next_prio=100
record    SAMPLE event=0 misc=1 identifier=1 pid=0 tid=0 time=10001000000 cpu=0 period=1 trace.prev_comm=swapper trace.prev_pid=0 trace.prev_prio=120 trace.prev_state=0 trace.next_comm=alpha trace.next_pid=5000001 trace.next_prio=120
record    SAMPLE event=3 misc=1 identifier=4 pid=5000003 tid=5000003 time=10002000000 cpu=2 period=1 trace.comm=beta trace.pid=5000003 trace.runtime=1500000
record    SAMPLE event=0 misc=1 identifier=1 pid=5000003 tid=5000003 time=10002000000 cpu=2 period=1 trace.prev_comm=beta trace.prev_pid=5000003 trace.prev_prio=100 trace.prev_state=1 trace.next_comm=swapper trace.next_pid=0 trace.next_prio=120
record    SAMPLE event=1 misc=1 identifier=2 pid=5000001 tid=5000001 time=10003000000 cpu=0 period=1 trace.comm=worker trace.pid=5000002 trace.prio=110
record    SAMPLE event=2 misc=1 identifier=3 pid=5000001 tid=5000001 time=10003625000 cpu=0 period=1 trace.comm=worker trace.pid=5000002 trace.orig_cpu=0 trace.dest_cpu=2
record    SAMPLE event=0 misc=1 identifier=1 pid=0 tid=0 time=10004000000 cpu=2 period=1 trace.prev_comm=swapper trace.prev_pid=0 trace.prev_prio=120 trace.prev_state=0 trace.next_comm=worker trace.next_pid=5000002 trace.next_prio=110
record    SAMPLE event=1 misc=1 identifier=2 pid=5000001 tid=5000002 time=10004500000 cpu=2 period=1 trace.comm=beta trace.pid=5000003 trace.prio=100
record    SAMPLE event=3 misc=1 identifier=4 pid=5000001 tid=5000001 time=10005250000 cpu=0 period=1 trace.comm=alpha trace.pid=5000001 trace.runtime=4250000
record    SAMPLE event=0 misc=1 identifier=1 pid=5000001 tid=5000001 time=10005250000 cpu=0 period=1 trace.prev_comm=alpha trace.prev_pid=5000001 trace.prev_prio=120 trace.prev_state=256 trace.next_comm=beta trace.next_pid=5000003 trace.next_prio=100
record    SAMPLE event=3 misc=1 identifier=4 pid=5000001 tid=5000002 time=10007000000 cpu=2 period=1 trace.comm=worker trace.pid=5000002 trace.runtime=3000000
record    SAMPLE event=0 misc=1 identifier=1 pid=5000001 tid=5000002 time=10007000000 cpu=2 period=1 trace.prev_comm=worker trace.prev_pid=5000002 trace.prev_prio=110 trace.prev_state=2 trace.next_comm=swapper trace.next_pid=0 trace.next_prio=120
record    SAMPLE event=3 misc=1 identifier=4 pid=5000003 tid=5000003 time=10008125000 cpu=0 period=1 trace.comm=beta trace.pid=5000003 trace.runtime=2875000
record    SAMPLE event=0 misc=1 identifier=1 pid=5000003 tid=5000003 time=10008125000 cpu=0 period=1 trace.prev_comm=beta trace.prev_pid=5000003 trace.prev_prio=90 trace.prev_state=1 trace.next_comm=alpha trace.next_pid=5000001 trace.next_prio=120
record    SAMPLE event=1 misc=1 identifier=2 pid=5000001 tid=5000001 time=10009000000 cpu=0 period=1 trace.comm=worker trace.pid=5000002 trace.prio=110
record    SAMPLE event=0 misc=1 identifier=1 pid=0 tid=0 time=10009500000 cpu=2 period=1 trace.prev_comm=swapper trace.prev_pid=0 trace.prev_prio=120 trace.prev_state=0 trace.next_comm=worker trace.next_pid=5000002 trace.next_prio=110
record    SAMPLE event=3 misc=1 identifier=4 pid=5000001 tid=5000001 time=10011500000 cpu=0 period=1 trace.comm=alpha trace.pid=5000001 trace.runtime=3375000
record    SAMPLE event=0 misc=1 identifier=1 pid=5000001 tid=5000001 time=10011500000 cpu=0 period=1 trace.prev_comm=alpha trace.prev_pid=5000001 trace.prev_prio=120 trace.prev_state=1 trace.next_comm=swapper trace.next_pid=0 trace.next_prio=120
record    SAMPLE event=3 misc=1 identifier=4 pid=5000001 tid=5000002 time=10012250000 cpu=2 period=1 trace.comm=worker trace.pid=5000002 trace.runtime=2750000
record    SAMPLE event=0 misc=1 identifier=1 pid=5000001 tid=5000002 time=10012250000 cpu=2 period=1 trace.prev_comm=worker trace.prev_pid=5000002 trace.prev_prio=110 trace.prev_state=32 trace.next_comm=swapper trace.next_pid=0 trace.next_prio=120
record    SAMPLE event=1 misc=1 identifier=2 pid=0 tid=0 time=10012750000 cpu=0 period=1 trace.comm=beta trace.pid=5000003 trace.prio=100
record    SAMPLE event=0 misc=1 identifier=1 pid=0 tid=0 time=10013000000 cpu=0 period=1 trace.prev_comm=swapper trace.prev_pid=0 trace.prev_prio=120 trace.prev_state=0 trace.next_comm=beta trace.next_pid=5000003 trace.next_prio=100
record    SAMPLE event=3 misc=1 identifier=4 pid=5000003 tid=5000003 time=10014750000 cpu=0 period=1 trace.comm=beta trace.pid=5000003 trace.runtime=1750000
record    SAMPLE event=0 misc=1 identifier=1 pid=5000003 tid=5000003 time=10014750000 cpu=0 period=1 trace.prev_comm=beta trace.prev_pid=5000003 trace.prev_prio=100 trace.prev_state=4 trace.next_comm=swapper trace.next_pid=0 trace.next_prio=120
