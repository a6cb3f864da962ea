/* The live screen of `bisect`: the range as it narrows, as a strip and as a list of commits. */
#include <stdlib.h>

#include "src/measure/bisect_row.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/screens/measure/samples.h"
#include "ui/tui/screens/measure/status.h"
#include "ui/views/measure/live_commits.h"

enum { MAX_CELLS_PER_COMMIT = 6, MAX_PLOT_WIDTH = 41, END_LABEL_WIDTH = 5, MAX_FINDING_ROWS = 4, GAP = 2 };

/* The row that the latest pairs are about. Its `row` is NULL if there is none yet. */
static struct live_row compared_row(const struct progress *progress)
{
    const struct bisection *bisection = progress->bisection;
    const struct paired_comparison *comparison = bisection->comparison;
    if (!comparison || !comparison->rows.count)
        return (struct live_row){0};
    const struct paired_row *row = choose_followed_row(comparison, &progress->options->selection);
    row = row ? row : choose_explaining_row(comparison);
    return live_row_of(progress, comparison, row ? row : comparison->rows.items);
}

/* The commit that the cursor stays on until the user moves it. */
static size_t commit_of_interest(const struct bisection *bisection)
{
    if (bisection->phase == PHASE_DONE)
        return bisection->findings.items->bad;
    return bisection->phase == PHASE_NARROWING ? bisection->middle : bisection->high;
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    (void)explorer;
    struct live_state *state = screen->state;
    const struct live_row live = compared_row(state->progress);
    const struct interval_plot plot = live.row ? live_row_interval(&live) : (struct interval_plot){0};
    state->reach = round_reach(interval_reach(&plot), state->reach);
    screen_fill_list(screen, live_commits_table(&screen->content, state->progress));
    if (!screen->list.is_anchored && !*screen->list.filter.text)
        screen->list.cursor = commit_of_interest(state->progress->bisection);
}

static struct styled_line details_line(struct arena *arena, const struct progress *progress)
{
    const struct bisection *bisection = progress->bisection;
    const size_t all = progress->versions->count - 1;
    struct styled_line line = {0};
    if (bisection->phase == PHASE_NARROWING)
        styled_line_add(arena, &line, STYLE_PLAIN, "%zu of %zu commits left",
                        bisection->high - bisection->low, all);
    else
        styled_line_add(arena, &line, STYLE_PLAIN, "%zu commit%s", all, plural(all));
    styled_line_add(arena, &line, STYLE_FAINT, "%s", progress_steps_text(arena, progress));
    return line;
}

/* The followed row with its change between the ends; before that is chosen, the counts of the ends' rows. */
static void draw_followed(struct area line, const struct progress *progress)
{
    struct arena *arena = line.canvas->arena;
    const struct bisection *bisection = progress->bisection;
    const struct paired_row *row = bisection->followed;
    struct styled_line counts = {0};
    if (!row && bisection->comparison)
        add_live_counts(arena, &counts, progress, bisection->comparison);
    draw_styled_line(line, 0, 1, &counts);
    if (!row)
        return;
    const char *change =
        arena_printf(arena, "%s %s", row->metric->title, interval_text(arena, &row->judgement));
    const int32_t x = draw_text(line, 0, 0, STYLE_FAINT, "Following ");
    const struct area name = area_part(line, 0, 0, MAX(line.width - text_width(arena, change) - GAP, x), 1);
    draw_text(line, draw_text(name, x, 0, STYLE_BOLD, row->test) + GAP, 0, STYLE_BAD, change);
}

