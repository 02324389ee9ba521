// SPDX-License-Identifier: LGPL-2.1-or-later
#include "machine/mapping.h"

#include "base/parse.h"

#define KERNEL_NAME "[kernel.kallsyms]"
#define KERNEL_PREFIX "[kernel.kallsyms"

enum {
	KSYMBOL_UNREGISTER = 1,
	HOST_MACHINE = -1, /* the pid of a build id that is not a guest's */
	LONGEST_MODULE_NAME = 128,
	SMALLEST_PAGE = 4096,
};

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

/* The mode alone does not tell: "perf inject -b" marks some of the host's files as a guest's. */
static bool is_of_guest(const struct build_id_entry *entry)
{
	unsigned int mode = entry->misc & MISC_MODE_MASK;

	return (mode == MODE_GUEST_KERNEL || mode == MODE_GUEST_USER) &&
	       entry->file.pid != HOST_MACHINE;
}

/* A pipe can add to the table at any time. */
static bool index_build_ids(struct mapper *mapper)
{
	const struct features *features = &mapper->header->features;

	while (mapper->indexed < features->build_ids.count) {
		const struct build_id_entry *entry = &features->build_ids.at[mapper->indexed++];

		if (!is_of_guest(entry) &&
		    !hash_add(&mapper->build_ids, digest_of(entry->file.path),
			      (void *)(uintptr_t)mapper->indexed))
			return false;
	}
	return true;
}

static struct build_id listed_id(const struct mapper *mapper, const char *path)
{
	struct wanted_path wanted = { .features = &mapper->header->features, .path = path };
	size_t index = (uintptr_t)hash_find(&mapper->build_ids, digest_of(path), has_path, &wanted);

	return index ? wanted.features->build_ids.at[index - 1].file.id : (struct build_id){ 0 };
}

static struct map map_of(const struct record *record)
{
	const struct mmap_record *m = &record->mmap;
	bool executable = !(record->misc & MISC_MMAP_DATA) || m->prot & MAP_RUNNABLE;

	return (struct map){ .start = m->start,
			     .end = m->start + MIN(m->length, UINT64_MAX - m->start),
			     .offset = m->file_offset,
			     .executable = executable };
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

/* "perf inject -B" writes the path of its own temporary copy. */
static bool is_vdso(const char *path)
{
	return same_string(path, "[vdso]") || starts_with(path, "/tmp/perf-vdso.so-");
}

static bool is_compat_vdso(const struct mapper *mapper, const struct map *map)
{
	const struct arch *arch = images_search(mapper->images)->arch;

	return arch && arch->compat && map->end <= BIT(32) &&
	       (listed_id(mapper, "[vdso32]").size || !listed_id(mapper, "[vdso]").size);
}

struct image *jit_image(struct mapper *mapper, s32 pid)
{
	char path[sizeof("/tmp/perf--2147483648.map")], name[sizeof("[JIT] tid -2147483648")];
	struct image_key key = { .kind = IMAGE_JIT, .file = { .path = path, .pid = pid } };

