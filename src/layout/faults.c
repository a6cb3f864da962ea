#include "src/layout/faults.h"

#include "src/model/profile/profile.h"

/* Pages so far, after each call that counts. */
struct history_summary {
    uint32_t *pages;
    size_t calls;
    uint64_t area;
};

static void extend(struct history_summary *history_summary, size_t pages)
{
    history_summary->pages[history_summary->calls++] = (uint32_t)pages;
    history_summary->area += pages;
}

/* Only functions in the first `slots` count. Fills in `touches`, which starts zeroed. */
static struct history_summary follow(struct arena *arena, const struct layout *layout, size_t slots,
                                     const struct program *program, const struct temporal_trace *trace,
                                     uint32_t *touches)
{
    struct history_summary history_summary = {.pages = NEW(arena, uint32_t, trace->count)};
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
        extend(&history_summary, touched);
    }
    return history_summary;
}

static struct history_summary follow_perfectly(struct arena *arena, const struct program *program,
                                               const struct temporal_trace *trace)
{
    struct history_summary history_summary = {.pages = NEW(arena, uint32_t, trace->count)};
    bool *was_called = NEW(arena, bool, program->traces->functions.count);
    uint64_t room = 0;
    for (size_t i = 0; i < trace->count; i++) {
        const uint32_t function = trace->functions[i];
        room += was_called[function] ? 0 : program->sizes[function];
        was_called[function] = true;
        if (program->sizes[function])
            extend(&history_summary, (room + program->page_size - 1) / program->page_size);
    }
    return history_summary;
}

static void add_history_summary(struct faults *faults, const struct history_summary *history_summary,
                                uint64_t weight, double total)
{
    uint64_t product;
    faults->area = saturated_sum(
        faults->area, __builtin_mul_overflow(history_summary->area, weight, &product) ? UINT64_MAX : product);
    for (size_t i = 0; weight && history_summary->calls && i < CURVE_POINTS; i++) {
        const size_t call = ((i + 1) * history_summary->calls - 1) / CURVE_POINTS;
        faults->curve[i] += history_summary->pages[call] * (double)weight / total;
    }
    faults->pages = faults->curve[CURVE_POINTS - 1];
}

struct faults faults_of(const struct layout *layout, const struct program *program)
{
    struct faults faults = {0};
    const double total = traces_weight(program->test);
    const size_t pages = layout_page_count(layout, program);
    for (size_t i = 0; i < program->test.count; i++) {
        const struct temporal_trace *trace = &program->test.items[i];
        struct arena brief = {0};
        const struct history_summary whole =
            follow(&brief, layout, layout->slots.count, program, trace, NEW(&brief, uint32_t, pages));
        add_history_summary(&faults, &whole, trace->weight, total);
        faults.llvm_area +=
            follow(&brief, layout, layout->listed, program, trace, NEW(&brief, uint32_t, pages)).area;
        arena_release(&brief);
    }
    return faults;
}

struct faults least_faults(const struct program *program)
{
    struct faults faults = {0};
    const double total = traces_weight(program->test);
    for (size_t i = 0; i < program->test.count; i++) {
        struct arena brief = {0};
        const struct history_summary history_summary =
            follow_perfectly(&brief, program, &program->test.items[i]);
        add_history_summary(&faults, &history_summary, program->test.items[i].weight, total);

        arena_release(&brief);
    }
    return faults;
}

uint32_t *first_touches(struct arena *arena, const struct layout *layout, const struct program *program,
                        const struct temporal_trace *trace)
{
    uint32_t *touches = NEW(arena, uint32_t, layout_page_count(layout, program));
    follow(arena, layout, layout->slots.count, program, trace, touches);
    return touches;
}
