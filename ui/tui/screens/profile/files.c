#include "ui/tui/screens/profile/files.h"

#include <string.h>

#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/sort.h"
#include "ui/tui/reload.h"
#include "ui/tui/screens/layout/layouts.h"
#include "ui/tui/screens/layout/temporal.h"
#include "ui/tui/screens/profile/profile.h"
#include "ui/tui/screens/profile/timeline.h"

struct profile_files_state {
    int64_t marked; /* the id of the file that is marked as the earlier of two, or 0 */
};

struct listed_profile_file {
    struct profile_file_entry entry; /* must be first: the table's columns cast a row to this */
    bool is_marked;
};

void profile_files_show_loaded(struct explorer *explorer, uint32_t contents, const struct loaded_files *pair,
                               struct arena *arena)
{
    const struct screen *below = explorer->top;
    const struct loaded_file *first = &pair->items[0], *last = &pair->items[pair->count - 1];
    if (contents == HAS_PROFILE)
        profile_screen_open(explorer, pair);
    else if (first->profile_file.timeline && last->profile_file.timeline)
        timeline_screen_open(explorer, pair);
    else if (first->profile_file.traces && last->profile_file.traces)
        temporal_screen_open(explorer, pair);
    else
        explorer_message(explorer, "A timeline cannot be compared with temporal traces.");
    for (struct screen *screen = explorer->top; screen != below; screen = screen->below)
        if (screen->below == below) /* the lowest new screen outlives the others */
            arena_adopt(&screen->arena, arena);
    arena_release(arena);
}

static void load_and_show(struct explorer *explorer, uint32_t contents,
                          const struct profile_file_entry *first, const struct profile_file_entry *later)
{
    struct arena arena = {0};
    struct loaded_files pair;
    if (profile_files_load(explorer->workspace->db, &arena, first, later, &pair, &explorer->message)) {
        for (size_t i = 0; later && contents == HAS_PROFILE && i < pair.count; i++)
            pair.items[i].test_time = workspace_test_time(explorer->workspace, &arena, &pair.items[i].entry);
        profile_files_show_loaded(explorer, contents, &pair, &arena);
    }
    arena_release(&arena);
}

static struct cell read_mark(struct cell_context context)
{
    return text_cell(((const struct listed_profile_file *)context.row)->is_marked ? "●" : NULL);
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    const struct profile_files_state *state = screen->state;
    const struct profile_file_entries *entries = &explorer->workspace->profile_files;
    struct table table = profile_files_table();
    struct column *columns = NEW(&screen->content, struct column, table.column_count + 1);
    columns[0] = (struct column){"mark", "", read_mark, .is_display_only = true};
    memcpy(columns + 1, table.columns, table.column_count++ * sizeof *columns);
    table.columns = columns;
    for (size_t i = entries->count; i-- > 0;) {
        if (!(profile_file_contents(&entries->items[i]) & screen->kind->profile_contents))
            continue;
        struct listed_profile_file *row = NEW(&screen->content, struct listed_profile_file, 1);
        *row = (struct listed_profile_file){entries->items[i], entries->items[i].id == state->marked};
        *PUSH(&screen->content, &table.rows) = row;
    }
    screen_fill_list(screen, table);
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct profile_files_state *state = screen->state;
    const char *empty_text =
        screen->kind->profile_contents == HAS_PROFILE
            ? "No profiles. benchtop reads LLVM's .profdata, .proftext and .ll files, folded "
              "stacks and LNT's profiles:"
            : "No traces. benchtop reads the temporal traces of LLVM's .profdata and "
              ".proftext files, and Chrome trace events, as from clang's -ftime-trace:";
    (void)explorer;
    if (!list_cursor_row(&screen->list) && !*screen->list.filter.text) {
        const int32_t y = 2 + draw_wrapped(area, 1, 3, STYLE_PLAIN, empty_text);
        draw_text(area, 2, y, STYLE_PLAIN, "benchtop FILE");
        draw_text(area, 2, y + 1, STYLE_PLAIN, "benchtop import FILE --order ORDER --test TEST");
        return;
    }
    const int32_t y = state->marked || screen->list.table.rows.count > 1;
    if (y)
        draw_text(area, 0, 0, STYLE_FAINT,
                  state->marked
                      ? "Enter on another shows what grew since the marked one."
                      : "To compare two, mark the earlier with Space, and press Enter on the later.");
    list_draw(&screen->list, area_part(area, 0, y, area.width, area.height - y));
}

static void open_or_compare(struct explorer *explorer)
{
    struct screen *screen = explorer->top;
    const struct listed_profile_file *row = list_anchor(&screen->list);
    const struct profile_file_entries *entries = &explorer->workspace->profile_files;
    const struct profile_file_entry *marked = NULL;
    if (!row)
        return;
    for (size_t i = 0; !row->is_marked && i < entries->count; i++)
        if (entries->items[i].id == ((const struct profile_files_state *)screen->state)->marked)
            marked = &entries->items[i];
    load_and_show(explorer, screen->kind->profile_contents, marked ? marked : &row->entry,
                  marked ? &row->entry : NULL);
}

static void toggle_mark(struct explorer *explorer)
{
    struct screen *screen = explorer->top;
    const struct listed_profile_file *row = list_anchor(&screen->list);
    ((struct profile_files_state *)screen->state)->marked = row && !row->is_marked ? row->entry.id : 0;
    screen->is_fresh = false;
}

static void open_layouts(struct explorer *explorer)
{
    const struct listed_profile_file *row = list_cursor_row(&explorer->top->list);
    struct arena arena = {0};
    struct loaded_files pair;
    if (row &&
        profile_files_load(explorer->workspace->db, &arena, &row->entry, NULL, &pair, &explorer->message) &&
        layouts_screen_open(explorer, pair.items))
        arena_adopt(&explorer->top->arena, &arena);
    arena_release(&arena);
}

static const struct binding bindings[] = {
    {"Enter", "open", "this one, or what moved since the marked one", open_or_compare, .hint = "Enter open"},
    {"Space", "mark", "mark it as the earlier of two, or not", toggle_mark, .hint = "Space mark"},
    {RELOAD_BINDING},
};

static const struct binding trace_bindings[] = {{LAYOUTS_BINDING(open_layouts)}};

static const struct keymap profile_files_keys = KEYMAP("Profiles and Traces", bindings);

/* The last arguments are the tab's own keymaps. */
#define PROFILE_FILES_SCREEN(name, contents, ...)                                                        \
    {                                                                                                    \
        .title = (name), .profile_contents = (contents),                                                 \
        .keymaps = {__VA_ARGS__, &searching_keys, &sorting_keys, &moving_keys, &copy_and_save_keys},     \
        .state_size = sizeof(struct profile_files_state), .searched_names = "machine|order|test|source", \
        .refresh = refresh, .draw = draw                                                                 \
    }

const struct screen_kind profiles_screen = PROFILE_FILES_SCREEN("Profiles", HAS_PROFILE, &profile_files_keys);
const struct screen_kind traces_screen = PROFILE_FILES_SCREEN(
    "Traces", HAS_TIMELINE | HAS_TRACES, &profile_files_keys, OWN_KEYS("Temporal traces", trace_bindings));
