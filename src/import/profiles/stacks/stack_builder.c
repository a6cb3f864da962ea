#include "src/import/profiles/stacks/stack_builder.h"

#include <string.h>

#include "src/analysis/profile/summary.h"
#include "src/model/profile/frame.h"

/* A stack's innermost frame. A stack has a higher number than its caller. */
struct stack_top {
    uint32_t caller, name, depth;
};

struct stack_slot {
    uint32_t caller, name, stack; /* free if `stack` is EMPTY_STACK */
};

struct counted_stack {
    uint32_t stack;
    uint64_t count;
};

struct stack_total {
    uint64_t self;
    bool is_used; /* the stack was counted, or a stack that begins with it */
};

struct stack_metric {
    struct profile description;
    VEC(struct counted_stack) counted; /* a list, as each of many metrics may have few of the stacks */
    bool is_dropped;
    uint64_t total;
    double sampled, squares; /* sums over the samples: of their counts, and of the squares of their counts */
};

static bool fail(struct stack_builder *builder, const char *error)
{
    builder->error = error;
    return false;
}

size_t stack_add_metric(struct stack_builder *builder, struct profile description)
{
    PUSH(&builder->scratch, &builder->metrics)->description = description;
    return builder->metrics.count - 1;
}

void stack_drop_metric(struct stack_builder *builder, size_t metric)
{
    builder->metrics.items[metric].is_dropped = true;
}

uint32_t stack_name(struct stack_builder *builder, const char *name, size_t length)
{
    return length ? intern_bytes(&builder->scratch, &builder->names, name, length)
                  : intern(&builder->scratch, &builder->names, "[unknown]");
}

/* The slot that holds the stack, or else the free slot where the stack belongs. */
static struct stack_slot *find_slot(const struct stack_builder *builder, uint32_t caller, uint32_t name)
{
    for (size_t i = (size_t)hash_word(0, (uint64_t)caller << 32 | name);; i++) {
        struct stack_slot *slot = &builder->slots[i & (builder->slot_count - 1)];
        if (slot->stack == EMPTY_STACK || (slot->caller == caller && slot->name == name))
            return slot;
    }
}

static void grow_slots(struct stack_builder *builder)
{
    builder->slot_count = MAX(2 * builder->slot_count, 256);
    builder->slots = NEW(&builder->scratch, struct stack_slot, builder->slot_count);
    for (uint32_t i = 0; i < builder->stacks.count; i++) {
        const struct stack_top *top = &builder->stacks.items[i];
        *find_slot(builder, top->caller, top->name) = (struct stack_slot){top->caller, top->name, i + 1};
    }
}

bool stack_push(struct stack_builder *builder, uint32_t *stack, uint32_t name)
{
    if (2 * builder->stacks.count >= builder->slot_count)
        grow_slots(builder);
    struct stack_slot *slot = find_slot(builder, *stack, name);
    if (slot->stack == EMPTY_STACK) {
        const uint32_t depth = *stack == EMPTY_STACK ? 1 : builder->stacks.items[*stack - 1].depth + 1;
        if (depth > MAX_STACK_DEPTH)
            return fail(builder,
                        arena_printf(&builder->scratch, "more than the limit of %d frames in a stack",
                                     MAX_STACK_DEPTH));
        *PUSH(&builder->scratch, &builder->stacks) = (struct stack_top){*stack, name, depth};
        *slot = (struct stack_slot){*stack, name, (uint32_t)builder->stacks.count};
    }
    *stack = slot->stack;
    return true;
}

bool stack_count(struct stack_builder *builder, size_t metric, uint32_t stack, struct stack_weight weight)
{
    struct stack_metric *sums = &builder->metrics.items[metric];
    if (weight.count > UINT64_MAX - sums->total)
        return fail(builder, "the counts add up to more than 64 bits can hold");
    if (stack == EMPTY_STACK && !stack_push(builder, &stack, stack_name(builder, "", 0)))
        return false;
    *PUSH(&builder->scratch, &sums->counted) = (struct counted_stack){stack, weight.count};
    sums->total += weight.count;
    if (weight.samples) {
        sums->sampled += (double)weight.count;
        sums->squares += (double)weight.count * ((double)weight.count / (double)weight.samples);
    }
    return true;
}

