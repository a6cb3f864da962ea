#include "ui/tui/screens/test/test.h"

#include "db/read/catalog.h"
#include "db/read/measurements.h"
#include "ui/tui/background_search.h"
#include "ui/tui/bookmarks.h"
#include "ui/tui/current_report.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/export_bundle.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/open_profile.h"
#include "ui/tui/keys/orders.h"
#include "ui/tui/keys/settle.h"
#include "ui/tui/screens/test/draw.h"
#include "ui/tui/screens/test/overlay.h"
#include "ui/tui/screens/test/raw_values.h"
#include "ui/tui/screens/triage/notes.h"
#include "ui/views/history/samples.h"
#include "ui/views/report/columns.h"

enum { MAX_RELATED = 24, MIN_SHOWN_POINTS = 8, LEAP_POINTS = 10 };

struct test_state {
    struct test_page page; /* first, so that the state serves as a struct test_page too */
    struct arena history_arena;
    uint64_t identity;      /* series_identity() of the series that is shown */
    const char *related_to; /* Tab goes through the tests that are related to this test */
    size_t current;         /* the point that was current at the last refresh */
};

static const struct run_entry *last_measured_run(const struct history *history)
{
    size_t run = history->machine->run_count - 1;
    while (run && !history->runs[run])
        run--;
    return &history->machine->runs[run];
}

/* Reads and shows the series' history and parameters. A failure says why, and keeps the series shown. */
static bool load_series(struct explorer *explorer, struct test_state *state, const struct series *series)
{
    struct arena arena = {0};
    struct history history;
    struct parameters parameters;
    if (!db_read_history(explorer->workspace->db, &arena, explorer->report->machine, series, &history,
                         &explorer->message) ||
        !db_read_test_parameters(explorer->workspace->db, &arena, last_measured_run(&history),
                                 series->test_id, &parameters, &explorer->message)) {
        arena_release(&arena);
        return false;
    }
    history.metric = series_copy_names(&arena, series)->metric; /* a change's series ends with the search */
    state->page.history = history;
    state->page.test_id = series->test_id;
    state->page.parameters = parameters;
    state->page.summary = history_summary_of(&arena, &history);
    state->identity = series_identity(series);
    arena_release(&state->history_arena);
    state->history_arena = arena;
    explorer->top->is_fresh = false;
    return true;
}

bool test_screen_open(struct explorer *explorer, const struct series *series)
{
    struct test_state *state = explorer_push(explorer, &test_screen, NULL)->state;
    if (!load_series(explorer, state, series)) {
        explorer_pop(explorer);
        return false;
    }
    state->related_to = series->test;
    state->current = SIZE_MAX;
    return true;
}

void test_screen_start(struct explorer *explorer, const struct start_screen *start)
{
    if (!test_screen_open(explorer, start->series))
        return;
    struct test_page *page = explorer->top->state;
    page->is_normalised = start->is_normalised;
    page->scale = start->is_log ? SCALE_LOG : SCALE_AUTOMATIC;
    for (size_t i = 0; i < start->overlaid.count; i++)
        overlay_add_series(explorer, explorer->top, start->overlaid.items[i].machine,
                           start->overlaid.items[i].series);
}

void test_screen_go_to(struct explorer *explorer, const struct bookmark *bookmark)
{
    const struct series_table *table = &explorer->report->series_table;
    for (size_t i = 0; i < table->series.count; i++) {
        const struct series *series = &table->series.items[i];
        if (bookmark_names_series(bookmark, series->test, series->metric)) {
            test_screen_open(explorer, series);
            return;
        }
    }
}

static void close_screen(struct screen *screen)
{
    arena_release(&((struct test_state *)screen->state)->history_arena);
}

struct related_row {
    const struct comparison_row *row;
    size_t similarity;
};

static int compare_most_similar_first(const void *a, const void *b)
{
    const struct related_row *left = a, *right = b;
    return left->similarity != right->similarity ? COMPARE(right->similarity, left->similarity)
                                                 : COMPARE(left->row->series, right->row->series);
}

