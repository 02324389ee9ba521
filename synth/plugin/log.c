// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * A QEMU plugin that logs each instruction that a program executes. Its arguments are to=DIR and
 * memory=on. Code that is in no file, such as QEMU's own signal trampoline, is left out.
 */
#include "synth/plugin/log.h"

#include <pthread.h>

#include "synth/host_maps.h"

/* QEMU's interface, for which Debian has no header. */
struct qemu_plugin_tb;
struct qemu_plugin_insn;
void qemu_plugin_register_vcpu_init_cb(u64 id, void (*callback)(u64, unsigned int));
void qemu_plugin_register_vcpu_tb_trans_cb(u64 id, void (*callback)(u64, struct qemu_plugin_tb *));
void qemu_plugin_register_vcpu_insn_exec_cb(struct qemu_plugin_insn *insn,
					    void (*callback)(unsigned int, void *), int flags,
					    void *data);
void qemu_plugin_register_vcpu_mem_cb(struct qemu_plugin_insn *insn,
				      void (*callback)(unsigned int, u32, u64, void *), int flags,
				      int kinds, void *data);
void qemu_plugin_register_atexit_cb(u64 id, void (*callback)(u64, void *), void *data);
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *block);
struct qemu_plugin_insn *qemu_plugin_tb_get_insn(const struct qemu_plugin_tb *block, size_t index);
const void *qemu_plugin_insn_data(const struct qemu_plugin_insn *insn);
u64 qemu_plugin_insn_vaddr(const struct qemu_plugin_insn *insn);
void *qemu_plugin_insn_haddr(const struct qemu_plugin_insn *insn);
bool qemu_plugin_mem_is_store(u32 info);
int qemu_plugin_install(u64 id, const void *info, int argc, char **argv);

const int qemu_plugin_version = 1;

enum { MOST_THREADS = 4096, LOADS_AND_STORES = 3 };

static const char *directory;
static bool logs_memory, is_child;
static FILE *logs[MOST_THREADS], *maps;
static unsigned int nr_threads;

static FILE *create(const char *name)
{
	char path[PATH_MAX];
	FILE *file;

	snprintf(path, sizeof(path), "%s/%s", directory, name);
	file = fopen(path, "we");
	if (!file) {
		perror(path);
		_Exit(1);
	}
	return file;
}

/* QEMU uses the index of a thread that has ended again. */
static void start_thread(u64 id, unsigned int index)
{
	char name[16];

	(void)id;
	if (index >= MOST_THREADS || is_child)
		return;
	snprintf(name, sizeof(name), "%u", nr_threads++);
	if (logs[index])
		fclose(logs[index]);
	logs[index] = create(name);
}

static void log_entry(unsigned int index, void *entry)
{
	if (index < MOST_THREADS && !is_child &&
	    fwrite(entry, sizeof(struct log_entry), 1, logs[index]) != 1) {
		perror(directory);
		_Exit(1);
	}
}

static void log_access(unsigned int index, u32 info, u64 address, void *data)
{
	(void)data;
	log_entry(index,
		  &(struct log_entry){ address, 0,
				       qemu_plugin_mem_is_store(info) ? LOG_STORE : LOG_LOAD });
}

static bool is_in_file(const struct qemu_plugin_insn *insn)
{
	static struct host_map map;
	u64 host = (uintptr_t)qemu_plugin_insn_haddr(insn);

	if (host < map.start || host >= map.end) {
		if (!host_map_find("/proc/self/maps", host, &map))
			map = (struct host_map){ 0 };
		if (map.path[0] == '/')
			fprintf(maps, "%" PRIx64 " %" PRIx64 " %s\n", qemu_plugin_insn_vaddr(insn),
				host - map.start + map.offset, map.path);
	}
	return map.path[0] == '/';
}

/* QEMU translates on one thread at a time, and keeps the entries for as long as it runs. */
static void translate(u64 id, struct qemu_plugin_tb *block)
{
	(void)id;
	for (size_t i = 0; !is_child && i < qemu_plugin_tb_n_insns(block); i++) {
		struct qemu_plugin_insn *insn = qemu_plugin_tb_get_insn(block, i);
		const u8 *code = qemu_plugin_insn_data(insn);
		struct log_entry *entry;

		if (!i && !is_in_file(insn))
			return;
		entry = malloc(sizeof(*entry));
		if (!entry)
			abort();
		*entry = (struct log_entry){ qemu_plugin_insn_vaddr(insn),
					     code[0] | code[1] << 8 | code[2] << 16 |
						     (u32)code[3] << 24 };
		qemu_plugin_register_vcpu_insn_exec_cb(insn, log_entry, 0, entry);
		if (logs_memory)
			qemu_plugin_register_vcpu_mem_cb(insn, log_access, 0, LOADS_AND_STORES,
							 NULL);
	}
}

static void flush_logs(void)
{
	fflush(NULL);
}

static void finish(u64 id, void *data)
{
	(void)id, (void)data;
	flush_logs();
}

static void become_child(void)
{
	is_child = true;
}

int qemu_plugin_install(u64 id, const void *info, int argc, char **argv)
{
	(void)info;
	for (int i = 0; i < argc; i++) {
		if (!strncmp(argv[i], "to=", 3))
			directory = strdup(argv[i] + 3);
		logs_memory |= !strcmp(argv[i], "memory=on");
	}
	if (!directory)
		return -1;
	maps = create("maps");
	pthread_atfork(flush_logs, NULL, become_child);
	qemu_plugin_register_vcpu_init_cb(id, start_thread);
	qemu_plugin_register_vcpu_tb_trans_cb(id, translate);
	qemu_plugin_register_atexit_cb(id, finish, NULL);
	return 0;
}
