#include "src/model/profile/sample_body.h"

#include <inttypes.h>
#include <string.h>

int site_compare(struct site a, struct site b)
{
    return a.offset != b.offset ? COMPARE(a.offset, b.offset) : COMPARE(a.discriminator, b.discriminator);
}

int line_compare(const struct sample_line *a, const struct sample_line *b)
{
    const int sign = site_compare(a->site, b->site);
    if (sign)
        return sign;
    if (a->kind != b->kind)
        return COMPARE(a->kind, b->kind);
    return a->callee ? strcmp(a->callee, b->callee) : 0;
}

static int compare_lines(const void *a, const void *b)
{
    return line_compare(a, b);
}

void body_append_lines(struct arena *arena, struct sample_body *body, const struct sample_body *other)
{
    for (size_t i = 0; i < other->lines.count; i++)
        *PUSH(arena, &body->lines) = other->lines.items[i];
}

/* Adds up lines that compare equal. Inlined bodies may be shared, so their sum is a new body. */
static struct sample_line sum_lines(struct arena *arena, const struct sample_line *equals, size_t count)
{
    struct sample_line sum = equals[0];
    if (sum.kind != LINE_INLINED) {
        for (size_t i = 1; i < count; i++)
            sum.count = saturated_sum(sum.count, equals[i].count);
    } else if (count > 1) {
        sum.inlined = NEW(arena, struct sample_body, 1);
        for (size_t i = 0; i < count; i++) {
            body_append_lines(arena, sum.inlined, equals[i].inlined);
            sum.inlined->is_copy |= equals[i].inlined->is_copy;
        }
    }
    return sum;
}

void body_normalise(struct arena *arena, struct sample_body *body)
{
    struct sample_line *lines = body->lines.items;
    const size_t count = body->lines.count;
    sort_items(lines, count, sizeof *lines, compare_lines);
    body->lines.count = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (++end < count && !line_compare(&lines[first], &lines[end]))
            continue;
        const struct sample_line sum = sum_lines(arena, &lines[first], end - first);
        if (sum.kind == LINE_INLINED)
            body_normalise(arena, sum.inlined);
        lines[body->lines.count++] = sum;
    }
}

uint64_t line_samples(const struct sample_line *line, bool with_copies)
{
    if (line->kind == LINE_INLINED)
        return with_copies || !line->inlined->is_copy ? body_samples(line->inlined, with_copies) : 0;
    return line->kind == LINE_SAMPLES && line->count != COUNT_UNKNOWN ? line->count : 0;
}

uint64_t body_samples(const struct sample_body *body, bool with_copies)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < body->lines.count; i++)
        sum = saturated_sum(sum, line_samples(&body->lines.items[i], with_copies));
    return sum;
}

const char *site_name(struct arena *arena, struct site site)
{
    return site.discriminator ? arena_printf(arena, "%" PRIu32 ".%" PRIu32, site.offset, site.discriminator)
                              : arena_printf(arena, "%" PRIu32, site.offset);
}
