# The scheduler's tracepoints, with the members that the kernel gives them.
tracepoint sched:sched_switch 301
member    char prev_comm[16]
member    pid_t prev_pid
member    int prev_prio
member    long prev_state
member    char next_comm[16]
member    pid_t next_pid
member    int next_prio
print     "prev_pid=%d prev_state=%s next_pid=%d", REC->prev_pid, REC->prev_state & 0xff ? __print_flags(REC->prev_state & 0xff, "|", { 1, "S" }, { 2, "D" }, { 4, "T" }, { 8, "t" }, { 16, "X" }, { 32, "Z" }, { 64, "P" }, { 128, "I" }) : "R", REC->next_pid

tracepoint sched:sched_waking 302
member    char comm[16]
member    pid_t pid
member    int prio
member    int target_cpu

tracepoint sched:sched_wakeup 303
member    char comm[16]
member    pid_t pid
member    int prio
member    int target_cpu

tracepoint sched:sched_migrate_task 304
member    __data_loc char[] comm
member    pid_t pid
member    int prio
member    int orig_cpu
member    int dest_cpu

tracepoint sched:sched_stat_runtime 305
member    __data_loc char[] comm
member    pid_t pid
member    u64 runtime

tracepoint sched:sched_wakeup_new 306
member    char comm[16]
member    pid_t pid
member    int prio
member    int target_cpu