/* Fills in `totals`, which is by stack. Returns how many frames the used stacks make, with the root. */
static size_t sum_stacks(const struct stack_builder *builder, const struct stack_metric *metric,
                         struct stack_total *totals)
{
    size_t used = 1;
    for (size_t i = 0; i < metric->counted.count; i++) {
        uint32_t stack = metric->counted.items[i].stack;
        totals[stack].self += metric->counted.items[i].count;
        for (; stack != EMPTY_STACK && !totals[stack].is_used;
             stack = builder->stacks.items[stack - 1].caller) {
            totals[stack].is_used = true;
            used++;
        }
    }
    return used;
}

/* Makes the profile's call tree, and its functions, which are indexed by the frames' `name_number`. */
static void make_frames(const struct stack_builder *builder, const struct stack_metric *metric,
                        const char *const *names, struct arena *arena, struct profile *profile)
{
    struct arena scratch = {0};
    struct stack_total *totals = NEW(&scratch, struct stack_total, builder->stacks.count + 1);
    struct frame *frames = NEW(arena, struct frame, sum_stacks(builder, metric, totals));
    uint32_t *frame_of = NEW(&scratch, uint32_t, builder->stacks.count + 1), count = 1;
    uint32_t *function_of = NEW(&scratch, uint32_t, builder->names.keys.count); /* by name: the index + 1 */
    for (size_t stack = 1; stack <= builder->stacks.count; stack++) {
        const struct stack_top *top = &builder->stacks.items[stack - 1];
        if (!totals[stack].is_used)
            continue;
        if (!function_of[top->name]) {
            *PUSH(arena, &profile->functions) =
                (struct function){.name = names[top->name], .has_count = true};
            function_of[top->name] = (uint32_t)profile->functions.count;
        }
        struct frame *parent = &frames[frame_of[top->caller]];
        const uint64_t self = totals[stack].self;
        frames[count] = (struct frame){names[top->name], function_of[top->name] - 1, top->depth, self, self,
                                       .parent = parent, .sibling = parent->child};
        parent->child = &frames[count];
        frame_of[stack] = count++;
    }
    while (--count)
        frames[count].parent->total += frames[count].total;
    profile->stacks = frames;
    arena_release(&scratch);
}

/* Gives the functions their counts. Under recursion, only a function's outermost frame adds to `inclusive`.
 */
static void count_functions(struct profile *profile)
{
    struct arena scratch = {0};
    VEC(const struct frame *) path = {0};
    uint32_t *outermost = NEW(&scratch, uint32_t, profile->functions.count); /* a depth in `path`, or 0 */
    for (const struct frame *frame = frame_next(profile->stacks); frame; frame = frame_next(frame)) {
        struct function *function = &profile->functions.items[frame->name_number];
        uint32_t *depth = &outermost[frame->name_number];
        path.count = frame->depth - 1;
        *PUSH(&scratch, &path) = frame;
        function->count += frame->self;
        if (*depth && *depth < frame->depth && path.items[*depth - 1]->name_number == frame->name_number)
            continue;
        function->inclusive += frame->total;
        *depth = frame->depth;
    }
    arena_release(&scratch);
}

static struct profile make_profile(const struct stack_builder *builder, const struct stack_metric *metric,
                                   const char *const *names, struct arena *arena)
{
    struct profile profile = metric->description;
    profile.kind = PROFILE_STACKS;
    profile.has_inclusive = true;
    profile.sample_size = metric->sampled > 0 ? metric->squares / metric->sampled : profile.sample_size;
    make_frames(builder, metric, names, arena, &profile);
    count_functions(&profile);
    profile_summarise_functions(arena, &profile);
    return profile;
}

void stack_make_profiles(struct stack_builder *builder, size_t first, struct arena *arena,
                         struct profile_file *file)
{
    const struct key *keys = builder->names.keys.items;
    const char **names = NEW(&builder->scratch, const char *, builder->names.keys.count);
    for (size_t i = 0; i < builder->names.keys.count; i++)
        names[i] = arena_copy_part(arena, keys[i].text, keys[i].size);
    for (size_t i = 0; i < builder->metrics.count; i++) {
        const struct stack_metric *metric = &builder->metrics.items[i ? i - (i <= first) : first];
        if (!metric->is_dropped)
            *PUSH(arena, &file->profiles) = make_profile(builder, metric, names, arena);
    }
}
