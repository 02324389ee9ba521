// SPDX-License-Identifier: LGPL-2.1-or-later
#include "trace/sampled_instruction.h"

#include "machine/code.h"

struct instruction sampled_instruction(const struct view *view, enum cpu_mode mode, u64 address,
				       enum instruction_set set)
{
	struct instruction traced = { .mode = set == ISA_T32 };
	struct cursor code;

	if (!address)
		return (struct instruction){ 0 };
	if (set == ISA_UNKNOWN)
		return instruction_at(view, mode, address);
	traced.arch = set == ISA_A64 ? &arch_arm64 : &arch_arm;
	code = cursor_over(code_bytes(view, mode, address), (struct byte_format){ 0 });
	traced.bytes = cursor_bytes(&code, arch_instruction_size(traced.arch, code, traced.mode));
	return traced;
}