/* The commits from left to right, on a line that is heavy within the range in question. */
static void draw_strip(struct area line, const struct progress *progress)
{
    const size_t last = progress->versions->count - 1;
    const size_t span = MIN((size_t)MAX(line.width - 1, 0), last * MAX_CELLS_PER_COMMIT);
    const struct bisection *bisection = progress->bisection;
    enum commit_state *cells = NEW(line.canvas->arena, enum commit_state, span + 1);
    draw_repeated(line, 0, (int32_t)span, 0, STYLE_FAINT, "─");
    if (bisection->phase != PHASE_DONE)
        draw_repeated(line, (int32_t)(bisection->low * span / last), (int32_t)(bisection->high * span / last),
                      0, STYLE_PLAIN, line_signs_in_use() == LINES_OF_BLOCKS ? "═" : "━");
    for (size_t i = 0; i <= last; i++)
        cells[i * span / last] = MAX(cells[i * span / last], live_commit_of(progress, i).state);
    for (size_t x = 0; x <= span; x++)
        if (commit_looks[cells[x]].name)
            draw_text(line, (int32_t)x, 0, commit_looks[cells[x]].style, commit_looks[cells[x]].sign);
}

/* "good ···■■■│······ bad": a square for each round that the commit under test leads by. */
static void draw_score(struct area line, const struct progress *progress)
{
    const struct bisection *bisection = progress->bisection;
    const struct commit_look *good = &commit_looks[COMMIT_GOOD], *bad = &commit_looks[COMMIT_BAD];
    const int32_t needed = bisection->needed_score, score = bisection->score;
    int32_t x =
        draw_text(line, 0, 0, STYLE_PLAIN,
                  arena_printf(line.canvas->arena, "%s is like", version_label(progress, bisection->middle)));
    x = draw_text(line, x + GAP, 0, good->style, good->name) + 1;
    for (int32_t i = -needed; i <= needed; i++) {
        const bool is_reached = i && (i < 0 ? i >= score : i <= score);
        x = draw_text(line, x, 0, is_reached ? (i < 0 ? good : bad)->style : STYLE_FAINT,
                      is_reached ? "■"
                      : i        ? "·"
                                 : "│");
    }
    x = draw_text(line, x + 1, 0, bad->style, bad->name);
    draw_text(line, x + GAP, 0, STYLE_FAINT,
              arena_printf(line.canvas->arena, "score %d of %d", abs(score), needed));
}

/* The pairs that are being measured: their figures, and their interval between the ends of its axis. */
static void draw_comparison(struct area line, const struct live_state *state)
{
    struct arena *arena = line.canvas->arena;
    const struct live_row live = compared_row(state->progress);
    if (!live.row)
        return;
    const struct interval_plot plot = live_row_interval(&live);
    const struct paired_judgement *judgement = &live.row->judgement;
    const struct area cells = area_part(line, END_LABEL_WIDTH, 0, MIN(MAX_PLOT_WIDTH, line.width / 4 | 1), 1);
    struct styled_line words = {0};
    styled_line_add(arena, &words, STYLE_PLAIN, "%zu pair%s", judgement->pairs, plural(judgement->pairs));
    styled_line_add(arena, &words, plot.style, "%s", interval_text(arena, judgement));
    if (!state->progress->bisection->followed)
        styled_line_add(arena, &words, STYLE_PLAIN, "%s %s", live.row->metric->title, live.row->test);
    draw_text(line, 0, 0, STYLE_FAINT, arena_printf(arena, "%+g%%", -100 * state->reach));
    draw_interval(cells, &plot, state->reach);
    const int32_t x = END_LABEL_WIDTH + cells.width + 1;
    draw_text(line, x, 0, STYLE_FAINT, arena_printf(arena, "%+g%%", 100 * state->reach));
    draw_styled_line(area_part(line, x + END_LABEL_WIDTH + 1, 0, line.width, 1), 0, 1, &words);
}

/* Below the strip: how the present step goes. Returns the next y. */
static int32_t draw_step(struct area area, int32_t y, const struct live_state *state)
{
    const struct bisection *bisection = state->progress->bisection;
    const struct area line = area_part(area, 0, y, area.width, 1);
    if (bisection->phase == PHASE_DONE && bisection->followed)
        return y;
    if (bisection->phase == PHASE_NARROWING)
        draw_score(line, state->progress);
    else
        draw_comparison(line, state);
    return y + 1;
}

