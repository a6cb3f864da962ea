#include "db/remove.h"

#include <string.h>
#include <unistd.h>

#include "db/catalog.h"
#include "ui/cli/command.h"
#include "ui/cli/say.h"
#include "ui/cli/selector.h"

enum { MOST_LISTED = 8, SHORTEST_PREFIX = 4 };

/* Only in full: repeating the command must not take the next machine that starts alike. */
static const struct machine *machine_named(struct job *job, const char *name, struct diag *diag)
{
    const struct machines *machines = &job->data.machines;
    for (size_t i = 0; i < machines->count; i++)
        if (text_equal(machines->items[i]->name, name))
            return machines->items[i];
    diag_set(diag, NOWHERE,
             "there is no machine \"%s\"; remove takes whole names, as `benchtop list machines` shows them",
             name);
    return NULL;
}

/* Likewise, once order 1 is gone, @1 must not come to mean 10. It may mean "1 (a remark)", and a hash may
 * be cut as git does. */
static bool is_cut_short(const char *word, const struct order *order)
{
    const char *typed = strrchr(word, '@') + 1, *label = order->label;
    const size_t length = strcspn(typed, "#");
    const bool is_hash = order->machine->basis != BY_NUMBER && length >= SHORTEST_PREFIX &&
                         !label[strspn(label, DIGITS "abcdef")];
    return !starts_with(typed, label) && !is_hash && (length > strlen(label) || label[length] != ' ');
}

static bool pick_word(struct job *job, const struct machine *machine, const char *word, struct selected *all,
                      struct diag *diag)
{
    struct selected picks;
    if (!selector_parse(job->arena, &job->data.machines, machine ? machine->name : NULL, word, &picks, diag))
        return false;
    for (size_t i = 0; i < picks.count; i++) {
        const struct order *order = picks.items[i].order;
        if (machine && order->machine != machine)
            return FAIL(diag, WHOLE_FILE(word), "that is not on --machine %s", machine->name);
        if (is_cut_short(word, order))
            return FAIL(diag, WHOLE_FILE(word), "there is no such order; to remove %s, name it in full",
                        order->label);
        *PUSH(job->arena, all) = picks.items[i];
    }
    return true;
}

/* What the selectors name on this machine, or with NULL on any. Without selectors, all of it. */
static bool pick_on(struct job *job, const struct machine *machine, struct selected *picks, struct diag *diag)
{
    for (size_t i = 0; machine && !job->words.count && i < machine->order_count; i++)
        *PUSH(job->arena, picks) = (struct pick){&machine->orders[i], 0};
    for (size_t i = 0; i < job->words.count; i++)
        if (!pick_word(job, machine, job->words.items[i], picks, diag))
            return false;
    return true;
}

static bool pick_all(struct job *job, struct selected *picks, struct diag *diag)
{
    const struct texts *names = &job->options->machines;
    for (size_t i = 0; i < names->count; i++) {
        const struct machine *machine = machine_named(job, names->items[i], diag);
        if (!machine || !pick_on(job, machine, picks, diag))
            return false;
    }
    return names->count || pick_on(job, NULL, picks, diag);
}

/* A flag for each of the machine's runs. */
static const bool *mark_runs(struct arena *arena, const struct machine *machine, const struct selected *picks)
{
    bool *marks = NEW(arena, bool, machine->run_count);
    for (size_t i = 0; i < picks->count; i++) {
        const struct run_range runs = pick_runs(picks->items[i]);
        for (const struct run_entry *run = runs.first; run != runs.end && run->order->machine == machine;
             run++)
            marks[run - machine->runs] = true;
    }
    return marks;
}

static const char *list_briefly(struct arena *arena, const struct texts *labels)
{
    if (labels->count <= MOST_LISTED)
        return texts_join(arena, labels, ", ");
    return arena_printf(arena, "%s, ..., %s",
                        texts_join(arena, &(struct texts){labels->items, MOST_LISTED - 1, 0}, ", "),
                        labels->items[labels->count - 1]);
}

