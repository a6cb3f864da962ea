#include "ui/tui/screens/triage/edits.h"

#include "ui/tui/background_search.h"
#include "ui/tui/current_report.h"
#include "ui/tui/widgets/menu.h"
#include "ui/workspace/edits.h"
#include "ui/workspace/save.h"

enum { SAVE, DISCARD, KEEP }; /* what becomes of unsaved edits */

/* Closes the front screen, or the one below the Notes screen, if it has `closes_on_setting`. */
static void close_outdated_screen(struct explorer *explorer)
{
    struct screen **link = explorer->top->kind->lists_settings ? &explorer->top->below : &explorer->top;
    struct screen *screen = *link;
    if (!screen->kind->closes_on_setting)
        return;
    *link = screen->below;
    screen_free(screen);
}

/* Reloads the report and invalidates the screens. `revision` is the workspace's before the edit. A setting
 * raises it, unlike a note; the changes are then dropped too, and an outdated screen is closed. */
static void refresh_after_edit(struct explorer *explorer, uint64_t revision)
{
    if (explorer->workspace->revision != revision) {
        explorer_drop_changes(explorer);
        close_outdated_screen(explorer);
    }
    if (explorer->report)
        load_report(explorer, explorer->report->machine, explorer->stated);
    explorer_invalidate(explorer);
}

bool triage_annotate(struct explorer *explorer, const struct annotation *annotations, size_t count,
                     const char *done)
{
    const uint64_t revision = explorer->workspace->revision;
    if (!workspace_edit(explorer->workspace, annotations, count, &explorer->message))
        return false;
    if (!*explorer->message.text)
        explorer_message(explorer, "%s  u undoes it%s", done,
                         workspace_count_unsaved(explorer->workspace) ? "; it is not stored until S saves."
                                                                      : ".");
    refresh_after_edit(explorer, revision);
    return true;
}

void triage_undo(struct explorer *explorer)
{
    const uint64_t revision = explorer->workspace->revision;
    struct annotation undone;
    if (!workspace_undo(explorer->workspace, &undone, &explorer->message))
        return;
    if (!*explorer->message.text && undone.setting.key)
        explorer_message(explorer, "Undone: %s %s", undone.setting.key,
                         *undone.setting.test ? undone.setting.test : undone.setting.order);
    else if (!*explorer->message.text)
        explorer_message(explorer, "Undone: the last edit of the note on @%s %s", undone.note.order,
                         undone.note.test);
    refresh_after_edit(explorer, revision);
}

void triage_refresh_notes(struct explorer *explorer)
{
    struct diag conflicts;
    if (!workspace_refresh_notes(explorer->workspace, &conflicts))
        return;
    explorer->message = conflicts;
    refresh_after_edit(explorer, explorer->workspace->revision);
}

/* Saves the open files and edits, sets the message, and refreshes. False after a failure or a conflict. */
static bool save_edits(struct explorer *explorer)
{
    const uint64_t revision = explorer->workspace->revision;
    const bool is_saved = workspace_save(explorer->workspace, &explorer->message);
    refresh_after_edit(explorer, revision);
    return is_saved;
}

void triage_save(struct explorer *explorer)
{
    save_edits(explorer);
}

static void add_save_item(const struct explorer *explorer, struct screen *menu, const char *label)
{
    const size_t count = workspace_count_unsaved(explorer->workspace);
    const char *remark = arena_printf(&menu->content, "store these runs and your %zu edit%s in the cache",
                                      count, plural(count));
    menu_add(menu, label, remark, false, SAVE);
}

static void add_quit_items(struct explorer *explorer, struct screen *menu)
{
    add_save_item(explorer, menu, "Save and quit");
    menu_add(menu, "Quit without saving", "discard the edits", false, DISCARD);
    menu_add(menu, "Stay", NULL, false, KEEP);
}

static void act_on_quit_choice(struct explorer *explorer, const struct menu_item *item)
{
    if (item->value == DISCARD)
        workspace_discard_unsaved(explorer->workspace);
    explorer->is_done = item->value == DISCARD || (item->value == SAVE && save_edits(explorer));
}

static const struct menu quit_menu = {"Your notes and settings are not stored", add_quit_items,
                                      act_on_quit_choice, NULL};

/* Quitting from the menu itself leaves the edits to be recovered: a second Ctrl-C is no decision. */
bool triage_may_quit(struct explorer *explorer)
{
    if (!workspace_count_unsaved(explorer->workspace) || menu_is_open(explorer, &quit_menu))
        return true;
    menu_open_anywhere(explorer, &quit_menu);
    return false;
}

static void add_recovery_items(struct explorer *explorer, struct screen *menu)
{
    menu_add(menu, "Keep them", "then T lists them, and S saves them", false, KEEP);
    add_save_item(explorer, menu, "Save them");
    menu_add(menu, "Discard them", NULL, false, DISCARD);
}

static void act_on_recovery_choice(struct explorer *explorer, const struct menu_item *item)
{
    if (item->value == SAVE)
        save_edits(explorer);
    if (item->value != DISCARD)
        return;
    const uint64_t revision = explorer->workspace->revision;
    workspace_discard_unsaved(explorer->workspace);
    explorer_message(explorer, "The unsaved notes and settings are discarded.");
    refresh_after_edit(explorer, revision);
}

void triage_recover(struct explorer *explorer)
{
    static const struct menu menu = {"Unsaved notes and settings from an earlier session are restored",
                                     add_recovery_items, act_on_recovery_choice, NULL};
    struct diag conflicts;
    const uint64_t revision = explorer->workspace->revision;
    if (!workspace_recover_edits(explorer->workspace, &conflicts))
        return;
    if (*conflicts.text)
        explorer->message = conflicts;
    refresh_after_edit(explorer, revision);
    if (workspace_count_unsaved(explorer->workspace))
        menu_open_anywhere(explorer, &menu);
}
