#include "ui/views/measure/findings.h"

#include <math.h>

#include "ui/views/measure/live_rows.h"
#include "ui/views/rows.h"
#include "ui/views/verdict_cells.h"

enum { MAX_LISTED_COMMITS = 10, HASH_DIGITS = 12 };

static const char *const outcome_names[] = {
    [OUTCOME_CULPRIT] = "culprit", [OUTCOME_RANGE] = "range", [OUTCOME_NONE] = "none"};

struct finding_row {
    const char *outcome, *commit, *subject, *good, *test, *metric;
    double change, low, high;
};

static struct cell read_change(struct cell_context at)
{
    return change_cell(MEMBER_AT(double, at.row, at.variant));
}

#define MEMBER(member) READ_MEMBER(finding_row, member)
#define CHANGE(member) .read = read_change, .variant = offsetof(struct finding_row, member)

/* Programs rely on the sequence of their columns: add new ones at the end. */
static const struct column columns[] = {
    {"outcome", MEMBER(outcome)},   {"commit", MEMBER(commit)}, {"subject", MEMBER(subject)},
    {"good", MEMBER(good)},         {"test", MEMBER(test)},     {"metric", MEMBER(metric)},
    {"change_pct", CHANGE(change)}, {"low_pct", CHANGE(low)},   {"high_pct", CHANGE(high)},
};

/* The outcome `none` names no commit, so that no script can take the end of the range for a culprit. */
static struct finding_row row_of_finding(const struct bisect_finding *finding,
                                         const struct versions *versions)
{
    struct finding_row row = {outcome_names[finding->outcome], .change = NAN, .low = NAN, .high = NAN};
    if (finding->outcome != OUTCOME_NONE) {
        const struct version *bad = &versions->items[finding->bad];
        row.commit = bad->commit;
        row.subject = bad->commit ? bad->subject : bad->label;
        row.good = versions->items[finding->good].commit;
    }
    if (finding->row) {
        row.test = finding->row->test;
        row.metric = finding->row->metric->name;
        row.change = finding->row->judgement.change;
        row.low = finding->row->judgement.low;
        row.high = finding->row->judgement.high;
    }
    return row;
}

struct table findings_table(struct arena *arena, const struct bisection *bisection,
                            const struct versions *versions)
{
    struct table table = TABLE_OF(columns);
    struct finding_row *rows = NEW(arena, struct finding_row, bisection->findings.count);
    for (size_t i = 0; i < bisection->findings.count; i++) {
        rows[i] = row_of_finding(&bisection->findings.items[i], versions);
        *PUSH(arena, &table.rows) = &rows[i];
    }
    return table;
}

static const char *commit_text(struct arena *arena, const struct version *version)
{
    if (!version->commit)
        return version_name(arena, version);
    return arena_printf(arena, "%.*s %s", HASH_DIGITS, version->commit,
                        version->subject ? version->subject : "");
}

/* "  ▲ parse (time) regressed +12% (+10% to +14%)", "16 pairs against 1a2b3c4". `against` may be NULL. */
static struct styled_line change_line(struct arena *arena, const struct paired_row *row, const char *against)
{
    const struct paired_judgement *judgement = &row->judgement;
    const struct verdict_look *look = &verdict_looks[judgement->verdict];
    const char *interval = interval_text(arena, judgement);
    struct styled_line line = {0};
    styled_line_add(arena, &line, look->style, "  %s %s (%s) %s%s%s",
                    judgement->verdict == VERDICT_UNCHANGED ? "=" : look->sign, row->test, row->metric->title,
                    verdict_names[judgement->verdict], *interval ? " " : "", interval);
    if (judgement->pairs)
        styled_line_add(arena, &line, STYLE_FAINT, "%zu pair%s%s%s", judgement->pairs,
                        plural(judgement->pairs), against ? " against " : "", against ? against : "");
    return line;
}

/* Why a search names nobody, given what the comparison of its ends says. */
static const char *reason_for_none(const struct bisection *bisection, const struct paired_row *row)
{
    if (!row || (bisection->end.status != STEP_DONE && !row->judgement.pairs))
        return "could not be compared with";
    static const char *const reasons[VERDICT_COUNT] = {
        [VERDICT_UNCHANGED] = "is unchanged against",
        [VERDICT_IMPROVED] = "has improved against",
        [VERDICT_UNSURE] = "may or may not be worse than",
        [VERDICT_CHANGED] = "has changed, in a direction that only --better could call worse, against",
    };
    return reasons[row->judgement.verdict] ? reasons[row->judgement.verdict] : "could not be compared with";
}

const char *no_culprit_text(struct arena *arena, const struct bisection *bisection,
                            const struct bisect_finding *finding, const struct versions *versions)
{
    return arena_printf(arena, "No culprit: %s %s %s.", version_name(arena, &versions->items[finding->bad]),
                        reason_for_none(bisection, finding->row),
                        version_name(arena, &versions->items[finding->good]));
}

/* Why a range is no narrower. */
static const char *reason_for_range(const struct bisection *bisection, const struct bisect_finding *finding)
{
    size_t skipped = 0;
    for (size_t i = finding->good + 1; i < finding->bad; i++)
        skipped += bisection->states[i] == VERSION_SKIPPED;
    if (skipped == finding->bad - finding->good - 1)
        return "those before the last do not build or run";
    return bisection->end.status != STEP_DONE ? "the search stopped early"
                                              : "no single one could be confirmed";
}

