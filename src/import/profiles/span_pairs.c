#include "src/import/profiles/span_pairs.h"

enum { MAX_SEARCHED_SPANS = 256 }; /* without a bound, ends with other names take quadratic time */

struct open_spans {
    struct span_edge **items; /* the edge that begins each, the latest last */
    size_t count;
};

static int compare_track_then_position(const void *a, const void *b)
{
    const struct span_edge *left = a, *right = b;
    return left->track != right->track ? COMPARE(left->track, right->track) : COMPARE(left->at, right->at);
}

static int compare_time_then_position(const void *a, const void *b)
{
    const struct span_edge *left = a, *right = b;
    return left->time != right->time ? COMPARE(left->time, right->time) : COMPARE(left->at, right->at);
}

/* How well an end fits a beginning: an equal name counts for more than an equal process. */
static int32_t match_score(const struct span_edge *begin, const struct span_edge *end)
{
    return 2 * (!end->label.name || begin->label.name == end->label.name) + (begin->process == end->process);
}

/* Removes and returns the open beginning that fits `end` best, the latest if tied. `open` is not empty. */
static struct span_edge *close_span(struct open_spans *open, const struct span_edge *end)
{
    const int32_t perfect = match_score(end, end);
    size_t best = open->count - 1;
    for (size_t i = best;
         i-- > 0 && open->count - i <= MAX_SEARCHED_SPANS && match_score(open->items[best], end) < perfect;)
        if (match_score(open->items[i], end) > match_score(open->items[best], end))
            best = i;
    struct span_edge *begin = open->items[best];
    for (open->count--; best < open->count; best++)
        open->items[best] = open->items[best + 1];
    return begin;
}

/* Sets each edge's partner, taking the edges as they stand. `stack` is scratch room for `count` edges. */
static void pair_in_sequence(struct span_edge *edges, size_t count, struct span_edge **stack)
{
    struct open_spans open = {stack, 0};
    for (struct span_edge *edge = edges; edge < edges + count; edge++) {
        edge->partner = NULL;
        if (!edge->is_end) {
            open.items[open.count++] = edge;
        } else if (open.count) {
            struct span_edge *begin = close_span(&open, edge);
            begin->partner = edge;
            edge->partner = begin;
        }
    }
}

/* Whether the edges list whole spans, each as its beginning and then its end, inner spans before outer ones
 * and none partly overlapping. Clang writes its includes so, all on one track. Such edges need no sorting by
 * time, which would lose which of two spans that begin together ends first. */
static bool lists_nested_spans(struct span_edge *edges, size_t count, struct span_edge **stack)
{
    size_t outermost = 0; /* on the stack: the spans so far that no later one holds */
    for (struct span_edge *begin = edges; begin < edges + count; begin += 2) {
        const struct span_edge *end = begin + 1;
        if (end == edges + count || begin->is_end || !end->is_end || end->time < begin->time)
            return false;
        for (; outermost && stack[outermost - 1][1].time > begin->time; outermost--)
            if (stack[outermost - 1]->time < begin->time || stack[outermost - 1][1].time > end->time)
                return false;
        stack[outermost++] = begin;
    }
    return true;
}

void pair_span_edges(struct span_edge *edges, size_t count)
{
    struct arena scratch = {0};
    struct span_edge **stack = NEW(&scratch, struct span_edge *, count);
    sort_items(edges, count, sizeof *edges, compare_track_then_position);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && edges[end].track == edges[first].track)
            end++;
        if (!lists_nested_spans(edges + first, end - first, stack))
            sort_items(edges + first, end - first, sizeof *edges, compare_time_then_position);
        pair_in_sequence(edges + first, end - first, stack);
    }
    arena_release(&scratch);
}
