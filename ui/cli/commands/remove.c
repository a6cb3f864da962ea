/* `remove`: lists the runs and profile files that the arguments name, asks, and deletes them. */
#include "db/write/remove.h"

#include <string.h>
#include <unistd.h>

#include "db/read/catalog.h"
#include "db/read/profile_files.h"
#include "src/base/suggest.h"
#include "src/model/profile/profile_lookup.h"
#include "src/model/selector.h"
#include "ui/cli/job.h"
#include "ui/cli/messages.h"
#include "ui/cli/selected_machines.h"

enum { MAX_LISTED = 8, MIN_HASH_PREFIX = 4 };

struct targets {
    struct run_sets run_sets; /* that the command line names */
    bool *profile_files;      /* a mark for each profile file of the cache */
};

/* Whether `typed` is only a prefix of the label: once order 1 is gone, @1 must not come to mean 10. Two
 * prefixes are safe: "1" for "1 (a remark)", and a hash shortened as git does. */
static bool is_unsafe_prefix(const char *typed, const struct order *order)
{
    const char *label = order->label;
    const size_t length = strcspn(typed, "#");
    const bool is_hash =
        order->machine->basis != BY_NUMBER && length >= MIN_HASH_PREFIX && label_is_hash(label, 0);
    return !starts_with(typed, label) && !is_hash && (length > strlen(label) || label[length] != ' ');
}

/* The day, as YYYY-MM-DD, with which the order's label starts; else that of its date; else "". A nightly run
 * often starts after the midnight that ends the day of its label. */
static struct short_text day_of_order(const struct order *order)
{
    char start[sizeof "2025-01-05"] = "";
    int64_t time;
    memcpy(start, order->label, strnlen(order->label, sizeof start - 1));
    if (order_limit_parse(start, &time) != DATE_OK)
        time = order_date(order);
    return time == NO_TIME ? (struct short_text){""} : date_only(time);
}

/* Another order of `day` on the machine of `order`; NULL if there is none. */
static const struct order *find_other_order_of_day(const struct order *order, const char *day)
{
    const struct machine *machine = order->machine;
    for (const struct order *other = machine->orders; other < machine->orders + machine->order_count; other++)
        if (other != order && text_equal(day_of_order(other).text, day))
            return other;
    return NULL;
}

/* Once the order of `date` is gone, the date must not come to mean another. So this drops the orders of other
 * days, and fails if none is left, or if a machine has several orders of that day. */
static bool keep_orders_of_day(const char *date, struct run_sets *run_sets, struct diag *diag)
{
    const struct order *first = run_sets->items->order;
    int64_t limit = 0;
    size_t kept = 0;
    order_limit_parse(date, &limit);
    const struct short_text day = date_only(limit);
    for (size_t i = 0; i < run_sets->count; i++) {
        const struct order *order = run_sets->items[i].order;
        if (!text_equal(day_of_order(order).text, day.text))
            continue;
        const struct order *other = find_other_order_of_day(order, day.text);
        if (other)
            return FAIL(diag, NOWHERE, "%s has several orders of %s, such as %s and %s; name them in full",
                        order->machine->name, day.text, other->label, order->label);
        run_sets->items[kept++] = run_sets->items[i];
    }
    run_sets->count = kept;
    return kept ||
           FAIL(diag, NOWHERE, "%s means %s@%s, which is not of that day; to remove it, name it in full",
                date, first->machine->name, first->label);
}

/* Adds the run sets that `word` names on `machine`, or with NULL on any. Fails on an unsafe prefix. */
static bool select_runs(struct job *job, const struct machine *machine, const char *word,
                        struct run_sets *all, struct diag *diag)
{
    struct run_sets run_sets;
    if (!selector_parse(job->arena, &job->workspace.machines, machine ? machine->name : NULL, word, &run_sets,
                        diag))
        return false;
    const char *typed = strrchr(word, '@') + 1;
    const bool is_date = date_means_order(typed, run_sets.items->order);
    if (is_date && !keep_orders_of_day(typed, &run_sets, diag))
        return false;
    message_dated_orders(word, &run_sets);
    for (size_t i = 0; i < run_sets.count; i++) {
        const struct order *order = run_sets.items[i].order;
        if (machine && order->machine != machine)
            return FAIL(diag, WHOLE_FILE(word), "that is not on --machine %s", machine->name);
        if (!is_date && is_unsafe_prefix(typed, order))
            return FAIL(diag, WHOLE_FILE(word), "there is no such order; to remove %s, name it in full",
                        order->label);
        *PUSH(job->arena, all) = run_sets.items[i];
    }
    return true;
}

/* Marks the profile files of an order that has no runs, which `word` has to name in full. A NULL machine is
 * any. Returns whether there was such a file. */
