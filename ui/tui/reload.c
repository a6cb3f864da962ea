#include "ui/tui/reload.h"

#include <unistd.h>

#include "src/base/file_watch.h"
#include "ui/tui/background_search.h"
#include "ui/tui/bookmarks.h"
#include "ui/tui/current_report.h"
#include "ui/tui/screens/notices.h"
#include "ui/workspace/open.h"

/* Drains the watch and keeps it running. A frame follows, before which the loop checks for new runs. */
static bool on_file_written(void *context)
{
    struct explorer *explorer = context;
    file_watch_drain(explorer->watch_task.descriptor);
    return true;
}

static void close_watch(void *explorer)
{
    close(((struct explorer *)explorer)->watch_task.descriptor);
}

void watch_workspace(struct explorer *explorer)
{
    const char *path = db_path(explorer->workspace->db);
    let_interrupt_cancel_reads(explorer);
    task_cancel(&explorer->watch_task);
    explorer->watch_task = (struct task){on_file_written, close_watch, explorer, .waits = true,
                                         .descriptor = path ? file_watch_open(path) : -1};
    if (explorer->watch_task.descriptor >= 0)
        task_start(&explorer->tasks, &explorer->watch_task);
}

static void load_bookmark_or_defaults(struct explorer *explorer, const struct bookmark *bookmark)
{
    const struct machines *machines = &explorer->workspace->machines;
    const struct machine *machine = machines->items[0];
    for (size_t i = 0; i < machines->count; i++)
        if (text_equal(machines->items[i]->name, bookmark->machine))
            machine = machines->items[i];
    struct run_set stated[ROLE_COUNT] = {0};
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (bookmark->run_sets[role])
            stated[role] = find_run_set(machines, machine->name, bookmark->run_sets[role]);
    load_report(explorer, machine, stated);
}

void reload_workspace(struct explorer *explorer)
{
    struct arena arena = {0};
    struct bookmark bookmark = {0};
    bookmark_set_report(&bookmark, &arena, explorer);
    if (workspace_reload(explorer->workspace, &explorer->message)) {
        clear_report(explorer);
        explorer->has_new_runs = false;
        explorer_invalidate(explorer);
        explorer_message(explorer, "Reloaded.");
        notices_show_first(explorer);
        if (explorer->workspace->machines.count)
            load_bookmark_or_defaults(explorer, &bookmark);
        watch_workspace(explorer);
        explorer_count_new_events(explorer);
    }
    arena_release(&arena);
}
