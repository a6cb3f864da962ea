/* The rows of one pair of columns that the user has selected, and what those add up to. */
#pragma once

#include "src/analysis/compare/comparison.h"
#include "src/analysis/tally.h"
#include "src/model/selection.h"

/* The verdicts that are listed until the user asks for all. */
#define NOTABLE_VERDICTS (ALL_VERDICTS & ~VERDICT_BIT(VERDICT_UNCHANGED))

/* Beside verdicts, a set of listed rows may have this bit, for minor metrics and muted tests. */
#define MINOR_ROWS VERDICT_BIT(VERDICT_COUNT)
#define EVERY_ROW (ALL_VERDICTS | MINOR_ROWS)

/* The verdicts of rows whose two sides cannot be compared, failures aside. */
#define ONE_SIDED_VERDICTS                                                                      \
    (VERDICT_BIT(VERDICT_ADDED) | VERDICT_BIT(VERDICT_REMOVED) | VERDICT_BIT(VERDICT_SKIPPED) | \
     VERDICT_BIT(VERDICT_INCOMPARABLE))

struct verdict_summary {
    const struct comparison *comparison;
    const struct compared_column *column;
    size_t current, against; /* the pair's two columns; in a report, CURRENT and a reference's role */

    struct tally tally;   /* of the selection, whatever the verdicts; a minor metric only if it is named */
    struct shifts shifts; /* those that moved a row of the tally */
    size_t minor_regressions;      /* among `minor_rows` */
    size_t minor_rows, muted_rows; /* how many selected rows of each kind the tally leaves out */
    size_t alarms[VERDICT_COUNT];  /* by verdict: the tally's rows and shifts, unless noted as expected */
    VEC(const void *) rows; /* the listed struct comparison_row; untyped, so that a table can share them */
};

struct verdict_summaries VEC_OF(struct verdict_summary);

/* Sums up a column's selected rows, and lists those whose worst verdict is in `verdict_set`. The exact set
 * NOTABLE_VERDICTS also lists every row with a note, and omits tests that both sides skipped. */
struct verdict_summary summarise_column(struct arena *arena, const struct comparison *comparison,
                                        size_t column, const struct selection *selection,
                                        uint32_t verdict_set);

/* Whether tests were removed, no row is muted, and every row of the tally has one of ONE_SIDED_VERDICTS. */
bool summary_has_no_common_tests(const struct verdict_summary *summary);

/* A metric's geometric mean at each recent point, over a report's listed rows that are not suspect, as a
 * share of its newest value; NAN in gaps. Sets `count`. NULL if no such row has the metric. */
const double *summary_trend(struct arena *arena, const struct verdict_summary *summary,
                            const struct metric *metric, size_t *count);
