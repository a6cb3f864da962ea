#include "src/model/profile/timeline.h"

#include "src/base/text.h"

enum { MAX_DEPTHS_SEARCHED = 64 }; /* bounds the work where very many spans overlap */

/* By start, the outer first. For ties, `depth` holds the span's index in the reader's list at this stage. */
static int compare_spans(const void *a, const void *b)
{
    const struct span *left = a, *right = b;
    if (left->start != right->start)
        return COMPARE(left->start, right->start);
    return left->end != right->end ? COMPARE(right->end, left->end) : COMPARE(right->depth, left->depth);
}

static int compare_busiest_first(const void *a, const void *b)
{
    const struct thread *left = a, *right = b;
    return left->busy != right->busy ? COMPARE(right->busy, left->busy)
                                     : compare_naturally(left->name, right->name);
}

/* Sets `self` and `busy`. Each moment goes to one span, so the sums agree even where spans do not nest. */
static void assign_self_times(struct arena *scratch, struct thread *thread)
{
    VEC(struct span *) open = {0};
    int64_t now = 0;
    for (size_t i = 0; i <= thread->spans.count; i++) {
        const int64_t next = i < thread->spans.count ? thread->spans.items[i].start : INT64_MAX;
        for (; open.count; open.count--) {
            struct span *inner = open.items[open.count - 1];
            const int64_t time = MAX(MIN(inner->end, next) - now, 0);
            inner->self += time;
            thread->busy += time;
            now += time;
            if (inner->end > next)
                break;
        }
        now = next;
        if (i < thread->spans.count && !thread->spans.items[i].is_unfinished)
            *PUSH(scratch, &open) = &thread->spans.items[i];
    }
}

/* Gives each span the first free depth below the innermost span that holds it. */
static void assign_depths(struct arena *scratch, struct thread *thread)
{
    VEC(int64_t) ends = {0}; /* of the last span at each depth */
    for (size_t i = 0; i < thread->spans.count; i++) {
        struct span *span = &thread->spans.items[i];
        while (ends.count && ends.items[ends.count - 1] <= span->start)
            ends.count--;
        size_t depth = ends.count;
        for (size_t at = ends.count; at-- > 0 && ends.count - at <= MAX_DEPTHS_SEARCHED;) {
            if (ends.items[at] <= span->start)
                depth = at;
            else if (ends.items[at] >= span->end)
                break;
        }
        *(depth < ends.count ? &ends.items[depth] : PUSH(scratch, &ends)) = span->end;
        span->depth = (uint32_t)depth;
    }
}

/* Makes the times relative to `origin`, sorts and completes the spans, and adds to the timeline's totals. */
static void finish_thread(struct timeline_trace *timeline, struct thread *thread, int64_t origin)
{
    struct arena scratch = {0};
    for (size_t i = 0; i < thread->spans.count; i++) {
        struct span *span = &thread->spans.items[i];
        span->start -= origin;
        span->end -= origin;
        span->depth = (uint32_t)i;
        timeline->duration = MAX(timeline->duration, span->end);
        timeline->span_count += !span->is_unfinished;
        timeline->unfinished_count += span->is_unfinished;
    }
    sort_items(thread->spans.items, thread->spans.count, sizeof(struct span), compare_spans);
    assign_self_times(&scratch, thread);
    assign_depths(&scratch, thread);
    arena_release(&scratch);
}

void timeline_finish(struct timeline_trace *timeline)
{
    struct thread *threads = timeline->threads.items;
    int64_t origin = INT64_MAX;
    size_t kept = 0;
    for (size_t i = 0; i < timeline->threads.count; i++) {
        for (size_t j = 0; j < threads[i].spans.count; j++)
            origin = MIN(origin, threads[i].spans.items[j].start);
        if (threads[i].spans.count)
            threads[kept++] = threads[i];
    }
    timeline->threads.count = kept;
    for (size_t i = 0; i < kept; i++)
        finish_thread(timeline, &threads[i], origin);
    sort_items(threads, kept, sizeof *threads, compare_busiest_first);
}
