/* Making amendments, undoing them, and seeing that they are not lost. */
#include "ui/tui/focus.h"
#include "ui/tui/menu.h"

enum { SAVE_AND_QUIT, JUST_QUIT, STAY };

static const struct keeper *keeper_of(const struct explorer *explorer)
{
    return &explorer->outset->keeper;
}

static size_t count_unsaved(const struct explorer *explorer)
{
    return keeper_of(explorer)->count_unsaved(keeper_of(explorer)->context);
}

/* Histories and changes depend on the settings, but not on the notes. */
static void follow(struct explorer *explorer, bool has_settings)
{
    if (has_settings) {
        survey_clear(&explorer->survey);
        explorer->supply.revision++;
    }
    if (has_settings && explorer->top->kind == &test_screen)
        explorer_pop(explorer);
    if (explorer->report)
        focus_on(explorer, explorer->report->machine, explorer->stated);
    explorer_invalidate(explorer);
}

bool triage_amend(struct explorer *explorer, const struct amendment *amendment, const char *done)
{
    const struct keeper *keeper = keeper_of(explorer);
    if (!keeper->amend(keeper->context, amendment, &explorer->message))
        return false;
    explorer_say(explorer, "%s  u undoes it%s", done,
                 count_unsaved(explorer) ? "; it is not stored until S saves." : ".");
    follow(explorer, amendment->setting.key != NULL);
    return true;
}

static void undo(struct explorer *explorer, int32_t unused)
{
    (void)unused;
    struct amendment undone;
    if (!keeper_of(explorer)->undo(keeper_of(explorer)->context, &undone, &explorer->message))
        return;
    if (undone.setting.key)
        explorer_say(explorer, "Undone: %s %s", undone.setting.key,
                     *undone.setting.test ? undone.setting.test : undone.setting.order);
    else
        explorer_say(explorer, "Undone: the last edit of the note on @%s %s", undone.note.order,
                     undone.note.test);
    follow(explorer, undone.setting.key != NULL);
}

static void save(struct explorer *explorer, int32_t unused)
{
    (void)unused;
    keeper_of(explorer)->save(keeper_of(explorer)->context, &explorer->message);
}

static void offer_saving(struct explorer *explorer, struct screen *menu)
{
    const size_t count = count_unsaved(explorer);
    menu_add(menu,
             (struct item){"Save and quit",
                           arena_printf(&menu->view, "store these runs and your %zu edit%s in the cache",
                                        count, plural(count)),
                           false, SAVE_AND_QUIT});
    menu_add(menu, (struct item){"Quit without saving", NULL, false, JUST_QUIT});
    menu_add(menu, (struct item){"Stay", NULL, false, STAY});
}

static void choose_saving(struct explorer *explorer, const struct item *item)
{
    const struct keeper *keeper = keeper_of(explorer);
    explorer->is_done = item->value == JUST_QUIT ||
                        (item->value == SAVE_AND_QUIT && keeper->save(keeper->context, &explorer->message));
}

static const struct menu saving_menu = {"Your notes and settings are not stored", offer_saving, choose_saving,
                                        NULL};

/* Quitting from the question answers it. */
bool triage_may_quit(struct explorer *explorer)
{
    if (!explorer->report || !count_unsaved(explorer) || menu_is_open(explorer, &saving_menu))
        return true;
    menu_open(explorer, &saving_menu);
    return false;
}

static void open_notes(struct explorer *explorer, int32_t unused)
{
    (void)unused;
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