/* Up to MAX_RELATED of the report's rows: the test's own, then those of the most similar names. */
static struct table related_table(struct arena *arena, const struct comparison *report, enum role against,
                                  const char *test)
{
    VEC(struct related_row) related = {0};
    for (size_t i = 0; i < report->columns[against].rows.count; i++) {
        const struct comparison_row *row = &report->columns[against].rows.items[i];
        const size_t similarity = name_similarity(test, row->series->test);
        if (similarity)
            *PUSH(arena, &related) = (struct related_row){row, similarity};
    }
    sort_items(related.items, related.count, sizeof *related.items, compare_most_similar_first);
    struct table table =
        summary_table(arena, &(struct verdict_summary){.comparison = report, .against = against});
    for (size_t i = 0; i < MIN(related.count, MAX_RELATED); i++)
        *PUSH(arena, &table.rows) = related.items[i].row;
    return table;
}

static const struct comparison_row *find_row(const struct comparison_rows *rows, uint64_t identity)
{
    for (size_t i = 0; i < rows->count; i++)
        if (series_identity(rows->items[i].series) == identity)
            return &rows->items[i];
    return NULL;
}

/* The earlier orders are those on the last level before current, since a lasting change among them is not
 * noise. */
static struct box_plots box_plots_at(struct arena *arena, const struct test_page *page,
                                     const struct run_set run_sets[ROLE_COUNT])
{
    const size_t current = run_set_point_index(run_sets[CURRENT]);
    const size_t first = level_start(&page->changes, current ? current - 1 : 0);
    const struct measurement *measurements[ROLE_COUNT];
    double *earlier = NEW(arena, double, current);
    for (enum role role = 0; role < ROLE_COUNT; role++)
        measurements[role] = history_measurement(arena, &page->history, run_sets[role]);
    for (size_t i = 0; i < current; i++)
        earlier[i] = i < first ? NAN : page->summary.ranges[i].centre;
    struct box_plots boxes =
        box_plots_of(arena, page->history.metric, run_sets, measurements, earlier, current);
    boxes.is_against_baseline = page->against == BASELINE;
    return boxes;
}

/* The verdict against the reference, unless a side is in another unit than the history. */
static struct judged_points judged_points_of(const struct test_page *page)
{
    const struct comparison_row *row = page->rows[page->against];
    const struct run_set *run_sets = page->report->run_sets;
    if (!row || !run_sets[page->against].order ||
        !text_equal(row->series->metric->unit, page->history.metric->unit))
        return (struct judged_points){0};
    return (struct judged_points){row->judgement, run_set_point_index(row_reference_runs(row)),
                                  run_set_point_index(run_sets[CURRENT])};
}

static void set_rank_test_if_possible(struct test_page *page)
{
    const struct comparison_row *row = page->rows[page->against];
    const struct measurement *now = row ? row->series->sides[CURRENT] : NULL,
                             *then = row ? row->series->sides[page->against] : NULL;
    page->has_rank_test = now && then && now->samples.count > 1 && then->samples.count > 1 &&
                          text_equal(now->metric->unit, then->metric->unit);
    if (!page->has_rank_test)
        return;
    page->reference_median = median_of(then->samples.items, then->samples.count);
    page->rank_test =
        mann_whitney_test(then->samples.items, then->samples.count, now->samples.items, now->samples.count);
}

/* The page's history and the overlaid ones, each once. Empty if that is one line that is not normalised. */
static struct overlay overlay_for(struct arena *arena, const struct test_page *page)
{
    struct histories histories = {0};
    *PUSH(arena, &histories) = page->history;
    for (size_t i = 0; i < page->overlaid.count; i++)
        if (!histories_are_same(&page->overlaid.items[i], &page->history))
            *PUSH(arena, &histories) = page->overlaid.items[i];
    const bool is_plain = histories.count == 1 && !page->is_normalised;
    return is_plain ? (struct overlay){0} : overlay_of(arena, &histories, page->is_normalised);
}

