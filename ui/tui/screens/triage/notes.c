#include "ui/tui/screens/triage/notes.h"

#include "src/model/profile/profile_lookup.h"
#include "ui/tui/bookmarks.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/sort.h"
#include "ui/tui/screens/triage/edits.h"
#include "ui/tui/screens/triage/menu.h"
#include "ui/views/catalog/notes.h"

enum { PANE_ROWS = 6, MIN_ROWS_WITH_PANE = 14 };

/* A row: a note, or a setting dressed as a note, with its key as the state and its value as the text. */
struct entry {
    struct note shown;         /* must be first: the table's columns cast a row to this */
    struct annotation removal; /* the edit that takes the note or setting back */
};

static struct cell read_state_or_key(struct cell_context context)
{
    const struct entry *entry = context.row;
    return entry->removal.setting.key
               ? styled_cell(ranked_cell(entry->removal.setting.key, STATE_COUNT), STYLE_FAINT)
               : note_cell(&entry->shown, NOTE_STATE);
}

static struct table entries_table(struct arena *arena)
{
    struct table table = notes_table();
    struct column *columns = table_copy_columns(arena, &table);
    columns[table_column(&table, "state") - columns].read = read_state_or_key;
    return table;
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    const struct settings *settings = &explorer->workspace->settings;
    struct entry *entry = NEW(&screen->content, struct entry, settings->notes.count + settings->count);
    struct table table = entries_table(&screen->content);
    for (size_t i = settings->notes.count; i-- > 0; entry++) {
        entry->shown = settings->notes.items[i];
        entry->removal.note = notes_get(&(struct notes){0}, &entry->shown);
        *PUSH(&screen->content, &table.rows) = entry;
    }
    for (size_t i = 0; i < settings->count; i++, entry++) {
        const struct setting *setting = &settings->items[i];
        entry->shown = (struct note){setting->machine,
                                     setting->order,
                                     setting->test,
                                     setting->metric,
                                     STATE_NEW,
                                     setting->value,
                                     "",
                                     NO_TIME,
                                     NULL};
        entry->removal.setting = *setting;
        entry->removal.setting.value = NULL;
        *PUSH(&screen->content, &table.rows) = entry;
    }
    screen_fill_list(screen, table);
}

static void draw_pane(struct area area, const struct note *note)
{
    draw_heading(area, 0,
                 arena_printf(area.canvas->arena, "%s@%s %s", note->machine, note->order, note->test));
    const bool has_culprit = *note_culprit(note);
    const int32_t y = 1 + draw_wrapped(area, 1, area.height - 2 - has_culprit, STYLE_PLAIN, note->text);
    if (has_culprit)
        draw_text(area, 0, y, STYLE_BOLD, arena_printf(area.canvas->arena, "culprit %s", note->culprit));
    draw_text(area, 0, y + has_culprit, STYLE_UNDERLINED, note->link);
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct entry *entry = list_cursor_row(&screen->list);
    const struct area pane = draw_list_above_pane(explorer, area, 0, &screen->list,
                                                  area.height >= MIN_ROWS_WITH_PANE ? PANE_ROWS : 0);
    if (!entry)
        draw_wrapped(area, 1, 2, STYLE_PLAIN,
                     "No notes or settings. Press t on a row, an event or a run to make one.");
    else if (pane.height && !entry->removal.setting.key)
        draw_pane(pane, &entry->shown);
}

/* The report of the entry's order, on the noted row; or the noted event. A stated baseline stays. */
static struct bookmark bookmark_of_entry(const struct explorer *explorer, struct arena *arena,
                                         const struct entry *entry)
{
    const struct note *note = &entry->shown;
    const struct screen_kind *changes = explorer->tabs[CHANGES_TAB]->kind;
    const struct machine *machine = machines_find(&explorer->workspace->machines, note->machine);
    const bool has_events = !machine || machine_is_history(machine);
    struct bookmark bookmark = {.machine = arena_copy(arena, note->machine),
                                .run_sets[CURRENT] = arena_copy(arena, note->order)};
    if (explorer->report && text_equal(explorer->report->machine->name, note->machine))
        bookmark.run_sets[BASELINE] = run_set_label(arena, explorer->stated[BASELINE]);
    if (*note->test) {
        bookmark.test =
            arena_copy(arena, settings_test_name(&explorer->workspace->settings, note->machine, note->test));
        bookmark.metric = *note->metric ? arena_copy(arena, note->metric) : NULL;
    } else if (!entry->removal.setting.key && changes->go_to && has_events) {
        bookmark.tab = changes->title;
        bookmark.event = bookmark.run_sets[CURRENT];
    }
    return bookmark;
}

static void open_entry(struct explorer *explorer)
{
    const struct entry *entry = list_cursor_row(&explorer->top->list);
    struct arena arena = {0};
    const struct bookmark bookmark =
        entry ? bookmark_of_entry(explorer, &arena, entry) : (struct bookmark){0};
    if (!explorer_go_to(explorer, &bookmark) && !*explorer->message.text)
        explorer_message(explorer, "That is about no order that is open.");
    arena_release(&arena);
}

static void remove_entry(struct explorer *explorer)
{
    const struct entry *entry = list_cursor_row(&explorer->top->list);
    if (entry)
        triage_annotate(explorer, &entry->removal, 1, "Taken back.");
}

static const struct binding bindings[] = {
    {"Enter", "open", "go to its event, row or order", open_entry, .hint = "Enter open"},
    {"D", "delete", "take this note or setting back", remove_entry, .hint = "D delete"},
};

static void refresh_and_open_notes(struct explorer *explorer)
{
    triage_refresh_notes(explorer);
    if (!explorer->top->kind->lists_settings)
        explorer_push(explorer, &notes_screen, NULL);
}

static const struct binding triage_bindings[] = {
    {"t", "triage", "note, mute, rename, pin or exclude this", triage_open_menu, .hint = "t triage"},
    {"T", "notes", "all notes and settings", .act = refresh_and_open_notes},
    {"u", "undo", "take back the last note or setting", .act = triage_undo},
    {"S", "save", "store the open files and your notes in the cache", .act = triage_save},
};

const struct keymap triage_keys = KEYMAP("Triage", triage_bindings);

const struct screen_kind notes_screen = {
    .title = "Notes",
    .keymaps = {OWN_KEYS("Notes", bindings), &searching_keys, &sorting_keys, &moving_keys,
                &copy_and_save_keys, &triage_keys},
    .searched_names = "machine|order|test|state|note|link",
    .lists_settings = true,
    .refresh = refresh,
    .draw = draw,
};
