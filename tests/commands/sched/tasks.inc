# Two processes, of which alpha has a second thread.
record    FORK pid=5000001 ppid=5000000 tid=5000001 ptid=5000000 id.identifier=1
record    COMM pid=5000001 tid=5000001 comm=alpha id.identifier=1
record    FORK pid=5000001 ppid=5000001 tid=5000002 ptid=5000001 id.identifier=1
record    COMM pid=5000001 tid=5000002 comm=worker id.identifier=1
record    FORK pid=5000003 ppid=5000001 tid=5000003 ptid=5000001 id.identifier=1
record    COMM pid=5000003 tid=5000003 comm=beta id.identifier=1
