// SPDX-License-Identifier: LGPL-2.1-or-later
/* The bytes of an image's instructions. */
#include "image/elf_symbols.h"
#include "image/private.h"

struct bytes image_code(struct image *image, u64 offset)
{
	enum search_result why;
	const struct elf_file *binary = image_binary(image, &why);

	if (!binary || offset >= binary->bytes.size)
		return (struct bytes){ 0 };
	return (struct bytes){ binary->bytes.data + offset, binary->bytes.size - (size_t)offset };
}

static void find_kernel_code(struct loaded_image *image)
{
	struct images *images = image->images;
	struct symbols symbols = { 0 };

	if (images->kcore && elf_open(&image->kcore, images->kcore)) {
		image->code = &image->kcore;
		return;
	}
	image_search(image);
	if (!image->binary.elf)
		return;
	images->out_of_memory |=
		!elf_add_symbols(&symbols, &image->binary, SHT_SYMTAB, &image->binary);
	image->code = &image->binary;
	image->code_bias = kernel_shift(images, &symbols, &image->image.key);
	symbols_free(&symbols);
}

struct bytes image_kernel_code(struct image *kernel, u64 address)
{
	struct loaded_image *image = loaded(kernel);
	struct cursor c;
	struct code code;

	if (!image->code_searched) {
		pthread_mutex_lock(&image->lock);
		if (!image->code_searched)
			find_kernel_code(image);
		image->code_searched = true;
		pthread_mutex_unlock(&image->lock);
	}
	if (!image->code || !elf_code(image->code, address + image->code_bias, &code))
		return (struct bytes){ 0 };
	c = code_cursor(&code, 0);
	return cursor_bytes(&c, cursor_left(&c));
}
