/* The overview of machines: each machine's newest order against the order before, and its recent trend. */
#pragma once

#include "db/db.h"
#include "src/analysis/compare/summary.h"
#include "ui/table/table.h"

/* All members but `machine` and `is_marked` are zero until overview_read(). */
struct overview_row {
    const struct machine *machine;
    bool is_read, is_marked;
    size_t verdicts[VERDICT_COUNT];   /* how many series have each verdict */
    struct styled_line totals, shift; /* `shift` is empty unless the whole run moved */
    enum verdict shift_verdict;
    const struct metric *metric; /* the leading metric; NULL if nothing is selected */
    double change;               /* the geometric mean of that metric's changes */
    const double *trend;         /* its recent geometric means, as shares of the newest; NAN in gaps */
    size_t trend_count;
};

/* Judges the row's machine and fills in the row; false on failure. The arena gets only what the row needs. */
bool overview_read(struct db *db, struct arena *arena, const struct criteria *criteria,
                   const struct selection *selection, struct overview_row *row, struct diag *diag);

struct table overview_table(void); /* empty, for struct overview_row */
