/* Copies and builds the revisions of a range, and finds their programs. */
#pragma once

#include "src/measure/checkouts.h"
#include "src/measure/program/invocation.h"
#include "src/measure/steps.h"

/* Set the first two members. The range, the build command and the program are those of the steps' spec. */
struct revisions {
    struct arena *arena;
    struct steps *steps;
    struct checkouts *checkouts;
};

bool revisions_open(struct revisions *revisions, struct diag *diag);

/* Copies the version and runs the build command, unless an earlier search has kept the outcome. */
struct step_result revisions_build(const struct revisions *revisions, size_t version, struct arena *arena);

struct invocation revisions_invocation(const struct revisions *revisions, size_t version); /* once built */

/* `reason`, and then the likely cause of the failure if the version's copy lacks a file. */
const char *revisions_explain_failure(const struct revisions *revisions, size_t version, bool has_program,
                                      const char *reason, struct arena *arena);
