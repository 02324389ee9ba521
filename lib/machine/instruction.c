// SPDX-License-Identifier: LGPL-2.1-or-later
#include "machine/instruction.h"

#include "machine/code.h"

/* It tells the architecture: a process can be of another word size than its kernel. */
static const struct elf_file *file_with_code(const struct view *view, const struct map *map,
					     enum cpu_mode mode)
{
	enum search_result why;
	const struct elf_file *binary = image_binary(map->image, &why);

	return binary || mode == MODE_USER ? binary : image_kernel_file(view->kernel->image);
}

static struct instruction read_instruction(const struct view *view, const struct map *map,
					   enum cpu_mode mode, u64 address)
{
	const struct elf_file *file = file_with_code(view, map, mode);
	struct instruction found = { 0 };
	struct byte_format format;
	struct cursor code;

	if (!file || !file->arch)
		return found;
	found.arch = file->arch;
	found.big_endian = file->format.big_endian;
	if (found.arch->mode_bits &&
	    !image_code_mode(map->image, map_offset(map, address), &found.mode))
		return found;
	format.big_endian = found.big_endian;
	format.word_size = found.arch->word_size;
	code = cursor_over(code_bytes(view, mode, address), format);
	found.bytes = cursor_bytes(&code, arch_instruction_size(found.arch, code, found.mode));
	return found;
}

struct instruction instruction_at(const struct view *view, enum cpu_mode mode, u64 address)
{
	bool is_of_host = mode == MODE_USER || mode == MODE_KERNEL;
	const struct map *map = is_of_host ? code_map(view, mode, address) : NULL;
	struct instruction found = { 0 };

	if (!map)
		return found;
	found = read_instruction(view, map, mode, address);
	if (!found.bytes.size)
		image_count_loss(map->image, "images with instructions that cannot be shown");
	return found;
}
