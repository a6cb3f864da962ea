#include "src/analysis/profile/span_times.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "src/base/intern.h"
#include "src/base/text.h"

static const double min_share_of_whole = 0.001; /* a smaller change is negligible */

struct builder {
    struct arena *arena, scratch;
    struct interner words, keys;
    struct span_times times; /* by key */
};

/* Up to when, and on which thread, the spans of one row have been counted. */
struct counted_until {
    const struct thread *thread;
    int64_t end;
};

double timeline_busy_ns(const struct timeline_trace *timeline)
{
    double busy = 0;
    for (size_t i = 0; i < timeline->threads.count; i++)
        busy += (double)timeline->threads.items[i].busy;
    return busy;
}

static uint32_t find_or_add_row(struct builder *builder, struct span_label label, bool is_by_detail)
{
    label.detail = is_by_detail ? label.detail : NULL;
    const uint32_t key[] = {is_by_detail, intern(&builder->scratch, &builder->words, label.name),
                            intern(&builder->scratch, &builder->words, label.detail ? label.detail : "")};
    const uint32_t row = intern_bytes(&builder->scratch, &builder->keys, key, sizeof key);
    if (row == builder->times.count)
        *PUSH(builder->arena, &builder->times) =
            (struct span_time){.label = label, .is_by_detail = is_by_detail};
    return row;
}

/* Adds the span to the sums, but to `total` only the time after `counted`, which then moves to its end. */
static void add_span(struct span_sums *sums, struct counted_until *counted, const struct thread *thread,
                     const struct span *span)
{
    if (span->is_unfinished) {
        sums->unfinished++;
        return;
    }
    const int64_t from = counted->thread == thread ? MAX(counted->end, span->start) : span->start;
    *counted = (struct counted_until){thread, MAX(from, span->end)};
    sums->count++;
    sums->self += (double)span->self;
    sums->total += (double)(counted->end - from);
}

static void add_timeline_spans(struct builder *builder, const struct timeline_trace *timeline,
                               bool is_earlier, bool is_by_detail)
{
    uint32_t *rows = NEW(&builder->scratch, uint32_t, timeline->labels.count);
    for (size_t i = 0; i < timeline->labels.count; i++)
        rows[i] = find_or_add_row(builder, timeline->labels.items[i], is_by_detail);
    struct counted_until *counted = NEW(&builder->scratch, struct counted_until, builder->times.count);
    for (size_t i = 0; i < timeline->threads.count; i++) {
        const struct thread *thread = &timeline->threads.items[i];
        for (size_t j = 0; j < thread->spans.count; j++) {
            const struct span *span = &thread->spans.items[j];
            struct span_time *time = &builder->times.items[rows[span->label]];
            add_span(is_earlier ? &time->earlier : &time->later, &counted[rows[span->label]], thread, span);
        }
    }
}

static int compare_largest_change_first(const void *a, const void *b)
{
    const struct span_time *left = a, *right = b;
    int sign = COMPARE(fabs(right->later.total - right->earlier.total),
                       fabs(left->later.total - left->earlier.total));
    sign = sign ? sign : COMPARE(right->later.total, left->later.total);
    sign = sign ? sign : strcmp(left->label.name, right->label.name);
    const char *left_detail = left->label.detail, *right_detail = right->label.detail;
    return sign ? sign : strcmp(left_detail ? left_detail : "", right_detail ? right_detail : "");
}

struct span_times sum_span_times(struct arena *arena, const struct timeline_trace *earlier,
                                 const struct timeline_trace *later)
{
    struct builder builder = {.arena = arena};
    for (int is_by_detail = 0; is_by_detail <= 1; is_by_detail++) {
        if (earlier)
            add_timeline_spans(&builder, earlier, true, is_by_detail);
        add_timeline_spans(&builder, later, false, is_by_detail);
    }
    const double busy = timeline_busy_ns(later);
    struct span_times times = {.items = builder.times.items};
    for (size_t i = 0; i < builder.times.count; i++) {
        struct span_time time = builder.times.items[i];
        time.share = busy > 0 ? time.later.total / busy : NAN;
        if (time.earlier.count || time.later.count)
            times.items[times.count++] = time;
    }
    sort_items(times.items, times.count, sizeof *times.items, compare_largest_change_first);
    arena_release(&builder.scratch);
    return times;
}

static double self_change(const struct span_time *time)
{
    return time ? time->later.self - time->earlier.self : 0;
}

const struct span_time *leading_span_name(const struct span_times *times)
{
    const struct span_time *grown = NULL, *shrunk = NULL;
    double earlier = 0, later = 0;
    for (size_t i = 0; i < times->count; i++) {
        const struct span_time *time = &times->items[i];
        if (time->is_by_detail)
            continue;
        earlier += time->earlier.self;
        later += time->later.self;
        grown = self_change(time) > self_change(grown) ? time : grown;
        shrunk = self_change(time) < self_change(shrunk) ? time : shrunk;
    }
    const double least = min_share_of_whole * fmax(earlier, later);
    return self_change(grown) >= least ? grown : -self_change(shrunk) >= least ? shrunk : NULL;
}

const char *find_span_name(const struct span_times *times, const char *wanted)
{
    const char *found = NULL;
    for (size_t i = 0; i < times->count && !text_equal(found, wanted); i++)
        if (strcasecmp(times->items[i].label.name, wanted) == 0)
            found = times->items[i].label.name;
    return found;
}
