/* What the command line asks for. */
#pragma once

#include "db/write/write.h"
#include "src/analysis/rules/rule.h"
#include "src/import/text/source.h"
#include "src/layout/method.h"
#include "src/model/selection.h"
#include "src/model/setting.h"
#include "ui/print/printer.h"
#include "ui/views/layout/traces.h"

enum colour_choice { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER };

/* The formats that only `export` writes. */
enum export_format { EXPORT_NONE, EXPORT_LNT, EXPORT_BUNDLE };

struct options {
    struct arena *arena;
    struct texts words;                   /* the arguments that are not flags or their values, in sequence */
    size_t words_after_flags;             /* how many of the words follow "--" */
    bool has_end_of_flags;                /* there is a "--" */
    const char *unknown_flag;             /* why parsing failed; NULL for any other reason */
    VEC(const struct flag *) given_flags; /* each as the first row of its name */
    bool wants_help, wants_version, wants_ascii, wants_all, wants_explorer, wants_mangled, wants_forget,
        wants_log, wants_normalised, wants_settings, skips_confirmation, avoids_braille, omits_history;
    enum colour_choice colour;

    const char *cache, *output_path;    /* --db and -o. Here and below, a text is NULL unless stated. */
    const struct output_format *format; /* NULL unless --format names a printed format */
    enum export_format export_format;
    size_t max_bytes, last, timeout_s; /* each 0 unless stated */
    struct import_options reading;     /* without machine and order, whose meaning depends on the command */
    enum merge_policy merge;

    const char *machine, *order, *test;      /* the last --machine, --order and --test */
    struct texts machines, orders, overlaid; /* every --machine, --order and --with */
    const char *since;
    const char *git_path, *by, *state, *note, *link, *culprit;
    struct pattern filter;
    struct selection selection; /* --metric, and a pointer to `filter` */
    struct sorting sorting;
    struct trace_choice traces; /* --trace and --list */

    const char *role_orders[ROLE_COUNT]; /* --current, --previous and --baseline; NULL unless stated */
    struct criteria criteria;   /* while parsing, AGGREGATE_COUNT means that no aggregate is stated */
    struct settings directions; /* --better */
    enum role against;
    uint32_t fail_on; /* a VERDICT_BIT() for each verdict */

    struct {
        const struct method *method; /* NULL unless stated */
        enum effort effort;
        size_t held_out, page_size; /* --num-test-traces, and bytes; each 0 unless stated */
        const char *sizes_path;
        const char *first_evaluated;  /* the first file of --evaluate; the others are among the words */
        size_t words_before_evaluate; /* including the command's name */
        bool is_mach_o;
    } layout;

    struct {
        const char *build; /* NULL unless stated */
        int64_t budget_ms; /* 0 unless stated */
        bool saves, is_timed, profiles;
    } measuring;
};
