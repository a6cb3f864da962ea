/* The table of flags, which drives parsing, help and completion. */
#pragma once

#include "ui/cli/options.h"

/* A command accepts the flags of the groups that it names. */
enum {
    FLAGS_GENERAL = 1 << 0,    /* every command accepts these */
    FLAGS_CACHE = 1 << 1,      /* --db */
    FLAGS_READING = 1 << 2,    /* how files are read */
    FLAGS_STORING = 1 << 3,    /* for `import` */
    FLAGS_PRINTING = 1 << 4,   /* --format and --output */
    FLAGS_SELECTING = 1 << 5,  /* which rows are shown, and in what sequence */
    FLAGS_ONE_ORDER = 1 << 6,  /* --order */
    FLAGS_JUDGING = 1 << 7,    /* how verdicts are reached, --fail-on and --max-bytes */
    FLAGS_EXPLORING = 1 << 8,  /* --explore */
    FLAGS_REFERENCES = 1 << 9, /* the orders of the roles, and --against */
    FLAGS_SCOPING = 1 << 10,   /* what a setting or a note is for */
    FLAGS_THRESHOLD = 1 << 11, /* of FLAGS_JUDGING, only --threshold and --better */
    FLAGS_TRIAGE = 1 << 12,
    FLAGS_REMOVING = 1 << 13,
    FLAGS_PULLING = 1 << 14,
    FLAGS_EXPORTING = 1 << 15,  /* --last, for `export` in any format */
    FLAGS_COLUMNS = 1 << 16,    /* --by and --last, for `compare` */
    FLAGS_OVERLAYING = 1 << 17, /* for the chart of `history` */
    FLAGS_PROFILING = 1 << 18,  /* for `profile`, `trace` and `layout` */
    FLAGS_LAYOUT = 1 << 19,
    FLAGS_TRACING = 1 << 20,
    FLAGS_REVIEWING = 1 << 24, /* --since and --state, for `changes` */
    FLAGS_MEASURING = 1 << 25, /* for `run` and `bisect` */
    FLAGS_RUNNING = 1 << 26,   /* for `run` alone */
    FLAGS_BISECTING = 1 << 27, /* for `bisect` alone */
};

struct flag {
    const char *name;
    const char *argument; /* as help shows it; NULL for none; "[=X]" if it is optional */
    uint32_t groups;      /* FLAGS_ bits */
    const char *help;

    /* Without `set`, the value goes to the member of struct options at `offset`. */
    bool (*set)(struct options *options, const char *value, struct diag *diag);
    uint32_t offset;
    enum { MEMBER_TEXT_OR_BOOL, MEMBER_COUNT, MEMBER_TEXT_LIST } member_type; /* a bool if no `argument` */
    const char *alias; /* another name, such as "-o"; may be NULL */
};

extern const struct flag flags[]; /* a NULL name last */

/* The first flag with that name or alias; NULL if there is none. */
const struct flag *flag_named(const char *name);
bool flag_needs_value(const struct flag *flag);

/* Stores the flag in `options`. `value` is NULL if none was given. An error does not name the flag. */
bool flag_apply(const struct flag *flag, const char *value, struct options *options, struct diag *diag);
