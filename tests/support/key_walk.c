#include "tests/support/key_walk.h"

#include <curses.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "ui/cli/dispatch.h"
#include "ui/term/terminal.h"
#include "ui/tui/background_search.h"
#include "ui/tui/event_loop.h"
#include "ui/tui/frame.h"
#include "ui/tui/widgets/prompt.h"

enum { MAX_SCREENS = 64, KEYS_PER_START = 250, KEYS_PER_GOAL = 16, MAX_KEYS = 30000 };

struct bound_key {
    const char *name;
    bool is_own; /* of the screen's first keymap */
    bool is_pressed;
    uint64_t leads_to; /* a bit for each screen that the key has opened, and each tab that it has shown */
};

struct known_screen {
    const struct screen_kind *kind;
    VEC(struct bound_key) keys;
    size_t unpressed;
};

/* The explorer's loop takes no context. */
static struct {
    struct walk_plan plan;
    uint64_t seed;
    struct known_screen screens[MAX_SCREENS];
    size_t screen_count, presses;
    size_t goal; /* the screen to head for while no known screen has keys left to press */
    bool is_traced;
} walk;

static uint32_t random_index(size_t limit)
{
    return random_below(&walk.seed, (uint32_t)limit);
}

static struct known_screen *screen_in_front(const struct explorer *explorer)
{
    const struct screen_kind *kind = explorer->top->kind;
    for (size_t i = 0; i < walk.screen_count; i++)
        if (walk.screens[i].kind == kind)
            return &walk.screens[i];
    cr_assert_lt(walk.screen_count, MAX_SCREENS);
    struct known_screen *screen = &walk.screens[walk.screen_count++];
    const struct binding *binding;
    screen->kind = kind;
    for (size_t i = 0; (binding = screen_binding(explorer->top, i)); i++)
        for (char *names = arena_copy(&scratch, binding->keys); names; screen->unpressed++)
            *PUSH(&scratch, &screen->keys) =
                (struct bound_key){.name = strsep(&names, " "), .is_own = i < kind->keymaps[0]->count};
    return screen;
}

static void press(struct explorer *explorer, const char *key)
{
    struct input input = {.kind = INPUT_KEY, .y = (int32_t)random_index((size_t)LINES)};
    snprintf(input.key, sizeof input.key, "%s", key);
    if (walk.is_traced)
        fprintf(stderr, "%dx%d %s: %s\n", COLS, LINES, explorer->top->kind->title, key);
    event_loop_handle_key(explorer, &input);
}

/* Nothing here names a file outside the test's folder, since a prompt may ask where to write. */
static void answer_prompt(struct explorer *explorer)
{
    static const char *const texts[] = {"",     "1",      "3",     "0",       "99999999999999999999",
                                        "t1",   "main",   "(",     "é漢\xff", "a.csv",
                                        "b.md", "c.json", "d.txt", "nothing"};
    static const char *const editing[] = {"Backspace", "Ctrl-W", "Ctrl-U", "Tab", "Down", "PgUp", "Space"};
    while (explorer->prompt.kind && !explorer->is_done) {
        const struct binding *named =
            screen_binding(explorer->top, random_index(screen_in_front(explorer)->keys.count));
        const bool wants_name = explorer->prompt.kind->complete && named && named->name;
        for (const char *text = wants_name ? named->name : texts[random_index(COUNT_OF(texts))]; *text;
             text++)
            press(explorer, (const char[]){*text, '\0'});
        if (!random_index(3))
            press(explorer, editing[random_index(COUNT_OF(editing))]);
        frame_show(explorer);
        if (explorer->prompt.kind)
            press(explorer, random_index(4) ? "Enter" : "Esc");
    }
}

static bool is_searching(const struct explorer *explorer)
{
    return task_is_running(&explorer->search_task);
}

/* Steps one of the explorer's tasks out of turn, so that the walk decides how far each has come. */
static void step_task(struct task *task, size_t pieces)
{
    for (; pieces && task_is_running(task); pieces--)
        if (!task->step(task->context))
            task_cancel(task);
}

static void step_screen_work(struct explorer *explorer, size_t pieces)
{
    screen_ensure_fresh(explorer, explorer->top);
    explorer_start_screen_work(explorer);
    step_task(&explorer->screen_task, pieces);
}

static void step_search(struct explorer *explorer, size_t pieces)
{
    step_task(&explorer->search_task, pieces);
}

static bool is_fitting(const struct inbox_search *search)
{
    for (size_t i = 0; i < search->machines.count; i++) {
        const struct change_finder *finder = search->searches[i].lasting.pass.finder;
        if (finder && change_finder_progress(finder) > 0)
            return true;
    }
    return false;
}

