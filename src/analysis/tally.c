#include "src/analysis/tally.h"

#include <math.h>

#include "src/base/text.h"

static struct geomean *ensure_geomean(struct arena *arena, struct tally *tally, const struct metric *metric)
{
    for (size_t i = 0; i < tally->geomeans.count; i++)
        if (tally->geomeans.items[i].metric == metric ||
            text_equal(tally->geomeans.items[i].metric->name, metric->name))
            return &tally->geomeans.items[i];
    struct geomean *geomean = PUSH(arena, &tally->geomeans);
    for (; metric->importance == IMPORTANCE_HEADLINE && geomean > tally->geomeans.items &&
           geomean[-1].metric->importance != IMPORTANCE_HEADLINE;
         geomean--)
        *geomean = geomean[-1];
    *geomean = (struct geomean){.metric = metric};
    return geomean;
}

void tally_add(struct arena *arena, struct tally *tally, const struct metric *metric,
               const struct judgement *judgement)
{
    if (judgement->verdict == VERDICT_ABSENT)
        return;
    tally->verdicts[judgement->verdict]++;
    struct geomean *geomean = ensure_geomean(arena, tally, metric);
    geomean->rows++;
    if (!isnan(judgement->change) && judgement->verdict != VERDICT_SUSPECT && judgement->reference > 0 &&
        judgement->current > 0) {
        geomean->log_sum += log(judgement->current) - log(judgement->reference);
        geomean->covered++;
    }
}

size_t tally_count(const struct tally *tally, uint32_t verdict_set)
{
    return count_verdicts(tally->verdicts, verdict_set);
}

double geomean_change(const struct geomean *geomean)
{
    return geomean->covered ? expm1(geomean->log_sum / (double)geomean->covered) : NAN;
}

const struct geomean *tally_leading_geomean(const struct tally *tally)
{
    const struct geomean *best = NULL;
    for (size_t i = 0; i < tally->geomeans.count; i++) {
        const struct geomean *geomean = &tally->geomeans.items[i];
        const int headline = COMPARE(geomean->metric->importance == IMPORTANCE_HEADLINE,
                                     best && best->metric->importance == IMPORTANCE_HEADLINE);
        const int measured =
            best ? COMPARE(geomean->metric->exactness != EXACT, best->metric->exactness != EXACT) : 1;
        if (!best || (headline ? headline : measured ? measured : COMPARE(geomean->rows, best->rows)) > 0)
            best = geomean;
    }
    return best;
}
