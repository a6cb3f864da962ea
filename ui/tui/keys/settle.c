#include "ui/tui/keys/settle.h"

#include <time.h>

#include "src/base/self_process.h"
#include "src/base/shell_words.h"
#include "ui/term/terminal.h"
#include "ui/tui/reload.h"
#include "ui/tui/screens/triage/edits.h"
#include "ui/tui/widgets/prompt.h"

static bool check_words(struct arena *arena, const struct texts *words, struct diag *diag)
{
    static const char *const placeholders[] = {RANGE_PLACEHOLDER, PROGRAM_PLACEHOLDER,
                                               OLD_COMMAND_PLACEHOLDER, NEW_COMMAND_PLACEHOLDER};
    if (words->count < 2 || !text_equal(words->items[0], "benchtop") ||
        !is_one_of(words->items[1], "run|bisect"))
        return FAIL(diag, NOWHERE, "only `benchtop run` and `benchtop bisect` can be started here");
    for (size_t i = 0; i < COUNT_OF(placeholders); i++)
        if (texts_have(words, placeholders[i]))
            return FAIL(diag, NOWHERE, "replace %s first", shell_quote(arena, placeholders[i]));
    return !text_equal(words->items[words->count - 1], "--") ||
           FAIL(diag, NOWHERE, "type the program that runs the benchmarks after --");
}

/* Keeps the line, and its build and program unless it compares two commands. */
static void remember(struct rerun *rerun, const char *line, const struct texts *words)
{
    static const char joined_flag[] = "--build=";
    struct texts program = {0};
    const char *build = NULL;
    size_t i = 0;
    rerun->confirmed = arena_copy(&rerun->arena, line);
    for (; i < words->count && !text_equal(words->items[i], "--"); i++)
        if (i && text_equal(words->items[i - 1], "--build"))
            build = words->items[i];
        else if (starts_with(words->items[i], joined_flag))
            build = words->items[i] + strlen(joined_flag);
    while (++i < words->count)
        *PUSH(&rerun->arena, &program) = shell_quote(&rerun->arena, words->items[i]);
    if (program.count)
        rerun->recipe = (struct recipe){build, texts_join(&rerun->arena, &program, " ")};
}

/* An edit like any other: it can be undone, and waits for a save unless the cache is open. */
static void record_culprit(struct explorer *explorer, struct arena *arena, const char *culprit)
{
    const struct notes *keys = &explorer->rerun.event_keys;
    struct annotation *annotations = NEW(arena, struct annotation, keys->count);
    for (size_t i = 0; i < keys->count; i++) {
        struct note note = settings_note_to_edit(&explorer->workspace->settings, &keys->items[i], true);
        if (*note_culprit(&note) && !starts_with(culprit, note.culprit))
            note.text = note_quote(arena, note.text, NOTE_FIELD_CULPRIT, note.culprit);
        note.culprit = culprit;
        note.time = time(NULL);
        annotations[i] = annotation_copy(arena, &(struct annotation){.note = note});
    }
    triage_annotate(explorer, annotations, keys->count,
                    arena_printf(arena, "Recorded the culprit %.12s on the event.", culprit));
}

/* Takes in what the command has stored. `culprit` is its reply: the hash that a bisection has confirmed, or
 * "". */
static void resume_after(struct explorer *explorer, struct arena *arena, const char *culprit)
{
    if (!explorer->top->below && db_has_grown(explorer->workspace->db))
        reload_workspace(explorer);
    triage_refresh_notes(explorer);
    if (explorer->rerun.event_keys.count && label_is_hash(culprit, MIN_COMMIT_DIGITS))
        record_culprit(explorer, arena, culprit);
    else if (explorer->rerun.event_keys.count)
        explorer_message(explorer, "No culprit was found, so none is recorded.");
}

static void run_words(struct explorer *explorer, struct arena *arena, const struct texts *words)
{
    struct self_process_result result;
    terminal_suspend();
    const bool has_run = self_process_run(arena, &(struct texts){words->items + 1, words->count - 1, 0},
                                          &result, &explorer->message);
    terminal_resume(has_run && result.status ? "Press Enter to return to the explorer." : NULL);
    if (has_run)
        resume_after(explorer, arena, result.reply);
}

static void accept_command(struct explorer *explorer, const char *line)
{
    struct rerun *rerun = &explorer->rerun;
    struct texts words;
    struct diag fault;
    if (shell_split(&rerun->arena, line, &words, &fault) && check_words(&rerun->arena, &words, &fault)) {
        remember(rerun, line, &words);
        run_words(explorer, &rerun->arena, &words);
    } else {
        prompt_reopen(explorer);
        explorer_message(explorer, "Not started: %s.", fault.text);
    }
}

static struct cursor_item item_at_cursor(const struct explorer *explorer)
{
    return explorer->report ? explorer->top->kind->cursor_item(explorer, explorer->top)
                            : (struct cursor_item){0};
}

static struct doubt doubt_of_item(struct arena *arena, const struct cursor_item *item)
{
    if (item->change)
        return doubt_of_change(arena, item->change);
    struct doubt doubt = {.old = item->reference, .new = item->run_set};
    if (item->series && item->reference.order)
        *PUSH(arena, &doubt.series) = item->series;
    return doubt;
}

/* The command as it was last confirmed for this doubt, or else with the last build and program. */
static const char *line_to_offer(struct rerun *rerun, const struct doubt *doubt)
{
    const char *bare = settling_command(&rerun->arena, doubt, (struct recipe){PLACEHOLDER_RECIPE.build, ""});
    if (!text_equal(bare, rerun->offered))
        rerun->confirmed = NULL;
    rerun->offered = bare;
    const char *line = rerun->confirmed        ? rerun->confirmed
                       : rerun->recipe.program ? settling_command(&rerun->arena, doubt, rerun->recipe)
                                               : bare;
    return strlen(line) < MAX_TYPED_BYTES ? line : bare;
}

static void offer_command(struct explorer *explorer)
{
    static const struct prompt_kind kind = {"Edit the command. Enter runs it in this folder, Esc cancels",
                                            .accept = accept_command, .is_shown_whole = true};
    struct rerun *rerun = &explorer->rerun;
    list_anchor(&explorer->top->list);
    const struct cursor_item item = item_at_cursor(explorer);
    const struct doubt doubt = doubt_of_item(&rerun->arena, &item);
    if (!doubt.series.count) {
        explorer_message(explorer, "There is no row or event here to measure again.");
        return;
    }
    rerun->event_keys = (struct notes){0};
    if (doubt.wants_culprit)
        event_group_add_note_keys(&rerun->arena, &rerun->event_keys, item.event);
    prompt_open(explorer, &kind, line_to_offer(rerun, &doubt));
}

static bool is_on_doubtful_row(const struct explorer *explorer)
{
    const struct judgement *judgement = item_at_cursor(explorer).judgement;
    return judgement && verdict_is_doubtful(judgement->verdict);
}

void add_bisect_hint(struct arena *arena, struct styled_line *line, const struct event_group *group)
{
    if (event_needs_bisection(group))
        styled_line_add(arena, line, STYLE_BOLD, "X finds the culprit");
}

static const struct binding row_bindings[] = {
    {"X", "settle", "measure the row's two orders again, in pairs", offer_command, .hint = "X settle",
     .is_hinted = is_on_doubtful_row},
};

static const struct binding event_bindings[] = {
    {"X", "bisect", "find the commit, and record it on the event", .act = offer_command},
};

const struct keymap settle_row_keys = KEYMAP("Measuring", row_bindings),
                    settle_event_keys = KEYMAP("Measuring", event_bindings);