	snprintf(path, sizeof(path), "/tmp/perf-%d.map", pid);
	snprintf(name, sizeof(name), "[JIT] tid %d", pid);
	return images_add(mapper->images, &key, path, name);
}

/* "perf inject -B" writes JIT code's map under the name that perf has given it. */
static bool is_perf_map(const char *path, s32 *pid)
{
	char digits[sizeof("2147483647")];
	int length = 0;
	u64 number;

	if (sscanf(path, "/tmp/perf-%10[0-9].map%n", digits, &length) != 1 || !length ||
	    path[length] || !parse_u64(digits, 10, &number) || number > INT32_MAX)
		return false;
	*pid = (s32)number;
	return true;
}

/*
 * A runtime that never has a page both writable and executable maps its code twice, from a memfd
 * or another file without a name. But a program may be in such a file too, so both are kept.
 */
static bool may_be_jit_code(const struct mmap_record *m, const struct map *map)
{
	return map->executable && !map->image->key.file.id.size &&
	       (is_deleted_path(m->path) || starts_with(m->path, "/memfd:") ||
		m->flags & MAP_FLAG_SHARED);
}

static bool map_file(struct mapper *mapper, const struct mmap_record *m, struct map *map)
{
	struct image_key key = {
		.kind = IMAGE_FILE,
		.file = { .path = m->path, .id = m->build_id, .inode = m->inode, .pid = m->pid },
	};

	if (!index_build_ids(mapper))
		return false;
	if (is_vdso(m->path)) {
		key.kind = IMAGE_VDSO;
		key.file.path = is_compat_vdso(mapper, map) ? "[vdso32]" : "[vdso]";
		map->offset = 0;
	}
	if (!key.file.id.size)
		key.file.id = listed_id(mapper, key.file.path);
	map->image = images_add(mapper->images, &key, key.file.path, last_component(key.file.path));
	if (!map->image || !may_be_jit_code(m, map))
		return map->image;
	map->jit = jit_image(mapper, m->pid);
	return map->jit;
}

bool map_user(struct mapper *mapper, const struct record *record, struct map *map)
{
	const struct mmap_record *m = &record->mmap;
	struct image_key memory = { .kind = IMAGE_MEMORY, .file = { .path = m->path } };
	s32 pid = m->pid;

	*map = map_of(record);
	if (!is_anonymous(m->path) && !is_perf_map(m->path, &pid))
		return map_file(mapper, m, map);
	map->offset = map->start;
	if (map->executable)
		map->image = jit_image(mapper, pid);
	else
		map->image = images_add(mapper->images, &memory, m->path, last_component(m->path));
	return map->image;
}

static bool is_module(const char *path)
{
	const char *extension = strstr(last_component(path), ".ko");

	if (path[0] == '[')
		return !starts_with(path, "[kernel.") && !starts_with(path, "[guest.kernel");
	return extension && (!extension[strlen(".ko")] || extension[strlen(".ko")] == '.');
}

bool is_kernel_map(const struct record *record)
{
	const struct mmap_record *m = &record->mmap;

	if (starts_with(m->path, KERNEL_PREFIX))
		return true;
	/* A process can map a module's file too, and has maps with names in brackets. */
	if (record_mode(record) == MODE_USER || record->misc & MISC_MMAP_DATA ||
	    !is_module(m->path))
		return false;
	return m->path[0] == '/' || (m->start & UPPER_HALF && !same_string(m->path, "[vsyscall]"));
}

static bool is_kernel_entry(const struct build_id_entry *entry)
{
	const char *path = entry->file.path;

	if (is_of_guest(entry) || is_module(path))
		return false;
	if (starts_with(path, "[kernel."))
		return true;
	return path[0] == '/' && (entry->misc & MISC_MODE_MASK) == MODE_KERNEL;
}

/* The table has the kernel under its own name, or under the path of its vmlinux. */
static const struct build_id_record *kernel_entry(const struct features *features)
{
	array_for_each(entry, &features->build_ids)
		if (is_kernel_entry(entry))
			return &entry->file;
	return NULL;
}

static bool add_kernel(struct mapper *mapper, struct image_key *key, struct map *map)
{
	const struct build_id_record *entry = kernel_entry(&mapper->header->features);
	const char *path = entry ? entry->path : KERNEL_NAME;
	const char *short_name = strstr(path, "vmlinux") ? "[kernel.vmlinux]" :
							   last_component(path);

	key->kind = IMAGE_KERNEL;
	key->file.path = path;
	if (entry && !key->file.id.size)
		key->file.id = entry->id;
	map->offset = map->start;
	map->image = images_add(mapper->images, key, path, short_name);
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

static bool map_vmlinux(struct mapper *mapper, const struct mmap_record *m, struct map *map)
{
	const char *bracket = strchr(m->path, ']');
	/* The name ends with that of a symbol, and the file offset is its address. */
	struct image_key key = { .file = { .id = m->build_id },
				 .address = m->file_offset,
				 .anchor = bracket && bracket[1] ? bracket + 1 : NULL };

	/* An old perf began the kernel at 0, and so laid it over all of user space. */
	if (!map->start && key.anchor && key.address < map->end)
		map->start = key.address - key.address % SMALLEST_PAGE;
	return add_kernel(mapper, &key, map);
}

static bool map_module(struct mapper *mapper, const struct mmap_record *m, struct map *map)
{
	struct image_key key = { .kind = IMAGE_MODULE,
				 .file = { .path = m->path, .id = m->build_id },
				 .address = m->start };
	char name[LONGEST_MODULE_NAME];
	struct build_id listed;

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

bool map_kernel(struct mapper *mapper, const struct record *record, struct map *map)
{
	const struct mmap_record *m = &record->mmap;

	*map = map_of(record);
	if (starts_with(m->path, KERNEL_PREFIX))
		return map_vmlinux(mapper, m, map);
	if (m->path[0] == '/' || m->path[0] == '[')
		return map_module(mapper, m, map);
	return true;
}

bool map_kernel_code(struct mapper *mapper, const struct record *record, struct map *map)
{
	u64 start = record->ksymbol.addr;
	const char *name = record->ksymbol.name;
	struct image_key key = { .kind = IMAGE_KERNEL_CODE,
				 .file = { .path = name },
				 .address = start };

	*map = (struct map){ .start = start,
			     .end = start + record->ksymbol.length,
			     .offset = start,
			     .executable = true };
	if (record->ksymbol.flags & KSYMBOL_UNREGISTER)
		return true;
	map->image = images_add(mapper->images, &key, name, name);
	return map->image;
}
