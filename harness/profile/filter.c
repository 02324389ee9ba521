// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/profile/filter.h"

#include "harness/profile/frames.h"

bool is_in_ranges(const char *list, u64 number)
{
	for (char *end; *list; list = end + (*end != '\0')) {
		u64 first = strtoull(list, &end, 10);
		u64 last = *end == '-' ? strtoull(end + 1, &end, 10) : first;

		if (number >= first && number <= last)
			return true;
	}
	return false;
}

/* "START,STOP" in seconds, of which both are in the window and either may be left out. */
static bool is_between_times(char *window, u64 time)
{
	const char *start_text = strsep(&window, ",");
	u64 start = 0, stop = UINT64_MAX;

	if (*start_text)
		parse_time(start_text, &start);
	if (window && *window)
		parse_time(window, &stop);
	return time >= start && time <= stop;
}

/*
 * "10%-30%", "10%/2" for the second tenth, or "10%" for the first. A time on the border of two
 * slices is in the later one, and the last sample is in the last.
 */
static bool is_in_slice(const char *slice, const struct written *span, u64 time)
{
	u64 first = written_value(span, "first_time", 0),
	    last = written_value(span, "last_time", 0);
	char *rest;
	u64 size = strtoull(slice, &rest, 10), from = 0, to = size;

	if (starts_with(rest, "%-")) {
		from = size;
		to = strtoull(rest + strlen("%-"), NULL, 10);
	} else if (starts_with(rest, "%/")) {
		to = size * strtoull(rest + strlen("%/"), NULL, 10);
		from = to - size;
	}
	return (time - first) * 100 >= from * (last - first) &&
	       (to == 100 || (time - first) * 100 < to * (last - first));
}

static bool is_in_time(const struct profile *profile, const struct request *request, u64 time)
{
	const char *option = request_value(request, NULL, "--time");
	const struct written *span = profile_feature(profile, "SAMPLE_TIME");
	char *rest = option ? must(arena_strdup(profile->arena, option)) : NULL;
	bool is_by_percent = option && span && strchr(option, '%');

	if (span && !is_by_percent && request_has(request, NULL, "--reltime"))
		time -= written_value(span, "first_time", 0);
	for (char *part; (part = strsep(&rest, is_by_percent ? "," : " "));)
		if (is_by_percent ? is_in_slice(part, span, time) : is_between_times(part, time))
			return true;
	return !option;
}

/* Samples of one event may turn the output on, and those of another off. */
static bool is_switched_on(const struct profile *profile, const struct request *request,
			   const struct profile_sample *sample)
{
	const char *on = request_value(request, NULL, "--switch-on");
	const char *off = request_value(request, NULL, "--switch-off");
	bool is_on = !on, is_the_switch = false;

	for (const struct profile_sample *each = profile->samples.at; each <= sample; each++) {
		const char *awaited = is_on ? off : on;

		is_the_switch = awaited &&
				same_string(profile->events.at[each->event].name, awaited);
		if (is_the_switch)
			is_on = !is_on;
	}
	return is_the_switch ? request_has(request, NULL, "--show-on-off-events") : is_on;
}

static bool allows_number(const char *list, s64 number)
{
	return !list || is_in_ranges(list, (u64)number);
}

static bool allows_name(const char *list, const char *name)
{
	return !list || (name && word_index(list, ",", name) >= 0);
}

static bool allows_file(const char *list, const struct site *code)
{
	return allows_name(list, site_file_name(code)) ||
	       (code->region && allows_name(list, code->region->path));
}

/* The list may have addresses too: that of the sample, or one of a range that ends there. */
static bool allows_symbol(const struct profile *profile, const struct request *request,
			  const struct site *code)
{
	const char *list = request_value(request, "-S", "--symbols");
	const char *range = request_value(request, NULL, "--addr-range");
	char *rest = list ? must(arena_strdup(profile->arena, list)) : NULL;
	u64 address, length = range ? strtoull(range, NULL, 10) : 1;

	for (const char *word; (word = strsep(&rest, ","));) {
		if (!starts_with(word, "0x") || !parse_u64(word, 0, &address))
			continue;
		if (code->address - address < length)
			return true;
		if (code->symbol && address == code->address - code->in_symbol)
			return true;
	}
	return allows_name(list, code->symbol ? code->symbol->name : NULL);
}

static bool passes_filters(const struct profile *profile, const struct request *r,
			   const struct profile_sample *sample)
{
	if (request_has(r, "-x", "--exclude-other") && !sample_parent(profile, r, sample))
		return false;
	return allows_name(request_value(r, "-c", "--comms"), sample->comm) &&
	       allows_number(request_value(r, NULL, "--pid"), sample->task->pid) &&
	       allows_number(request_value(r, NULL, "--tid"), sample->task->tid) &&
	       allows_number(request_value(r, NULL, "--socket-filter"), sample->socket) &&
	       allows_number(request_value(r, NULL, "--parallelism"), (s64)sample->parallelism) &&
	       allows_file(request_value(r, "-d", "--dsos"), &sample->code) &&
	       allows_symbol(profile, r, &sample->code);
}

enum fate sample_fate(const struct profile *profile, const struct request *request,
		      const struct profile_sample *sample)
{
	if (!is_in_time(profile, request, sample->time) ||
	    !is_switched_on(profile, request, sample) ||
	    !allows_number(request_value(request, "-C", "--cpu"), sample->cpu) ||
	    (request->hides_unresolved && !sample->code.symbol))
		return SAMPLE_IGNORED;
	return passes_filters(profile, request, sample) ? SAMPLE_CHOSEN : SAMPLE_FILTERED;
}