/* The cursor stays among the points that the chart can show. */
static size_t nearest_charted_point(const struct test_page *page, int64_t point)
{
    const struct charted_history *charted = page->overlay.has_one_machine ? &page->charted : &page->own;
    return MIN((size_t)MAX(point, (int64_t)charted->first), charted->end - 1);
}

/* Does the work that grows with the number of samples, which no frame must repeat. */
static void summarise_samples(struct arena *arena, struct test_page *page)
{
    for (size_t i = page->boxes.first_role; i < page->boxes.count; i++) {
        const struct spread *spread = &page->boxes.items[i];
        page->shapes[i] = sample_shape_of(arena, spread);
        page->samples[i] = thin_samples(arena, spread->values, spread->count);
    }
    page->raw_format = raw_format_of(arena, &page->boxes);
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    struct test_state *state = screen->state;
    struct test_page *page = &state->page;
    const struct comparison *report = page->report = explorer->report;
    page->against = shown_reference(explorer);
    for (enum role against = PREVIOUS; against <= BASELINE; against++)
        page->rows[against] = find_row(&report->columns[against].rows, state->identity);
    page->changes = changes_of_series(inbox_search_want_machine(explorer_search(explorer), report->machine),
                                      page->history.test, page->history.metric);
    set_rank_test_if_possible(page);
    page->overlay = overlay_for(&screen->content, page);
    page->boxes = box_plots_at(&screen->content, page, report->run_sets);
    summarise_samples(&screen->content, page);
    page->own = chart_history(&screen->content, &page->summary, page->changes, report->run_sets,
                              judged_points_of(page));
    page->charted = page->overlay.line_count
                        ? chart_overlay(&screen->content, &page->overlay, page->changes, report->run_sets)
                        : page->own;
    page->related = related_table(&screen->content, report, page->against, state->related_to);
    if (state->current != run_set_point_index(report->run_sets[CURRENT]))
        page->cursor = state->current = run_set_point_index(report->run_sets[CURRENT]);
    page->cursor = nearest_charted_point(page, (int64_t)page->cursor);
}

static int32_t draw_page(struct explorer *explorer, struct screen *screen, struct area area)
{
    (void)explorer;
    return draw_test_page(area, screen->state);
}

static struct table export_table(struct screen *screen, struct arena *arena, bool is_brief)
{
    const struct test_page *page = screen->state;
    if (is_brief)
        return sides_table(arena, page->boxes.items, page->boxes.count, NO_COLOURS);
    struct table table = samples_table();
    samples_add_history(arena, &table, &page->history, (struct run_set){0});
    return table;
}

static void move_cursor(struct explorer *explorer, int32_t points)
{
    struct test_page *page = explorer->top->state;
    page->cursor = nearest_charted_point(page, (int64_t)page->cursor + points);
    explorer->top->page.first = 0;
}

static void set_role(struct explorer *explorer, int32_t role)
{
    const struct test_page *page = explorer->top->state;
    assign_role(explorer, (enum role)role, page->summary.summaries[page->cursor].run_set);
}

/* Loads the report of the cursor's point against the one before. A stated baseline stays. */
static void review_cursor_order(struct explorer *explorer)
{
    const struct test_page *page = explorer->top->state;
    load_report(explorer, page->history.machine,
                (const struct run_set[]){
                    page->summary.summaries[page->cursor].run_set, {0}, explorer->stated[BASELINE]});
}

static void zoom_chart(struct explorer *explorer, int32_t direction)
{
    struct test_page *page = explorer->top->state;
    const size_t all = page->charted.end - page->charted.first;
    const size_t shown = page->shown_points ? MIN(page->shown_points, all) : all;
    const size_t wanted = direction > 0 ? MAX((shown + 1) / 2, MIN_SHOWN_POINTS) : shown * 2;
    page->shown_points = wanted < all ? wanted : 0;
}

static void toggle_outliers(struct explorer *explorer)
{
    struct test_page *page = explorer->top->state;
    page->shows_outliers = !page->shows_outliers;
}

