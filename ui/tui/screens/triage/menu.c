#include "ui/tui/screens/triage/menu.h"

#include <string.h>
#include <time.h>

#include "ui/tui/screens/triage/edits.h"
#include "ui/tui/widgets/menu.h"
#include "ui/tui/widgets/prompt.h"
#include "ui/views/history/commits.h"

/* The values of the menu's items, after those of enum note_state. */
enum { WRITE_NOTE = STATE_COUNT, WRITE_LINK, FORGET, MUTE, RENAME, PIN, EXCLUDE };

static const char *const state_meanings[STATE_COUNT] = {
    "nobody has looked at it", "it is real, and wants fixing", "it is meant; --fail-on lets it pass",
    "it is not real",          "it has been dealt with",
};

static void copy_to_target_note(struct explorer *explorer, struct note note)
{
    explorer->triage.note = annotation_copy(&explorer->triage.arena, &(struct annotation){.note = note}).note;
}

static bool store_target_note(struct explorer *explorer, const char *done)
{
    explorer->triage.note.time = time(NULL);
    if (!triage_annotate(explorer, &(struct annotation){.note = explorer->triage.note}, done))
        return false;
    copy_to_target_note(explorer, notes_get(&explorer->workspace->settings.notes, &explorer->triage.note));
    return true;
}

static bool store_setting(struct explorer *explorer, struct setting setting, const char *done)
{
    return triage_annotate(explorer, &(struct annotation){.setting = setting}, done);
}

static void accept_note(struct explorer *explorer, const char *text)
{
    explorer->triage.note.text = trim(arena_copy(&explorer->triage.arena, text));
    store_target_note(explorer, "Noted.");
}

static void accept_link(struct explorer *explorer, const char *text)
{
    explorer->triage.note.link = trim(arena_copy(&explorer->triage.arena, text));
    store_target_note(explorer, "Noted.");
}

/* Pins the order as the baseline, named `text` if any. Drops a stated baseline, which would overrule it. */
static void accept_pin(struct explorer *explorer, const char *text)
{
    const struct order *order = explorer->triage.order;
    const struct run_set before = explorer->stated[BASELINE];
    explorer->stated[BASELINE] = (struct run_set){0};
    if (!store_setting(explorer, baseline_setting(order, *text ? text : order->label),
                       "Pinned as the baseline."))
        explorer->stated[BASELINE] = before;
}

static void alias_to_old_name(struct explorer *explorer, const char *text)
{
    const struct note *note = &explorer->triage.note;
    if (*text && !text_equal(text, note->test))
        store_setting(explorer, (struct setting){"alias", note->test, note->machine, text, "", "", 0},
                      "The two histories are one.");
}

/* Completes among the tests that were removed since previous. */
static struct texts complete_old_name(struct explorer *explorer, struct arena *arena, const char *text)
{
    const struct comparison_rows *rows = &explorer->report->columns[PREVIOUS].rows;
    struct texts names = {0};
    for (size_t i = 0; i < rows->count && names.count < MAX_TYPED_BYTES; i++)
        if (rows->items[i].judgement->verdict == VERDICT_REMOVED &&
            starts_with(rows->items[i].series->test, text))
            texts_add_once(arena, &names, rows->items[i].series->test);
    return names;
}

static const struct prompt_kind note_prompt = {"Note: ", .accept = accept_note},
                                link_prompt = {"Bug link: ", .accept = accept_link},
                                pin_prompt = {"Name of the baseline, if any: ", .accept = accept_pin},
                                old_name_prompt = {"Its old name: ", .accept = alias_to_old_name,
                                                   .complete = complete_old_name};

static void prompt_if_text_fits(struct explorer *explorer, const struct prompt_kind *kind, const char *text)
{
    if (strlen(text) < MAX_TYPED_BYTES)
        prompt_open(explorer, kind, text);
    else
        explorer_message(explorer, "That is too long to edit here; `benchtop triage` can.");
}

/* Reads the target's note again, since another program may have written it while the menu was open. */
static const struct note *reread_note(struct explorer *explorer)
{
    triage_refresh_notes(explorer);
    copy_to_target_note(explorer,
                        settings_note_to_edit(&explorer->workspace->settings, &explorer->triage.note, false));
    return &explorer->triage.note;
}

/* Mutes or unmutes the series. Unmuting removes its own setting, or overrules a broader one with "false". */
static void toggle_mute(struct explorer *explorer)
{
    const struct triage_target *triage = &explorer->triage;
    struct setting setting = {"mute", "true", triage->note.machine, triage->note.test, triage->note.metric,
                              "",     0};
    if (triage->is_muted)
        setting.value = settings_contain(&explorer->workspace->settings, &setting) ? NULL : "false";
    store_setting(explorer, setting, triage->is_muted ? "It counts again." : "Muted; a shows it.");
}

static void forget_note(struct explorer *explorer)
{
    explorer->triage.note = notes_get(&(struct notes){0}, &explorer->triage.note);
    store_target_note(explorer, "Forgotten.");
}