static bool mark_files_without_runs(struct job *job, const char *machine, const char *word, bool *marks)
{
    bool is_found = false;
    for (size_t i = 0; i < job->workspace.profile_files.count; i++) {
        const struct profile_file_entry *entry = &job->workspace.profile_files.items[i];
        const char *rest = starts_with(word, entry->machine) ? word + strlen(entry->machine) : word;
        if ((!machine || text_equal(machine, entry->machine)) && *rest == '@' &&
            text_equal(rest + 1, entry->order) && !order_of_profile_file(&job->workspace.machines, entry))
            is_found = marks[i] = true;
    }
    return is_found;
}

static void select_whole_machine(struct job *job, const char *name, struct targets *targets)
{
    const struct machine *machine = machines_find(&job->workspace.machines, name);
    for (size_t i = 0; machine && i < machine->order_count; i++)
        *PUSH(job->arena, &targets->run_sets) = (struct run_set){&machine->orders[i], 0};
    for (size_t i = 0; i < job->workspace.profile_files.count; i++)
        targets->profile_files[i] |= text_equal(job->workspace.profile_files.items[i].machine, name);
}

/* Adds what each selector names on the machine `name`, or with NULL on any. Fails if one names nothing. */
static bool select_on_machine(struct job *job, const char *name, struct targets *targets, struct diag *diag)
{
    const struct machine *machine = machines_find(&job->workspace.machines, name);
    for (size_t i = 0; i < job->words.count; i++) {
        const char *word = job->words.items[i];
        const bool has_files = mark_files_without_runs(job, name, word, targets->profile_files);
        const bool has_runs = name && !machine ? FAIL(diag, WHOLE_FILE(word), "%s has no such order", name)
                                               : select_runs(job, machine, word, &targets->run_sets, diag);
        if (!has_runs && !has_files)
            return false;
    }
    return true;
}

/* Finds what the selectors name or, without any, all of each --machine. A machine must be named in full, so
 * that repeating the command cannot take another that starts alike. */
static bool select_targets(struct job *job, struct targets *targets, struct diag *diag)
{
    const struct texts *names = &job->options->machines;
    const struct texts known = all_machine_names(job->arena, &job->workspace);
    targets->profile_files = NEW(job->arena, bool, job->workspace.profile_files.count);
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        if (!texts_have(&known, name))
            return FAIL(diag, NOWHERE, "there is no machine \"%s\"; remove takes whole names; %s", name,
                        suggest_or_list(job->arena, name, &known));
        if (!job->words.count)
            select_whole_machine(job, name, targets);
        else if (!select_on_machine(job, name, targets, diag))
            return false;
    }
    return names->count || select_on_machine(job, NULL, targets, diag);
}

/* A mark for each of the machine's runs: whether one of the run sets contains the run. */
static const bool *mark_runs(struct arena *arena, const struct machine *machine,
                             const struct run_sets *run_sets)
{
    bool *marks = NEW(arena, bool, machine->run_count);
    for (size_t i = 0; i < run_sets->count; i++) {
        const struct run_range runs = run_set_runs(run_sets->items[i]);
        for (const struct run_entry *run = runs.first; run != runs.end && run->order->machine == machine;
             run++)
            marks[run - machine->runs] = true;
    }
    return marks;
}

/* Joins the labels. Of a long list, shows the first few and the last. */
static const char *list_briefly(struct arena *arena, const struct texts *labels)
{
    if (labels->count <= MAX_LISTED)
        return texts_join(arena, labels, ", ");
    return arena_printf(arena, "%s, ..., %s",
                        texts_join(arena, &(struct texts){labels->items, MAX_LISTED - 1, 0}, ", "),
                        labels->items[labels->count - 1]);
}

