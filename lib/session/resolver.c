// SPDX-License-Identifier: LGPL-2.1-or-later
#include "session/resolver.h"

#include "unwind/frame_chain.h"

enum { USUAL_STACK = 4096 };

struct resolver *resolver_new(const struct resolver_options *options, const struct search *search)
{
	struct resolver *r = calloc(1, sizeof(*r));

	if (!r)
		return NULL;
	r->options = options;
	r->search = search;
	r->engine_state = options->engine->create();
	r->addresses.limit = options->max_stack;
	r->addresses.at = calloc(options->max_stack, sizeof(u64));
	if (r->engine_state && r->addresses.at)
		return r;
	resolver_free(r);
	return NULL;
}

void resolver_free(struct resolver *r)
{
	if (!r)
		return;
	if (r->engine_state)
		r->options->engine->destroy(r->engine_state);
	free(r->addresses.at);
	array_free(&r->stack.frames);
	free(r);
}

static const struct known_place *place_of(struct resolver *r, struct image *image, u64 offset)
{
	struct known_place *known =
		&r->known[hash_mix((uintptr_t)image, offset) % ARRAY_SIZE(r->known)];

	if (known->image == image && known->offset == offset)
		return known;
	known->image = image;
	known->offset = offset;
	image_place(image, offset, &known->place);
	known->source = r->options->sources ? image_source(image, offset) : NULL;
	return known;
}

/* The recorded range of the kernel leaves out parts of it, such as the code that starts it. */
static const struct map *kernel_map(const struct view *view, u64 address)
{
	const struct map *map = maps_find(view->modules, address), *kernel = view->kernel;
	struct place place;

	if (map || address < kernel->start)
		return map;
	if (address < kernel->end)
		return kernel;
	image_place(kernel->image, address, &place);
	return place.name ? kernel : NULL;
}

void resolve_address(struct resolver *r, const struct view *view, enum cpu_mode mode, u64 address,
		     struct frame *frame)
{
	const struct known_place *known;
	const struct map *map = NULL;

	if (mode == MODE_USER)
		map = maps_find(view->user, address);
	else if (mode == MODE_KERNEL)
		map = kernel_map(view, address);
	*frame = (struct frame){ address, NULL, address, .mode = mode };
	if (!map)
		return;
	frame->image = map->image;
	frame->offset = map_offset(map, address);
	known = place_of(r, frame->image, frame->offset);
	frame->place = known->place;
	frame->source = known->source;
}

void resolve_any_address(struct resolver *r, const struct view *view, enum cpu_mode mode,
			 u64 address, struct frame *frame)
{
	resolve_address(r, view, mode, address, frame);
	if (!frame->image && (mode == MODE_USER || mode == MODE_KERNEL))
		resolve_address(r, view, mode == MODE_USER ? MODE_KERNEL : MODE_USER, address,
				frame);
}

/* NULL when memory has run out. */
static struct frame *add_frame(struct resolver *r, const struct view *view, enum cpu_mode mode,
			       u64 ip)
{
	struct frame *frame = array_extend(&r->stack.frames);

	if (frame)
		resolve_address(r, view, mode, ip, frame);
	r->out_of_memory |= !frame;
	return frame;
}

static bool add_chain_frame(struct resolver *r, const struct view *view, enum cpu_mode mode, u64 ip)
{
	if (r->stack.frames.count == r->options->max_stack) {
		r->stack.end = PP_STACK_DEPTH_LIMIT;
		return false;
	}
	add_frame(r, view, mode, ip);
	return true;
}

static u64 sampled_link(const struct resolver *r, const struct record *record)
{
	const struct arch *arch = r->search->arch;
	u64 link = 0;

	if (arch && arch->link_register != NO_REGISTER)
		registers_get(&record->sample.user_regs, record->event->attr.sample_regs_user,
			      arch->link_register, &link);
	return link;
}

/* The addresses between one context marker and the next. */
static void add_chain_part(struct resolver *r, const struct view *view, enum cpu_mode mode,
			   const u64 *chain, size_t count, u64 link)
{
	const struct arch *arch = r->search->arch;
	struct chain_correction correction = { 0 };

	if (mode == MODE_USER && count && (!arch || arch->chain_style != CHAIN_WHOLE))
		correction = correct_chain(&r->chain_rules, view->user, chain, count, link);
	for (size_t i = 0; i < count; i++) {
		if (i < 8 && correction.drop & BIT(i))
			continue;
		if (!add_chain_frame(r, view, mode, chain[i]))
			return;
		if (!i && correction.insert)
			add_chain_frame(r, view, mode, correction.insert);
	}
}

static enum cpu_mode mode_after(u64 context)
{
	switch (context) {
	case CONTEXT_KERNEL:
		return MODE_KERNEL;
	case CONTEXT_USER:
		return MODE_USER;
	case CONTEXT_HYPERVISOR:
		return MODE_HYPERVISOR;
	case CONTEXT_GUEST_KERNEL:
		return MODE_GUEST_KERNEL;
	case CONTEXT_GUEST_USER:
		return MODE_GUEST_USER;
	default:
		return MODE_UNKNOWN;
	}
}

static void add_recorded_chain(struct resolver *r, const struct view *view,
			       const struct record *record, bool with_user)
{
	const struct numbers *chain = &record->sample.callchain;
	enum cpu_mode mode = MODE_USER;
	u64 link = sampled_link(r, record);

	for (size_t start = 0, end; start < chain->count; start = end + 1) {
		for (end = start; end < chain->count && chain->at[end] < CONTEXT_LOWEST;)
			end++;
		if (with_user || mode != MODE_USER)
			add_chain_part(r, view, mode, chain->at + start, end - start, link);
		if (mode == MODE_USER && end > start)
			link = 0;
		/* What follows this marker is the cookie of a chain that never came. */
		if (end == chain->count || chain->at[end] == CONTEXT_USER_DEFERRED)
			break;
		mode = mode_after(chain->at[end]);
	}
}

