/* The data that a command or the explorer works on: the cache, a bundle, or files imported into memory.
 * open.h fills a workspace, import.h stores into it, and edits.h and save.h change its notes and settings. */
#pragma once

#include "db/db.h"
#include "src/base/pattern.h"
#include "src/import/files/expected_results.h"
#include "src/import/text/source.h"
#include "ui/workspace/recovery.h"

enum input_mode {
    READ_AS_HISTORY,
    READ_AS_COLUMNS, /* the paths are the arguments of `compare` */
    READ_AS_EITHER,  /* two paths, which are columns unless one of them holds several orders */
};

/* What the user asked to open. With neither paths nor an archive, that is the cache. */
struct input_spec {
    struct texts paths;
    enum input_mode mode;
    const void *archive; /* the demo's samples, in memory */
    size_t archive_size;
    bool restores_columns; /* a lone bundle of compared files is shown as their columns */
};

/* The flags that affect how a workspace is read. */
struct workspace_options {
    const char *cache;             /* --db; NULL for the default path */
    struct import_options reading; /* the flags of an import */
    struct texts machines;         /* --machine */
    const struct pattern *filter;  /* --filter */
    struct settings directions;    /* --better */
    bool applies_settings;         /* --settings: a bundle's settings also hold for the user's own machines */
    bool is_current_stated;        /* --current */
};

/* How a workspace reports to its front end. Every member but `is_cancelled` may be NULL. */
struct workspace_listener {
    void (*notice)(const char *text);
    void (*import_begins)(void);
    void (*progress)(const char *path, size_t size, double done); /* `size` in bytes; `done` is 0 to 1 */
    void (*import_ends)(void);
    bool (*is_cancelled)(void); /* asked between files */
};

/* The notes and settings that the user has edited in the explorer. The log outlasts a reload. */
struct edit_log {
    struct arena arena;
    struct edits edits; /* oldest first */
    bool is_saved;      /* the open files are in the cache now, so further edits go there at once */
    struct recovery_file recovery;
    bool is_recovery_stale; /* the recovery file lacks some of the edits */
};

/* Set `options` and `listener`, and zero the rest. */
struct workspace {
    struct workspace_options options;
    const struct workspace_listener *listener;

    struct input_spec input;
    struct arena arena;
    struct db *db;
    bool is_cache, is_bundle; /* what `db` is; if neither, a database in memory. A bundle is read-only */
    /* What the machines' orders stand for, unless they are a history. */
    enum { NO_COLUMNS, COLUMNS_OF_ARGUMENTS, COLUMNS_OF_COMMANDS, COLUMNS_OF_BUNDLE } columns;
    struct machines machines;
    struct profile_file_entries profile_files;
    struct settings settings; /* the cache's, then those of bundles; only its own for a lone bundle */
    uint64_t revision;        /* rises when the runs or settings change, but not with the notes */
    struct edit_log edit_log;

    struct texts notices; /* warnings, and errors about single files */
    bool defers_notices;  /* keeps notices from the listener while an import may still be discarded */
    struct texts sources; /* the files that were read */
    size_t bad_files;     /* how many could not be imported */
    const char *unread_path_error; /* of the first named path of which nothing could be read; NULL if none */
    bool was_interrupted;          /* the user has cancelled an import */
    struct expected_results expected; /* gathered over the paths of all columns */
    struct texts column_machines;     /* the names that the files of all columns give their machines */
};

static inline bool workspace_is_demo(const struct workspace *workspace)
{
    return workspace->input.archive;
}

/* The cache's path: `stated` by --db, or if that is NULL by the environment. NULL if neither gives one. */
const char *cache_path(struct arena *arena, const char *stated, struct diag *diag);

/* Opens the cache, whether or not the workspace shows it. Writing creates the file and its folders. The
 * caller closes the result, which is NULL on failure. */
struct db *workspace_connect_cache(struct workspace *workspace, enum db_access access, struct diag *diag);

/* Keeps a message for the user, and passes it to the listener. */
PRINTF_LIKE(2, 3) void workspace_notice(struct workspace *workspace, const char *format, ...);

/* Applies the settings, the notes and --better to the machines, and gives them the profile files. Their
 * metrics move in memory, so the revision rises. */
void workspace_apply_settings(struct workspace *workspace);

/* Frees everything but the options and the listener. Unsaved edits stay in their recovery file. */
void workspace_close(struct workspace *workspace);
