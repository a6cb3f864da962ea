/* What the command line asks of the explorer. */
#pragma once

#include "src/analysis/rules/rule.h"
#include "src/model/selection.h"
#include "ui/views/catalog/profile_files.h"
#include "ui/views/history/overlay.h"
#include "ui/views/layout/traces.h"

/* A series of any machine. */
struct machine_series {
    const struct machine *machine;
    const struct series *series;
};

/* The screen to start on. Zeroed, it is the Report screen. */
struct start_screen {
    const char *tab;             /* by its title */
    const struct series *series; /* opens its Test screen */
    VEC(struct machine_series) overlaid;
    struct scaling scaling;

    const struct loaded_files *profile_files; /* borrowed; opens the screen for what the files hold */
    struct layout_scores *scores;             /* of the files' layouts; opens the Layouts screen instead */
    struct trace_choice traces;               /* if the files hold temporal traces */

    /* For the Compare screen: */
    const char *parameter;
    size_t last;
    struct sorting sorting;
};

struct explorer_config {
    struct start_screen start_screen;
    const struct machine *machine;       /* NULL if there is none */
    struct run_set run_sets[ROLE_COUNT]; /* as the user stated them; the other roles are empty */
    struct criteria criteria;
    enum role against;
    struct selection selection;
    struct sorting sorting; /* of the Report screen */
    bool shows_all, shows_mangled, has_colour;
};
