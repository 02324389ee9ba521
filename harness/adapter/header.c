// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/header.h"

#include "base/lines.h"
#include "data/features.h"
#include "harness/adapter/attr.h"
#include "harness/adapter/form.h"

/* The first form that matches is taken. */
static const struct feature_form {
	const char *feature, *form;
} forms[] = {
	{ "HOSTNAME", "hostname : {hostname:s}" },
	{ "OSRELEASE", "os release : {os_release:s}" },
	{ "VERSION", "perf version : {version:s}" },
	{ "ARCH", "arch : {arch:s}" },
	{ "NRCPUS", "nrcpus online : {cpus_online:d}" },
	{ "NRCPUS", "nrcpus avail : {cpus_available:d}" },
	{ "CPUDESC", "cpudesc : {cpu_desc:s}" },
	{ "CPUID", "cpuid : {cpu_id:s}" },
	{ "TOTAL_MEM", "total memory : {total_memory:d} kB" },
	{ "CMDLINE", "cmdline : <{argument:w} >*" },
	{ "CPU_TOPOLOGY", "sibling sockets : {sockets:s}" },
	{ "CPU_TOPOLOGY", "sibling cores : {sockets:s}" },
	{ "CPU_TOPOLOGY", "sibling dies : {dies:s}" },
	{ "CPU_TOPOLOGY", "sibling threads : {threads:s}" },
	{ "CPU_TOPOLOGY", "CPU {_:d}: Core ID {core:d}, <Die ID {die:d},> Socket ID {socket:d}" },
	{ "NUMA_TOPOLOGY", "node{node:d} meminfo : total = {total:d} kB, free = {free:d} kB" },
	{ "NUMA_TOPOLOGY", "node{_:d} cpu list : {cpus:s}" },
	{ "BRANCH_STACK", "contains samples with branch stack" },
	{ "PMU_MAPPINGS", "pmu mappings: <{name:w} = {type:d}<,> >*" },
	{ "GROUP_DESC", "group: {name:s}\\{<{member:s},>*{member:s}}" },
	{ "AUXTRACE", "contains AUX area data {_:s}" },
	{ "STAT", "contains stat data" },
	{ "CACHE", "L{level:d} {type:w} {size:w} [{cpus:s}]" },
	{ "SAMPLE_TIME", "time of first sample : {first_time:t}" },
	{ "SAMPLE_TIME", "time of last sample : {last_time:t}" },
	{ "MEM_TOPOLOGY", "memory nodes (nr {nodes:d}, block size {block_size:x}):" },
	{ "MEM_TOPOLOGY", "{node:d} [{bytes:z}]: {members:s}" },
	{ "CLOCKID", "clockid frequency: {clock_resolution:d} MHz" },
	{ "DIR_FORMAT", "directory data version : {directory_version:d}" },
	{ "BPF_BTF", "btf info of id {id:d}" },
	{ "COMPRESSED", "compressed : Zstd{type=1}, level = {level:d}, ratio = {ratio:d}" },
	{ "COMPRESSED", "compressed : Unknown{type=0}, level = {level:d}, ratio = {ratio:d}" },
	{ "CPU_PMU_CAPS", "cpu pmu capabilities: <{name:s}={value:s}, >*{name:s}={value:s}" },
	{ "PMU_CAPS", "{pmu:w} pmu capabilities: <{name:s}={value:s}, >*{name:s}={value:s}" },
	{ "CLOCK_DATA", "clockid: {clock:w} ({id:d})" },
	{ "CLOCK_DATA", "reference time: {_:s} = {wall_ns:t} (TOD) = {clock_ns:t} ({_:s})" },
	{ "CPU_DOMAIN_INFO", "Domain cpu list : {cpus:s}" },
	{ "HYBRID_TOPOLOGY", "{pmu:w} cpu list : {cpus:s}" },
	{ "CPU_DOMAIN_INFO", "schedstat version : {version:d}" },
	{ "CPU_DOMAIN_INFO", "Maximum sched domains : {most:d}" },
	{ "CPU_DOMAIN_INFO", "cpu : {cpu:d}" },
	{ "CPU_DOMAIN_INFO", "nr_domains : {nr:d}" },
	{ "CPU_DOMAIN_INFO", "Domain : {domain:d}" },
	{ "CPU_DOMAIN_INFO", "Domain name : {name:s}" },
	{ "CPU_DOMAIN_INFO", "Domain cpu map : {mask:w}" },
	{ "CPU_DOMAIN_INFO", "cpu {_:d} domain {_:d} : {_:s} cpu map = {mask:w}, {_:s}" },
	{ "E_MACHINE", "e_machine : {elf_machine:d}" },
	{ "E_MACHINE", "e_flags : {elf_flags:d}" },
	{ "CLN_SIZE", "cacheline size: {cache_line:d}" },
	{ "MEMORY_RANGES",
	  "range{_:d}: [{base:x}-{last:x}], node = {node:d}, "
	  "local_region_id = {local_region:d}, remote_region_id = {remote_region:d}" },
};

