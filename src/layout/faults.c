#include "src/layout/faults.h"

/* The pages that one run has touched, after each call that counts. */
struct curve {
    uint32_t *pages;
    uint32_t *first_touches; /* by page, as first_touches() describes */
    size_t calls;
    uint64_t area;
};

static void append_to_curve(struct curve *curve, size_t pages)
{
    curve->pages[curve->calls++] = (uint32_t)pages;
    curve->area += pages;
}

/* The curve of a trace, counting only the functions that have a size and lie in the first `slots` slots. */
static struct curve replay_trace(struct arena *arena, const struct layout *layout, size_t slots,
                                 const struct program *program, const struct temporal_trace *trace)
{
    uint32_t *touches = NEW(arena, uint32_t, layout_page_count(layout, program));
    struct curve curve = {.pages = NEW(arena, uint32_t, trace->count), .first_touches = touches};
    size_t touched = 0;
    for (size_t i = 0; i < trace->count; i++) {
        const uint32_t slot = layout->slot_of[trace->functions[i]];
        if (slot >= slots || !layout->slots.items[slot].size)
            continue;
        const struct page_range pages = slot_pages(&layout->slots.items[slot], program);
        for (size_t page = pages.first; page < pages.end; page++) {
            touched += !touches[page];
            touches[page] = touches[page] ? touches[page] : (uint32_t)i + 1;
        }
        append_to_curve(&curve, touched);
    }
    return curve;
}

/* The curve that a trace would have if its functions lay side by side in order of call. */
static struct curve replay_trace_packed(struct arena *arena, const struct program *program,
                                        const struct temporal_trace *trace)
{
    struct curve curve = {.pages = NEW(arena, uint32_t, trace->count)};
    bool *was_called = NEW(arena, bool, program->traces->functions.count);
    uint64_t size = 0;
    for (size_t i = 0; i < trace->count; i++) {
        const uint32_t function = trace->functions[i];
        size += was_called[function] ? 0 : program->sizes[function];
        was_called[function] = true;
        if (program->sizes[function])
            append_to_curve(&curve, (size + program->page_size - 1) / program->page_size);
    }
    return curve;
}

static void add_weighted_curve(struct faults *faults, const struct curve *curve, uint64_t weight,
                               double total_weight)
{
    uint64_t product;
    faults->area = saturated_sum(
        faults->area, __builtin_mul_overflow(curve->area, weight, &product) ? UINT64_MAX : product);
    for (size_t i = 0; weight && curve->calls && i < CURVE_POINTS; i++) {
        const size_t call = ((i + 1) * curve->calls - 1) / CURVE_POINTS;
        faults->curve[i] += curve->pages[call] * (double)weight / total_weight;
    }
    faults->pages = faults->curve[CURVE_POINTS - 1];
}

struct faults count_faults(const struct layout *layout, const struct program *program)
{
    struct faults faults = {0};
    const double total_weight = traces_weight(program->test);
    for (size_t i = 0; i < program->test.count; i++) {
        const struct temporal_trace *trace = &program->test.items[i];
        struct arena scratch = {0};
        const struct curve whole = replay_trace(&scratch, layout, layout->slots.count, program, trace);
        add_weighted_curve(&faults, &whole, trace->weight, total_weight);
        faults.llvm_area += replay_trace(&scratch, layout, layout->listed, program, trace).area;
        arena_release(&scratch);
    }
    return faults;
}

struct faults lower_bound_faults(const struct program *program)
{
    struct faults faults = {0};
    const double total_weight = traces_weight(program->test);
    for (size_t i = 0; i < program->test.count; i++) {
        struct arena scratch = {0};
        const struct curve curve = replay_trace_packed(&scratch, program, &program->test.items[i]);
        add_weighted_curve(&faults, &curve, program->test.items[i].weight, total_weight);
        arena_release(&scratch);
    }
    return faults;
}

uint32_t *first_touches(struct arena *arena, const struct layout *layout, const struct program *program,
                        const struct temporal_trace *trace)
{
    return replay_trace(arena, layout, layout->slots.count, program, trace).first_touches;
}
