/* The way into the explorer. */
#pragma once

#include "src/analysis/compare/report.h"
#include "src/model/setting.h"
#include "ui/views/catalog/profile_files.h"
#include "ui/views/history/overlay.h"
#include "ui/views/layout/traces.h"

/* What there is to explore. It is borrowed. */
struct supply {
    struct db *db;
    struct machines machines;
    struct texts notices;
    const struct settings *settings;
    struct profile_file_entries profile_files;
    uint64_t revision; /* rises whenever the data or their settings change */
};

/* A series of any machine. */
struct placed_series {
    const struct machine *machine;
    const struct series *series;
};

/* Zeroed, it is the report. */
struct opening {
    const char *tab;             /* by its title */
    const struct series *series; /* opens its Test screen */
    VEC(struct placed_series) overlaid;
    struct scaling scaling;

    const struct loaded_pair *profile_files; /* opens their screen; borrowed */
    struct layout_scores *scores;            /* of their layouts, which opens the Layouts screen instead */
    struct trace_choice traces;              /* if they hold temporal traces */

    /* For the Compare screen: */
    const char *parameter;
    size_t last;
    struct sorting sorting;
};

enum saving { NOT_SAVED, SAVED, SAVED_WITH_CONFLICTS };
enum recovered { RECOVERED_NOTHING, RECOVERED_ONLY_NOTES, RECOVERED_SETTINGS };

/* Looks after the notes and settings that the user makes. Each change settles the machines again. On success,
 * `message` is empty, or tells of a conflict with another program's edit or of a risk to an unsaved one. */
struct keeper {
    void *context;
    bool (*amend)(void *context, const struct annotation *annotation, struct diag *message);
    bool (*undo)(void *context, struct annotation *undone, struct diag *message);
    bool (*refresh_notes)(void *context, struct diag *message); /* true if the cache's have changed */
    size_t (*count_unsaved)(void *context);
    enum saving (*save)(void *context, struct diag *outcome);       /* which is told on success too */
    enum recovered (*recover)(void *context, struct diag *message); /* what earlier explorers left unsaved */
    void (*discard)(void *context);                                 /* the unsaved edits */
    void (*close)(void *context);                                   /* leaves unsaved edits to be recovered */
};

struct outset {
    struct keeper keeper;
    struct supply supply;
    struct {
        void *context;
        /* On success, all that came from the earlier supply is gone. */
        bool (*reload)(void *context, struct supply *supply, struct diag *diag);
    } reloading;

    struct opening opening;
    const struct machine *machine;       /* NULL if there is none */
    struct run_set run_sets[ROLE_COUNT]; /* as stated */
    struct criteria criteria;
    enum role against;
    struct selection selection;
    struct sorting sorting;
    bool shows_all, shows_mangled, has_colour;
};

/* Returns when the user quits. A signal or hang-up ends the process, with the terminal restored. */
bool explore(const struct outset *outset, struct diag *diag);
