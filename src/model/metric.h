/* What a measurement's numbers mean. */
#pragma once

#include "src/base/units.h"

/* The numbers of these enumerations are stored in caches. */
enum direction { BETTER_UNKNOWN, BETTER_LOWER, BETTER_HIGHER, DIRECTION_COUNT };
enum exactness { EXACTNESS_UNKNOWN, MEASURED, EXACT }; /* EXACT: free of noise, as a code size is */

/* Where a metric's exactness comes from. An import stores a file's statement or a reader's assumption. */
enum exactness_source { FROM_GUESS, FROM_IMPORT, FROM_SETTING };

/* How much a metric matters among the others of its format. Files and output call this "standing". */
enum importance {
    IMPORTANCE_NORMAL,
    IMPORTANCE_HEADLINE, /* leads the report */
    IMPORTANCE_MINOR,    /* derived from another, or a detail: folded away, and counted only on request */
    IMPORTANCE_COUNT,
};

extern const char *const importance_names[IMPORTANCE_COUNT]; /* NULL for normal */
extern const char *const direction_names[DIRECTION_COUNT];   /* NULL for unknown */

struct metric {
    /* As the file stated it, and as the cache stores it: */
    const char *name;
    const char *unit;  /* a base unit, or "" */
    const char *suite; /* an LNT report's suite, or "" if it names none; NULL for other formats */
    enum direction better;
    enum exactness exactness;
    enum importance importance;

    /* Filled in on reading by schemas_complete_metrics(), which also fills the gaps above: */
    const char *title;
    struct scale scale;  /* from stored values to `unit`; only a schema's unit needs one */
    bool follows_binary; /* cannot really change while the binary's hash stays the same */
    bool is_label;       /* no metric after all: its schema, imported later, calls it a status or hash */
    enum exactness_source exactness_source;
    bool is_direction_stated; /* by a file or a schema, so not guessed from the name or the unit */

    /* From the user's settings: */
    enum importance stated_importance; /* `importance` before the setting `headline` */
    bool is_muted;                     /* folded away, and never counted */
    bool has_threshold;
    double threshold; /* the smallest change that counts, as a fraction */
};

static inline bool metric_is_from_lnt(const struct metric *metric)
{
    return metric->suite;
}

/* Guesses an unknown direction and exactness from the unit and name. Sets `follows_binary` for exec_time. */
void metric_guess_unknowns(struct metric *metric);

/* For the metrics of one machine, before any guess. If all stated directions for a name and unit agree, the
 * metrics that state none take that direction, unless a guess says the opposite, and also its importance if
 * theirs is normal. Leaves out LNT's metrics, and those with a mere dimension_name(). */
void metrics_share_directions(struct metric *metrics, size_t count);

/* Chooses between two metrics of one series: `first`, unless its direction is a guess, and `other` has the
 * same unit and states a different direction. */
const struct metric *metric_prefer_stated(const struct metric *first, const struct metric *other);

/* Whether the name spells out a rate, as "Bytes/s" and "items_per_second" do, but "time/ms" does not. */
bool is_rate_name(const char *name);

/* Whether the name is of something that nobody wants more of, such as errors or cache misses. */
bool is_failure_or_cost_name(const char *name);

/* Which metric is shown first, from 0: the headline, then normal times, other normal metrics and minor ones.
 */
int32_t metric_display_rank(const struct metric *metric);

/* The sign of a change for the worse: -1 where higher is known to be better, and otherwise 1. */
double metric_worse_sign(const struct metric *metric);

/* Whether `name` is the metric's name, or its title in any letter case. */
bool metric_has_name(const struct metric *metric, const char *name);
