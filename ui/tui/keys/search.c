/* Keys that search and filter a list. */
#include "ui/tui/explorer.h"
#include "ui/tui/widgets/prompt.h"

static void find_from(struct explorer *explorer, int64_t from, int32_t step)
{
    struct screen *screen = explorer->top;
    struct list *list = &screen->list;
    bool is_found = list_find(list, from, step);
    if (!is_found && *list->search.text && screen->kind->unfold)
        is_found = screen->kind->unfold(explorer, screen);
    if (!is_found && *list->search.text)
        explorer_message(explorer, "Nothing matches \"%s\".", list->search.text);
}

static void follow_search(struct explorer *explorer, const char *text)
{
    struct list *list = &explorer->top->list;
    query_set(&list->search, text);
    if (!list_find(list, (int64_t)explorer->prompt.first_row, 1))
        list_go_to(list, explorer->prompt.first_row);
}

static void accept_search(struct explorer *explorer, const char *text)
{
    (void)text;
    find_from(explorer, (int64_t)explorer->top->list.cursor, 1);
}

static void find_next(struct explorer *explorer, int32_t step)
{
    if (*explorer->top->list.search.text)
        find_from(explorer, (int64_t)explorer->top->list.cursor + step, step);
    else
        explorer_message(explorer, "Nothing to look for yet; / starts a search.");
}

static void follow_filter(struct explorer *explorer, const char *text)
{
    query_set(&explorer->top->list.filter, text);
    explorer->top->is_fresh = false;
}

static void ask_search(struct explorer *explorer)
{
    static const struct prompt_kind kind = {"/", follow_search, accept_search, NULL};
    prompt_open(explorer, &kind, "");
}

static void ask_filter(struct explorer *explorer)
{
    static const struct prompt_kind kind = {"filter: ", follow_filter, NULL, NULL};
    prompt_open(explorer, &kind, explorer->top->list.filter.text);
}

static const struct binding bindings[] = {
    {"/", "search", "search the names, by text or regular expression", ask_search, .hint = "/ search"},
    {"n", "next-match", "the next match", .act_with = find_next, 1},
    {"N", "previous-match", "the match before", .act_with = find_next, -1},
    {"& \\", "filter", "keep only the rows that match, as you type", ask_filter, .hint = "& filter"},
};

const struct keymap searching_keys = KEYMAP("Finding", bindings);
