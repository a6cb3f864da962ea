#include "ui/tui/screens/triage/menu.h"

#include <string.h>
#include <time.h>

#include "ui/tui/screens/triage/edits.h"
#include "ui/tui/widgets/menu.h"
#include "ui/tui/widgets/prompt.h"
#include "ui/views/history/commits.h"

/* The values of the menu's items, after those of enum note_state. */
enum { WRITE_NOTE = STATE_COUNT, WRITE_LINK, WRITE_CULPRIT, FORGET, MUTE, RENAME, PIN, EXCLUDE };

static const char *const state_meanings[STATE_COUNT] = {
    "nobody has looked at it", "it is real, and wants fixing", "it is meant; --fail-on lets it pass",
    "it is not real",          "it has been dealt with",
};

static struct note *shown_note(struct explorer *explorer)
{
    return explorer->triage.notes.items;
}

static struct note copy_note(struct triage_target *triage, struct note note)
{
    return annotation_copy(&triage->arena, &(struct annotation){.note = note}).note;
}

static bool store_target_notes(struct explorer *explorer, const char *done)
{
    struct triage_target *triage = &explorer->triage;
    struct notes *notes = &triage->notes;
    struct annotation *annotations = NEW(&triage->arena, struct annotation, notes->count);
    for (size_t i = 0; i < notes->count; i++) {
        annotations[i].note = notes->items[i];
        annotations[i].note.time = time(NULL);
    }
    if (!triage_annotate(explorer, annotations, notes->count, done))
        return false;
    for (size_t i = 0; i < notes->count; i++)
        notes->items[i] =
            copy_note(triage, notes_get(&explorer->workspace->settings.notes, &notes->items[i]));
    return true;
}

static bool store_setting(struct explorer *explorer, struct setting setting, const char *done)
{
    return triage_annotate(explorer, &(struct annotation){.setting = setting}, 1, done);
}

static const char **field_of(struct note *note, enum note_field field)
{
    return field == NOTE_FIELD_TEXT ? &note->text : field == NOTE_FIELD_LINK ? &note->link : &note->culprit;
}

/* Gives all the notes the typed value. The user has seen only the first note's old value, so any other that
 * is displaced is quoted, and stays if nothing was typed. */
static void store_field(struct explorer *explorer, enum note_field field, const char *typed)
{
    struct triage_target *triage = &explorer->triage;
    const char *value = trim(arena_copy(&triage->arena, typed)),
               *shown = *field_of(shown_note(explorer), field);
    for (struct note *note = triage->notes.items; note < triage->notes.items + triage->notes.count; note++) {
        const char *old = *field_of(note, field);
        const bool is_unseen = *old && !text_equal(old, shown) && !text_equal(old, value);
        if (is_unseen && (!*value || text_equal(value, shown)))
            continue;
        *field_of(note, field) = value;
        if (is_unseen)
            note->text = note_quote(&triage->arena, note->text, field, old);
    }
    store_target_notes(explorer, "Noted.");
}

static void accept_note(struct explorer *explorer, const char *text)
{
    store_field(explorer, NOTE_FIELD_TEXT, text);
}

static void accept_link(struct explorer *explorer, const char *text)
{
    store_field(explorer, NOTE_FIELD_LINK, text);
}

