/* One machine's current order against its previous and its baseline. */
#pragma once

#include "db/db.h"
#include "src/analysis/rules/rule.h"
#include "src/analysis/tally.h"
#include "src/model/profile/profile_index.h"
#include "src/model/selection.h"
#include "ui/table/table.h"

/* What is shown until the user asks for all. */
#define NOTABLE_VERDICTS (ALL_VERDICTS & ~VERDICT_BIT(VERDICT_UNCHANGED))

/* Beside verdicts, a view's set may have this bit, for the rows of minor metrics and muted tests. */
#define MINOR_ROWS VERDICT_BIT(VERDICT_COUNT)
#define EVERY_ROW (ALL_VERDICTS | MINOR_ROWS)

struct report_row {
    const struct report *report;
    const struct series *series;
    enum role against;
    const struct judgement *judgement;
    const struct judgement *other; /* against the other reference; NULL without one */
    const struct judgement *worst; /* among columns, of any of them; or else `judgement` */
    bool is_elsewhere;             /* only other columns than the two have it */
    const struct note *note;       /* its own or, if it stands out, its event's; may be NULL */

    /* What rows are ranked by, kept here so that sorting them follows no pointer: */
    uint32_t rank;   /* of the metric's standing, and then of the worst verdict */
    double distance; /* judgement_distance() of the worst */
};

struct report_rows VEC_OF(struct report_row);

struct report {
    const struct machine *machine;
    struct criteria criteria;
    struct run_set run_sets[ROLE_COUNT];
    struct series_table series_table;
    struct profile_index profile_index; /* the profiles and timelines of current */

    /* By reference. Without a previous, every row is `added`; without a baseline, there are none. */
    struct report_rows rows[ROLE_COUNT]; /* worst first */
    struct shifts shifts[ROLE_COUNT];
    struct texts differences[ROLE_COUNT]; /* of the runs' parameters: "kernel 6.1 → 6.6" */

    /* Among more than two columns: for each, its series against previous. Else NULL. */
    struct judgement **columns;
};

/* Completes the `stated` picks, then reads and judges. Only a report that `is_wide` has `columns`.
 * NULL on failure. */
const struct report *report_read(struct db *db, struct arena *arena, const struct machine *machine,
                                 const struct run_set stated[ROLE_COUNT], const struct criteria *criteria,
                                 bool is_wide, struct diag *diag);

/* A report as narrowed down by the user. */
struct report_view {
    const struct report *report;
    enum role against;
    struct tally tally;   /* of the selection, whatever the verdicts; a minor metric only if it is named */
    struct shifts shifts; /* those that moved a row of the tally */
    size_t minor_regressions;
    size_t minor_rows, muted_rows; /* that the tally leaves out */
    size_t alarms[VERDICT_COUNT];  /* the rows of the tally that are not expected, and the shifts that moved
                                      one */
    struct table table;            /* of struct report_row: the selection's rows with the chosen verdicts */
};

struct report_view report_view(struct arena *arena, const struct report *report, enum role against,
                               const struct selection *selection, uint32_t verdicts);

/* How many alarms have one of these verdicts. */
size_t view_count(const struct report_view *view, uint32_t verdicts);

/* Doubling and halving are equally far. A change without a percentage comes after those with one. */
double judgement_distance(const struct judgement *judgement);

/* Headline metrics first, and minor ones last. */
int compare_importances(const struct metric *left, const struct metric *right);

enum role other_reference(enum role against);
