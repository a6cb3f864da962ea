#include "ui/tui/keys/navigate.h"

#include "ui/tui/widgets/prompt.h"

enum { ALL_ROWS = INT32_MAX / 2, DEFAULT_PAGE_ROWS = 20 };

static bool is_list(const struct screen *screen)
{
    return screen->kind->searched_names != NULL;
}

static void move_or_scroll(struct explorer *explorer, int32_t rows)
{
    struct screen *screen = explorer->top;
    const int32_t last = screen->page.total ? screen->page.total - screen->page.height : ALL_ROWS;
    if (is_list(screen))
        list_move(&screen->list, rows);
    else
        screen->page.first = MAX(MIN(screen->page.first + rows, last), 0);
}

/* Moves or scrolls by `halves` half pages, up if negative. An undrawn screen has DEFAULT_PAGE_ROWS. */
static void move_half_pages(struct explorer *explorer, int32_t halves)
{
    const struct screen *screen = explorer->top;
    const int32_t height = is_list(screen) ? screen->list.page_rows : screen->page.height;
    move_or_scroll(explorer, halves * MAX(height ? height : DEFAULT_PAGE_ROWS, 2) / 2);
}

/* Puts the cursor on the clicked row. A click on a heading also folds or unfolds its group. */
static void go_to_clicked_row(struct explorer *explorer)
{
    struct list *list = &explorer->top->list;
    const int32_t position = explorer->click_y - list->top_y;
    if (position < 0 || position >= list->page_rows || list->first + (size_t)position >= list->outline.count)
        return;
    const struct grid_line line = list_line_in_sight(list, (size_t)position);
    list_go_to(list, line.row);
    if (line.kind != LINE_ROW)
        list_toggle_fold(list);
}

static const struct binding moving_bindings[] = {
    {"j Down", "down", "a row down", .act_with = move_or_scroll, 1},
    {"k Up", "up", "a row up", .act_with = move_or_scroll, -1},
    {"PgDn Ctrl-F", "page-down", "a page down", .act_with = move_half_pages, 2},
    {"PgUp Ctrl-B", "page-up", "a page up", .act_with = move_half_pages, -2},
    {"Ctrl-D", "half-down", "half a page down", .act_with = move_half_pages, 1},
    {"Ctrl-U", "half-up", "half a page up", .act_with = move_half_pages, -1},
    {"g Home", "first", "to the top", .act_with = move_or_scroll, -ALL_ROWS},
    {"G End", "last", "to the end", .act_with = move_or_scroll, ALL_ROWS},
    {"Click", NULL, NULL, .act = go_to_clicked_row},
};

const struct keymap moving_keys = KEYMAP("Moving", moving_bindings);

/* Goes to the first match from row `from` by `step`, or else unfolds a match, or says there is none. */
static void find_match(struct explorer *explorer, int64_t from, int32_t step)
{
    struct screen *screen = explorer->top;
    struct list *list = &screen->list;
    bool is_found = list_find(list, from, step);
    if (!is_found && *list->search.text && screen->kind->search_folded)
        is_found = screen->kind->search_folded(explorer, screen);
    if (!is_found && *list->search.text)
        explorer_message(explorer, "Nothing matches \"%s\".", list->search.text);
}

/* Sets the search and goes to its first match from the row where the prompt opened, or else to that row. */
static void search_as_typed(struct explorer *explorer, const char *text)
{
    struct list *list = &explorer->top->list;
    row_pattern_set(&list->search, text);
    if (!list_find(list, (int64_t)explorer->prompt.initial_row, 1))
        list_go_to(list, explorer->prompt.initial_row);
}

static void accept_search(struct explorer *explorer, const char *text)
{
    (void)text;
    find_match(explorer, (int64_t)explorer->top->list.cursor, 1);
}

static void find_next(struct explorer *explorer, int32_t step)
{
    if (*explorer->top->list.search.text)
        find_match(explorer, (int64_t)explorer->top->list.cursor + step, step);
    else
        explorer_message(explorer, "Nothing to look for yet; / starts a search.");
}

static void filter_as_typed(struct explorer *explorer, const char *text)
{
    row_pattern_set(&explorer->top->list.filter, text);
    explorer->top->is_fresh = false;
}

static void prompt_for_search(struct explorer *explorer)
{
    static const struct prompt_kind kind = {"/", search_as_typed, .accept = accept_search};
    prompt_open(explorer, &kind, "");
}

static void prompt_for_filter(struct explorer *explorer)
{
    static const struct prompt_kind kind = {"filter: ", .on_change = filter_as_typed};
    prompt_open(explorer, &kind, explorer->top->list.filter.text);
}

static const struct binding searching_bindings[] = {
    {"/", "search", "search the names, by text or regular expression", prompt_for_search, .hint = "/ search"},
    {"n", "next-match", "the next match", .act_with = find_next, 1},
    {"N", "previous-match", "the match before", .act_with = find_next, -1},
    {"& \\", "filter", "keep only the rows that match, as you type", prompt_for_filter, .hint = "& filter"},
};

const struct keymap searching_keys = KEYMAP("Finding", searching_bindings);
