/* How each machine stands: its newest order against the one before, and where it has been heading. */
#pragma once

#include "db/db.h"
#include "src/analysis/compare/summary.h"
#include "ui/table/table.h"

/* All but the machine is zero until it is read. */
struct overview_row {
    const struct machine *machine;
    bool is_read, is_marked;
    size_t verdicts[VERDICT_COUNT];
    struct styled_line totals, shift; /* in words; the latter of a whole run, if it moved */
    const struct metric *metric;      /* the leading one; NULL if nothing is selected */
    double change;                    /* its geometric mean */
    const double *trend;              /* of the same, as a share of the newest; NAN in gaps */
    size_t trend_count;
};

/* Only what the row points to stays in the arena. */
bool overview_read(struct db *db, struct arena *arena, const struct criteria *criteria,
                   const struct selection *selection, struct overview_row *row, struct diag *diag);

/* An empty table for struct overview_row. */
struct table overview_table(void);
