#include "ui/tui/screens/test/overlay.h"

#include "db/read/measurements.h"
#include "ui/tui/screens/test/history.h"
#include "ui/tui/widgets/menu.h"

/* A series that could be drawn. The candidates are the test on each machine, then the report's series. */
struct candidate {
    const struct machine *machine;
    struct series series;
};

static const struct metric *same_metric_on(const struct machine *machine, const struct history *history)
{
    for (size_t i = machine->metric_count; i-- > 0;)
        if (text_equal(machine->metrics[i].name, history->metric->name))
            return &machine->metrics[i];
    return NULL;
}

/* The candidate with this index, as above. Its metric is NULL if its machine lacks the page's metric. */
static struct candidate candidate_at(const struct explorer *explorer, const struct test_page *page,
                                     size_t index)
{
    const struct machines *machines = &explorer->workspace->machines;
    if (index >= machines->count)
        return (struct candidate){explorer->report->machine,
                                  explorer->report->series_table.series.items[index - machines->count]};
    const struct machine *machine = machines->items[index];
    return (struct candidate){
        machine, {page->history.test, page->test_id, .metric = same_metric_on(machine, &page->history)}};
}

static bool is_history_of(const struct history *history, const struct candidate *candidate)
{
    return histories_are_same(history, &(struct history){candidate->machine, candidate->series.test,
                                                         candidate->series.metric, NULL});
}

/* The candidate's index among the histories, or their count if it is none of them. */
static size_t find_history(const struct histories *histories, const struct candidate *candidate)
{
    size_t found = 0;
    while (found < histories->count && !is_history_of(&histories->items[found], candidate))
        found++;
    return found;
}

/* With `wants_related`, adds the tests of similar name in any metric; else the rest in the page's metric. */
static void add_candidate_items(struct explorer *explorer, struct screen *menu, bool wants_related)
{
    const struct test_page *page = menu->below->state;
    const size_t machines = explorer->workspace->machines.count;
    for (size_t i = 0; i < machines + explorer->report->series_table.series.count; i++) {
        const struct candidate candidate = candidate_at(explorer, page, i);
        const struct metric *metric = candidate.series.metric;
        if (!metric || is_history_of(&page->history, &candidate))
            continue;
        const bool is_related = name_similarity(page->history.test, candidate.series.test) > 0;
        if (is_related != wants_related ||
            !(is_related || text_equal(metric->name, page->history.metric->name)))
            continue;
        const char *label = i < machines ? arena_printf(&menu->content, "on %s", candidate.machine->name)
                                         : candidate.series.test;
        menu_add(menu, label, metric->title, find_history(&page->overlaid, &candidate) < page->overlaid.count,
                 (int64_t)i);
    }
}

static void add_history_items(struct explorer *explorer, struct screen *menu)
{
    add_candidate_items(explorer, menu, true);
    add_candidate_items(explorer, menu, false);
}

void overlay_add_series(struct explorer *explorer, struct screen *screen, const struct machine *machine,
                        const struct series *series)
{
    struct test_page *page = screen->state;
    struct history history;
    if (page->overlaid.count + 1 >= MAX_OVERLAY_LINES) {
        explorer_message(explorer, "A chart has at most %d lines.", MAX_OVERLAY_LINES);
        return;
    }
    if (!db_read_history(explorer->workspace->db, &screen->arena, machine, series, &history,
                         &explorer->message))
        return;
    history.metric = NULL;
    for (size_t i = 0; i < machine->run_count; i++)
        if (history.runs[i] && history.runs[i]->samples.count)
            history.metric = history.runs[i]->metric;
    if (history.metric)
        *PUSH(&screen->arena, &page->overlaid) = history;
    else
        explorer_message(explorer, "%s has no values of this test.", machine->name);
}

static void toggle_candidate(struct explorer *explorer, struct screen *screen, size_t index)
{
    struct test_page *page = screen->state;
    struct histories *overlaid = &page->overlaid;
    const struct candidate candidate = candidate_at(explorer, page, index);
    size_t found = find_history(overlaid, &candidate);
    if (found == overlaid->count)
        overlay_add_series(explorer, screen, candidate.machine, &candidate.series);
    else
        for (overlaid->count--; found < overlaid->count; found++)
            overlaid->items[found] = overlaid->items[found + 1];
    screen->is_fresh = false;
}

static void toggle_history(struct explorer *explorer, const struct menu_item *item)
{
    struct screen *menu = explorer->top;
    toggle_candidate(explorer, menu->below, (size_t)item->value);
    list_anchor(&menu->list);
    menu->is_fresh = false;
}

static void add_history_if_absent(struct explorer *explorer, const struct menu_item *item)
{
    if (!item->is_marked)
        toggle_candidate(explorer, explorer->top, (size_t)item->value);
}

static void open_overlay_menu(struct explorer *explorer)
{
    static const struct menu menu = {"Draw with it: Enter adds one, Space adds or removes several",
                                     add_history_items, add_history_if_absent, toggle_history};
    explorer->top->page.first = 0;
    menu_open(explorer, &menu);
}

enum { DRAW_ALONE, TOGGLE_RELATIVE, TOGGLE_LOG };

static void change_chart(struct explorer *explorer, int32_t how)
{
    struct test_page *page = explorer->top->state;
    page->overlaid.count = how == DRAW_ALONE ? 0 : page->overlaid.count;
    page->is_normalised ^= how == TOGGLE_RELATIVE;
    if (how == TOGGLE_LOG)
        page->scale = history_has_log_axis(page) ? SCALE_LINEAR : SCALE_LOG;
    explorer->top->page.first = 0;
    explorer->top->is_fresh = false;
}

static const struct binding bindings[] = {
    {"O", "overlay", "draw other tests or machines with it", open_overlay_menu, .hint = "O overlay"},
    {"0", "alone", "draw it alone again", .act_with = change_chart, DRAW_ALONE},
    {"%", "normalize", "each line relative to its start, or raw", .act_with = change_chart, TOGGLE_RELATIVE},
    {"a", "log", "a logarithmic axis, or a linear one", .act_with = change_chart, TOGGLE_LOG},
};

const struct keymap overlay_keys = KEYMAP("Chart", bindings);
