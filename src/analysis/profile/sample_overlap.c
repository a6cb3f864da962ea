#include "src/analysis/profile/sample_overlap.h"

#include <string.h>

#include "src/model/profile/sample_body.h"

/* A function, or one of its contexts. Records are matched by name. */
struct record {
    const char *name;
    const struct sample_body *body;
    double samples;
};

struct side {
    VEC(struct record) records; /* sorted by name */
    double samples;
};

struct match {
    const struct record *base, *test; /* of one name */
    double distance;                  /* between the lines' shares of their records: 0 to 2 */
    double common;                    /* the sum of the lesser count of each line */
    double test_in_shared;            /* the test's samples on lines that both records have */
};

static int compare_records(const void *a, const void *b)
{
    return strcmp(((const struct record *)a)->name, ((const struct record *)b)->name);
}

static void add_record(struct arena *arena, struct side *side, const char *name,
                       const struct sample_body *body)
{
    const double samples = (double)body_samples(body, true);
    *PUSH(arena, &side->records) = (struct record){name, body, samples};
    side->samples += samples;
}

static struct side list_records(struct arena *arena, const struct profile *profile)
{
    struct side side = {0};
    for (size_t i = 0; i < profile->functions.count; i++) {
        const struct sample_body *body = profile->functions.items[i].body;
        if (!body->contexts.count)
            add_record(arena, &side, profile->functions.items[i].name, body);
        for (size_t k = 0; k < body->contexts.count; k++)
            add_record(arena, &side, body->contexts.items[k].name, body->contexts.items[k].body);
    }
    sort_items(side.records.items, side.records.count, sizeof *side.records.items, compare_records);
    return side;
}

static double record_share(double samples, const struct record *record)
{
    return record->samples > 0 ? samples / record->samples : 0;
}

/* Adds the lines of both bodies, inlined lines too, to the match's sums. A missing line has 0 samples. */
static void add_line_overlaps(struct match *match, const struct sample_body *base,
                              const struct sample_body *test)
{
    for (size_t b = 0, t = 0; b < base->lines.count || t < test->lines.count;) {
        int sign = (b == base->lines.count) - (t == test->lines.count);
        sign = sign ? sign : line_compare(&base->lines.items[b], &test->lines.items[t]);
        if (!sign && base->lines.items[b].kind == LINE_INLINED) {
            add_line_overlaps(match, base->lines.items[b++].inlined, test->lines.items[t++].inlined);
            continue;
        }
        const double in_base = sign <= 0 ? (double)line_samples(&base->lines.items[b++], true) : 0;
        const double in_test = sign >= 0 ? (double)line_samples(&test->lines.items[t++], true) : 0;
        match->distance += fabs(record_share(in_base, match->base) - record_share(in_test, match->test));
        match->common += fmin(in_base, in_test);
        match->test_in_shared += sign ? 0 : in_test;
    }
}

static void set_overlap_figures(const struct side *base, const struct side *test, struct overlap *overlap)
{
    double similarity = 0, common = 0, test_in_shared = 0;
    for (size_t b = 0, t = 0; b < base->records.count && t < test->records.count;) {
        struct match match = {.base = &base->records.items[b], .test = &test->records.items[t]};
        const int sign = compare_records(match.base, match.test);
        b += sign <= 0;
        t += sign >= 0;
        if (sign)
            continue;
        add_line_overlaps(&match, match.base->body, match.test->body);
        const double base_weight = match.base->samples / base->samples;
        const double test_weight = match.test->samples / test->samples;
        similarity += fmax(1 - match.distance / 2, 0) * (1 - fabs(base_weight - test_weight)) *
                      (base_weight + test_weight) / 2;
        common += match.common;
        test_in_shared += match.test_in_shared;
    }
    overlap->overlap = fmin(similarity, 1);
    overlap->sample_overlap = fmin(common / (base->samples + test->samples - common), 1);
    overlap->only_in_test = fmax(1 - test_in_shared / test->samples, 0);
}

struct overlap sample_overlap(const struct profile *base, const struct profile *test)
{
    struct overlap overlap = NO_OVERLAP;
    if (base->kind != test->kind || base->has_hashes != test->has_hashes)
        return overlap;
    struct arena arena = {0};
    const struct side before = list_records(&arena, base), after = list_records(&arena, test);
    if (before.samples > 0 && after.samples > 0)
        set_overlap_figures(&before, &after, &overlap);
    arena_release(&arena);
    return overlap;
}
