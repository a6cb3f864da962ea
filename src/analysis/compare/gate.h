/* The policy of --fail-on: which verdicts fail a build, and when there is too little evidence to pass one. */
#pragma once

#include "src/analysis/compare/latest_run.h"

struct gate {
    uint32_t fail_on;  /* a set of VERDICT_BIT() */
    enum role against; /* the reference whose verdicts count: PREVIOUS or BASELINE */
    const struct selection *selection;
    struct run_sequence sequence;
    bool is_from_cache;       /* the runs are from the cache, whose sequence gives their age without times */
    bool are_machines_stated; /* --machine */
    bool is_current_stated;   /* --current */
    const char
        *obstacle; /* why the measuring failed or was cut short, so that no pass is possible; or NULL */
};

/* Whether the summary compares current with the gate's reference, which exists and is not current itself. */
bool gate_applies_to(const struct gate *gate, const struct verdict_summary *summary);

/* Whether the row fails the gate: it is against the gate's reference, its worst verdict is in `fail_on`, the
 * selection does not hide it, and no note calls it expected. */
bool gate_is_tripped_by(const struct gate *gate, const struct comparison_row *row);

/* Fails if the newest results were compared with nothing, or in too few pairs, so that a gate cannot pass for
 * lack of evidence. Adds to `notices` if the latest run is at another order than the one judged, unless
 * --current is given. */
bool gate_check_evidence(struct arena *arena, const struct gate *gate,
                         const struct verdict_summaries *summaries, struct texts *notices, struct diag *diag);