const char *reached_range_text(struct arena *arena, const struct bisect_finding *finding,
                               const struct versions *versions)
{
    if (!finding->reached_high)
        return NULL;
    const char *high = versions->items[finding->reached_high].commit;
    return arena_printf(arena, "%.*s..%.*s", HASH_DIGITS, versions->items[finding->reached_low].commit,
                        HASH_DIGITS, high ? high : "");
}

static void add_reached_range(struct arena *arena, struct styled_lines *lines,
                              const struct bisect_finding *finding, const struct versions *versions)
{
    const char *range = reached_range_text(arena, finding, versions);
    const size_t count = finding->reached_high - finding->reached_low;
    if (range)
        styled_line_add(arena, PUSH(arena, lines), STYLE_ODD,
                        "  Narrowed to %zu commit%s, not yet confirmed: %s", count, plural(count), range);
}

/* Newest first, as in git's log. Skipped commits are always listed. */
static void add_commits(struct arena *arena, struct styled_lines *lines, const struct bisection *bisection,
                        const struct bisect_finding *finding, const struct versions *versions,
                        size_t max_listed)
{
    size_t unlisted = 0;
    for (size_t i = finding->bad; i > finding->good; i--) {
        const bool is_skipped = bisection->states[i] == VERSION_SKIPPED;
        if (is_skipped || finding->bad - i < max_listed)
            styled_line_add(arena, PUSH(arena, lines), STYLE_PLAIN, "    %s%s",
                            commit_text(arena, &versions->items[i]), is_skipped ? " (skipped)" : "");
        else
            unlisted++;
    }
    if (unlisted)
        styled_line_add(arena, PUSH(arena, lines), STYLE_FAINT, "    and %zu more; --all lists them",
                        unlisted);
}

struct styled_lines finding_lines(struct arena *arena, const struct bisection *bisection,
                                  const struct bisect_finding *finding, const struct versions *versions,
                                  bool lists_all)
{
    const struct version *bad = &versions->items[finding->bad];
    const char *good = version_name(arena, &versions->items[finding->good]);
    struct styled_lines lines = {0};
    struct styled_line *title = PUSH(arena, &lines);
    if (finding->outcome == OUTCOME_CULPRIT)
        styled_line_add(arena, title, STYLE_BOLD, "Culprit: %s", commit_text(arena, bad));
    else if (finding->outcome == OUTCOME_RANGE)
        styled_line_add(arena, title, STYLE_BOLD, "Range: %zu commits in %s..%s; %s.",
                        finding->bad - finding->good, good, bad->commit ? bad->label : "",
                        reason_for_range(bisection, finding));
    else
        styled_line_add(arena, title, STYLE_BOLD, "%s", no_culprit_text(arena, bisection, finding, versions));
    if (finding->row) {
        const struct styled_line change =
            change_line(arena, finding->row, finding->outcome == OUTCOME_CULPRIT ? good : NULL);
        *PUSH(arena, &lines) = change;
    }
    if (finding->outcome == OUTCOME_RANGE)
        add_commits(arena, &lines, bisection, finding, versions, lists_all ? SIZE_MAX : MAX_LISTED_COMMITS);
    add_reached_range(arena, &lines, finding, versions);
    return lines;
}

struct styled_lines total_lines(struct arena *arena, const struct bisection *bisection,
                                const struct versions *versions)
{
    const struct paired_row *total = bisection->followed;
    struct styled_lines lines = {0};
    const struct bisect_finding *first = bisection->findings.items;
    const double remainder = bisection_remainder(bisection);
    if (!total || first->row == total ||
        (bisection->findings.count == 1 && first->outcome == OUTCOME_CULPRIT && isnan(remainder)))
        return lines;
    styled_line_add(arena, PUSH(arena, &lines), STYLE_BOLD, "Total: %s against %s",
                    version_name(arena, &versions->items[versions->count - 1]),
                    version_name(arena, versions->items));
    *PUSH(arena, &lines) = change_line(arena, total, NULL);
    if (!isnan(remainder))
        styled_line_add(
            arena, PUSH(arena, &lines), STYLE_ODD, "  The other commits together account for about %s%s.",
            percent_text(remainder, true).text,
            (remainder > 0) == total->judgement.rose ? "; bisect the ranges before and after to find them"
                                                     : "");
    return lines;
}

struct styled_lines merge_lines(struct arena *arena, const struct bisect_finding *finding,
                                const struct versions *versions, const char *arguments)
{
    const char *parents = versions->items[finding->bad].parents,
               *good = versions->items[finding->good].commit;
    struct styled_lines lines = {0};
    for (char *rest = finding->outcome == OUTCOME_CULPRIT && parents ? arena_copy(arena, parents) : NULL;
         rest;) {
        const char *parent = strsep(&rest, " ");
        if (text_equal(parent, good))
            continue;
        struct styled_line *line = PUSH(arena, &lines);
        styled_line_add(arena, line, STYLE_FAINT, "  To search the branch that it merges:");
        styled_line_add(arena, line, STYLE_VERBATIM, "benchtop bisect %.*s...%.*s %s", HASH_DIGITS, good,
                        HASH_DIGITS, parent, arguments);
    }
    return lines;
}
