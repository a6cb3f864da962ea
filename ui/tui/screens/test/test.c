#include "ui/tui/screens/test/test.h"

#include "db/read/catalog.h"
#include "db/read/measurements.h"
#include "ui/tui/current_report.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/open_profile.h"
#include "ui/tui/keys/orders.h"
#include "ui/tui/screens/test/draw.h"
#include "ui/tui/screens/test/overlay.h"
#include "ui/tui/screens/triage/notes.h"
#include "ui/views/history/samples.h"
#include "ui/views/report/columns.h"

enum { MAX_RELATED = 24, MIN_POINTS = 8, STRIDE = 10 };

struct test_state {
    struct test_page page; /* first, so that the state serves as a struct test_page too */
    struct arena history_arena;
    uint64_t identity;  /* of the series */
    const char *anchor; /* the test whose relatives Tab goes through */
    size_t current;     /* the stop that was current at the last refresh */
};

static const struct run_entry *last_run_of(const struct history *history)
{
    size_t run = history->machine->run_count - 1;
    while (run && !history->runs[run])
        run--;
    return &history->machine->runs[run];
}

static bool load(struct explorer *explorer, struct test_state *state, const struct series *series)
{
    struct arena arena = {0};
    struct history history;
    struct parameters parameters;
    if (!db_read_history(explorer->workspace->db, &arena, explorer->report->machine, series, &history,
                         &explorer->message) ||
        !db_read_test_parameters(explorer->workspace->db, &arena, last_run_of(&history), series->test_id,
                                 &parameters, &explorer->message)) {
        arena_release(&arena);
        return false;
    }
    state->page.history = history;
    state->page.test_id = series->test_id;
    state->page.parameters = parameters;
    state->page.history_summary = history_summary_of(&arena, &history);
    state->identity = series_identity(series);
    arena_release(&state->history_arena);
    state->history_arena = arena;
    explorer->top->is_fresh = false;
    return true;
}

bool test_screen_open(struct explorer *explorer, const struct series *series)
{
    struct test_state *state = explorer_push(explorer, &test_screen)->state;
    if (!load(explorer, state, series)) {
        explorer_pop(explorer);
        return false;
    }
    state->anchor = series->test;
    state->current = SIZE_MAX;
    state->page.zoom = state->page.history_summary.count;
    return true;
}

void test_screen_start(struct explorer *explorer, const struct start_screen *start)
{
    if (!test_screen_open(explorer, start->series))
        return;
    ((struct test_page *)explorer->top->state)->scaling = start->scaling;
    for (size_t i = 0; i < start->overlaid.count; i++)
        overlay_add_series(explorer, explorer->top, start->overlaid.items[i].machine,
                           start->overlaid.items[i].series);
}

static void close_screen(struct screen *screen)
{
    arena_release(&((struct test_state *)screen->state)->history_arena);
}

struct relative {
    const struct comparison_row *row;
    size_t kinship;
};

static int compare_relatives(const void *a, const void *b)
{
    const struct relative *left = a, *right = b;
    return left->kinship != right->kinship ? COMPARE(right->kinship, left->kinship)
                                           : COMPARE(left->row->series, right->row->series);
}

/* The test's other metrics, then its closest relatives. */
static struct table related_table(struct arena *arena, const struct comparison *report, enum role against,
                                  const char *test)
{
    VEC(struct relative) relatives = {0};
    for (size_t i = 0; i < report->columns[against].rows.count; i++) {
        const struct comparison_row *row = &report->columns[against].rows.items[i];
        const size_t kinship = name_similarity(test, row->series->test);
        if (kinship)
            *PUSH(arena, &relatives) = (struct relative){row, kinship};
    }
    sort_items(relatives.items, relatives.count, sizeof *relatives.items, compare_relatives);
    struct table table =
        summary_table(arena, &(struct verdict_summary){.comparison = report, .against = against});
    for (size_t i = 0; i < MIN(relatives.count, MAX_RELATED); i++)
        *PUSH(arena, &table.rows) = relatives.items[i].row;
    return table;
}