static int32_t draw_findings(struct area area, int32_t y, const struct progress *progress)
{
    const struct bisection *bisection = progress->bisection;
    for (size_t i = 0; i < MIN(bisection->findings.count, MAX_FINDING_ROWS); i++) {
        const struct styled_line line =
            finding_line(area.canvas->arena, progress, &bisection->findings.items[i]);
        y += draw_styled_line(area, y, 2, &line);
    }
    if (bisection->findings.count > MAX_FINDING_ROWS)
        draw_text(area, 0, y++, STYLE_FAINT, "The list marks more.");
    return y;
}

/* The step that ended the search, or else why the cursor's commit was skipped. */
static struct failure_text failure_to_show(struct arena *arena, const struct progress *progress,
                                           const struct live_commit *commit)
{
    const struct failure_text ending = progress_failure(progress);
    if (ending.reason || !commit || commit->state != COMMIT_SKIPPED)
        return ending;
    const struct step_result *step = &progress->bisection->failures[commit->index];
    return (struct failure_text){arena_printf(arena, "%s: %s", commit->version->label, step->reason),
                                 step->output_end};
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct live_state *state = screen->state;
    const struct progress *progress = state->progress;
    const struct styled_line details = details_line(area.canvas->arena, progress);
    struct list *list = &screen->list;
    int32_t y = draw_progress(area, progress, &details);
    draw_followed(area_part(area, 0, y, area.width, 1), progress);
    draw_strip(area_part(area, 0, y + 2, area.width, 1), progress);
    y = draw_findings(area, draw_step(area, y + 3, state), progress) + 1;

    const struct failure_text failure = failure_to_show(area.canvas->arena, progress, list_cursor_row(list));
    const struct area unseen = area_part(area, 0, 0, area.width, 0);
    const int32_t max_rows = (area.height - y) * 2 / 3,
                  rows = failure.reason ? draw_failure(unseen, failure, max_rows) : 0;
    if (!list->is_anchored) /* the cursor follows the search, with the range around it */
        list->first = list->cursor - MIN(list->cursor, (size_t)MAX(area.height - y - rows - 1, 0) / 2);
    const struct area pane = draw_list_above_pane(explorer, area, y, list, rows);
    if (pane.height)
        draw_failure(pane, failure, max_rows);
}

/* Opens the pairs that confirmed the cursor's commit, or else the latest pairs. */
static void open_samples(struct explorer *explorer)
{
    const struct progress *progress = ((const struct live_state *)explorer->top->state)->progress;
    const struct live_commit *commit = list_cursor_row(&explorer->top->list);
    const struct bisect_finding *finding = commit ? commit->finding : NULL;
    const struct live_row live =
        finding ? live_row_of(progress, finding->comparison, finding->row) : compared_row(progress);
    if (live.row)
        samples_screen_open(explorer, progress, &live);
    else
        explorer_message(explorer, "Nothing has been measured yet.");
}

static void open_profiles(struct explorer *explorer)
{
    const struct live_commit *commit = list_cursor_row(&explorer->top->list);
    live_open_profiles(explorer, commit ? commit->version->label : NULL);
}

static void follow_search(struct explorer *explorer)
{
    explorer->top->list.is_anchored = false;
    explorer->top->is_fresh = false;
}

static bool has_left_search(const struct explorer *explorer)
{
    return explorer->top->list.is_anchored;
}

static const struct binding bindings[] = {
    {"Enter", "open", "the samples of this finding, or the latest", open_samples, .hint = "Enter samples"},
    {"f", "follow", "let the cursor follow the search again", follow_search, .hint = "f follow",
     .is_hinted = has_left_search},
    {"P", "profile", "the functions that grew, with --profile", open_profiles, .hint = "P profile",
     .is_hinted = live_has_profiles},
    {PANE_BINDING},
};

const struct screen_kind bisect_screen = {
    .title = "Bisect",
    .keymaps = {OWN_KEYS("Bisect", bindings), &searching_keys, &moving_keys, &copy_and_save_keys},
    .state_size = sizeof(struct live_state),
    .searched_names = "commit|subject|state",
    .refresh = refresh,
    .draw = draw,
    .caption = live_caption,
};
