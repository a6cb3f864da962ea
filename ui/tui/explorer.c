#include "ui/tui/explorer.h"

#include <stdio.h>
#include <time.h>

#include "src/base/clock.h"
#include "ui/term/terminal.h"
#include "ui/tui/current_report.h"
#include "ui/tui/frame.h"
#include "ui/tui/screens/compare/compare.h"
#include "ui/tui/screens/layout/layouts.h"
#include "ui/tui/screens/notices.h"
#include "ui/tui/screens/profile/files.h"
#include "ui/tui/screens/report/report.h"
#include "ui/tui/screens/test/test.h"

enum { POLL_MS = 10, FRAME_MS = 250 }; /* between looks at the keys, and between frames, while it is busy */

static const struct screen_kind *const tab_kinds[TAB_COUNT] = {
    &report_screen, &compare_screen, &changes_screen, &runs_screen, &profiles_screen, &traces_screen};

void explorer_message(struct explorer *explorer, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(explorer->message.text, sizeof explorer->message.text, format, args);
    va_end(args);
}

struct screen *explorer_push(struct explorer *explorer, const struct screen_kind *kind)
{
    struct screen *screen = screen_new(kind);
    screen->below = explorer->top;
    return explorer->top = screen;
}

bool explorer_pop(struct explorer *explorer)
{
    struct screen *screen = explorer->top;
    if (!screen->below)
        return false;
    explorer->top = screen->below;
    screen_free(screen);
    return true;
}

void explorer_show_tab(struct explorer *explorer, int32_t tab)
{
    while (explorer_pop(explorer))
        continue;
    explorer->top = explorer->tabs[tab];
}

void explorer_toggle_pane(struct explorer *explorer, int32_t unused)
{
    (void)unused;
    explorer->hides_pane = !explorer->hides_pane;
}

void explorer_invalidate(struct explorer *explorer)
{
    for (size_t i = 0; i < TAB_COUNT; i++)
        explorer->tabs[i]->is_fresh = false;
    for (struct screen *screen = explorer->top; screen; screen = screen->below)
        screen->is_fresh = false;
}

const struct survey *explorer_survey(struct explorer *explorer)
{
    if (explorer->report && !explorer->survey.machine)
        survey_begin(&explorer->survey, explorer->supply.db, explorer->report->machine, &explorer->criteria,
                     (struct texts){0});
    return &explorer->survey;
}

static bool is_surveying(const struct explorer *explorer)
{
    return explorer->survey.machine && !explorer->survey.is_done;
}

/* Searches until there is input, or it is time for a frame. */
static struct input advance_survey(struct explorer *explorer)
{
    struct input input = {0};
    for (int32_t spent = 0; !input.kind && spent < FRAME_MS && is_surveying(explorer); spent += POLL_MS) {
        const clock_t end = clock() + POLL_MS * (CLOCKS_PER_SEC / 1000);
        while (is_surveying(explorer) && clock() < end)
            survey_advance(&explorer->survey, &explorer->message);
        input = terminal_read(false);
    }
    if (!is_surveying(explorer))
        explorer_invalidate(explorer);
    return input;
}

void explorer_take_key(struct explorer *explorer, const struct input *input)
{
    *explorer->message.text = '\0';
    explorer->click_y = input->y;
    if (explorer->prompt.kind && prompt_take(explorer, input->key))
        return;
    const struct binding *binding = screen_binding_for(explorer->top, input->key);
    screen_freshen(explorer, explorer->top);
    if (binding)
        binding->act(explorer, binding->argument);
}

/* Gives no input if it is time for another frame. */
static struct input await_input(struct explorer *explorer)
{
    struct screen *top = explorer->top;
    struct input input = terminal_read(false);
    if (input.kind || (top->kind->advance && top->kind->advance(explorer, top)))
        return input;
    if (explorer->foresight.is_due && !is_surveying(explorer))
        focus_look_ahead(explorer);
    return is_surveying(explorer) ? advance_survey(explorer) : terminal_read(true);
}

/* Keys that are waiting act before the next frame, so a slow link never falls behind; but a burst of slow
 * ones shows how far it has come. */
static void run(struct explorer *explorer)
{
    while (!explorer->is_done) {
        explorer->is_behind = explorer->is_behind || db_has_grown(explorer->supply.db);
        frame_show(explorer);
        struct input input = await_input(explorer);
        for (const int64_t frame_time = now_ms() + FRAME_MS; input.kind == INPUT_KEY;) {
            explorer_take_key(explorer, &input);
            input = explorer->is_done || now_ms() > frame_time ? (struct input){0} : terminal_read(false);
        }
        explorer->is_done = explorer->is_done || input.kind == INPUT_END;
    }
}

void (*explorer_loop)(struct explorer *explorer) = run;

static void open_first_screen(struct explorer *explorer)
{
    const struct outset *outset = explorer->outset;
    report_screen_start(explorer->tabs[REPORT_TAB], outset);
    compare_screen_start(explorer->tabs[COMPARE_TAB], outset);
    for (int32_t tab = 0; tab < TAB_COUNT; tab++)
        if (text_equal(outset->opening.tab, tab_kinds[tab]->title))
            explorer_show_tab(explorer, tab);
    if (outset->opening.series)
        test_screen_start(explorer, &outset->opening);
    if (outset->opening.scores)
        layouts_screen_start(explorer, &outset->opening);
    else if (outset->opening.profile_files)
        profile_files_show_loaded(
            explorer, explorer->top == explorer->tabs[PROFILES_TAB] ? HAS_PROFILE : HAS_TIMELINE | HAS_TRACES,
            outset->opening.profile_files, &(struct arena){0});
}

static bool start(struct explorer *explorer, struct diag *diag)
{
    const struct outset *outset = explorer->outset;
    struct diag note;
    if (outset->machine && !focus_on(explorer, outset->machine, outset->run_sets)) {
        *diag = explorer->message;
        return false;
    }
    if (!terminal_open(outset->has_colour, &note)) {
        *diag = note;
        return false;
    }
    focus_watch(explorer);
    focus_expect_step(explorer, -1);
    if (*note.text)
        explorer->message = note;
    else
        notices_mention(explorer);
    open_first_screen(explorer);
    triage_recover(explorer);
    return true;
}

bool explore(const struct outset *outset, struct diag *diag)
{
    struct explorer explorer = {
        .outset = outset, .supply = outset->supply, .criteria = outset->criteria, .against = outset->against};
    for (size_t i = 0; i < TAB_COUNT; i++)
        explorer.tabs[i] = screen_new(tab_kinds[i]);
    explorer.top = explorer.tabs[REPORT_TAB];

    const bool ok = start(&explorer, diag);
    if (ok)
        explorer_loop(&explorer);
    outset->keeper.close(outset->keeper.context);
    terminal_close();

    explorer_show_tab(&explorer, REPORT_TAB);
    for (size_t i = 0; i < TAB_COUNT; i++)
        screen_free(explorer.tabs[i]);
    focus_clear(&explorer);
    arena_release(&explorer.triage.arena);
    marks_clear(&explorer.marks);
    return ok;
}
