#include "ui/views/measure/live_lines.h"

#include "ui/draw/abbreviate.h"

enum { MIN_COMMAND_WIDTH = 8, CELLS_BESIDE_COMMANDS = 10 };

const char *version_label(const struct progress *progress, size_t version)
{
    return progress->versions->items[version].label;
}

/* Each command keeps the part that sets it apart from the other. */
static struct styled_line commands_caption(struct arena *arena, const struct progress *progress,
                                           int32_t width)
{
    static const char *const names[SIDE_COUNT] = {"old", "new"};
    struct texts commands = {0};
    struct styled_line line = {0};
    for (enum pair_side side = SIDE_OLD; side < SIDE_COUNT; side++)
        *PUSH(arena, &commands) = visible(arena, version_label(progress, side));
    const struct neighbours both = index_neighbours(arena, &commands);
    const int32_t room = width - CELLS_BESIDE_COMMANDS;
    for (enum pair_side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        const char *other = visible(arena, version_label(progress, SIDE_NEW - side));
        const int32_t share = MAX(MAX(room / 2, room - visible_width(other)), MIN_COMMAND_WIDTH);
        styled_line_add(arena, &line, side == SIDE_NEW ? STYLE_BOLD : STYLE_PLAIN, "%s %s", names[side],
                        abbreviate(arena, &both, visible(arena, version_label(progress, side)), share));
    }
    return line;
}

struct styled_line progress_caption(struct arena *arena, const struct progress *progress, int32_t width)
{
    if (!progress->spec->range)
        return commands_caption(arena, progress, width);
    struct styled_line line = {0};
    styled_line_add(arena, &line, STYLE_BOLD, "%s..%s", version_label(progress, 0),
                    version_label(progress, progress->versions->count - 1));
    styled_line_add(arena, &line, STYLE_PLAIN, "%s", texts_join(arena, &progress->spec->program, " "));
    return line;
}

struct failure_text progress_failure(const struct progress *progress)
{
    if (!progress->obstacle || progress->status->stop_cause == STOP_USER)
        return (struct failure_text){0};
    const struct step_result *end =
        progress->bisection ? &progress->bisection->end : &progress->comparison->end;
    return (struct failure_text){progress->obstacle, end->output_end};
}

static struct styled_text ending(const struct progress *progress)
{
    static const struct styled_text endings[] = {
        [STOP_NONE] = {"Done", STYLE_BOLD},
        [STOP_BUDGET] = {"Stopped by the budget", STYLE_ODD | STYLE_BOLD},
        [STOP_USER] = {"Interrupted", STYLE_ODD | STYLE_BOLD},
        [STOP_ERROR] = {"Failed", STYLE_BAD | STYLE_BOLD},
    };
    const enum stop_cause cause = progress->status->stop_cause;
    return endings[cause == STOP_NONE && progress->obstacle ? STOP_ERROR : cause];
}

static const char *measuring_text(struct arena *arena, const struct progress *progress)
{
    const struct bisection *bisection = progress->bisection;
    const struct paired_comparison *comparison = progress->comparison;
    if (bisection && bisection->phase == PHASE_NARROWING)
        return arena_printf(arena, "Testing %s", version_label(progress, bisection->middle));
    if (bisection)
        return bisection->phase == PHASE_ENDS ? "Comparing the ends" : "Confirming";
    return comparison->pairs ? arena_printf(arena, "Pair %zu of at most %d",
                                            MIN(comparison->pairs + 1, MAX_PAIRS), MAX_PAIRS)
                             : "Warming up";
}

struct styled_text progress_activity(struct arena *arena, const struct progress *progress)
{
    static const char *const verbs[] = {[RUNNER_CHECKING_OUT] = "Checking out",
                                        [RUNNER_BUILDING] = "Building",
                                        [RUNNER_PROFILING] = "Profiling"};
    const struct runner_status *status = progress->status;
    if (progress->is_done)
        return ending(progress);
    if (status->activity == RUNNER_EXECUTING ||
        (!progress->spec->range && status->activity != RUNNER_PROFILING))
        return (struct styled_text){measuring_text(arena, progress), STYLE_BOLD};
    return (struct styled_text){
        arena_printf(arena, "%s %s", verbs[status->activity], version_label(progress, status->version)),
        STYLE_BOLD};
}

const char *clock_text(struct arena *arena, int64_t milliseconds)
{
    const int seconds = (int)(milliseconds / 1000), minutes = seconds / 60;
    return minutes < 60 ? arena_printf(arena, "%d:%02d", minutes, seconds % 60)
                        : arena_printf(arena, "%d:%02d:%02d", minutes / 60, minutes % 60, seconds % 60);
}