/* Adds the machine's marked runs to `doomed`, and says what they come to. */
static void announce(struct arena *arena, const struct machine *machine, const bool *marks,
                     struct run_list *doomed)
{
    struct texts labels = {0};
    size_t orders = 0, runs = 0, samples = 0;
    for (const struct order *order = machine->orders; order < machine->orders + machine->order_count;
         order++) {
        const size_t first_label = labels.count;
        for (const struct run_entry *run = order->runs; run < order->runs + order->run_count; run++) {
            if (!marks[run - machine->runs])
                continue;
            *PUSH(arena, doomed) = run;
            *PUSH(arena, &labels) = pick_label(arena, (struct pick){order, run->number});
            runs++;
            samples += (size_t)run->sample_count;
        }
        if (labels.count - first_label == order->run_count) {
            labels.count = first_label;
            *PUSH(arena, &labels) = order->label;
            orders++;
        }
    }
    if (runs)
        say("to remove%s %s: %zu order%s, %zu run%s, %zu sample%s (%s)",
            runs == machine->run_count ? ", the whole machine" : " from", machine->name, orders,
            plural(orders), runs, plural(runs), samples, plural(samples), list_briefly(arena, &labels));
}

static bool confirm(size_t runs, struct diag *diag)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDERR_FILENO))
        return FAIL(diag, NOWHERE, "nothing was removed; without a terminal to ask on, say --yes");
    char answer[80];
    fprintf(stderr, "Remove %zu run%s for good? [y/N] ", runs, plural(runs));
    const bool has_answer = fgets(answer, sizeof answer, stdin);
    if (!has_answer)
        fputc('\n', stderr);
    return (has_answer && is_one_of(trim(answer), "y|yes")) || FAIL(diag, NOWHERE, "nothing was removed");
}

/* A cache that does not exist is not made just to be found empty. */
static bool open_cache(struct job *job, struct diag *diag)
{
    const char *path = cache_path(job->arena, job->options, diag);
    job->data.db = path ? db_open(path, access(path, F_OK) == 0 ? DB_WRITE : DB_READ, diag) : NULL;
    return job->data.db && db_read_machines(job->data.db, job->arena, &job->data.machines, diag);
}

static bool run(struct job *job, struct diag *diag)
{
    struct selected picks = {0};
    struct run_list doomed = {0};
    if (!job->words.count && !job->options->machine)
        return FAIL(diag, NOWHERE, "say what to remove: @ORDER, MACHINE@ORDER or --machine NAME");
    if (!open_cache(job, diag) || !pick_all(job, &picks, diag))
        return false;
    for (size_t i = 0; i < job->data.machines.count; i++) {
        const struct machine *machine = job->data.machines.items[i];
        announce(job->arena, machine, mark_runs(job->arena, machine, &picks), &doomed);
    }
    if (!(job->options->says_yes || confirm(doomed.count, diag)) ||
        !db_remove_runs(job->data.db, &doomed, diag))
        return false;
    say("removed %zu run%s; notes and settings stay, and hold again for runs of the same names", doomed.count,
        plural(doomed.count));
    return true;
}

const struct command remove_command = {
    .name = "remove",
    .arguments = "[SELECTOR...]",
    .summary = "Delete runs or machines from the cache",
    .details = "A selector is MACHINE@ORDER, or @ORDER for that order on every machine, or on\n"
               "those that --machine names. ORDER#N is one run. It says what it will delete, and\n"
               "asks. Notes and settings go by name, and stay.\n",
    .examples = "  benchtop remove ci-x86@1042\n"
                "  benchtop remove '@9f31c2e#2' @77ab01d\n"
                "  benchtop remove --machine old-laptop --yes\n",
    .flag_groups = FLAGS_CACHE | FLAGS_REMOVING,
    .run = run,
};
