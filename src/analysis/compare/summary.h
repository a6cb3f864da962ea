/* The rows of one pair of columns that the user has selected, and what those add up to. */
#pragma once

#include "src/analysis/compare/comparison.h"
#include "src/analysis/tally.h"

/* The verdicts that are listed until the user asks for all. */
#define NOTABLE_VERDICTS (ALL_VERDICTS & ~VERDICT_BIT(VERDICT_UNCHANGED))

/* Beside verdicts, a set of listed rows may have this bit, for minor metrics and muted tests. */
#define MINOR_ROWS VERDICT_BIT(VERDICT_COUNT)
#define EVERY_ROW (ALL_VERDICTS | MINOR_ROWS)

/* The notable rows, including those that NOTABLE_VERDICTS alone folds into their shift. */
#define NOTABLE_AND_SHIFTED_ROWS (NOTABLE_VERDICTS | VERDICT_BIT(VERDICT_COUNT + 1))

/* The verdicts of rows whose two sides cannot be compared, failures aside. */
#define ONE_SIDED_VERDICTS                                                                      \
    (VERDICT_BIT(VERDICT_ADDED) | VERDICT_BIT(VERDICT_REMOVED) | VERDICT_BIT(VERDICT_SKIPPED) | \
     VERDICT_BIT(VERDICT_INCOMPARABLE))

/* A shift, and the selected rows that only moved with it. */
struct summary_shift {
    const struct shift *shift;
    size_t rows;
    size_t folded_rows;      /* of those, how many are not listed because the shift stands for them */
    const struct note *note; /* on the rows' event; may be NULL */
    bool is_alarm;           /* one of the rows is not noted as expected */
};

struct verdict_summary {
    const struct comparison *comparison;
    const struct compared_column *column;
    size_t current, against; /* the pair's two columns; in a report, CURRENT and a reference's role */

    struct tally tally; /* of the selection, whatever the verdicts; a minor metric only if it is named */
    VEC(struct summary_shift) shifts; /* those that moved a row of the tally, worst first */
    size_t worse_minor_rows;          /* among `minor_rows`, those with WORSE_VERDICTS */
    size_t minor_rows, muted_rows;    /* how many selected rows of each kind the tally leaves out */
    size_t alarms[VERDICT_COUNT];     /* by verdict: the tally's rows, unless noted as expected */
    VEC(const void *) rows; /* the listed struct comparison_row; untyped, so that a table can share them */
};

struct verdict_summaries VEC_OF(struct verdict_summary);

/* Sums up a column's selected rows, and lists those whose worst verdict is in `verdict_set`, worst first. The
 * exact sets NOTABLE_VERDICTS and NOTABLE_AND_SHIFTED_ROWS also list every row with a note, and omit tests
 * that both sides skipped. The first of them folds a shift's rows, unless there are only a few. */
struct verdict_summary summarise_column(struct arena *arena, const struct comparison *comparison,
                                        size_t column, const struct selection *selection,
                                        uint32_t verdict_set);

/* The rule that judged all of the summaries, or else the rule of the criteria. */
const struct rule *summaries_rule(const struct verdict_summaries *summaries, const struct criteria *criteria);

/* The shift that the row only moved with; NULL if there is none. */
const struct summary_shift *summary_shift_of(const struct verdict_summary *summary,
                                             const struct comparison_row *row);

size_t summary_folded_rows(const struct verdict_summary *summary); /* over all of its shifts */

/* Whether tests were removed, no row is muted, and every row of the tally has one of ONE_SIDED_VERDICTS. */
bool summary_has_no_common_tests(const struct verdict_summary *summary);

/* A metric's geometric mean at each recent point, over a report's listed rows that are not suspect, as a
 * share of its newest value; NAN in gaps. Sets `count`. NULL if no such row has the metric. */
const double *summary_trend(struct arena *arena, const struct verdict_summary *summary,
                            const struct metric *metric, size_t *count);
