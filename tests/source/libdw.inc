# The binaries are where the recording says. A perf that has several readers of DWARF uses only
# libdw, so that another does not make up for its faults.
binaries  in-place
requires  feature dwarf
file      home/.perfconfig
line      [addr2line]
line      style = libdw
