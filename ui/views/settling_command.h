/* The `benchtop run` or `benchtop bisect` command that would settle a doubt. Of the data, only revisions, a
 * filter and a metric's name get into it, as quoted values: the build and the program are the user's. */
#pragma once

#include "src/analysis/compare/summary.h"
#include "src/analysis/inbox/event_group.h"
#include "ui/draw/canvas.h"

/* What stands in a command for the parts that the data cannot give. */
#define RANGE_PLACEHOLDER "OLD..NEW"
#define PROGRAM_PLACEHOLDER "PROGRAM"
#define OLD_COMMAND_PLACEHOLDER "OLD COMMAND"
#define NEW_COMMAND_PLACEHOLDER "NEW COMMAND"

struct doubt {
    bool wants_culprit; /* `bisect`, and not `run` */
    struct run_set old, new;
    VEC(const struct series *) series;
};

/* How the user builds and starts the benchmarks. */
struct recipe {
    const char *build;   /* a shell command; NULL for none */
    const char *program; /* with its arguments, as shell words */
};

#define PLACEHOLDER_RECIPE ((struct recipe){"make", PROGRAM_PLACEHOLDER})

bool verdict_is_doubtful(enum verdict verdict); /* likely or unsure */

/* Whether the event's worst change is a regression, and no culprit is noted. */
bool event_needs_bisection(const struct event_group *group);

/* The listed rows that are doubtful, or else those of a doubtful shift. May have no series. */
struct doubt doubt_of_summary(struct arena *arena, const struct verdict_summary *summary);

/* The commit behind the change. A bisection follows only regressions, so any other change is rerun. */
struct doubt doubt_of_change(struct arena *arena, const struct event_change *found);

/* One line for a POSIX shell, which visible() leaves as it is unless the recipe has unusual characters. */
const char *settling_command(struct arena *arena, const struct doubt *doubt, struct recipe recipe);

/* For a printed report: `lead`, and the command with the placeholder recipe. Empty without a series. */
struct styled_line settling_line(struct arena *arena, const char *lead, const struct doubt *doubt);