static void unpin_or_prompt_to_pin(struct explorer *explorer)
{
    const struct order *order = explorer->triage.order;
    if (order->machine->pinned_baseline == order)
        store_setting(explorer, baseline_setting(order, NULL), "The oldest order is the baseline again.");
    else
        prompt_open(explorer, &pin_prompt, "");
}

static void toggle_exclusion(struct explorer *explorer)
{
    const struct run_entry *run = explorer->triage.run;
    store_setting(explorer, exclusion_setting(&explorer->triage.arena, run, !run->is_excluded),
                  run->is_excluded ? "It counts again." : "Excluded.");
}

/* Stores the note's state at once if it has changed, and then prompts for a text if the note has none. */
static void set_state(struct explorer *explorer, enum note_state state)
{
    const bool is_changed = explorer->triage.note.state != state;
    explorer->triage.note.state = state;
    if ((!is_changed || store_target_note(explorer, "Noted.")) && !*explorer->triage.note.text)
        prompt_if_text_fits(explorer, &note_prompt, reread_note(explorer)->text);
}

static void choose(struct explorer *explorer, const struct menu_item *item)
{
    if (item->value < STATE_COUNT)
        set_state(explorer, (enum note_state)item->value);
    else if (item->value == WRITE_NOTE)
        prompt_if_text_fits(explorer, &note_prompt, reread_note(explorer)->text);
    else if (item->value == WRITE_LINK)
        prompt_if_text_fits(explorer, &link_prompt, reread_note(explorer)->link);
    else if (item->value == FORGET)
        forget_note(explorer);
    else if (item->value == MUTE)
        toggle_mute(explorer);
    else if (item->value == RENAME)
        prompt_open(explorer, &old_name_prompt, "");
    else if (item->value == PIN)
        unpin_or_prompt_to_pin(explorer);
    else
        toggle_exclusion(explorer);
}

static void add_setting_items(const struct triage_target *triage, struct screen *menu)
{
    const struct machine *machine = triage->order->machine;
    if (*triage->note.test) {
        menu_add(menu, triage->is_muted ? "Unmute" : "Mute", "this test and metric, at every order", false,
                 MUTE);
        menu_add(menu, "Renamed from…", "join its history to that of its old name", false, RENAME);
    }
    if (machine->has_columns)
        return;
    menu_add(menu, machine->pinned_baseline == triage->order ? "Unpin the baseline" : "Pin as the baseline…",
             brief_label(&menu->content, (struct run_set){triage->order, 0}), false, PIN);
    if (triage->run)
        menu_add(menu, triage->run->is_excluded ? "Include this run again" : "Exclude this run",
                 "an excluded run is a gap in every history", false, EXCLUDE);
}

static void add_all_items(struct explorer *explorer, struct screen *menu)
{
    const struct note *note = &explorer->triage.note;
    if (explorer->triage.run)
        add_setting_items(&explorer->triage, menu);
    for (enum note_state state = 0; note->order && state < STATE_COUNT; state++)
        menu_add(menu, note_state_names[state], state_meanings[state],
                 state == note->state && !explorer->triage.run, state);
    if (note->order) {
        menu_add(menu, "Write a note…", *note->text ? note->text : NULL, false, WRITE_NOTE);
        menu_add(menu, "Link a bug…", *note->link ? note->link : NULL, false, WRITE_LINK);
    }
    if (!note_is_blank(note))
        menu_add(menu, "Forget the note", NULL, false, FORGET);
    if (!explorer->triage.run)
        add_setting_items(&explorer->triage, menu);
}

static const struct menu row_menu = {"Triage this row", add_all_items, choose, NULL},
                         order_menu = {"Triage this order", add_all_items, choose, NULL};

static struct note note_to_edit(const struct explorer *explorer, struct cursor_item target)
{
    const struct series *series = target.series;
    const struct note key = {.machine = target.run_set.order->machine->name,
                             .order =
                                 target.noted_order ? target.noted_order : target.run_set.order->stored_label,
                             .test = series ? series->test : "",
                             .metric = series ? series->metric->name : ""};
    return settings_note_to_edit(&explorer->workspace->settings, &key, true);
}

void triage_open_menu(struct explorer *explorer)
{
    struct screen *screen = explorer->top;
    list_anchor(&screen->list);
    triage_refresh_notes(explorer);
    screen_ensure_fresh(explorer, screen);
    const struct cursor_item target = explorer->report && screen->kind->cursor_item
                                          ? screen->kind->cursor_item(explorer, screen)
                                          : (struct cursor_item){0};
    if (!target.run_set.order) {
        explorer_message(explorer, "There is nothing to triage here.");
        return;
    }
    struct triage_target *triage = &explorer->triage;
    arena_release(&triage->arena);
    copy_to_target_note(explorer, note_to_edit(explorer, target));
    triage->order = target.run_set.order;
    triage->run = target.run;
    triage->is_muted = target.series && target.series->metric->is_muted;
    menu_open(explorer, target.series ? &row_menu : &order_menu);
}