static bool accepts_header(const struct words *arguments)
{
	return words_contain(arguments, "--header-only");
}

static bool read_feature(struct facts *facts, const char *line)
{
	for (const struct feature_form *f = forms; f < forms + ARRAY_SIZE(forms); f++) {
		struct fact_item read = { 0 }, *feature;

		if (!form_read(f->form, line, facts, &read))
			continue;
		feature = facts_find_or_add(facts, format(&facts->arena, KIND_FEATURE_PREFIX "%s",
							  f->feature));
		feature->key = feature->kind;
		feature->line = feature->line ? feature->line : line;
		/* What is called MHz there is the resolution in nanoseconds, times 1000. */
		if (same_string(f->feature, "CLOCKID") && read.facts[0].number % 1000 == 0)
			read.facts[0].number /= 1000;
		for (size_t i = 0; i < read.nr_facts; i++)
			item_add(facts, feature, read.facts[i]);
		return true;
	}
	return false;
}

/* A perf leaves out of this list the features that it is too old for, or was built without. */
static const char *missing_features(struct facts *facts, const char *list)
{
	char *rest = must(arena_strdup(&facts->arena, list));
	struct text kept = { 0 };

	for (const char *name; (name = next_word(&rest));) {
		unsigned int feature = feature_named(name);

		if (feature > FEATURE_TRACING_DATA && feature <= FEATURE_CLOCK_DATA &&
		    !starts_with(name, "BPF_"))
			text_printf(&kept, "%s%s", kept.size ? " " : "", name);
	}
	return keep_text(&facts->arena, &kept);
}

static void read_other_line(struct facts *facts, const char *line)
{
	size_t label_length = strcspn(line, ":");
	const char *label = squeeze_spaces(&facts->arena, line, label_length);
	const char *value =
		squeezed_line(&facts->arena, line + label_length + !!line[label_length]);
	struct fact_item *item;

	/* The date is that of the file, and not of the recording. */
	if (!*label || starts_with(label, "====") || same_string(label, "captured on"))
		return;
	if (ends_with(label, " empty") || ends_with(line, "not available"))
		return;
	if (same_string(label, "missing features"))
		value = missing_features(facts, value);
	item = facts_add(facts, KIND_HEADER_LINE);
	item->key = label;
	item->line = line;
	item_add(facts, item, text_fact("value", value));
}

void header_read_line(struct facts *facts, const char *line)
{
	struct fact_item event = { 0 };

	line += strspn(line, "# \t");
	if (form_read("event : {fields:s}", line, facts, &event))
		attr_read(facts, event.facts[0].text, " = ");
	else if (!read_feature(facts, line))
		read_other_line(facts, line);
}

static void read_header(struct facts *facts, const struct words *arguments, char *output)
{
	(void)arguments;
	for (const char *line; (line = next_output_line(&output));) {
		if (line[strspn(line, " \t")] == '#')
			header_read_line(facts, line);
		else if (!is_blank(line))
			facts_add_unreadable(facts, line);
	}
}

bool header_shows(const char *kind, const char *name)
{
	if (same_string(kind, KIND_EVENT))
		return true;
	if (!starts_with(kind, KIND_FEATURE_PREFIX))
		return false;
	kind += strlen(KIND_FEATURE_PREFIX);
	for (const struct feature_form *f = forms; f < forms + ARRAY_SIZE(forms); f++)
		if (same_string(f->feature, kind) && (!name || form_has(f->form, name)))
			return true;
	return false;
}

static bool shows_in_header(const struct words *arguments, const char *kind, const char *name)
{
	(void)arguments;
	return header_shows(kind, name);
}

const struct adapter header_adapter = {
	.name = "header",
	.noun = "entries",
	.accepts = accepts_header,
	.read = read_header,
	.shows = shows_in_header,
};
