#include "ui/views/report/machines.h"

#include <math.h>
#include <string.h>

#include "src/base/intern.h"
#include "ui/views/history/commits.h"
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
    return text_cell((at.variant == AS_NAME ? run_set_label : brief_label)(at.arena, current_at(at)));
}

static struct cell read_time(struct cell_context at)
{
    return day_cell(time_cell(order_date(current_at(at).order)));
}

/* For programs: "▲2 ▼1 ?3", after "whole run" for a shift; else "unchanged", or "…" until read. */
static struct cell read_verdict_counts(struct cell_context at)
{
    const struct overview_row *row = at.row;
    struct texts counts = {0};
    if (row->shift.count)
        *PUSH(at.arena, &counts) = "whole run";
    for (enum verdict verdict = 0; verdict < VERDICT_UNCHANGED; verdict++)
        if (row->verdicts[verdict])
            *PUSH(at.arena, &counts) =
                arena_printf(at.arena, "%s%zu", verdict_looks[verdict].sign, row->verdicts[verdict]);
    const char *fallback = !row->is_read ? "…" : row->verdicts[VERDICT_UNCHANGED] ? "unchanged" : NULL;
    return text_cell(counts.count ? texts_join(at.arena, &counts, " ") : fallback);
}

/* "▲82" for the variant's verdict, which each row counts in a column of its own colour. Until read, "…". */
static struct cell read_verdict_count(struct cell_context at)
{
    const struct overview_row *row = at.row;
    const struct verdict_look *look = &verdict_looks[at.variant];
    const size_t count = row->verdicts[at.variant];
    if (!row->is_read && at.variant == VERDICT_REGRESSED)
        return styled_cell(text_cell("…"), STYLE_FAINT);
    return styled_cell(
        ranked_cell(count ? arena_printf(at.arena, "%s%zu", look->sign, count) : NULL, (int64_t)count),
        look->style);
}

static struct cell read_shift(struct cell_context at)
{
    const struct overview_row *row = at.row;
    return row->shift.count ? verdict_cell(row->shift_verdict, false) : (struct cell){0};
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
    if (!row->trend || row->trend_count < 2)
        return (struct cell){0};
    const struct cell trend = trend_cell(row->trend, row->trend_count, row->metric->exactness == EXACT);
    return judged_trend_cell(trend, row->shift_verdict, row->trend[row->trend_count - 2]);
}

#define VERDICT_COLUMN(title, verdict)                                                              \
    {                                                                                               \
        title, title, read_verdict_count, verdict, .is_display_only = true, .is_always_drawn = true \
    }

static const struct column columns[] = {
    {"mark", "", read_mark, .is_display_only = true},
    {"machine", "Machine", read_machine, .min_width = 20, .grouping = GROUP_BY_WORDS},
    {"order", .read = read_order, .variant = AS_NAME},
    {"brief_order", "Order", read_order, AS_DISPLAYED, .is_display_only = true, .drops_first = true,
     .drop_order = 4, .min_width = 10},
    {"time", "Date", read_time, .drop_order = 2},
    {"verdicts", .read = read_verdict_counts},
    {"shift", "Whole run", read_shift, .is_display_only = true, .is_always_drawn = true},
    VERDICT_COLUMN("Failed", VERDICT_FAILED),
    VERDICT_COLUMN("Worse", VERDICT_REGRESSED),
    VERDICT_COLUMN("Likely", VERDICT_LIKELY),
    VERDICT_COLUMN("Suspect", VERDICT_SUSPECT),
    VERDICT_COLUMN("Changed", VERDICT_CHANGED),
    VERDICT_COLUMN("Better", VERDICT_IMPROVED),
    {"metric", "Metric", read_metric, .drop_order = 5, .min_width = 6},
    {"change_pct", "Geomean", read_geomean_change, .drop_order = 1},
    {"trend", "Trend", read_trend, .is_display_only = true, .drops_first = true, .drop_order = 3,
     .min_width = 8},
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
