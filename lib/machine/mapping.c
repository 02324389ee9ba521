// SPDX-License-Identifier: LGPL-2.1-or-later
#include "machine/mapping.h"

#define KERNEL_NAME "[kernel.kallsyms]"

enum { KSYMBOL_UNREGISTER = 1 };

struct wanted_path {
	const struct features *features;
	const char *path;
};

static bool has_path(const void *index, const void *argument)
{
	const struct wanted_path *wanted = argument;

	return same_string(wanted->features->build_ids.at[(uintptr_t)index - 1].file.path,
			   wanted->path);
}

static u64 digest_of(const char *path)
{
	return hash_bytes(0, path, strlen(path));
}

/* A pipe can add to the table at any time. */
static bool index_build_ids(struct mapper *mapper)
{
	const struct features *features = &mapper->header->features;

	while (mapper->indexed < features->build_ids.count) {
		const struct build_id_entry *entry = &features->build_ids.at[mapper->indexed++];
		unsigned int mode = entry->misc & MISC_MODE_MASK;

		if (mode != MODE_GUEST_KERNEL && mode != MODE_GUEST_USER &&
		    !hash_add(&mapper->build_ids, digest_of(entry->file.path),
			      (void *)(uintptr_t)mapper->indexed))
			return false;
	}
	return true;
}

static struct build_id listed_id(const struct mapper *mapper, const char *path)
{
	struct wanted_path wanted = { &mapper->header->features, path };
	size_t index = (uintptr_t)hash_find(&mapper->build_ids, digest_of(path), has_path, &wanted);

	return index ? wanted.features->build_ids.at[index - 1].file.id : (struct build_id){ 0 };
}

static struct map map_of(const struct record *record)
{
	const struct mmap_record *m = &record->mmap;
	bool executable = !(record->misc & MISC_MMAP_DATA) || m->prot & MAP_RUNNABLE;

	return (struct map){ m->start, m->start + MIN(m->length, UINT64_MAX - m->start),
			     m->file_offset, NULL, executable };
}

static bool is_anonymous(const char *path)
{
	static const char *const prefixes[] = { "//anon", "/dev/zero", "/anon_hugepage", "[anon",
						"[stack", "[heap]",    "/SYSV" };

	for (size_t i = 0; i < ARRAY_SIZE(prefixes); i++)
		if (starts_with(path, prefixes[i]))
			return true;
	return false;
}

static bool is_compat_vdso(const struct mapper *mapper, const struct map *map)
{
	const struct arch *arch = images_search(mapper->images)->arch;

	return arch && arch->compat && map->end <= BIT(32) &&
	       (listed_id(mapper, "[vdso32]").size || !listed_id(mapper, "[vdso]").size);
}

bool map_user(struct mapper *mapper, const struct record *record, struct map *map)
{
	const struct mmap_record *m = &record->mmap;
	struct image_key key = { IMAGE_FILE, { m->path, m->build_id, m->inode } };
	const char *short_name = NULL;
	char path[32], jit_name[32];

	*map = map_of(record);
	if (!index_build_ids(mapper))
		return false;
	if (is_anonymous(m->path)) {
		key = (struct image_key){ map->executable ? IMAGE_JIT : IMAGE_MEMORY, { m->path } };
		map->offset = map->start;
	} else if (same_string(m->path, "[vdso]")) {
		key.kind = IMAGE_VDSO;
		key.file.path = is_compat_vdso(mapper, map) ? "[vdso32]" : "[vdso]";
		map->offset = 0;
	}
	if (key.kind == IMAGE_JIT) {
		snprintf(path, sizeof(path), "/tmp/perf-%d.map", m->pid);
		snprintf(jit_name, sizeof(jit_name), "[JIT] tid %d", m->pid);
		key.file.path = path;
		short_name = jit_name;
	}
	if (!key.file.id.size)
		key.file.id = listed_id(mapper, key.file.path);
	map->image = images_add(mapper->images, &key, key.file.path,
				short_name ? short_name : last_component(key.file.path));
	return map->image;
}

static bool is_module(const char *path)
{
	const char *extension = strstr(last_component(path), ".ko");

	if (path[0] == '[')
		return !starts_with(path, "[kernel.") && !starts_with(path, "[guest.kernel");
	return extension && (!extension[3] || extension[3] == '.');
}

/* The table has the kernel under its own name, or under the path of its vmlinux. */
static const struct build_id_record *kernel_entry(const struct features *features)
{
	array_for_each(entry, &features->build_ids)
		if ((entry->misc & MISC_MODE_MASK) == MODE_KERNEL && !is_module(entry->file.path) &&
		    (entry->file.path[0] == '/' || starts_with(entry->file.path, "[kernel.")))
			return &entry->file;
	return NULL;
}

static bool add_kernel(struct mapper *mapper, struct image_key *key, struct map *map)
{
	const struct build_id_record *entry = kernel_entry(&mapper->header->features);
	bool from_vmlinux = entry && strstr(entry->path, "vmlinux");

	key->kind = IMAGE_KERNEL;
	key->file.path = entry ? entry->path : KERNEL_NAME;
	if (entry && !key->file.id.size)
		key->file.id = entry->id;
	map->offset = map->start;
	map->image = images_add(mapper->images, key, key->file.path,
				from_vmlinux ? "[kernel.vmlinux]" : last_component(key->file.path));
	return map->image;
}

bool map_default_kernel(struct mapper *mapper, struct map *map)
{
	*map = (struct map){ .executable = true };
	return add_kernel(mapper, &(struct image_key){ 0 }, map);
}

/* "/lib/modules/6.1/kernel/snd-pcm.ko.xz" is "[snd_pcm]". */
static void name_module(char *name, size_t size, const char *path)
{
	const char *file = last_component(path), *extension = strstr(file, ".ko");

	if (path[0] == '[' || !extension) {
		snprintf(name, size, "%s", file);
		return;
	}
	snprintf(name, size, "[%.*s]", (int)(extension - file), file);
	for (char *dash = name; (dash = strchr(dash, '-'));)
		*dash = '_';
}

bool map_kernel(struct mapper *mapper, const struct record *record, struct map *map)
{
	const struct mmap_record *m = &record->mmap;
	struct image_key key = { IMAGE_MODULE, { m->path, m->build_id }, m->start };
	struct build_id listed;
	char name[128];

	*map = map_of(record);
	if (starts_with(m->path, "[kernel.kallsyms")) {
		const char *bracket = strchr(m->path, ']');

		/* The name ends with that of a symbol, and the file offset is its address. */
		key.anchor = bracket && bracket[1] ? bracket + 1 : NULL;
		key.address = m->file_offset;
		return add_kernel(mapper, &key, map);
	}
	if (m->path[0] != '/' && m->path[0] != '[')
		return true;
	if (!index_build_ids(mapper))
		return false;
	listed = listed_id(mapper, m->path);
	if (!key.file.id.size)
		key.file.id = listed;
	name_module(name, sizeof(name), m->path);
	map->offset = 0;
	map->image = images_add(mapper->images, &key, listed.size ? m->path : name, name);
	return map->image;
}

bool map_kernel_code(struct mapper *mapper, const struct record *record, struct map *map)
{
	u64 start = record->ksymbol.addr;
	const char *name = record->ksymbol.name;
	struct image_key key = { IMAGE_KERNEL_CODE, { name }, start };

	*map = (struct map){ start, start + record->ksymbol.length, start, NULL, true };
	if (record->ksymbol.flags & KSYMBOL_UNREGISTER)
		return true;
	map->image = images_add(mapper->images, &key, name, name);
	return map->image;
}
