/* What --fail-on decides, and the rows and shifts that decide it. */
#pragma once

#include "src/analysis/compare/gate.h"

/* GATE_UNDECIDED: the newest results were compared with nothing, whatever was found elsewhere. */
enum gate_result { GATE_PASSED, GATE_FAILED, GATE_UNDECIDED, GATE_RESULT_COUNT };

extern const char *const gate_result_names[GATE_RESULT_COUNT];

/* A shift or a row that trips the gate; the other of the two is NULL. */
struct gate_cause {
    const struct verdict_summary *summary;
    const struct summary_shift *shift;
    const struct comparison_row *row;
};

/* Why a row with one of the gate's verdicts does not trip it. */
enum gate_exemption { EXEMPT_EXPECTED, EXEMPT_MINOR, EXEMPT_MUTED, EXEMPT_OTHER_REFERENCE, EXEMPTION_COUNT };

/* The pairs in which only the current side failed, and the verdict of judge_failures(). */
struct gate_failures {
    size_t only_current;
    enum verdict verdict;
};

struct gate_outcome {
    enum gate_result result;
    bool is_tripped;               /* by a cause or by the failures, even if the result is undecided */
    struct gate_failures failures; /* of the pairs whose current side fails most clearly */
    struct diag refusal;           /* if undecided, the reason */
    struct texts notices;
    bool has_pairs; /* the verdicts rest on pairs, so measuring longer would settle the unsure rows */
    double
        unsure_bound; /* the largest worsening in the intervals of the counted unsure rows, as a fraction */

    /* By verdict, the counted rows and shifts against the gate's reference, unless noted as expected: */
    size_t rows[VERDICT_COUNT], shifts[VERDICT_COUNT];
    size_t exempt_rows[EXEMPTION_COUNT];

    /* Worst first. A shift that trips the gate stands for the rows that only moved with it. */
    VEC(struct gate_cause) causes;
};

/* Applies the gate to the summaries of all reports, which the outcome borrows. */
struct gate_outcome gate_decide(struct arena *arena, const struct gate *gate,
                                const struct verdict_summaries *summaries);
