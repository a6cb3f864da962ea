#include "src/analysis/reason.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "src/base/number.h"
#include "src/base/text.h"

/* " (noise ±2.00% over 20 runs)", or "" if the noise is not from runs. */
static const char *noise_text(struct arena *arena, const struct judgement *judgement)
{
    return judgement->limit_reason.noise_runs
               ? arena_printf(arena, " (noise ±%s over %" PRIu32 " runs)",
                              percent_text(judgement->noise, false).text, judgement->limit_reason.noise_runs)
               : "";
}

/* Figures that would look alike get more digits. */
static const char *limit_sentence(struct arena *arena, const struct judgement *judgement)
{
    const double change = judgement->change, limit = judgement->limit;
    int32_t extra = 0;
    while (extra < 2 && text_equal(percent_text_digits(fabs(change), false, extra).text,
                                   percent_text_digits(limit, false, extra).text))
        extra++;
    const struct short_text size = percent_text_digits(change, judgement->reference > 0, extra);
    const char *ending = judgement->limit_reason.ending;
    return arena_printf(arena, "A %s %s %s is %s its limit of %s%s%s%s.", change > 0 ? "rise" : "fall",
                        ends_with(size.text, "x") ? "to" : "of", size.text + strspn(size.text, "+-"),
                        judgement->verdict == VERDICT_UNCHANGED ? "within" : "beyond",
                        percent_text_digits(limit, false, extra).text, noise_text(arena, judgement),
                        judgement->why, ending ? ending : "");
}

const char *judgement_reason(struct arena *arena, const struct judgement *judgement)
{
    const char *reason = judgement->limit_reason.is_used ? limit_sentence(arena, judgement) : judgement->why;
    if (!judgement->earlier_reference)
        return reason;
    return arena_printf(arena, "%s The reference is the test's last value, at %s.", reason,
                        judgement->earlier_reference->label);
}

struct judgement copy_judgement(struct arena *arena, struct judgement judgement)
{
    const char **texts[] = {&judgement.why, &judgement.limit_reason.ending, &judgement.note};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = *texts[i] ? arena_copy(arena, *texts[i]) : NULL;
    return judgement;
}