static void step_related(struct explorer *explorer, int32_t step)
{
    struct test_state *state = explorer->top->state;
    const struct table *related = &state->page.related;
    const size_t count = related->rows.count;
    size_t at = 0;
    while (at + 1 < count && related->rows.items[at] != state->page.rows[state->page.against])
        at++;
    const struct comparison_row *next =
        count > 1 ? related->rows.items[index_after_step(at, step, count)] : NULL;
    if (next)
        load_series(explorer, state, next->series);
    else
        explorer_message(explorer, "This test has no other metric and no relative.");
}

/* Moves the Report tab's cursor by `step` and shows that row's series here, or says there is none. */
static void step_report_row(struct explorer *explorer, int32_t step)
{
    struct screen *report = explorer->tabs[REPORT_TAB];
    struct test_state *state = explorer->top->state;
    screen_ensure_fresh(explorer, report);
    const size_t row = report->list.cursor + (size_t)step;
    if (row >= report->list.table.rows.count) {
        explorer_message(explorer, "This is the %s row of the report.", step < 0 ? "first" : "last");
        return;
    }
    list_go_to(&report->list, row);
    const struct series *series = ((const struct comparison_row *)list_cursor_row(&report->list))->series;
    if (load_series(explorer, state, series))
        state->related_to = series->test;
}

static struct cursor_item cursor_item(const struct explorer *explorer, const struct screen *screen)
{
    const struct test_page *page = screen->state;
    return report_cursor_item(explorer, page->rows[page->against]);
}

static void add_to_place(const struct explorer *explorer, const struct screen *screen, struct place *place)
{
    const struct history *history = &((const struct test_page *)screen->state)->history;
    place_set_report(place, explorer, &(struct series){history->test, .metric = history->metric});
    place->bookmark.is_test_open = true;
}

static const struct binding bindings[] = {
    {"h Left", "cursor-left", "the cursor to the order before", .act_with = move_cursor, -1, "h l cursor"},
    {"l Right", "cursor-right", "the cursor to the order after", .act_with = move_cursor, 1},
    {"H", "leap-left", "ten orders back", .act_with = move_cursor, -LEAP_POINTS},
    {"L", "leap-right", "ten orders on", .act_with = move_cursor, LEAP_POINTS},
    {"Enter", "review", "compare the cursor's order with the one before", review_cursor_order,
     .hint = "Enter show verdict"},
    {"c", "current", "make the cursor's order current", .act_with = set_role, CURRENT, "c p b set roles"},
    {"p", "previous", "make it previous; again, let it go", .act_with = set_role, PREVIOUS},
    {"b", "baseline", "make it the baseline; again, let it go", .act_with = set_role, BASELINE},
    {"+", "zoom-in", "fewer orders in the chart, around the cursor", .act_with = zoom_chart, 1},
    {"-", "zoom-out", "more orders in the chart", .act_with = zoom_chart, -1},
    {"o", "outliers", "stretch the axes to the farthest values, or not", .act = toggle_outliers},
    {"Tab", "next-related", "the next metric or related test", .act_with = step_related, 1, "Tab related"},
    {"Shift-Tab", "prior-related", "the one before", .act_with = step_related, -1},
    {"n", "next-row", "the next row of the report", .act_with = step_report_row, 1},
    {"N", "prior-row", "the row before", .act_with = step_report_row, -1},
};

const struct screen_kind test_screen = {
    .title = "Test",
    .keymaps = {OWN_KEYS("Test", bindings), &settle_row_keys, &triage_keys, &open_profile_keys, &overlay_keys,
                &order_keys, &moving_keys, &copy_and_save_keys, &export_keys},
    .state_size = sizeof(struct test_state),
    .copies_with_orders = true,
    .closes_on_setting = true,
    .refresh = refresh,
    .draw_page = draw_page,
    .cursor_item = cursor_item,
    .bookmark = add_to_place,
    .close = close_screen,
    .export_table = export_table,
};