/*
 * Where a thread with a stack of branches was in user space. The target of its last call is the
 * last resort: that is only the entry of a function, which may have jumped to another since.
 */
static u64 user_leaf(const struct record *record)
{
	const struct sample *s = &record->sample;

	if (record_mode(record) == MODE_USER && s->ip)
		return s->ip;
	for (u64 i = 0; i + 1 < s->callchain.count; i++)
		if (s->callchain.at[i] == CONTEXT_USER && s->callchain.at[i + 1] < CONTEXT_LOWEST)
			return s->callchain.at[i + 1];
	return s->branches.at[0].to;
}

/* The processor's own stack of calls, as "perf record --call-graph lbr" collects it. */
static void add_branch_calls(struct resolver *r, const struct view *view,
			     const struct record *record)
{
	const struct sample *s = &record->sample;

	add_chain_frame(r, view, MODE_USER, user_leaf(record));
	for (u64 i = 0; i < s->branches.count; i++)
		add_chain_frame(r, view, MODE_USER, s->branches.at[i].from);
}

static void add_unwound_frame(struct resolver *r, const struct view *view, u64 ip)
{
	struct frame *frame = add_frame(r, view, MODE_USER, ip);
	const struct source_location *source = frame && r->options->inlines ? frame->source : NULL;

	for (size_t i = 0; frame && source && i < source->nr_inlined; i++) {
		frame->inlined = &source->inlined[i];
		frame = add_frame(r, view, MODE_USER, ip);
	}
}

/* A recording without features does not name its architecture, but the files that it maps do. */
static const struct arch *arch_of_sample(const struct resolver *r, const struct view *view, u64 abi)
{
	const struct arch *arch = r->search->arch;
	enum pp_stack_end why;

	if (arch)
		return abi & REGS_ABI_32 && arch->compat ? arch->compat : arch;
	for (const struct map *m = maps_next(view->user, 0); m; m = maps_next(view->user, m->end))
		if (m->executable && binary_at(m, &why))
			return binary_at(m, &why)->arch;
	return NULL;
}

static void load_registers(struct unwind_start *start, const struct record *record)
{
	const struct numbers *values = &record->sample.user_regs.values;
	u64 mask = record->event->attr.sample_regs_user;

	start->registers.known = mask;
	for (size_t i = 0; i < values->count; i++, mask &= mask - 1)
		start->registers.value[__builtin_ctzll(mask)] =
			start->arch->word_size == 4 ? (u32)values->at[i] : values->at[i];
}

static void add_unwound_stack(struct resolver *r, const struct view *view,
			      const struct record *record)
{
	const struct sample *sample = &record->sample;
	const struct elf_file *binary;
	struct unwind_start start;
	u64 pc;

	prefetch(sample->stack.data, MIN((size_t)sample->stack_used, USUAL_STACK));
	r->stack.end = PP_STACK_NO_INFORMATION;
	start.arch = arch_of_sample(r, view, sample->user_regs.abi);
	start.maps = view->user;
	if (start.arch)
		load_registers(&start, record);
	if (!start.arch || !register_known(&start.registers, start.arch->program_counter)) {
		if (record_mode(record) == MODE_USER)
			add_unwound_frame(r, view, sample->ip);
		return;
	}
	pc = start.registers.value[start.arch->program_counter];
	binary = binary_at(maps_find(view->user, pc), &r->stack.end);
	if (!binary || binary->arch != start.arch ||
	    !register_known(&start.registers, start.arch->stack_pointer)) {
		add_unwound_frame(r, view, pc);
		return;
	}
	start.dump = (struct dump){ start.registers.value[start.arch->stack_pointer],
				    { sample->stack.data, (size_t)sample->stack_used },
				    binary->format };
	r->addresses.count = 0;
	r->stack.end = r->options->engine->walk(r->engine_state, &start, &r->addresses);
	r->stack.first_sp = start.dump.address;
	r->stack.last_sp = r->addresses.last_sp;
	for (size_t i = 0; i < r->addresses.count; i++)
		add_unwound_frame(r, view, r->addresses.at[i]);
}

static bool has_user_chain(const struct numbers *chain)
{
	for (size_t i = 0; i + 1 < chain->count; i++)
		if (chain->at[i] == CONTEXT_USER)
			return true;
	return false;
}

const struct stack *resolve_stack(struct resolver *r, const struct view *view,
				  const struct record *record)
{
	const struct sample *sample = &record->sample;
	bool from_branches = record->event->attr.branch_sample_type & BRANCH_CALL_STACK &&
			     sample->branches.count;
	/* simpleperf unwinds as it records: it leaves a chain, and empties the dump. */
	bool unwinds = event_samples(record->event, SAMPLE_STACK_USER) &&
		       sample->user_regs.values.count &&
		       (sample->stack_used || !has_user_chain(&sample->callchain));

	r->stack.frames.count = 0;
	r->stack.first_sp = r->stack.last_sp = 0;
	r->stack.end = PP_STACK_AS_RECORDED;
	add_recorded_chain(r, view, record, !from_branches && !unwinds);
	if (from_branches)
		add_branch_calls(r, view, record);
	else if (unwinds)
		add_unwound_stack(r, view, record);
	return &r->stack;
}

const struct stack *resolve_some_stack(struct resolver *r, const struct view *view,
				       const struct record *record)
{
	if (!resolve_stack(r, view, record)->frames.count)
		add_frame(r, view, record_mode(record), record->sample.ip);
	return &r->stack;
}
