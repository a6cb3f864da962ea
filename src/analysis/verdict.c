#include "src/analysis/verdict.h"

const char *const verdict_names[VERDICT_COUNT] = {
    [VERDICT_FAILED] = "failed",     [VERDICT_REGRESSED] = "regressed",
    [VERDICT_LIKELY] = "likely",     [VERDICT_SUSPECT] = "suspect",
    [VERDICT_CHANGED] = "changed",   [VERDICT_INCOMPARABLE] = "incomparable",
    [VERDICT_IMPROVED] = "improved", [VERDICT_FIXED] = "fixed",
    [VERDICT_UNSURE] = "unsure",     [VERDICT_FAILING] = "failing",
    [VERDICT_SKIPPED] = "skipped",   [VERDICT_REMOVED] = "removed",
    [VERDICT_ADDED] = "added",       [VERDICT_UNCHANGED] = "unchanged",
};

size_t count_verdicts(const size_t counts[VERDICT_COUNT], uint32_t verdict_set)
{
    size_t count = 0;
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        count += verdict_set & VERDICT_BIT(verdict) ? counts[verdict] : 0;
    return count;
}
