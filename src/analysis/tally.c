#include "src/analysis/tally.h"

#include <math.h>

#include "src/base/text.h"

/* Among metrics of one display rank, measured ones come before exact ones. */
static int32_t geomean_rank(const struct metric *metric)
{
    return 2 * metric_display_rank(metric) + (metric->exactness == EXACT);
}

static struct geomean *ensure_geomean(struct arena *arena, struct tally *tally, const struct metric *metric)
{
    for (size_t i = 0; i < tally->geomeans.count; i++)
        if (tally->geomeans.items[i].metric == metric ||
            text_equal(tally->geomeans.items[i].metric->name, metric->name))
            return &tally->geomeans.items[i];
    struct geomean *geomean = PUSH(arena, &tally->geomeans);
    for (; geomean > tally->geomeans.items && geomean_rank(geomean[-1].metric) > geomean_rank(metric);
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
    if (!isnan(judgement->change) && judgement->verdict != VERDICT_SUSPECT && !judgement->earlier_reference &&
        judgement->reference > 0 && judgement->current > 0) {
        geomean->log_sum += judgement->pairs && judgement->change > -1
                                ? log1p(judgement->change)
                                : log(judgement->current) - log(judgement->reference);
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
    const struct geomean *best = tally->geomeans.count ? tally->geomeans.items : NULL;
    for (size_t i = 1; i < tally->geomeans.count; i++) {
        const struct geomean *geomean = &tally->geomeans.items[i];
        if (geomean_rank(geomean->metric) == geomean_rank(best->metric) && geomean->rows > best->rows)
            best = geomean;
    }
    return best;
}
