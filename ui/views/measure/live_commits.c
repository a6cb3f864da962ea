#include "ui/views/measure/live_commits.h"

#include "ui/views/measure/findings.h"
#include "ui/views/measure/live_rows.h"
#include "ui/views/rows.h"

const struct commit_look commit_looks[COMMIT_STATE_COUNT] = {
    [COMMIT_CLEARED] = {NULL, " ", STYLE_FAINT},
    [COMMIT_CANDIDATE] = {NULL, " ", STYLE_PLAIN},
    [COMMIT_SKIPPED] = {"skipped", "×", STYLE_ODD},
    [COMMIT_GOOD] = {"good", "○", STYLE_GOOD},
    [COMMIT_BAD] = {"bad", "●", STYLE_BAD},
    [COMMIT_SUSPECT] = {"suspect", "△", STYLE_ODD},
    [COMMIT_COMPARED] = {"comparing", "◆", STYLE_BOLD},
    [COMMIT_TESTED] = {"testing", "◆", STYLE_BOLD},
    [COMMIT_CULPRIT] = {"culprit", "▲", STYLE_BAD | STYLE_BOLD},
};

static const struct bisect_finding *finding_at(const struct bisection *bisection, size_t index)
{
    for (size_t i = 0; i < bisection->findings.count; i++) {
        const struct bisect_finding *finding = &bisection->findings.items[i];
        if (finding->outcome != OUTCOME_NONE && finding->good < index && index <= finding->bad)
            return finding;
    }
    return NULL;
}

/* For a commit that was measured: whether a confirmed regression, or the range in question, lies before it.
 */
static bool is_bad(const struct bisection *bisection, size_t index)
{
    if (bisection->findings.count && bisection->findings.items->bad <= index)
        return true;
    for (size_t i = 0; i < bisection->queue.count; i++)
        if (bisection->queue.items[i].bad <= index)
            return true;
    return bisection->phase != PHASE_DONE && index >= bisection->high;
}

/* Whether the commit is inside a confirmed range that has yet to be searched. */
static bool awaits_search(const struct bisection *bisection, size_t index)
{
    for (size_t i = bisection->begun; i < bisection->queue.count; i++)
        if (bisection->queue.items[i].good < index && index < bisection->queue.items[i].bad)
            return true;
    return false;
}

static enum commit_state state_of(const struct bisection *bisection, size_t index)
{
    const struct bisect_finding *finding = finding_at(bisection, index);
    const bool is_within =
                   bisection->phase != PHASE_DONE && bisection->low < index && index < bisection->high,
               is_end =
                   bisection->phase != PHASE_DONE && (index == bisection->low || index == bisection->high);
    if (finding && finding->outcome == OUTCOME_CULPRIT)
        return COMMIT_CULPRIT;
    if (bisection->states[index] == VERSION_SKIPPED)
        return COMMIT_SKIPPED;
    if (finding)
        return COMMIT_SUSPECT;
    if (is_end && bisection->phase != PHASE_NARROWING)
        return COMMIT_COMPARED;
    if (is_within)
        return index == bisection->middle ? COMMIT_TESTED : COMMIT_CANDIDATE;
    /* Nothing is known to be good, or cleared, in a range whose search has not begun. */
    if (!bisection->followed || awaits_search(bisection, index))
        return COMMIT_CANDIDATE;
    if (bisection->states[index] == VERSION_UNTRIED)
        return COMMIT_CLEARED;
    return is_bad(bisection, index) ? COMMIT_BAD : COMMIT_GOOD;
}

struct live_commit live_commit_of(const struct progress *progress, size_t index)
{
    return (struct live_commit){&progress->versions->items[index], index,
                                state_of(progress->bisection, index), finding_at(progress->bisection, index)};
}

static const struct live_commit *commit_at(struct cell_context at)
{
    return at.row;
}

/* Names are faint once a commit is cleared, and bold for a culprit. */
static struct cell name_cell(struct cell_context at, const char *text)
{
    return styled_cell(text_cell(text),
                       commit_looks[commit_at(at)->state].style & (STYLE_BOLD | STYLE_FAINT));
}

static struct cell read_label(struct cell_context at)
{
    return name_cell(at, commit_at(at)->version->label);
}

static struct cell read_subject(struct cell_context at)
{
    return name_cell(at, commit_at(at)->version->subject);
}

static struct cell read_sign(struct cell_context at)
{
    const struct commit_look *look = &commit_looks[commit_at(at)->state];
    return styled_cell(text_cell(look->sign), look->style);
}

/* Padded to the longest name, so that the other columns stand still. */
static struct cell read_state(struct cell_context at)
{
    const struct commit_look *look = &commit_looks[commit_at(at)->state];
    const int width = (int)strlen(commit_looks[COMMIT_COMPARED].name);
    return styled_cell(text_cell(arena_printf(at.arena, "%-*s", width, look->name ? look->name : "")),
                       look->style);
}

static const struct column columns[] = {
    {"sign", "", read_sign, .is_display_only = true, .is_always_drawn = true},
    {"state", "State", read_state, .is_always_drawn = true, .drop_order = 1},
    {"commit", "Commit", read_label, .is_always_drawn = true, .min_width = 12},
    {"subject", "Subject", read_subject, .is_always_drawn = true, .is_prose = true, .min_width = 20},
};

static uint64_t identify(const void *row)
{
    return ((const struct live_commit *)row)->index;
}

struct table live_commits_table(struct arena *arena, const struct progress *progress)
{
    struct table table = IDENTIFIED_TABLE_OF(columns, identify);
    struct live_commit *commits = NEW(arena, struct live_commit, progress->versions->count);
    for (size_t i = 0; i < progress->versions->count; i++) {
        commits[i] = live_commit_of(progress, i);
        *PUSH(arena, &table.rows) = &commits[i];
    }
    return table;
}

struct styled_line finding_line(struct arena *arena, const struct progress *progress,
                                const struct bisect_finding *finding)
{
    const struct version *bad = &progress->versions->items[finding->bad];
    const bool is_culprit = finding->outcome == OUTCOME_CULPRIT;
    const struct commit_look *look = &commit_looks[is_culprit ? COMMIT_CULPRIT : COMMIT_SUSPECT];
    struct styled_line line = {0};
    if (finding->outcome == OUTCOME_NONE) {
        styled_line_add(arena, &line, STYLE_BOLD, "%s",
                        no_culprit_text(arena, progress->bisection, finding, progress->versions));
        return line;
    }
    if (is_culprit)
        styled_line_add(arena, &line, look->style, "%s %s", look->sign, bad->label);
    else
        styled_line_add(arena, &line, look->style | STYLE_BOLD, "%s %s..%s", look->sign,
                        version_label(progress, finding->good), bad->label);
    styled_line_add(arena, &line, STYLE_BAD, "%s", interval_text(arena, &finding->row->judgement));
    if (!is_culprit)
        styled_line_add(arena, &line, STYLE_PLAIN, "among %zu commits", finding->bad - finding->good);
    else if (bad->subject)
        styled_line_add(arena, &line, STYLE_BOLD, "%s", bad->subject);
    return line;
}
