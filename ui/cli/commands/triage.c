/* `triage`: prints or edits the note on an order's event, or on one of its rows. */
#include <string.h>
#include <time.h>

#include "db/write/settings.h"
#include "src/model/selector.h"
#include "ui/cli/flag_choices.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"
#include "ui/cli/scope.h"
#include "ui/views/catalog/notes.h"
#include "ui/workspace/inbox_search.h"

enum { MAX_NAMED_MACHINES = 5 };

static bool apply_flags_to_note(struct job *job, struct note *note, struct diag *diag)
{
    const struct options *options = job->options;
    const struct texts names = {(const char **)note_state_names, STATE_COUNT, 0};
    const int32_t state = options->state ? find_word(options->state, note_state_names, STATE_COUNT) : 0;
    struct diag reason;
    if (state < 0 && !fail_not_one_of(job->arena, options->state, &names, &reason))
        return FAIL(diag, NOWHERE, "--state: %s", reason.text);
    if (options->wants_forget)
        *note = notes_get(&(struct notes){0}, note);
    note->state = options->state ? (enum note_state)state : note->state;
    note->text = options->note ? options->note : note->text;
    note->link = options->link ? options->link : note->link;
    note->culprit = options->culprit ? trim(arena_copy(job->arena, options->culprit)) : note->culprit;
    note->time = time(NULL);
    return true;
}

/* Lists the present note, or a new one, for each run set whose machine has the series. Fails if none has. */
static bool find_notes(struct job *job, const struct run_sets *run_sets, struct notes *notes,
                       struct diag *diag)
{
    struct series_scope scope = {0};
    for (size_t i = 0; i < run_sets->count; i++) {
        const struct order *order = run_sets->items[i].order;
        if (!scope_from_options(job->options, &scope, diag))
            return false;
        scope.machine = order->machine->name;
        scope.is_cached = !*scope.test && !*scope.metric;
        if (!scope.is_cached && !scope_resolve(job, &scope, diag))
            return false;
        if (scope.is_cached)
            *PUSH(job->arena, notes) = settings_note_to_edit(&job->workspace.settings,
                                                             &(struct note){.machine = scope.machine,
                                                                            .order = order->label,
                                                                            .test = scope.test,
                                                                            .metric = scope.metric},
                                                             false);
    }
    return notes->count || FAIL(diag, WHOLE_FILE(job->words.items[0]), "there is no such test and metric; %s",
                                scope.suggestion ? scope.suggestion : "`benchtop list tests` shows them");
}

/* Applies the flags to the notes and stores them. Updates the notes with what another program wrote
 * meanwhile, and prints any conflict. */
static bool store_notes(struct job *job, struct notes *notes, struct diag *diag)
{
    struct edits edits = {0};
    for (size_t i = 0; i < notes->count; i++) {
        if (!apply_flags_to_note(job, &notes->items[i], diag))
            return false;
        *PUSH(job->arena, &edits) =
            edit_new(&job->workspace.settings, &(struct annotation){.note = notes->items[i]});
    }
    if (!db_apply_edits(job->workspace.db, job->arena, &edits, diag))
        return false;
    for (size_t i = 0; i < edits.count; i++) {
        notes->items[i] = edits.items[i].after.note;
        if (edits.items[i].conflict)
            message_print("%s", edits.items[i].conflict);
    }
    return true;
}

/* A date may mean another order on each machine. Only the latest of those is meant. */
static void keep_latest_order(struct run_sets *run_sets)
{
    const struct order *latest = run_sets->items->order;
    size_t kept = 0;
    for (size_t i = 0; i < run_sets->count; i++)
        latest =
            order_date(run_sets->items[i].order) > order_date(latest) ? run_sets->items[i].order : latest;
    for (size_t i = 0; i < run_sets->count; i++)
        if (text_equal(run_sets->items[i].order->label, latest->label))
            run_sets->items[kept++] = run_sets->items[i];
    run_sets->count = kept;
}

static bool has_order(const struct run_sets *run_sets, const struct order *order)
{
    for (size_t i = 0; i < run_sets->count; i++)
        if (run_sets->items[i].order == order)
            return true;
    return false;
}

