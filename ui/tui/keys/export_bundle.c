#include "ui/tui/keys/export_bundle.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "db/file_kind.h"
#include "src/base/atomic_file.h"
#include "src/base/path.h"
#include "src/model/profile/profile_lookup.h"
#include "src/model/selector.h"
#include "ui/print/formats.h"
#include "ui/tui/bookmarks.h"
#include "ui/tui/widgets/prompt.h"
#include "ui/workspace/bundle/bundle.h"
#include "ui/workspace/overwrite.h"

/* Whether the bundle gets the order: as a reference, or from one under review to its machine's newest. */
static bool is_order_chosen(const struct place *place, const struct order *order)
{
    for (size_t i = 0; i < place->reviewed.count; i++) {
        const struct order *reviewed = place->reviewed.items[i].order;
        if (reviewed->machine == order->machine && reviewed <= order)
            return true;
    }
    for (size_t i = 0; i < place->references.count; i++)
        if (place->references.items[i].order == order)
            return true;
    return false;
}

static struct bundle_request request_for(const struct workspace *workspace, const struct place *place,
                                         struct bundled_columns columns, const char *path)
{
    struct bundle_request request = {.bookmark = &place->bookmark, .columns = columns, .path = path};
    for (size_t i = 0; i < workspace->machines.count; i++) {
        const struct machine *machine = workspace->machines.items[i];
        for (size_t j = 0; j < machine->run_count; j++)
            if (columns.count || is_order_chosen(place, machine->runs[j].order))
                *PUSH(place->arena, &request.runs) = &machine->runs[j];
    }
    for (size_t i = 0; i < workspace->profile_files.count; i++) {
        const struct profile_file_entry *entry = &workspace->profile_files.items[i];
        const struct order *order = order_of_profile_file(&workspace->machines, entry);
        if (columns.count || (order && is_order_chosen(place, order)))
            *PUSH(place->arena, &request.profile_files) = *entry;
    }
    return request;
}

/* Unlike -o, the explorer replaces no file but a bundle. */
static bool check_target(const struct workspace *workspace, const char *path, struct diag *diag)
{
    const char *loss = overwritten_data(workspace, workspace->options.cache, path, true);
    if (!loss && access(path, F_OK) == 0 && db_file_kind(path, NULL) != KIND_BUNDLE)
        loss = "a file that is no bundle";
    return !loss || FAIL(diag, WHOLE_FILE(path), "the export would overwrite %s; choose another name", loss);
}

static bool write_to_file(struct arena *arena, const struct bundle *bundle, const struct workspace *workspace,
                          const char *path, struct diag *diag)
{
    struct atomic_file file;
    const bool is_open = atomic_file_open(&file, arena, path);
    if (is_open && !bundle_write(bundle, workspace, file.out, diag)) {
        atomic_file_discard(&file);
        return false;
    }
    return (is_open && atomic_file_commit(&file)) ||
           FAIL(diag, WHOLE_FILE(path), "cannot write: %s", strerror(errno));
}

/* Why the workspace's columns cannot go into a bundle; NULL if they can, or if it has none. */
static const char *obstacle_of_columns(const struct workspace *workspace)
{
    if (workspace->columns == COLUMNS_OF_COMMANDS)
        return "These columns come from one file: send that file, or press w to write this table.";
    for (size_t i = 0; workspace->columns && i < workspace->input.paths.count; i++) {
        if (is_selector(workspace->input.paths.items[i]))
            return "A column from the cache cannot be bundled. `benchtop export --order ORDER -o NAME.btop` "
                   "bundles orders, and w writes this table.";
        if (is_stream(workspace->input.paths.items[i]))
            return "A pipe cannot be read again for a bundle. Compare files instead, or press w to write "
                   "this table.";
    }
    return NULL;
}

/* False, with a message, unless the explorer shows a machine's history or compares files. */
static bool can_export(struct explorer *explorer)
{
    const char *obstacle = explorer->report
                               ? obstacle_of_columns(explorer->workspace)
                               : "There are no runs; `benchtop export` bundles profiles and traces alone.";
    if (obstacle)
        explorer_message(explorer, "%s", obstacle);
    return !obstacle;
}

/* Bundles `workspace`: the explorer's own, or the history behind its `columns`. */
static void write_bundle(struct explorer *explorer, struct workspace *workspace,
                         struct bundled_columns columns, const char *path)
{
    struct arena arena = {0};
    struct bundle bundle = {0};
    const size_t notices = explorer->workspace->notices.count;
    const struct place place = explorer_place(explorer, &arena);
    const struct bundle_request request = request_for(workspace, &place, columns, path);
    if (bundle_make(&bundle, workspace, &request, &explorer->message) &&
        write_to_file(&arena, &bundle, workspace, path, &explorer->message))
        explorer_message(explorer, "Wrote %s: %s.%s", path, bundle_contents_text(&arena, &bundle),
                         explorer->workspace->notices.count > notices ? " ! shows a warning." : "");
    db_close(bundle.db);
    arena_release(&arena);
}

void export_to_bundle(struct explorer *explorer, const char *path)
{
    struct workspace *workspace = explorer->workspace, history = {0};
    struct bundled_columns columns = {0};
    if (can_export(explorer) && check_target(workspace, path, &explorer->message) &&
        (!workspace->columns || open_columns_as_history(workspace, &history, &columns, &explorer->message)))
        write_bundle(explorer, workspace->columns ? &history : workspace, columns, path);
    workspace_close(&history);
}

const char *typed_path(struct arena *arena, const char *typed)
{
    const char *home = starts_with(typed, "~/") ? getenv("HOME") : NULL;
    return home ? arena_printf(arena, "%s%s", home, typed + 1) : typed;
}

static void accept_name(struct explorer *explorer, const char *typed)
{
    struct arena arena = {0};
    const char *path = typed_path(&arena, typed);
    if (*typed)
        export_to_bundle(explorer, is_bundle_name(path) ? path : arena_printf(&arena, "%s.btop", path));
    arena_release(&arena);
}

static void prompt_for_name(struct explorer *explorer)
{
    static const struct prompt_kind kind = {"export a bundle to (.btop): ", .accept = accept_name};
    if (can_export(explorer))
        prompt_open(explorer, &kind, "");
}

static const struct binding bindings[] = {
    {"E", "export", "write a bundle that opens here, for a colleague", prompt_for_name, .hint = "E export"},
};

const struct keymap export_keys = KEYMAP("Exporting", bindings);