/* Restarts the search if it has ended, and steps until it has made progress. False if it ends first. */
static bool put_search_under_way(struct explorer *explorer)
{
    if (!is_searching(explorer)) {
        explorer_drop_changes(explorer);
        explorer_invalidate(explorer);
        inbox_search_want_since(explorer_search(explorer), &(struct since){0});
    }
    while (is_searching(explorer) && !is_fitting(&explorer->search))
        step_search(explorer, 1);
    return is_searching(explorer);
}

static uint64_t bit_of(const struct known_screen *screen)
{
    return (uint64_t)1 << (screen - walk.screens);
}

static uint64_t screens_with_keys_left(void)
{
    uint64_t screens = 0;
    for (size_t i = 0; i < walk.screen_count; i++)
        screens |= walk.screens[i].unpressed ? bit_of(&walk.screens[i]) : 0;
    return screens;
}

static struct bound_key *random_key_into(const struct known_screen *screen, uint64_t screens)
{
    struct bound_key *chosen = NULL;
    for (size_t k = 0, candidates = 0; k < screen->keys.count; k++)
        if (screen->keys.items[k].leads_to & screens && !random_index(++candidates))
            chosen = &screen->keys.items[k];
    return chosen;
}

/* The first key of a shortest known way to a goal. NULL if there is none, or the screen is a goal itself. */
static struct bound_key *key_towards(const struct known_screen *screen, uint64_t goals)
{
    for (uint64_t before = 0; goals != before && !(goals & bit_of(screen));) {
        struct bound_key *key = random_key_into(screen, goals);
        if (key)
            return key;
        before = goals;
        for (size_t i = 0; i < walk.screen_count; i++)
            goals |= random_key_into(&walk.screens[i], before) ? bit_of(&walk.screens[i]) : 0;
    }
    return NULL;
}

/* A screen's own keys and moves of the cursor reach the most states, so they come more often. */
static struct bound_key *random_key(struct known_screen *screen)
{
    const uint32_t choice = random_index(8);
    for (size_t k = 0; choice < 2 && k < screen->keys.count; k++)
        if (text_equal(screen->keys.items[k].name, choice ? "Down" : "Up"))
            return &screen->keys.items[k];
    struct bound_key *key;
    do
        key = &screen->keys.items[random_index(screen->keys.count)];
    while (choice < 5 && !key->is_own);
    return key;
}

static struct bound_key *unpressed_key(struct known_screen *screen)
{
    struct bound_key *key;
    do
        key = &screen->keys.items[random_index(screen->keys.count)];
    while (key->is_pressed);
    return key;
}

static bool has_pressed_all(void)
{
    return !screens_with_keys_left() && walk.screen_count >= walk.plan.screens;
}

static void resize_at_random(void)
{
    static const int sizes[][2] = {{1, 1}, {2, 3}, {12, 5}, {80, 2}, {3, 40}, {40, 10}, {80, 24}, {160, 45}};
    const int *size = sizes[random_index(COUNT_OF(sizes))];
    resize_term(size[1], size[0]);
}

/* A command may well fail, as when what it removes is gone already. */
static void run_other_program(void)
{
    size_t count = 0;
    while (walk.plan.meanwhile[count])
        count++;
    const char *command = walk.plan.meanwhile[random_index(count)];
    if (walk.is_traced)
        fprintf(stderr, "meanwhile: %s\n", command);
    shell("export BENCHTOP_DB=walked.db; %s", command);
}

/* Marks a row and moves to another, since two chosen rows may open another screen. Leaves menus alone. */
static void mark_and_move(struct explorer *explorer)
{
    const struct binding *space = screen_binding_for(explorer->top, "Space");
    if (!space || !text_equal(space->name, "mark"))
        return;
    press(explorer, "Space");
    press(explorer, explorer->top->list.cursor ? "Up" : "Down");
}

/* An unpressed key, or else a key that leads to such keys or to the goal, or else any key. */
static struct bound_key *choose_key(struct explorer *explorer, struct known_screen *screen)
{
    if (screen->unpressed && (!walk.plan.needs_search || put_search_under_way(explorer))) {
        struct bound_key *key = unpressed_key(screen);
        step_screen_work(explorer, SIZE_MAX);
        step_search(explorer, walk.plan.needs_search ? 0 : SIZE_MAX);
        key->is_pressed = true;
        screen->unpressed--;
        return key;
    }
    const size_t pieces = random_index(2) ? SIZE_MAX : 1 + random_index(4);
    if (random_index(2))
        step_screen_work(explorer, pieces);
    if (task_is_running(&explorer->prefetch.task) && !is_searching(explorer) && random_index(2))
        step_task(&explorer->prefetch.task, 1);
    if (!random_index(explorer->top == explorer->tabs[CHANGES_TAB] ? 2 : 16))
        step_search(explorer, pieces);
    walk.goal = random_index(KEYS_PER_GOAL) ? walk.goal : random_index(walk.screen_count);
    const uint64_t goals =
        screens_with_keys_left() ? screens_with_keys_left() : bit_of(&walk.screens[walk.goal]);
    struct bound_key *key = random_index(4) ? key_towards(screen, goals) : NULL;
    if (key && key->is_own && explorer->top->list.table.rows.count > 1 && random_index(2))
        mark_and_move(explorer);
    return key ? key : random_key(screen);
}

