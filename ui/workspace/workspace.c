#include "ui/workspace/workspace.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/folder.h"
#include "src/model/apply_settings.h"

const char *cache_path(struct arena *arena, const char *stated, struct diag *diag)
{
    const char *chosen = stated ? stated : getenv("BENCHTOP_DB");
    if (chosen && *chosen)
        return chosen;
    const char *folder = user_folder(arena, "XDG_DATA_HOME", ".local/share");
    if (folder)
        return arena_printf(arena, "%s/benchtop.db", folder);
    diag_set(diag, NOWHERE, "HOME is not set, so there is no usual place for the cache; say --db FILE");
    return NULL;
}

/* A folder that cannot be made is reported when the file in it cannot be opened. */
struct db *workspace_connect_cache(struct workspace *workspace, enum db_access access, struct diag *diag)
{
    const char *path = cache_path(&workspace->arena, workspace->options.cache, diag);
    if (!path)
        return NULL;
    if (access == DB_WRITE)
        make_parent_folders(&workspace->arena, path, 0700);
    return db_open(path, access, diag);
}

void workspace_notice(struct workspace *workspace, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *text = arena_vprintf(&workspace->arena, format, args);
    va_end(args);
    *PUSH(&workspace->arena, &workspace->notices) = text;
    if (workspace->listener->notice && !workspace->defers_notices)
        workspace->listener->notice(text);
}

void workspace_apply_settings(struct workspace *workspace)
{
    struct arena *arena = &workspace->arena;
    struct settings settings = workspace->settings;
    settings.capacity = settings.count; /* so that --better is added to a copy */
    for (size_t i = 0; i < workspace->options.directions.count; i++)
        *PUSH(arena, &settings) = workspace->options.directions.items[i];
    struct profile_file_entries *profile_files = NEW(arena, struct profile_file_entries, 1);
    *profile_files = workspace->profile_files; /* a copy, since a reload moves the workspace */
    for (size_t i = 0; i < workspace->machines.count; i++) {
        machine_apply_settings(workspace->machines.items[i], arena, &settings);
        workspace->machines.items[i]->profile_files = profile_files;
    }
    workspace->revision++;
}

void workspace_close(struct workspace *workspace)
{
    recovery_close(&workspace->edit_log.recovery);
    db_close(workspace->db);
    arena_release(&workspace->edit_log.arena);
    arena_release(&workspace->arena);
    *workspace = (struct workspace){.options = workspace->options, .listener = workspace->listener};
}
