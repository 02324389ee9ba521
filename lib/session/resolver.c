// SPDX-License-Identifier: LGPL-2.1-or-later
#include "session/resolver.h"

#include "unwind/frame_chain.h"

enum { USUAL_STACK = 4096 }; /* how much of a dump most walks read */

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

static const struct place *place_of(struct resolver *r, struct image *image, u64 offset)
{
	struct place *place;

	if (!memo_lookup(&r->places, image, offset, &place))
		image_place(image, offset, place);
	return place;
}

/* Callers repeat, and stay in the cache. The sampled address itself seldom does. */
void resolver_expect(struct resolver *r, const struct view *view, const struct record *sample)
{
	const struct map *map = maps_find(view->user, sample->sample.ip);

	if (map)
		memo_prefetch(&r->places, map->image, map_offset(map, sample->sample.ip));
}

static const struct source_location *source_of(struct resolver *r, struct image *image, u64 offset)
{
	const struct source_location **source;

	if (!memo_lookup(&r->sources, image, offset, &source))
		*source = image_source(image, offset);
	return *source;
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

static void try_jit_name(struct resolver *r, struct image *jit, struct frame *frame)
{
	const struct place *place;

	if (!jit || frame->place.name)
		return;
	place = place_of(r, jit, frame->ip);
	if (!place->name)
		return;
	frame->image = jit;
	frame->offset = frame->ip;
	frame->place = *place;
}

/* A list of JIT code counts only where the map's path leads to no program. */
static void try_jit_names(struct resolver *r, const struct view *view, const struct map *map,
			  struct frame *frame)
{
	enum search_result why;

	if (map->image->key.kind == IMAGE_JIT)
		try_jit_name(r, view->jit, frame);
	if (map->jit && !image_binary(map->image, &why))
		try_jit_name(r, map->jit, frame);
}

/* All but the source. */
static void name_address(struct resolver *r, const struct view *view, enum cpu_mode mode,
			 u64 address, struct frame *frame)
{
	const struct map *map = NULL;

	if (mode == MODE_USER)
		map = maps_find(view->user, address);
	else if (mode == MODE_KERNEL)
		map = kernel_map(view, address);
	*frame = (struct frame){ .ip = address, .offset = address, .mode = mode };
	if (!map)
		return;
	frame->image = map->image;
	frame->offset = map_offset(map, address);
	frame->place = *place_of(r, frame->image, frame->offset);
	if (!frame->place.name)
		try_jit_names(r, view, map, frame);
}

void resolve_address(struct resolver *r, const struct view *view, enum cpu_mode mode, u64 address,
		     struct frame *frame)
{
	name_address(r, view, mode, address, frame);
	if (frame->image && r->options->sources)
		frame->source = source_of(r, frame->image, frame->offset);
}

/*
 * A kernel that begins at 0 is one whose addresses were hidden from the recorder, or it has an
 * address space of its own. Either way its range proves nothing, and only a name does.
 */
static bool is_surely_there(const struct view *view, const struct frame *frame)
{
	if (frame->image == view->kernel->image && !view->kernel->start)
		return frame->place.name;
	return frame->image;
}

void resolve_any_address(struct resolver *r, const struct view *view, enum cpu_mode mode,
			 u64 address, struct frame *frame)
{
	enum cpu_mode other_mode = mode == MODE_USER ? MODE_KERNEL : MODE_USER;
	struct frame other;

	resolve_address(r, view, mode, address, frame);
	if (is_surely_there(view, frame) || (mode != MODE_USER && mode != MODE_KERNEL))
		return;
	resolve_address(r, view, other_mode, address, &other);
	if (is_surely_there(view, &other) || (other.image && address & UPPER_HALF))
		*frame = other;
}

/* How an address of a stack stands to the instruction that its frame was at. */
enum address_kind {
	IN_INSTRUCTION,
	RETURN_ADDRESS, /* just after it */
};

/*
 * What follows a call may be another line, or belong to another inlined function. But an address
 * that is the first of its function was put there by the kernel, or by an interrupt.
 */
static u64 offset_of_instruction(const struct frame *frame, enum address_kind kind)
{
	bool begins_function = frame->place.name && !frame->place.offset;

	return kind == RETURN_ADDRESS && !begins_function ? frame->offset - 1 : frame->offset;
}

/* The last frame becomes one for each call that is inlined there, and then itself. */
static void expand_inlined_calls(struct resolver *r)
{
	struct frame frame = r->stack.frames.at[--r->stack.frames.count];
	const struct source_location *source = frame.source;

	for (size_t i = 0; i < source->nr_inlined; i++) {
		frame.inlined = &source->inlined[i];
		r->out_of_memory |= !array_add(&r->stack.frames, frame);
	}
	frame.inlined = NULL;
	frame.follows_inlined = true;
	r->out_of_memory |= !array_add(&r->stack.frames, frame);
}

static void add_frame(struct resolver *r, const struct view *view, enum cpu_mode mode, u64 ip,
		      enum address_kind kind)
{
	const struct resolver_options *options = r->options;
	struct frame *frame = array_extend(&r->stack.frames);

	if (!frame) {
		r->out_of_memory = true;
		return;
	}
	name_address(r, view, mode, ip, frame);
	if (!frame->image || (!options->sources && !options->inlines))
		return;
	frame->source = source_of(r, frame->image, offset_of_instruction(frame, kind));
	if (options->inlines && frame->source->nr_inlined)
		expand_inlined_calls(r);
}

static bool add_chain_frame(struct resolver *r, const struct view *view, enum cpu_mode mode, u64 ip,
			    enum address_kind kind)
{
	if (r->nr_recorded == r->options->max_stack) {
		r->stack.end = PP_STACK_DEPTH_LIMIT;
		return false;
	}
	r->nr_recorded++;
	add_frame(r, view, mode, ip, kind);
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
		enum address_kind kind = i ? RETURN_ADDRESS : IN_INSTRUCTION;

		if (i < CHAR_BIT && correction.drop & BIT(i))
			continue;
		if (!add_chain_frame(r, view, mode, chain[i], kind))
			return;
		if (!i && correction.insert)
			add_chain_frame(r, view, mode, correction.insert, IN_INSTRUCTION);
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
		/* The sampled link register belongs to the first user frames only. */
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

	add_chain_frame(r, view, MODE_USER, user_leaf(record), IN_INSTRUCTION);
	for (u64 i = 0; i < s->branches.count; i++)
		add_chain_frame(r, view, MODE_USER, s->branches.at[i].from, IN_INSTRUCTION);
}

/* An engine gives a caller's address as one inside its call. */
static void add_unwound_frame(struct resolver *r, const struct view *view, u64 ip)
{
	add_frame(r, view, MODE_USER, ip, IN_INSTRUCTION);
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
	/* The kernel copies the stack from the sampled stack pointer upwards. */
	start.dump = (struct dump){
		.address = start.registers.value[start.arch->stack_pointer],
		.bytes = { .data = sample->stack.data, .size = (size_t)sample->stack_used },
		.format = binary->format,
	};
	r->addresses.count = 0;
	r->stack.end = engine_walk(r->options->engine, r->engine_state, &start, &r->addresses);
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
	r->nr_recorded = 0;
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
	struct frame *frame;

	if (resolve_stack(r, view, record)->frames.count)
		return &r->stack;
	frame = array_extend(&r->stack.frames);
	if (frame)
		resolve_address(r, view, record_mode(record), record->sample.ip, frame);
	r->out_of_memory |= !frame;
	return &r->stack;
}