static size_t depth_of(const struct screen *screen)
{
    size_t depth = 0;
    for (; screen->below; screen = screen->below)
        depth++;
    return depth;
}

/* Where a key that closes a screen leads depends on what lies below, so the walk learns nothing from it.
 * Among the random keys some come in a burst, without a frame between them. */
static void take_step(struct explorer *explorer)
{
    struct known_screen *screen = screen_in_front(explorer);
    const bool is_random = has_pressed_all();
    const size_t depth = depth_of(explorer->top);
    if (is_random && !random_index(25))
        resize_at_random();
    if (is_random && walk.plan.meanwhile && !random_index(50))
        run_other_program();
    if (!is_random || random_index(4))
        frame_show(explorer);
    struct bound_key *key = choose_key(explorer, screen);
    press(explorer, key->name);
    if (depth_of(explorer->top) > depth || !explorer->top->below)
        key->leads_to |= bit_of(screen_in_front(explorer));
    answer_prompt(explorer);
    screen_in_front(explorer);
    walk.presses += !is_random;
    walk.plan.random_keys -= is_random;
}

static bool is_over(void)
{
    return has_pressed_all() ? !walk.plan.random_keys : walk.presses == MAX_KEYS;
}

/* Nobody reads the terminal, so the frames go nowhere. */
static void walk_loop(struct explorer *explorer)
{
    const int nowhere = open("/dev/null", O_WRONLY);
    cr_assert(dup2(nowhere, STDOUT_FILENO) >= 0 && close(nowhere) == 0);
    resize_term(24, 80);
    const bool is_live = !explorer_has_tabs(explorer); /* another start would measure again */
    for (size_t i = 0; (is_live || (i < KEYS_PER_START && !explorer->is_done)) && !is_over(); i++) {
        explorer->is_done = false;
        take_step(explorer);
    }
    if (!explorer->is_done)
        frame_show(explorer);
}

static void start_explorer(const struct texts *arguments)
{
    const int master = posix_openpt(O_RDWR | O_NOCTTY);
    cr_assert(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    const int terminal = open(ptsname(master), O_RDWR | O_NOCTTY), output = dup(STDOUT_FILENO);
    cr_assert(dup2(terminal, STDIN_FILENO) >= 0 && dup2(terminal, STDOUT_FILENO) >= 0);
    const enum exit_status status = command_run(arguments->items, arguments->count);
    fflush(stdout);
    cr_assert(dup2(output, STDOUT_FILENO) >= 0 && !close(output) && !close(terminal) && !close(master));
    cr_assert_eq(status, EXIT_DONE);
}

static size_t number_from_environment(const char *variable, size_t fallback)
{
    const char *text = getenv(variable);
    return text ? strtoul(text, NULL, 10) : fallback;
}

static void expect_all_pressed(void)
{
    struct texts titles = {0};
    for (const struct known_screen *screen = walk.screens; screen < walk.screens + walk.screen_count;
         screen++) {
        *PUSH(&scratch, &titles) = screen->kind->title;
        for (size_t k = 0; k < screen->keys.count; k++)
            cr_expect(screen->keys.items[k].is_pressed, "%s was not pressed on %s",
                      screen->keys.items[k].name, screen->kind->title);
    }
    cr_expect_geq(walk.screen_count, walk.plan.screens, "of %zu screens, the walk reached only %s",
                  walk.plan.screens, texts_join(&scratch, &titles, ", "));
    if (walk.is_traced)
        fprintf(stderr, "%zu keys covered %zu screens\n", walk.presses, walk.screen_count);
}

void walk_every_key(struct walk_plan plan)
{
    struct texts arguments = {0};
    for (char *words = arena_printf(&scratch, "--db walked.db %s", plan.arguments); words && *words;)
        *PUSH(&scratch, &arguments) = strsep(&words, " ");
    walk.plan = plan;
    walk.plan.random_keys = number_from_environment("WALK_KEYS", plan.random_keys);
    walk.seed = number_from_environment("WALK_SEED", 1);
    walk.is_traced = getenv("WALK_TRACE");
    event_loop = walk_loop;
    setenv("TERM", "xterm-256color", 1);
    while (!is_over()) {
        output_of("rm -f walked.db && { test ! -e cache.db || cp cache.db walked.db; }");
        start_explorer(&arguments);
    }
    expect_all_pressed();
}

size_t count_all_screens(void)
{
    const char *count = output_of("grep -rE --exclude-dir=measure '^(static )?const struct screen_kind "
                                  "[a-z0-9_]+ =' \"$TESTS\"/../ui | wc -l");
    return strtoul(count, NULL, 10);
}
