#include "src/analysis/profile/span_times.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "src/base/intern.h"
#include "src/base/text.h"

enum { BY_NAME, BY_DETAIL, GROUPINGS };

struct ledger {
    struct arena *arena, scratch;
    struct interner words, keys;
    struct span_times times; /* by key */
};

/* How far the spans of one row have been counted. */
struct reach {
    const struct thread *thread;
    int64_t end;
};

double timeline_busy(const struct timeline_trace *timeline)
{
    double busy = 0;
    for (size_t i = 0; i < timeline->threads.count; i++)
        busy += (double)timeline->threads.items[i].busy;
    return busy;
}

static uint32_t row_for(struct ledger *ledger, struct span_label label, bool is_by_detail)
{
    label.detail = is_by_detail ? label.detail : NULL;
    const uint32_t key[] = {is_by_detail, intern(&ledger->scratch, &ledger->words, label.name),
                            intern(&ledger->scratch, &ledger->words, label.detail ? label.detail : "")};
    const uint32_t row = intern_bytes(&ledger->scratch, &ledger->keys, key, sizeof key);
    if (row == ledger->times.count)
        *PUSH(ledger->arena, &ledger->times) =
            (struct span_time){.label = label, .is_by_detail = is_by_detail};
    return row;
}

static void add_span(struct span_sums *sums, struct reach *reach, const struct thread *thread,
                     const struct span *span)
{
    if (span->is_unfinished) {
        sums->unfinished++;
        return;
    }
    const int64_t from = reach->thread == thread ? MAX(reach->end, span->start) : span->start;
    *reach = (struct reach){thread, MAX(from, span->end)};
    sums->count++;
    sums->self += (double)span->self;
    sums->total += (double)(reach->end - from);
}

static void add_timeline(struct ledger *ledger, const struct timeline_trace *timeline, bool is_earlier,
                         bool is_by_detail)
{
    uint32_t *rows = NEW(&ledger->scratch, uint32_t, timeline->labels.count);
    for (size_t i = 0; i < timeline->labels.count; i++)
        rows[i] = row_for(ledger, timeline->labels.items[i], is_by_detail);
    struct reach *reaches = NEW(&ledger->scratch, struct reach, ledger->times.count);
    for (size_t i = 0; i < timeline->threads.count; i++) {
        const struct thread *thread = &timeline->threads.items[i];
        for (size_t j = 0; j < thread->spans.count; j++) {
            const uint32_t row = rows[thread->spans.items[j].label];
            struct span_time *time = &ledger->times.items[row];
            add_span(is_earlier ? &time->earlier : &time->later, &reaches[row], thread,
                     &thread->spans.items[j]);
        }
    }
}

static int compare_times(const void *a, const void *b)
{
    const struct span_time *left = a, *right = b;
    int order = COMPARE(fabs(right->later.total - right->earlier.total),
                        fabs(left->later.total - left->earlier.total));
    order = order ? order : COMPARE(right->later.total, left->later.total);
    order = order ? order : strcmp(left->label.name, right->label.name);
    return order ? order
                 : strcmp(left->label.detail ? left->label.detail : "",
                          right->label.detail ? right->label.detail : "");
}

struct span_times span_times_of(struct arena *arena, const struct timeline_trace *earlier,
                                const struct timeline_trace *later)
{
    struct ledger ledger = {.arena = arena};
    for (int32_t grouping = BY_NAME; grouping < GROUPINGS; grouping++) {
        if (earlier)
            add_timeline(&ledger, earlier, true, grouping == BY_DETAIL);
        add_timeline(&ledger, later, false, grouping == BY_DETAIL);
    }
    const double busy = timeline_busy(later);
    struct span_times times = {.items = ledger.times.items};
    for (size_t i = 0; i < ledger.times.count; i++) {
        struct span_time time = ledger.times.items[i];
        time.share = busy > 0 ? time.later.total / busy : NAN;
        if (time.earlier.count || time.later.count)
            times.items[times.count++] = time;
    }
    sort_items(times.items, times.count, sizeof *times.items, compare_times);
    arena_release(&ledger.scratch);
    return times;
}

const char *span_name_like(const struct span_times *times, const char *wanted)
{
    const char *found = NULL;
    for (size_t i = 0; i < times->count && !text_equal(found, wanted); i++)
        if (strcasecmp(times->items[i].label.name, wanted) == 0)
            found = times->items[i].label.name;
    return found;
}