static const struct comparison_row *find_row(const struct comparison_rows *rows, uint64_t identity)
{
    for (size_t i = 0; i < rows->count; i++)
        if (series_identity(rows->items[i].series) == identity)
            return &rows->items[i];
    return NULL;
}

static struct sides sides_at(struct arena *arena, const struct test_page *page,
                             const struct run_set run_sets[ROLE_COUNT])
{
    const size_t current = run_set_point(run_sets[CURRENT]);
    const struct measurement *measurements[ROLE_COUNT];
    double *earlier = NEW(arena, double, current);
    for (enum role role = 0; role < ROLE_COUNT; role++)
        measurements[role] = history_at(arena, &page->history, run_sets[role]);
    for (size_t i = 0; i < current; i++)
        earlier[i] = page->history_summary.points[i].centre;
    return sides_of(arena, page->history.metric, run_sets, measurements, earlier, current);
}

static void test_ranks(struct test_page *page)
{
    const struct comparison_row *row = page->rows[page->against];
    const struct measurement *now = row ? row->series->sides[CURRENT] : NULL,
                             *then = row ? row->series->sides[page->against] : NULL;
    page->has_rank_test = now && then && now->samples.count > 1 && then->samples.count > 1 &&
                          text_equal(now->metric->unit, then->metric->unit);
    if (page->has_rank_test)
        page->rank_test =
            rank_test_of(then->samples.items, then->samples.count, now->samples.items, now->samples.count);
}

/* The page's own history may be among the overlaid ones, if the user went on to it. */
static struct overlay overlay_for(struct arena *arena, const struct test_page *page)
{
    struct histories histories = {0};
    *PUSH(arena, &histories) = page->history;
    for (size_t i = 0; i < page->overlaid.count; i++)
        if (!histories_are_same(&page->overlaid.items[i], &page->history))
            *PUSH(arena, &histories) = page->overlaid.items[i];
    const bool is_plain = histories.count == 1 && !page->scaling.is_normalised && !page->scaling.is_log;
    return is_plain ? (struct overlay){0} : overlay_of(arena, &histories, page->scaling);
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    struct test_state *state = screen->state;
    struct test_page *page = &state->page;
    const struct comparison *report = page->report = explorer->report;
    page->against = shown_reference(explorer);
    for (enum role against = PREVIOUS; against <= BASELINE; against++)
        page->rows[against] = find_row(&report->columns[against].rows, state->identity);
    page->changes =
        change_search_changes_of(explorer_change_search(explorer), page->history.test, page->history.metric);
    test_ranks(page);
    page->overlay = overlay_for(&screen->view, page);
    page->sides = sides_at(&screen->view, page, report->run_sets);
    page->related = related_table(&screen->view, report, page->against, state->anchor);
    if (state->current != run_set_point(report->run_sets[CURRENT]))
        page->cursor = state->current = run_set_point(report->run_sets[CURRENT]);
}

static int32_t draw_page(struct explorer *explorer, struct screen *screen, struct area area)
{
    (void)explorer;
    return draw_test_page(area, screen->state);
}

static struct table share(struct screen *screen, struct arena *arena, bool in_brief)
{
    const struct test_page *page = screen->state;
    if (in_brief)
        return sides_table(arena, page->sides.items, page->sides.count);
    struct table table = samples_table();
    samples_add_history(arena, &table, &page->history, (struct run_set){0});
    return table;
}

static void move_cursor(struct explorer *explorer, int32_t points)
{
    struct test_page *page = explorer->top->state;
    page->cursor = MIN((size_t)MAX((int64_t)page->cursor + points, 0), page->history_summary.count - 1);
    explorer->top->page.first = 0;
}

static void assign_cursor_role(struct explorer *explorer, int32_t role)
{
    const struct test_page *page = explorer->top->state;
    assign_role(explorer, (enum role)role, page->history_summary.summaries[page->cursor].run_set);
}

static void review_cursor(struct explorer *explorer)
{
    const struct test_page *page = explorer->top->state;
    load_report(explorer, page->history.machine,
                (const struct run_set[]){
                    page->history_summary.summaries[page->cursor].run_set, {0}, explorer->stated[BASELINE]});
}

