# A recording of x86_64.source whose samples have registers and a stack.
# Its cases give --max-stack, so that a step past the stack's end plays no part.
expect    truth source
machine   x86_64.source
requires  feature unwind
requires  program addr2line
feature   HOSTNAME hostname=twin
feature   ARCH arch=x86_64
event     name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x3023 sample_regs_user=0x1c0 sample_stack_user=16 exclude_callchain_user=1
