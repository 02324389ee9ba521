// SPDX-License-Identifier: GPL-2.0
/* The rules from a stripped Go program's table, against the .debug_frame of the same program. */
#include "base/lines.h"
#include "image/images.h"
#include "tests/image/program.h"

static bool build_programs(const char *architecture)
{
	put_text("p.go", "package main\nfunc main() { println(1) }\n");
	return !shell("export GOARCH=%s CGO_ENABLED=0 GOFLAGS= GOTOOLCHAIN=local && "
		      "go build -ldflags=-compressdwarf=false -o reference p.go && "
		      "objcopy --strip-all reference stripped",
		      architecture)
			.status;
}

static const struct rule *rule_at_address(struct image *image, u64 address)
{
	enum search_result why;
	const struct elf_file *binary = image_binary(image, &why);
	const struct segment *first = binary->segments.at;

	return image_rule(image, address - first->address + first->offset, true);
}

static void compare(struct __test_metadata *_metadata)
{
	struct image_key key = { .kind = IMAGE_FILE, .file = { .path = scratch("stripped") } };
	struct pp_error error;
	struct images *images = images_new(&(struct images_options){ .symfs = "/" }, &error);
	struct image *image = images_add(images, &key, "p", "p");
	size_t rows = 0, with_rule = 0;
	struct lines lines = { 0 };
	const struct rule *rule;

	/* Each row is an address, and how far the CFA is above the stack pointer from there on. */
	text_puts(&lines.text, shell("readelf -wF reference | "
				     "sed -En 's/^([0-9a-f]+) [er]sp\\+([0-9]+) .*/\\1 \\2/p'")
				       .out);
	text_string(&lines.text);
	for (char *line; (line = lines_next(&lines)); rows++) {
		u64 address = strtoull(next_word(&line), NULL, 16);

		rule = address ? rule_at_address(image, address) : NULL;
		if (!rule)
			continue;
		with_rule++;
		ASSERT_EQ(strtol(line, NULL, 10), rule->cfa.offset) TH_LOG("at %" PRIx64, address);
	}
	EXPECT_LT(3000, with_rule);
	EXPECT_LT(rows * 95, with_rule * 100);
	EXPECT_EQ(NULL,
		  rule_at_address(image, address_in("reference", "runtime.mcall\\(.abi0\\)\\?")));
	rule = rule_at_address(image, address_in("reference", "runtime.goexit\\(.abi0\\)\\?"));
	ASSERT_NE(NULL, rule);
	EXPECT_EQ(LOCATION_NONE, rule->return_address.kind);
	images_free(images);
}

TEST(every_frame_has_the_size_that_dwarf_gives_it)
{
	static const char *const architectures[] = { "amd64", "386" };

	NEED_PROGRAM("go");
	if (shell("objdump -i | grep -q elf64-x86-64").status)
		SKIP(return, "these binutils do not know x86");
	for (size_t i = 0; i < ARRAY_SIZE(architectures); i++) {
		ASSERT_TRUE(build_programs(architectures[i]));
		compare(_metadata);
	}
}

TEST_HARNESS_MAIN
