/* The one model behind reports and side-by-side tables: columns of runs, a reference, and their judgements.
 *
 * A report has a column for each role: current, previous and baseline. `compare` has a column for each order
 * or for each value of a parameter. report.h and side_by_side.h make the two; ui/workspace/comparisons.h
 * reads their series from a database. */
#pragma once

#include "src/analysis/rules/rule.h"
#include "src/base/text.h"
#include "src/model/profile/profile_index.h"
#include "src/model/selection.h"

enum { MAX_COMPARED_COLUMNS = 200 };

/* One series of a comparison. */
struct comparison_row {
    const struct comparison *comparison;
    const struct series *series;
    const struct judgement *worst; /* of `judgement` and those of all columns that stand side by side */

    /* In a row of one column; NULL in a row across all columns: */
    const struct compared_column *column;
    const struct judgement *judgement;
    const struct judgement *other; /* in a report, against the other reference; NULL without one */
    const struct note *note;       /* the row's own or, if the row stands out, its event's; may be NULL */
    bool is_elsewhere;             /* neither side has the series, but another column does */

    bool is_promoted; /* in any row: the metric is minor, but the row counts as normal; see cpu_time.h */

    /* The sort key, kept here so that sorting follows no pointer: */
    uint32_t rank;   /* by the worst verdict and the metric's importance */
    double distance; /* see judgement_distance() */
};

struct comparison_rows VEC_OF(struct comparison_row);

/* A column, and the judgements that it holds: of this column against the comparison's reference. In a report,
 * though, PREVIOUS holds current against previous, and BASELINE holds current against baseline. */
struct compared_column {
    const char *label;           /* NULL for a role that has no runs */
    struct column_pair pair;     /* `judgements` is NULL where there is nothing to judge */
    bool is_judged;              /* until then, the judgements have values and changes, but no verdicts */
    struct comparison_rows rows; /* of the pair, in no stated sequence; empty unless they were asked for */
    struct texts differences;    /* between the pair's parameters: "kernel 6.1 → 6.6" */
    size_t telling_differences;  /* how many of those, the first, are more than addresses, paths or dates */
};

struct comparison {
    struct series_table series_table; /* has a run set for each column */
    const struct run_set *run_sets;   /* the same run sets; in a report, indexed by enum role */
    const struct machine *machine;    /* of the first column */
    struct criteria criteria;

    struct compared_column *columns;
    size_t column_count, reference;
    size_t role_count;     /* ROLE_COUNT in a report, else 0. All further columns stand side by side */
    const char *parameter; /* whose values the columns are; NULL if they are runs */

    struct comparison_rows rows;        /* across the columns, unless this is a report */
    struct profile_index profile_index; /* in a report, the profiles and timelines of current */
};

/* A comparison of the table's run sets, with nothing judged. It lives in the arena, and borrows `labels`. */
struct comparison *comparison_new(struct arena *arena, const struct series_table *table,
                                  const struct criteria *criteria, const char *const *labels);

bool comparison_is_side_by_side(const struct comparison *comparison); /* has columns beyond the roles */

/* True if the columns go by the names of their roles, as in a report on a history; false if by labels. */
bool comparison_names_roles(const struct comparison *comparison);

/* What the column is called as a reference: "previous", "baseline" or its label. */
const char *comparison_reference_name(const struct comparison *comparison, size_t column);

/* What current and previous, or the only two columns, state about their pairs; NULL unless the rule for pairs
 * judges them. */
const struct paired_run *comparison_paired_run(const struct comparison *comparison);

const struct rule *comparison_rule(const struct comparison *comparison); /* that judges those two columns */

/* The threshold for measured series, as a fraction; NAN if settings vary it by metric or set a test's own. */
double comparison_threshold(const struct comparison *comparison);

/* The judgement that a column holds for the row's series; NULL if that column holds none. */
const struct judgement *row_judgement(const struct comparison_row *row, size_t column);

/* For a row of one column: the runs that its reference value is from. */
struct run_set row_reference_runs(const struct comparison_row *row);

/* Whether the row is hidden and left out of totals: selection_hides_metric(), unless the row is promoted. */
bool row_is_hidden(const struct comparison_row *row, const struct selection *selection);

bool row_is_expected(const struct comparison_row *row); /* by its note, so that it trips no gate */

/* Makes the series' row, with its sort key. Its `worst` is the worst of its judgements in `own` and in the
 * side-by-side columns, unless those are a parameter's values. A NULL `own` counts as unchanged. */
struct comparison_row comparison_rank_series(const struct comparison *comparison, const struct series *series,
                                             const struct column_pair *own);

/* Failed, regressed and likely rows come first, by verdict and then by their metric's importance. The others
 * follow by importance and then by verdict. Ties go by distance, and then by name. */
int compare_rows_worst_first(const struct comparison_row *left, const struct comparison_row *right);

/* The size of a change on a logarithmic scale, so that doubling and halving are equally far. A change to zero
 * or beyond is infinitely far, and one without a percentage gives -1. */
double judgement_distance(const struct judgement *judgement);
