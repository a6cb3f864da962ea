#include "ui/tui/explore.h"

#include "db/write/bookmark.h"
#include "src/analysis/compare/summary.h"
#include "ui/term/terminal.h"
#include "ui/tui/background_search.h"
#include "ui/tui/bookmarks.h"
#include "ui/tui/current_report.h"
#include "ui/tui/event_loop.h"
#include "ui/tui/reload.h"
#include "ui/tui/screens/layout/layouts.h"
#include "ui/tui/screens/notices.h"
#include "ui/tui/screens/profile/files.h"
#include "ui/tui/screens/test/test.h"
#include "ui/tui/screens/triage/edits.h"
#include "ui/tui/screens/triage/notes.h"
#include "ui/tui/tabs.h"

const struct workspace_listener explorer_listener = {.is_cancelled = terminal_take_interrupt};

/* The only note on saved pairs is on the order that the report shows, so the report says more than a list. */
static bool has_notes_to_list(const struct explorer *explorer)
{
    const size_t count = explorer->workspace->settings.notes.count;
    return count > 1 || (count && (!explorer->report || machine_is_history(explorer->report->machine)));
}

/* Goes to where the bundle's sender was, or else lists the bundle's notes. */
static void follow_bundle(struct explorer *explorer)
{
    struct arena arena = {0};
    struct bookmark bookmark;
    const bool has_gone = db_read_bookmark(explorer->workspace->db, &arena, &bookmark, &explorer->message) &&
                          explorer_go_to(explorer, &bookmark);
    if (has_gone && bookmark.is_test_open)
        test_screen_go_to(explorer, &bookmark);
    else if (!has_gone && has_notes_to_list(explorer))
        explorer_push(explorer, &notes_screen, NULL);
    arena_release(&arena);
}

static void configure_tabs_and_open_start(struct explorer *explorer)
{
    const struct start_screen *start = &explorer->config->start_screen;
    for (int32_t tab = 0; tab < TAB_COUNT; tab++) {
        const struct screen_kind *kind = explorer->tabs[tab]->kind;
        if (kind->configure)
            kind->configure(explorer->tabs[tab], explorer->config);
        if (text_equal(start->tab, kind->title))
            explorer_show_tab(explorer, tab);
    }
    if (start->follows_bundle)
        follow_bundle(explorer);
    if (start->series)
        test_screen_start(explorer, start);
    if (start->scores)
        layouts_screen_start(explorer, start);
    else if (start->profile_files)
        profile_files_show_loaded(explorer, explorer->top->kind->profile_contents, start->profile_files,
                                  &(struct arena){0});
}

/* Reads the first report, opens the terminal and start screen, watches the cache, and recovers edits. */
static bool start(struct explorer *explorer, struct diag *diag)
{
    const struct explorer_config *config = explorer->config;
    if (config->machine && !load_report(explorer, config->machine, config->run_sets)) {
        *diag = explorer->message;
        return false;
    }
    if (!terminal_open(config->has_colour, diag))
        return false;
    watch_workspace(explorer);
    prefetch_report(explorer, -1);
    if (*diag->text)
        explorer->message = *diag;
    else if (workspace_is_demo(explorer->workspace) && !config->is_machine_stated)
        explorer_message(explorer,
                         "The timings are real; the commits' hashes, subjects and dates are simulated.  "
                         "Enter samples  3 commits and machines  P profile  a all tests  ? help  q quit");
    else
        notices_show_first(explorer);
    explorer_count_new_events(explorer);
    configure_tabs_and_open_start(explorer);
    triage_recover(explorer);
    return true;
}

bool explore(struct workspace *workspace, const struct explorer_config *config, struct diag *diag)
{
    struct explorer explorer = {.config = config,
                                .workspace = workspace,
                                .criteria = config->criteria,
                                .against = config->against,
                                .metrics = config->selection.metrics,
                                .shown_verdicts = config->shows_all ? EVERY_ROW : NOTABLE_VERDICTS};
    const struct workspace_listener *listener = workspace->listener;
    workspace->listener = &explorer_listener;
    for (size_t i = 0; i < TAB_COUNT; i++)
        explorer.tabs[i] = screen_new(tab_kinds[i], &general_keys);
    explorer.top = explorer.tabs[REPORT_TAB];

    const bool ok = start(&explorer, diag);
    if (ok)
        event_loop(&explorer);
    tasks_cancel_all(&explorer.tasks);
    terminal_close();

    explorer_show_tab(&explorer, REPORT_TAB);
    for (size_t i = 0; i < TAB_COUNT; i++)
        screen_free(explorer.tabs[i]);
    clear_report(&explorer);
    arena_release(&explorer.triage.arena);
    arena_release(&explorer.rerun.arena);
    marks_clear(&explorer.marks);
    workspace->listener = listener;
    return ok;
}
