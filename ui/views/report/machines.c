#include "ui/views/report/machines.h"

#include <math.h>
#include <string.h>

#include "src/base/intern.h"
#include "ui/views/report/totals.h"
#include "ui/views/rows.h"
#include "ui/views/verdict_cells.h"
#include "ui/workspace/comparisons.h"

bool overview_read(struct db *db, struct arena *arena, const struct criteria *criteria,
                   const struct selection *selection, struct overview_row *row, struct diag *diag)
{
    struct arena scratch = {0};
    const struct comparison *report =
        read_report(db, &scratch, row->machine, (const struct run_set[ROLE_COUNT]){0}, criteria,
                    selection->metrics, false, diag);
    if (report) {
        const struct verdict_summary summary =
            summarise_column(&scratch, report, PREVIOUS, selection, ALL_VERDICTS);
        const struct geomean *geomean = tally_leading_geomean(&summary.tally);
        memcpy(row->verdicts, summary.tally.verdicts, sizeof row->verdicts);
        row->is_read = true;
        row->totals = verdict_line(arena, &summary, ALL_VERDICTS);
        row->shift = summary.shifts.count ? shift_line(arena, summary.shifts.items, "") : row->shift;
        row->shift_verdict = summary.shifts.count ? summary.shifts.items->shift->verdict : VERDICT_UNCHANGED;
        row->metric = geomean ? geomean->metric : NULL;
        row->change = geomean ? geomean_change(geomean) : NAN;
        if (geomean)
            row->trend = summary_trend(arena, &summary, row->metric, &row->trend_count);
    }
    arena_release(&scratch);
    return report != NULL;
}

static const struct overview_row *row_at(struct cell_context at)
{
    return at.row;
}

static struct run_set current_at(struct cell_context at)
{
    struct run_set run_sets[ROLE_COUNT] = {0};
    run_sets_fill_roles(row_at(at)->machine, run_sets);
    return run_sets[CURRENT];
}

static struct cell read_mark(struct cell_context at)
{
    return text_cell(row_at(at)->is_marked ? "●" : " ");
}

static struct cell read_machine(struct cell_context at)
{
    return text_cell(row_at(at)->machine->name);
}

static struct cell read_order(struct cell_context at)
{
    return text_cell(run_set_label(at.arena, current_at(at)));
}

static struct cell read_time(struct cell_context at)
{
    return time_cell(current_at(at).order->time);
}

/* "▲2 ▼1 ?3", after "whole run" for a shift; else "unchanged", or "…" until read. Sorts by × plus ▲, then by
 * △. */
static struct cell read_verdict_counts(struct cell_context at)
{
    const struct overview_row *row = at.row;
    struct texts counts = {0};
    enum verdict worst = row->is_read ? row->shift_verdict : VERDICT_UNCHANGED;
    if (row->shift.count)
        *PUSH(at.arena, &counts) = "whole run";
    for (enum verdict verdict = 0; verdict < VERDICT_UNCHANGED; verdict++) {
        if (!row->verdicts[verdict])
            continue;
        worst = MIN(worst, verdict);
        *PUSH(at.arena, &counts) =
            arena_printf(at.arena, "%s%zu", verdict_looks[verdict].sign, row->verdicts[verdict]);
    }
    const char *fallback = !row->is_read ? "…" : row->verdicts[VERDICT_UNCHANGED] ? "unchanged" : NULL;
    const uint16_t style =
        counts.count ? verdict_looks[worst].style | (row->shift.count ? STYLE_BOLD : 0) : STYLE_FAINT;
    const size_t certain = row->verdicts[VERDICT_FAILED] + row->verdicts[VERDICT_REGRESSED];
    const int64_t rank = (int64_t)certain * INT32_MAX + (int64_t)row->verdicts[VERDICT_LIKELY];
    return styled_cell(ranked_cell(counts.count ? texts_join(at.arena, &counts, " ") : fallback, rank),
                       style);
}

static struct cell read_metric(struct cell_context at)
{
    return text_cell(row_at(at)->metric ? row_at(at)->metric->title : NULL);
}

static struct cell read_geomean_change(struct cell_context at)
{
    return change_cell(row_at(at)->is_read ? row_at(at)->change : NAN);
}

static struct cell read_trend(struct cell_context at)
{
    const struct overview_row *row = at.row;
    return row->trend && row->trend_count > 1
               ? trend_cell(row->trend, row->trend_count, row->metric->exactness == EXACT)
               : (struct cell){0};
}

static const struct column columns[] = {
    {"mark", "", read_mark, .is_display_only = true},
    {"machine", "Machine", read_machine, .min_width = 18},
    {"order", "Order", read_order, .drop_order = 2, .min_width = 7},
    {"time", "Time (UTC)", read_time, .drops_first = true, .drop_order = 4},
    {"verdicts", "Verdicts", .read = read_verdict_counts},
    {"metric", "Metric", read_metric, .drop_order = 3, .min_width = 6},
    {"change_pct", "Geomean", read_geomean_change, .drop_order = 1},
    {"trend", "Trend", read_trend, .is_display_only = true, .min_width = 12},
};

static uint64_t identify(const void *row)
{
    const char *name = ((const struct overview_row *)row)->machine->name;
    return hash_bytes(0, name, strlen(name));
}

struct table overview_table(void)
{
    return IDENTIFIED_TABLE_OF(columns, identify);
}