static bool has_event_note(const struct job *job, const struct order *order)
{
    const struct note key = {
        .machine = order->machine->name, .order = order->label, .test = "", .metric = ""};
    const struct note note = settings_note_to_edit(&job->workspace.settings, &key, false);
    return !note_is_blank(&note);
}

/* Adds the machines that skipped the order and joined its event. Unless the note is on a row, drops the
 * machines that the event did not hit; but one that has a note stays, so that its note can be edited. */
static bool select_event_machines(struct job *job, struct run_sets *orders, struct diag *diag)
{
    struct run_sets starts, selected = {0};
    struct series_scope scope;
    struct texts dropped = {0};
    if (!scope_from_options(job->options, &scope, diag) ||
        !find_event_starts(job->workspace.db, job->arena, &job->workspace.machines, orders, &starts, diag))
        return false;
    const bool keeps_all = !starts.count || *scope.test || *scope.metric;
    for (size_t i = 0; i < orders->count; i++) {
        const struct order *order = orders->items[i].order;
        if (keeps_all || has_order(&starts, order) || has_event_note(job, order))
            *PUSH(job->arena, &selected) = orders->items[i];
        else
            *PUSH(job->arena, &dropped) = order->machine->name;
    }
    for (size_t i = 0; i < starts.count; i++)
        if (!has_order(orders, starts.items[i].order))
            *PUSH(job->arena, &selected) = starts.items[i];
    if (dropped.count)
        message_print("left out %s, which the event did not hit; to note such a machine, write MACHINE@%s",
                      join_first_names(job->arena, dropped, MAX_NAMED_MACHINES), orders->items->order->label);
    *orders = selected;
    return true;
}

/* The selector's orders. Without a machine, those of the machines that the order's event hit. */
static bool find_orders(struct job *job, struct run_sets *run_sets, struct diag *diag)
{
    const char *word = job->words.items[0];
    const struct machines *machines = &job->workspace.machines;
    if (!selector_parse(job->arena, machines, job->options->machine, word, run_sets, diag))
        return false;
    if (date_means_order(strrchr(word, '@') + 1, run_sets->items->order))
        keep_latest_order(run_sets);
    message_dated_orders(word, run_sets);
    return *word != '@' || job->options->machine || machines->count == 1 ||
           select_event_machines(job, run_sets, diag);
}

static bool run(struct job *job, struct diag *diag)
{
    const struct options *options = job->options;
    const bool edits_notes =
        options->state || options->note || options->link || options->culprit || options->wants_forget;
    struct run_sets run_sets;
    struct notes notes = {0};
    struct table table = notes_table();
    if (job->words.count != 1 || !strchr(job->words.items[0], '@'))
        return FAIL(diag, NOWHERE, "triage needs one order, as @ORDER or MACHINE@ORDER");
    if (!scope_open_cache(job, DB_READ, diag) || !find_orders(job, &run_sets, diag) ||
        !find_notes(job, &run_sets, &notes, diag))
        return false;
    if (edits_notes && !store_notes(job, &notes, diag))
        return false;
    for (size_t i = 0; i < notes.count; i++)
        *PUSH(job->arena, &table.rows) = &notes.items[i];
    return output_table(job, &table, diag);
}

const struct command triage_command = {
    .name = "triage",
    .arguments = "SELECTOR",
    .summary = "Record a state, note, bug link or culprit commit for a change",
    .topic = TOPIC_ANNOTATE,
    .label = "note a change's cause",
    .manual = "benchtop-history",
    .details = "SELECTOR is @ORDER or MACHINE@ORDER, and means all changes that began at that\n"
               "order (revision); --test narrows it to one test. Fields that you do not give\n"
               "stay as they were. A change in the state `expected` does not trip --fail-on.\n"
               "`benchtop list notes` shows what has been recorded.\n",
    .examples = "  benchtop triage @9f31c2e --state confirmed --note 'since the new inliner'\n"
                "  benchtop triage @9f31c2e --culprit 4be07a1    # a commit that needs no run\n"
                "  benchtop triage ci-x86@1042 --test json/parse --state expected\n",
    .flag_groups = FLAGS_CACHE | FLAGS_SCOPING | FLAGS_TRIAGE | FLAGS_PRINTING,
    .run = run,
};
