/* What the command line asks of the explorer. */
#pragma once

#include "src/analysis/inbox/since.h"
#include "src/analysis/rules/rule.h"
#include "src/model/selection.h"
#include "ui/views/catalog/profile_files.h"
#include "ui/views/history/overlay.h"
#include "ui/views/layout/traces.h"

/* A series with its machine, which need not be the report's. */
struct machine_series {
    const struct machine *machine;
    const struct series *series;
};

/* The screen to start on. Zeroed, it is the Report screen. */
struct start_screen {
    bool follows_bundle;                 /* the lone bundle's bookmark or notes decide instead */
    const char *tab;                     /* by its title */
    const struct series *series;         /* opens its Test screen */
    VEC(struct machine_series) overlaid; /* further lines for that screen's chart */
    bool is_normalised, is_log;          /* of that chart */

    const struct loaded_files *profile_files; /* borrowed; opens the screen for what the files hold */
    struct layout_scores *scores;             /* of the files' layouts; opens the Layouts screen instead */
    struct trace_choice traces;               /* which to show, if the files hold temporal traces */

    struct since since; /* what Changes lists, with `states` as in struct inbox_query */
    uint32_t states;

    const char *parameter;  /* Compare gets a column for each of its values; may be NULL */
    size_t last;            /* how many orders Compare shows; 0 for the default */
    struct sorting sorting; /* of the screen to start on, unless that is Report */
};

struct explorer_config {
    struct start_screen start_screen;
    const struct machine *machine;       /* NULL if there is none */
    bool is_machine_stated;              /* so that Changes starts without the others */
    struct run_set run_sets[ROLE_COUNT]; /* as the user stated them; the other roles are empty */
    struct criteria criteria;
    enum role against; /* PREVIOUS or BASELINE: what current is shown against */
    struct selection selection;
    struct sorting sorting;                    /* of the Report screen */
    bool shows_all, shows_mangled, has_colour; /* `shows_all`: no rows start folded away */
};