static void accept_culprit(struct explorer *explorer, const char *text)
{
    store_field(explorer, NOTE_FIELD_CULPRIT, text);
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
    const struct note *note = shown_note(explorer);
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
                                note_after_state_prompt = {"Enter skips this. Note: ", .accept = accept_note},
                                link_prompt = {"Bug link: ", .accept = accept_link},
                                culprit_prompt = {"The commit that caused it: ", .accept = accept_culprit},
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

/* Reads the target's notes again, since another program may have written them while the menu was open. */
static const struct note *reread_note(struct explorer *explorer)
{
    struct triage_target *triage = &explorer->triage;
    triage_refresh_notes(explorer);
    for (struct note *note = triage->notes.items; note < triage->notes.items + triage->notes.count; note++)
        *note = copy_note(triage, settings_note_to_edit(&explorer->workspace->settings, note, false));
    return shown_note(explorer);
}

/* Mutes or unmutes the series. Unmuting removes its own setting, or overrules a broader one with "false". */
static void toggle_mute(struct explorer *explorer)
{
    const struct triage_target *triage = &explorer->triage;
    const struct note *note = shown_note(explorer);
    struct setting setting = {"mute", "true", note->machine, note->test, note->metric, "", 0};
    if (triage->is_muted)
        setting.value = settings_contain(&explorer->workspace->settings, &setting) ? NULL : "false";
    store_setting(explorer, setting, triage->is_muted ? "It counts again." : "Muted; a shows it.");
}

static void forget_note(struct explorer *explorer)
{
    const struct notes *notes = &explorer->triage.notes;
    for (size_t i = 0; i < notes->count; i++)
        notes->items[i] = notes_get(&(struct notes){0}, &notes->items[i]);
    store_target_notes(explorer, "Forgotten.");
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
    const struct notes *notes = &explorer->triage.notes;
    bool is_changed = false;
    for (size_t i = 0; i < notes->count; i++) {
        is_changed = is_changed || notes->items[i].state != state;
        notes->items[i].state = state;
    }
    if ((!is_changed || store_target_notes(explorer, "Noted.")) && !*shown_note(explorer)->text)
        prompt_if_text_fits(explorer, &note_after_state_prompt, reread_note(explorer)->text);
}

static void choose(struct explorer *explorer, const struct menu_item *item)
{
    if (item->value < STATE_COUNT)
        set_state(explorer, (enum note_state)item->value);
    else if (item->value == WRITE_NOTE)
        prompt_if_text_fits(explorer, &note_prompt, reread_note(explorer)->text);
    else if (item->value == WRITE_LINK)
        prompt_if_text_fits(explorer, &link_prompt, reread_note(explorer)->link);
    else if (item->value == WRITE_CULPRIT)
        prompt_if_text_fits(explorer, &culprit_prompt, note_culprit(reread_note(explorer)));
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
    if (triage->scope == TRIAGE_ROW) {
        menu_add(menu, triage->is_muted ? "Unmute" : "Mute", "this test and metric, at every order", false,
                 MUTE);
        menu_add(menu, "Renamed from…", "join its history to that of its old name", false, RENAME);
    }
    if (machine->has_columns || triage->scope > TRIAGE_EVENT)
        return;
    menu_add(menu, machine->pinned_baseline == triage->order ? "Unpin the baseline" : "Pin as the baseline…",
             brief_label(&menu->content, (struct run_set){triage->order, 0}), false, PIN);
    if (triage->run)
        menu_add(menu, triage->run->is_excluded ? "Include this run again" : "Exclude this run",
                 "an excluded run is a gap in every history", false, EXCLUDE);
}

static void add_all_items(struct explorer *explorer, struct screen *menu)
{
    const struct note *note = shown_note(explorer);
    if (explorer->triage.run)
        add_setting_items(&explorer->triage, menu);
    for (enum note_state state = 0; note->order && state < STATE_COUNT; state++)
        menu_add(menu, note_state_names[state], state_meanings[state],
                 state == note->state && !explorer->triage.run, state);
    if (note->order) {
        menu_add(menu, "Write a note…", *note->text ? note->text : NULL, false, WRITE_NOTE);
        menu_add(menu, "Link a bug…", *note->link ? note->link : NULL, false, WRITE_LINK);
    }
    if (note->order && !*note->test && !explorer->triage.run)
        menu_add(menu, "Name the culprit…",
                 *note_culprit(note) ? note->culprit : "a commit, which needs no run", false, WRITE_CULPRIT);
    if (!note_is_blank(note))
        menu_add(menu, "Forget the note", NULL, false, FORGET);
    if (!explorer->triage.run)
        add_setting_items(&explorer->triage, menu);
}

static const struct menu menus[] = {
    [TRIAGE_ROW] = {"Triage this row", add_all_items, choose, NULL},
    [TRIAGE_ORDER] = {"Triage this order", add_all_items, choose, NULL},
    [TRIAGE_EVENT] = {"Triage this event, on all its machines", add_all_items, choose, NULL},
    [TRIAGE_MARKED_EVENTS] = {"Triage all marked events", add_all_items, choose, NULL},
    [TRIAGE_LISTED_TESTS] = {"Triage only the listed tests of the event", add_all_items, choose, NULL},
};

static struct note note_key(struct cursor_item target)
{
    const struct series *series = target.series;
    return (struct note){.machine = target.run_set.order->machine->name,
                         .order =
                             target.noted_order ? target.noted_order : target.run_set.order->stored_label,
                         .test = series ? series->test : "",
                         .metric = series ? series->metric->name : ""};
}

/* Reads the notes to edit. The first that is not blank moves to the front, for the menu to show. */
static void read_target_notes(struct explorer *explorer, struct cursor_item target)
{
    const struct screen *screen = explorer->top;
    struct triage_target *triage = &explorer->triage;
    struct triaged_events events = {.scope = target.series ? TRIAGE_ROW : TRIAGE_ORDER};
    if (screen->kind->triaged_events)
        events = screen->kind->triaged_events(explorer, screen, &triage->arena);
    else
        *PUSH(&triage->arena, &events.keys) = note_key(target);
    triage->notes = events.keys;
    triage->scope = events.scope;
    for (struct note *first = triage->notes.items, *note = first; note < first + triage->notes.count;
         note++) {
        const struct note read =
            copy_note(triage, settings_note_to_edit(&explorer->workspace->settings, note, true));
        const bool moves = note > first && note_is_blank(first) && !note_is_blank(&read);
        *note = moves ? *first : read;
        *first = moves ? read : *first;
    }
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
    read_target_notes(explorer, target);
    triage->order = target.run_set.order;
    triage->run = target.run;
    triage->is_muted = target.series && target.series->metric->is_muted;
    menu_open(explorer, &menus[triage->scope]);
}
