#include "ui/views/measure/progress.h"

#include <inttypes.h>

const char *elapsed_text(struct arena *arena, int64_t milliseconds)
{
    const int64_t seconds = milliseconds / 1000, minutes = seconds / 60;
    if (seconds < 10)
        return arena_printf(arena, "%.2gs", (double)milliseconds / 1000);
    if (!minutes)
        return arena_printf(arena, "%" PRId64 "s", seconds);
    const bool has_hours = minutes >= 60;
    const int64_t whole = has_hours ? minutes / 60 : minutes, rest = (has_hours ? minutes : seconds) % 60;
    return arena_printf(arena, "%" PRId64 "%c%s", whole, has_hours ? 'h' : 'm',
                        rest ? arena_printf(arena, "%02" PRId64 "%c", rest, has_hours ? 'm' : 's') : "");
}

const char *version_name(struct arena *arena, const struct version *version)
{
    enum { MAX_COMMAND_BYTES = 100 };
    const char *label = version->label;
    if (version->commit)
        return label;
    if (text_equal(label, "working tree"))
        return "the working tree";
    size_t length = strnlen(label, MAX_COMMAND_BYTES);
    while (length && is_utf8_continuation(label[length]))
        length--;
    return arena_printf(arena, "`%.*s%s`", (int)length, label, label[length] ? "…" : "");
}

static const char *name_at(struct arena *arena, const struct progress *progress, size_t version)
{
    return version_name(arena, &progress->versions->items[version]);
}

static bool is_narrowing(const struct progress *progress)
{
    return progress->bisection && progress->bisection->phase == PHASE_NARROWING;
}

const char *progress_stage_text(struct arena *arena, const struct progress *progress)
{
    const struct bisection *bisection = progress->bisection;
    const enum runner_activity activity = progress->status->activity;
    const char *preparing = progress->spec->build ? "building" : "checking out";
    if (activity != RUNNER_EXECUTING)
        return arena_printf(arena, "%s %s", activity == RUNNER_PROFILING ? "profiling" : preparing,
                            name_at(arena, progress, progress->status->version));
    if (is_narrowing(progress))
        return arena_printf(arena, "%zu commits left in %s..%s; measuring %s",
                            bisection->high - bisection->low, name_at(arena, progress, bisection->low),
                            name_at(arena, progress, bisection->high),
                            name_at(arena, progress, bisection->middle));
    return arena_printf(arena, "%s %s against %s",
                        bisection && bisection->phase == PHASE_CONFIRMING ? "confirming" : "measuring",
                        name_at(arena, progress, progress->comparison->versions[SIDE_NEW]),
                        name_at(arena, progress, progress->comparison->versions[SIDE_OLD]));
}

const char *progress_steps_text(struct arena *arena, const struct progress *progress)
{
    const struct runner_status *status = progress->status;
    const char *builds = progress->spec->build
                             ? arena_printf(arena, "%zu build%s, ", status->builds, plural(status->builds))
                             : "";
    return arena_printf(arena, "%s%zu execution%s", builds, status->executions, plural(status->executions));
}

const char *progress_count_text(struct arena *arena, const struct progress *progress)
{
    const struct runner_status *status = progress->status;
    const struct paired_comparison *comparison = progress->comparison;
    const char *elapsed = elapsed_text(arena, status->elapsed_ms / 1000 * 1000);
    size_t shown = 0, open = 0, regressed = 0;
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const struct paired_row *row = &comparison->rows.items[i];
        shown += row->is_shown;
        open += row->is_shown && row->judgement.verdict == VERDICT_UNSURE;
        regressed += row->is_shown && row->judgement.verdict == VERDICT_REGRESSED;
    }
    if (status->activity != RUNNER_EXECUTING || is_narrowing(progress) || !shown)
        return arena_printf(arena, "%s: %s", elapsed, progress_steps_text(arena, progress));
    return arena_printf(arena, "%s: %zu pair%s, %zu of %zu row%s open%s", elapsed, comparison->pairs,
                        plural(comparison->pairs), open, shown, plural(shown),
                        regressed ? arena_printf(arena, ", %zu regressed", regressed) : "");
}