/* Adds the machine's marked runs to `to_remove`, and prints their totals. */
static void collect_and_announce_runs(struct arena *arena, const struct machine *machine, const bool *marks,
                                      struct run_list *to_remove)
{
    struct texts labels = {0};
    size_t orders = 0, runs = 0, samples = 0;
    for (const struct order *order = machine->orders; order < machine->orders + machine->order_count;
         order++) {
        const size_t first_label = labels.count;
        for (const struct run_entry *run = order->runs; run < order->runs + order->run_count; run++) {
            if (!marks[run - machine->runs])
                continue;
            *PUSH(arena, to_remove) = run;
            *PUSH(arena, &labels) = run_set_label(arena, (struct run_set){order, run->number});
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
        message_print("to remove%s %s: %zu order%s, %zu run%s, %zu sample%s (%s)",
                      runs == machine->run_count ? ", the whole machine" : " from", machine->name, orders,
                      plural(orders), runs, plural(runs), samples, plural(samples),
                      list_briefly(arena, &labels));
}

static const char *file_count_text(struct arena *arena, size_t count)
{
    return arena_printf(arena, "%zu file%s of profiles or traces", count, plural(count));
}

/* Returns the marked profile files, and prints their number and orders. */
static struct profile_file_entries announce_profile_files(struct job *job, const bool *marks)
{
    struct profile_file_entries to_remove = {0};
    struct texts selectors = {0};
    for (size_t i = 0; i < job->workspace.profile_files.count; i++) {
        const struct profile_file_entry *entry = &job->workspace.profile_files.items[i];
        if (!marks[i])
            continue;
        *PUSH(job->arena, &to_remove) = *entry;
        texts_add_once(job->arena, &selectors,
                       arena_printf(job->arena, "%s@%s", entry->machine, entry->order));
    }
    if (to_remove.count)
        message_print("to remove: %s (%s)", file_count_text(job->arena, to_remove.count),
                      list_briefly(job->arena, &selectors));
    return to_remove;
}

static const char *totals_text(struct arena *arena, size_t runs, size_t profile_files)
{
    struct texts parts = {0};
    if (runs)
        *PUSH(arena, &parts) = arena_printf(arena, "%zu run%s", runs, plural(runs));
    if (profile_files)
        *PUSH(arena, &parts) = file_count_text(arena, profile_files);
    return texts_join(arena, &parts, " and ");
}

static bool require_yes_on_terminal(const char *what, struct diag *diag)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDERR_FILENO))
        return FAIL(diag, NOWHERE, "nothing was removed; without a terminal to ask on, say --yes");
    char answer[80];
    fprintf(stderr, "Remove %s for good? [y/N] ", what);
    const bool has_answer = fgets(answer, sizeof answer, stdin);
    if (!has_answer)
        fputc('\n', stderr);
    return (has_answer && is_one_of(trim(answer), "y|yes")) || FAIL(diag, NOWHERE, "nothing was removed");
}

/* Opens the cache, and reads its machines and profile files. A missing cache is not created. */
static bool open_cache(struct job *job, struct diag *diag)
{
    const char *path = cache_path(job->arena, job->options->cache, diag);
    job->workspace.db = path ? db_open(path, access(path, F_OK) == 0 ? DB_WRITE : DB_READ, diag) : NULL;
    return job->workspace.db &&
           db_read_machines(job->workspace.db, job->arena, &job->workspace.machines, diag) &&
           db_read_profile_files(job->workspace.db, job->arena, &job->workspace.profile_files, diag);
}

static bool run(struct job *job, struct diag *diag)
{
    struct targets targets = {0};
    struct run_list to_remove = {0};
    if (!job->words.count && !job->options->machine)
        return FAIL(diag, NOWHERE, "say what to remove: @ORDER, MACHINE@ORDER or --machine NAME");
    if (!open_cache(job, diag) || !select_targets(job, &targets, diag))
        return false;
    for (size_t i = 0; i < job->workspace.machines.count; i++) {
        const struct machine *machine = job->workspace.machines.items[i];
        const bool *marks = mark_runs(job->arena, machine, &targets.run_sets);
        collect_and_announce_runs(job->arena, machine, marks, &to_remove);
        for (size_t j = 0; j < job->workspace.profile_files.count; j++) {
            const struct profile_file_entry *entry = &job->workspace.profile_files.items[j];
            targets.profile_files[j] |=
                text_equal(entry->machine, machine->name) && removal_cascades_to(entry, machine, marks);
        }
    }
    const struct profile_file_entries profile_files = announce_profile_files(job, targets.profile_files);
    const char *what = totals_text(job->arena, to_remove.count, profile_files.count);
    if (!(job->options->skips_confirmation || require_yes_on_terminal(what, diag)) ||
        !db_remove_runs(job->workspace.db, &to_remove, &profile_files, diag))
        return false;
    message_print("removed %s; notes and settings stay, and hold again for runs of the same names", what);
    return true;
}

const struct command remove_command = {
    .name = "remove",
    .arguments = "[SELECTOR...]",
    .summary = "Delete runs or machines from the cache",
    .topic = TOPIC_STORE,
    .label = "delete stored runs",
    .manual = "benchtop-import",
    .details = "A SELECTOR is MACHINE@ORDER; or @ORDER, for that order (revision) on every\n"
               "machine or on those that --machine names. ORDER#N is the order's Nth run.\n"
               "benchtop says what it will delete, and asks first. Profiles and traces are\n"
               "deleted with their order. Notes and settings stay.\n",
    .examples = "  benchtop remove ci-x86@1042\n"
                "  benchtop remove '@9f31c2e#2' @77ab01d\n"
                "  benchtop remove --machine old-laptop --yes\n",
    .flag_groups = FLAGS_CACHE | FLAGS_REMOVING,
    .run = run,
};
