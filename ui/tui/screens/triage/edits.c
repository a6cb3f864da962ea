/* Making amendments, undoing them, and seeing that they are not lost. */
#include "ui/tui/current_report.h"
#include "ui/tui/widgets/menu.h"

enum { SAVE, DISCARD, KEEP }; /* what becomes of unsaved edits */

static const struct keeper *keeper_of(const struct explorer *explorer)
{
    return &explorer->outset->keeper;
}

static size_t count_unsaved(const struct explorer *explorer)
{
    return keeper_of(explorer)->count_unsaved(keeper_of(explorer)->context);
}

/* The test screen's history was read under the earlier settings. The screen is on top, or just below the
 * Notes screen. */
static void close_test_screen(struct explorer *explorer)
{
    struct screen **link = explorer->top->kind == &notes_screen ? &explorer->top->below : &explorer->top;
    struct screen *screen = *link;
    if (screen->kind != &test_screen)
        return;
    *link = screen->below;
    screen_free(screen);
}

/* Histories and changes depend on the settings, but not on the notes. */
static void follow(struct explorer *explorer, bool has_settings)
{
    if (has_settings) {
        survey_clear(&explorer->survey);
        explorer->supply.revision++;
        close_test_screen(explorer);
    }
    if (explorer->report)
        focus_on(explorer, explorer->report->machine, explorer->stated);
    explorer_invalidate(explorer);
}

bool triage_annotate(struct explorer *explorer, const struct annotation *annotation, const char *done)
{
    const struct keeper *keeper = keeper_of(explorer);
    if (!keeper->amend(keeper->context, annotation, &explorer->message))
        return false;
    if (!*explorer->message.text)
        explorer_message(explorer, "%s  u undoes it%s", done,
                         count_unsaved(explorer) ? "; it is not stored until S saves." : ".");
    follow(explorer, annotation->setting.key != NULL);
    return true;
}

static void undo(struct explorer *explorer, int32_t unused)
{
    (void)unused;
    struct annotation undone;
    if (!keeper_of(explorer)->undo(keeper_of(explorer)->context, &undone, &explorer->message))
        return;
    if (!*explorer->message.text && undone.setting.key)
        explorer_message(explorer, "Undone: %s %s", undone.setting.key,
                         *undone.setting.test ? undone.setting.test : undone.setting.order);
    else if (!*explorer->message.text)
        explorer_message(explorer, "Undone: the last edit of the note on @%s %s", undone.note.order,
                         undone.note.test);
    follow(explorer, undone.setting.key != NULL);
}

void triage_refresh_notes(struct explorer *explorer)
{
    struct diag conflicts;
    if (!keeper_of(explorer)->refresh_notes(keeper_of(explorer)->context, &conflicts))
        return;
    explorer->message = conflicts;
    follow(explorer, false);
}

/* False if the user has a message to read: a failure, or a conflict. */
static bool save_edits(struct explorer *explorer)
{
    const enum saving saving = keeper_of(explorer)->save(keeper_of(explorer)->context, &explorer->message);
    follow(explorer, saving == SAVED_WITH_CONFLICTS);
    return saving == SAVED;
}

static void save(struct explorer *explorer, int32_t unused)
{
    (void)unused;
    save_edits(explorer);
}

static struct item saving_item(const struct explorer *explorer, struct screen *menu, const char *label)
{
    const size_t count = count_unsaved(explorer);
    return (struct item){
        label,
        arena_printf(&menu->view, "store these runs and your %zu edit%s in the cache", count, plural(count)),
        false, SAVE};
}

static void offer_saving(struct explorer *explorer, struct screen *menu)
{
    menu_add(menu, saving_item(explorer, menu, "Save and quit"));
    menu_add(menu, (struct item){"Quit without saving", "discard the edits", false, DISCARD});
    menu_add(menu, (struct item){"Stay", NULL, false, KEEP});
}

static void choose_saving(struct explorer *explorer, const struct item *item)
{
    if (item->value == DISCARD)
        keeper_of(explorer)->discard(keeper_of(explorer)->context);
    explorer->is_done = item->value == DISCARD || (item->value == SAVE && save_edits(explorer));
}

static const struct menu saving_menu = {"Your notes and settings are not stored", offer_saving, choose_saving,
                                        NULL};

/* Quitting from the question leaves the edits to be recovered: a second Ctrl-C is no decision. */
bool triage_may_quit(struct explorer *explorer)
{
    if (!count_unsaved(explorer) || menu_is_open(explorer, &saving_menu))
        return true;
    menu_open_anywhere(explorer, &saving_menu);
    return false;
}

static void offer_recovered(struct explorer *explorer, struct screen *menu)
{
    menu_add(menu, (struct item){"Keep them", "then T lists them, and S saves them", false, KEEP});
    menu_add(menu, saving_item(explorer, menu, "Save them"));
    menu_add(menu, (struct item){"Discard them", NULL, false, DISCARD});
}

static void choose_recovered(struct explorer *explorer, const struct item *item)
{
    if (item->value == SAVE)
        save_edits(explorer);
    if (item->value != DISCARD)
        return;
    keeper_of(explorer)->discard(keeper_of(explorer)->context);
    explorer_message(explorer, "The unsaved notes and settings are discarded.");
    follow(explorer, true);
}

void triage_recover(struct explorer *explorer)
{
    static const struct menu menu = {"Unsaved notes and settings from an earlier session are restored",
                                     offer_recovered, choose_recovered, NULL};
    struct diag conflicts;
    const enum recovered recovered = keeper_of(explorer)->recover(keeper_of(explorer)->context, &conflicts);
    if (recovered == RECOVERED_NOTHING)
        return;
    if (*conflicts.text)
        explorer->message = conflicts;
    follow(explorer, recovered == RECOVERED_SETTINGS);
    if (count_unsaved(explorer))
        menu_open_anywhere(explorer, &menu);
}

static void open_notes(struct explorer *explorer, int32_t unused)
{
    (void)unused;
    triage_refresh_notes(explorer);
    if (explorer->top->kind != &notes_screen)
        explorer_push(explorer, &notes_screen);
}

static const struct binding bindings[] = {
    {"t", "triage", "note, mute, rename, pin or exclude this", triage_open_menu, 0, "t triage"},
    {"T", "notes", "all notes and settings", open_notes, 0, NULL},
    {"u", "undo", "take back the last note or setting", undo, 0, NULL},
    {"S", "save", "store the open files and your notes in the cache", save, 0, NULL},
};

const struct keymap triage_keys = KEYMAP("Triage", bindings);
