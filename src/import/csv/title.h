/* Parses a column's title into a name, perhaps a unit, and the kind of column to expect. */
#pragma once

#include "src/base/text.h"

/* What the words of a title suggest. The cells may overrule it; see key_rules.c. */
enum topic {
    TOPIC_UNKNOWN,
    TOPIC_ROW_NUMBER,  /* "id", "#" */
    TOPIC_REPETITION,  /* "trial", "run id" */
    TOPIC_COUNT,       /* "n", "iterations" */
    TOPIC_PARAMETER,   /* "threads": with another value, it is another test */
    TOPIC_ENVIRONMENT, /* "compiler": may change from one order to the next within one test's history */
    TOPIC_SIZE,        /* "size", "timeout": usually chosen, sometimes measured */
    TOPIC_MEASURED,    /* "latency", or anything in milliseconds */
    TOPIC_REMARK,      /* "comment" */
    TOPIC_METADATA,    /* "author", "url" */
};

/* The statistic of several samples that a title names. */
enum aggregate_word {
    WORD_NONE,
    WORD_MEAN,
    WORD_MEDIAN,
    WORD_EXTREME,   /* "min", "max" */
    WORD_DEVIATION, /* the standard deviation */
    WORD_BOUND,     /* any other measure of spread, or an end of an interval */
    WORD_COUNT,
    WORD_TOTAL,
};

/* Which side of a comparison a title names, as "before" and "new" do. */
enum comparison_side { SIDE_NONE, SIDE_BEFORE, SIDE_AFTER, SIDE_CHANGE /* "delta", "speedup" */ };

struct title {
    const char *text;  /* as written */
    const char *name;  /* in lower case, without the unit */
    const char *unit;  /* as written, or "" */
    const char *words; /* of the name, one space apart: "MeanLB" and "mean_lb" give "mean lb" */
    const char *base;  /* the words without statistics and units: "mean cpu ms" gives "cpu" */
    enum topic topic;
    enum aggregate_word aggregate;
    bool aggregate_is_doubtful; /* the aggregate's word has other meanings, as in "std sort" and "error" */
    bool is_percentage;         /* the name has "%", "pct" or "percent" */
    enum comparison_side side;
    const char *side_word, *name_without_side; /* "old time" gives "old" and "time" */
};

struct title title_parse(struct arena *arena, const char *text);

/* Like title_parse(), but takes no unit off, for a title such as "Time (user)". */
struct title title_parse_without_unit(struct arena *arena, const char *text);

/* Whether one of the user's `names` is the title, with or without its unit and in any letter case. */
bool title_is_among(const struct title *title, const struct texts *names);

bool title_is_numbered_repeat(const struct title *title); /* "run 1", "sample_2": samples of one metric */

/* Whether a table's unit column applies to this title: to "mean" and "cpu_time", but not to "threads". */
bool title_takes_row_unit(const struct title *title);
