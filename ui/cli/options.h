/* What the command line asks for. */
#pragma once

#include "db/write/write.h"
#include "src/analysis/rules/rule.h"
#include "src/import/text/source.h"
#include "src/layout/method.h"
#include "src/model/apply_settings.h"
#include "src/model/selection.h"
#include "ui/print/printer.h"
#include "ui/views/layout/traces.h"

/* A command takes the flags of the groups that it names. */
enum {
    FLAGS_GENERAL = 1 << 0,
    FLAGS_CACHE = 1 << 1,
    FLAGS_READING = 1 << 2,
    FLAGS_STORING = 1 << 3,
    FLAGS_PRINTING = 1 << 4,
    FLAGS_SELECTING = 1 << 5,
    FLAGS_ONE_ORDER = 1 << 6,
    FLAGS_JUDGING = 1 << 7,
    FLAGS_EXPLORING = 1 << 8,
    FLAGS_REFERENCES = 1 << 9,
    FLAGS_SCOPING = 1 << 10,
    FLAGS_THRESHOLD = 1 << 11,
    FLAGS_TRIAGE = 1 << 12,
    FLAGS_REMOVING = 1 << 13,
    FLAGS_PULLING = 1 << 14,
    FLAGS_BUNDLE = 1 << 15,
    FLAGS_PIVOTING = 1 << 16,
    FLAGS_OVERLAYING = 1 << 17,
    FLAGS_PROFILING = 1 << 18,
    FLAGS_LAYOUT = 1 << 19,
    FLAGS_TRACING = 1 << 20,
};

enum colour_choice { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER };

/* The formats that only `export` writes. */
enum package { PACKAGE_NONE, PACKAGE_LNT, PACKAGE_SQLITE };

struct options {
    struct arena *arena;
    struct texts words; /* all that is no flag, in sequence */
    VEC(const struct flag *) given;
    bool wants_help, wants_version, wants_ascii, wants_all, wants_explorer, says_yes, wants_mangled, forgets,
        wants_log, wants_normalised, wants_settings;
    enum colour_choice colour;

    const char *cache, *output_path;
    const struct output_format *format; /* NULL unless stated */
    enum package package;
    size_t max_bytes, last, timeout; /* each 0 unless stated; the last in seconds */
    struct import_options reading;   /* without machine and order, whose meaning is the command's */
    enum merge merge;

    const char *machine, *order, *test;      /* the last of each */
    struct texts machines, orders, overlaid; /* all of --machine, --order and --with */
    const char *git, *by, *state, *note, *link;
    struct pattern filter;
    struct selection selection;
    struct sorting sorting;
    struct trace_choice traces;

    const char *run_sets[ROLE_COUNT];
    struct criteria criteria;   /* while parsing, an aggregate of AGGREGATE_COUNT is not stated */
    struct settings directions; /* --better */
    enum role against;
    uint32_t fail_on; /* verdicts */

    struct {
        const struct method *method; /* NULL unless stated */
        enum effort effort;
        size_t held_out, page_size; /* the latter 0 unless stated */
        const char *sizes;          /* a path */
        const char *evaluated;      /* the first file of --evaluate; the others are among the words */
        size_t words_before;        /* that flag */
        bool is_mach_o;
    } layout;
};

struct flag {
    const char *name;
    const char *argument; /* as help shows it; NULL for none; "[=X]" if it is optional */
    uint32_t groups;
    const char *help;

    /* Without `take`, the flag sets the text or bool at `offset` in struct options. */
    bool (*take)(struct options *options, const char *value, struct diag *diag);
    size_t offset;
    const char *alias;
};

extern const struct flag flags[]; /* a NULL name last */

/* The first of that name or alias; NULL if there is none. */
const struct flag *flag_named(const char *name);
bool flag_needs_value(const struct flag *flag);

/* Fills in `options`, which must not move afterwards. Free it with options_clear() even on failure. */
bool options_parse(struct options *options, struct arena *arena, const char *const *args, size_t count,
                   struct diag *diag);
void options_clear(struct options *options);

/* Whether to use colour on a terminal, or on anything else. */
bool options_colour(const struct options *options, bool is_terminal);