static void zoom(struct explorer *explorer, int32_t direction)
{
    struct test_page *page = explorer->top->state;
    const size_t wanted = direction > 0 ? MAX((page->zoom + 1) / 2, MIN_POINTS) : page->zoom * 2;
    page->zoom = MIN(wanted, page->history_summary.count);
}

static void toggle_whole(struct explorer *explorer)
{
    struct test_page *page = explorer->top->state;
    page->shows_whole = !page->shows_whole;
}

static void open_relative(struct explorer *explorer, int32_t step)
{
    struct test_state *state = explorer->top->state;
    const struct table *related = &state->page.related;
    const size_t count = related->rows.count;
    size_t at = 0;
    while (at + 1 < count && related->rows.items[at] != state->page.rows[state->page.against])
        at++;
    if (count > 1)
        load(explorer, state,
             ((const struct comparison_row *)related->rows.items[index_after_step(at, step, count)])->series);
    else
        explorer_message(explorer, "This test has no other metric and no relative.");
}

static void open_neighbour(struct explorer *explorer, int32_t step)
{
    struct screen *report = explorer->tabs[REPORT_TAB];
    struct test_state *state = explorer->top->state;
    screen_freshen(explorer, report);
    const size_t row = report->list.cursor + (size_t)step;
    if (row >= report->list.table.rows.count) {
        explorer_message(explorer, "This is the %s row of the report.", step < 0 ? "first" : "last");
        return;
    }
    list_go_to(&report->list, row);
    const struct series *series = ((const struct comparison_row *)list_row(&report->list))->series;
    if (load(explorer, state, series))
        state->anchor = series->test;
}

static struct cursor_item cursor_item(const struct explorer *explorer, const struct screen *screen)
{
    const struct test_page *page = screen->state;
    return report_cursor_item(explorer, page->rows[page->against]);
}

static const struct binding bindings[] = {
    {"h Left", "cursor-left", "the cursor to the order before", .act_with = move_cursor, -1, "h l cursor"},
    {"l Right", "cursor-right", "the cursor to the order after", .act_with = move_cursor, 1},
    {"H", "leap-left", "ten orders back", .act_with = move_cursor, -STRIDE},
    {"L", "leap-right", "ten orders on", .act_with = move_cursor, STRIDE},
    {"Enter", "review", "compare the cursor's order with the one before", review_cursor,
     .hint = "Enter review"},
    {"c", "current", "make the cursor's order current", .act_with = assign_cursor_role, CURRENT,
     "c p b pick"},
    {"p", "previous", "make it previous; again, let it go", .act_with = assign_cursor_role, PREVIOUS},
    {"b", "baseline", "make it the baseline; again, let it go", .act_with = assign_cursor_role, BASELINE},
    {"+", "zoom-in", "fewer orders in the chart, around the cursor", .act_with = zoom, 1},
    {"-", "zoom-out", "more orders in the chart", .act_with = zoom, -1},
    {"o", "outliers", "stretch the axis to the farthest outlier, or not", .act = toggle_whole},
    {"Tab", "next-related", "the next metric or related test", .act_with = open_relative, 1, "Tab related"},
    {"Shift-Tab", "prior-related", "the one before", .act_with = open_relative, -1},
    {"n", "next-row", "the next row of the report", .act_with = open_neighbour, 1},
    {"N", "prior-row", "the row before", .act_with = open_neighbour, -1},
};

static const struct keymap test_keys = KEYMAP("Test", bindings);

const struct screen_kind test_screen = {
    .title = "Test",
    .keymaps = {&test_keys, &triage_keys, &open_profile_keys, &overlay_keys, &order_keys, &moving_keys,
                &copy_and_save_keys},
    .state_size = sizeof(struct test_state),
    .copies_with_orders = true,
    .closes_on_setting = true,
    .refresh = refresh,
    .draw_page = draw_page,
    .cursor_item = cursor_item,
    .close = close_screen,
    .share = share,
};
