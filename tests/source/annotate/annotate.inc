# A recording that is annotated.
expect    truth values
requires  option annotate --stdio
requires  program objdump
feature   HOSTNAME hostname=twin
