#include "ui/tui/tabs.h"

#include "src/base/suggest.h"
#include "ui/term/terminal.h"
#include "ui/tui/screens/help.h"
#include "ui/tui/screens/notices.h"
#include "ui/tui/screens/triage/edits.h"
#include "ui/tui/widgets/prompt.h"

extern const struct screen_kind report_screen, compare_screen, changes_screen, runs_screen, profiles_screen,
    traces_screen;

/* In the sequence of the enum in explorer.h. `bindings` below begins with a key for each tab. */
const struct screen_kind *const tab_kinds[TAB_COUNT] = {&report_screen, &compare_screen,  &changes_screen,
                                                        &runs_screen,   &profiles_screen, &traces_screen};

enum { HELP, NOTICES };
enum { BY_ESC, BY_Q };

/* Closes a stacked screen, or goes to Report. Esc instead drops a filter, if any; q on Report quits. */
static void go_back(struct explorer *explorer, int32_t key)
{
    struct screen *top = explorer->top;
    if (key == BY_ESC && *top->list.filter.text) {
        row_pattern_set(&top->list.filter, "");
        top->is_fresh = false;
    } else if (!explorer_pop(explorer)) {
        explorer_show_tab(explorer, REPORT_TAB);
        explorer->is_done = key == BY_Q && top == explorer->top && triage_may_quit(explorer);
    }
}

static void quit_or_ask_to_save(struct explorer *explorer)
{
    explorer->is_done = triage_may_quit(explorer);
}

static void toggle_help_or_notices(struct explorer *explorer, int32_t page)
{
    const struct screen_kind *kind = page == HELP ? &help_screen : &notices_screen;
    if (explorer->top->kind == kind)
        explorer_pop(explorer);
    else
        explorer_push(explorer, kind, NULL);
}

static void repaint(struct explorer *explorer)
{
    (void)explorer;
    terminal_force_redraw();
}

static void toggle_mouse(struct explorer *explorer)
{
    explorer->uses_mouse = !explorer->uses_mouse;
    terminal_use_mouse(explorer->uses_mouse);
    explorer_message(explorer, explorer->uses_mouse ? "The mouse now picks rows and scrolls."
                                                    : "The mouse selects text again.");
}

static struct texts complete_action_name(struct explorer *explorer, struct arena *arena, const char *text)
{
    struct texts names = {0};
    const struct binding *binding;
    for (size_t i = 0; (binding = screen_binding(explorer->top, i)); i++)
        if (binding->name && starts_with(binding->name, text))
            texts_add_once(arena, &names, binding->name);
    return names;
}

/* Runs the front screen's action with this name or unique prefix, or else says what is wrong. */
static void run_action_by_name(struct explorer *explorer, const char *text)
{
    struct arena arena = {0};
    const struct texts names = complete_action_name(explorer, &arena, text);
    const struct texts all = complete_action_name(explorer, &arena, "");
    const char *name = names.count == 1 ? names.items[0] : text;
    const struct binding *binding;
    for (size_t i = 0; (binding = screen_binding(explorer->top, i)) && !text_equal(binding->name, name);)
        i++;
    screen_ensure_fresh(explorer, explorer->top);
    if (binding)
        binding_run(binding, explorer);
    else if (*text && names.count)
        explorer_message(explorer, "Which one? %s", texts_join(&arena, &names, ", "));
    else if (*text)
        explorer_message(explorer, "This screen has no action \"%s\"; %s", text,
                         did_you_mean(&arena, text, &all, "? lists them."));
    arena_release(&arena);
}

static void prompt_for_action(struct explorer *explorer)
{
    static const struct prompt_kind kind = {":", .accept = run_action_by_name,
                                            .complete = complete_action_name};
    prompt_open(explorer, &kind, "");
}

static const struct binding bindings[] = {
    {"1", "report", "the Report screen", .act_with = explorer_show_tab, REPORT_TAB},
    {"2", "compare", "the Compare screen", .act_with = explorer_show_tab, COMPARE_TAB},
    {"3", "changes", "the Changes screen", .act_with = explorer_show_tab, CHANGES_TAB},
    {"4", "runs", "the Runs screen", .act_with = explorer_show_tab, RUNS_TAB},
    {"5", "profiles", "the Profiles screen", .act_with = explorer_show_tab, PROFILES_TAB},
    {"6", "traces", "the Traces screen", .act_with = explorer_show_tab, TRACES_TAB},
    {"? F1", "help", "this help", .act_with = toggle_help_or_notices, HELP},
    {"!", "messages", "what was said while the files were read", .act_with = toggle_help_or_notices, NOTICES},
    {":", NULL, "run an action by the name shown here", .act = prompt_for_action},
    {"Ctrl-T", "mouse", "use the mouse, or leave it to the terminal", .act = toggle_mouse},
    {"Ctrl-L", "repaint", "draw everything again", .act = repaint},
    {"Esc", "back", "drop the filter, or go back", .act_with = go_back, BY_ESC},
    {"q", "close", "go back; in the report, quit", .act_with = go_back, BY_Q},
    {"Q Ctrl-C", "quit", "quit", .act = quit_or_ask_to_save},
};

const struct keymap general_keys = KEYMAP("Everywhere", bindings);
const struct keymap tabless_keys = {"Everywhere", bindings + TAB_COUNT, COUNT_OF(bindings) - TAB_COUNT};
