#include "ui/cli/chosen_runs.h"

#include <string.h>

#include "src/model/profile/profile_lookup.h"
#include "ui/cli/selected_machines.h"

struct run_marks {
    const struct machine *machine;
    bool *is_marked;        /* for each of its runs */
    enum match match;       /* how well the --order that is being parsed matches on this machine */
    struct run_range range; /* the runs that this --order names there */
};

/* Parses ORDER or ORDER#N, and sets `range` if it matches. "", the open end of a range, means all runs. */
static enum match parse_order(const struct machine *machine, const char *text, struct run_range *range,
                              struct diag *diag)
{
    struct run_set run_set;
    const enum match match = *text ? run_set_parse(machine, text, &run_set, diag) : MATCH_EXACT;
    if (match >= MATCH_DATE)
        *range = *text ? run_set_runs(run_set)
                       : (struct run_range){machine->runs, machine->runs + machine->run_count};
    return match;
}

static bool is_date_before_history(const struct machine *machine, const char *text)
{
    int64_t limit;
    return order_limit_parse(text, &limit) == DATE_OK && limit < order_date(machine->orders);
}

/* Parses A..B, and returns the worse match of the two ends. MATCH_AMBIGUOUS if A comes after B. If A is a
 * date before the machine's first order, the range starts with that order. */
static enum match parse_range(struct arena *arena, const struct machine *machine, const char *text,
                              struct run_range *range, struct diag *diag)
{
    const char *dots = strstr(text, "..");
    const char *ends[] = {arena_copy_part(arena, text, (size_t)(dots - text)), dots + 2};
    struct run_range ranges[COUNT_OF(ends)];
    enum match worst = MATCH_EXACT;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        enum match match = parse_order(machine, ends[i], &ranges[i], diag);
        if (match == MATCH_NONE && !i && is_date_before_history(machine, ends[i])) {
            ranges[i].first = machine->runs;
            match = MATCH_DATE;
        }
        if (match < MATCH_DATE)
            return match;
        worst = MIN(worst, match);
    }
    *range = (struct run_range){ranges[0].first, ranges[1].end};
    if (range->first < range->end)
        return worst;
    diag_set(diag, NOWHERE, "on %s, %s comes after %s; name the older order first", machine->name, ends[0],
             ends[1]);
    return MATCH_AMBIGUOUS;
}

/* Marks the runs that `text` names, on the machines where it matches best: "12" is not taken as a prefix of
 * one machine's "120" while another machine has an order "12". False if it matches nowhere. */
static bool mark_best_matches(struct arena *arena, struct run_marks *all_marks, size_t count,
                              const char *text, bool as_range, struct diag *diag)
{
    enum match best = MATCH_NONE;
    for (struct run_marks *marks = all_marks; marks < all_marks + count; marks++) {
        struct diag reason;
        marks->match = as_range ? parse_range(arena, marks->machine, text, &marks->range, &reason)
                                : parse_order(marks->machine, text, &marks->range, &reason);
        if (marks->match < MATCH_DATE && (marks->match > best || marks == all_marks))
            *diag = reason;
        best = MAX(best, marks->match);
    }
    for (struct run_marks *marks = all_marks; best >= MATCH_DATE && marks < all_marks + count; marks++)
        if (marks->match == best)
            memset(marks->is_marked + (marks->range.first - marks->machine->runs), true,
                   (size_t)(marks->range.end - marks->range.first));
    return best >= MATCH_DATE;
}

/* Adds the marked runs of the `last` newest marked orders (with 0, of all). False if no run is marked. */
static bool add_marked_runs(struct arena *arena, const struct run_marks *marks, size_t last,
                            struct run_list *runs)
{
    const struct machine *machine = marks->machine;
    const struct order *order = NULL;
    size_t first = machine->run_count;
    for (size_t i = machine->run_count, orders = 0; i-- > 0;) {
        if (!marks->is_marked[i])
            continue;
        orders += machine->runs[i].order != order;
        order = machine->runs[i].order;
        first = !last || orders <= last ? i : first;
    }
    for (size_t i = first; i < machine->run_count; i++)
        if (marks->is_marked[i])
            *PUSH(arena, runs) = &machine->runs[i];
    return order != NULL;
}

/* Adds "did you mean" to `diag` for an order, or the first end of a range, that no machine has. Always false.
 */
static bool fail_with_suggestion(struct arena *arena, const struct machines *machines, const char *text,
                                 struct diag *diag)
{
    const char *dots = strstr(text, "..");
    const char *ends[] = {dots ? arena_copy_part(arena, text, (size_t)(dots - text)) : text,
                          dots ? dots + 2 : ""};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (*ends[i] && !is_date_before_history(machines->items[0], ends[i]) &&
            describe_unknown_order(machines, ends[i], diag))
            break;
    return false;
}

bool choose_runs(struct job *job, const struct machines *machines, const struct texts *orders,
                 struct run_list *runs, struct diag *diag)
{
    struct run_marks *all_marks = NEW(job->arena, struct run_marks, machines->count);
    for (size_t i = 0; i < machines->count; i++) {
        all_marks[i].machine = machines->items[i];
        all_marks[i].is_marked = NEW(job->arena, bool, machines->items[i]->run_count);
        memset(all_marks[i].is_marked, !job->options->orders.count, machines->items[i]->run_count);
    }
    for (size_t i = 0; i < orders->count; i++) {
        const char *text = orders->items[i]; /* "A..B" is tried as one label, and then as a range */
        if (!mark_best_matches(job->arena, all_marks, machines->count, text, false, diag) &&
            !(strstr(text, "..") &&
              mark_best_matches(job->arena, all_marks, machines->count, text, true, diag)))
            return fail_with_suggestion(job->arena, machines, text, diag);
    }
    size_t left_out = 0;
    for (size_t i = 0; i < machines->count; i++)
        left_out += !add_marked_runs(job->arena, &all_marks[i], job->options->last, runs);
    if (left_out && runs->count)
        workspace_notice(&job->workspace, "left out %zu machine%s without such an order", left_out,
                         plural(left_out));
    return true;
}

bool chosen_runs_open(struct job *job, struct run_list *runs, struct diag *diag)
{
    struct machines machines;
    *runs = (struct run_list){0};
    return open_and_select_machines(job, &(struct input_spec){.paths = job->words}, &machines, diag) &&
           (machines.count || fail_without_runs(job, diag)) &&
           choose_runs(job, &machines, &job->options->orders, runs, diag);
}

/* Whether there is a --machine, and each names a machine that has only profile files. */
static bool names_only_machines_without_runs(const struct job *job)
{
    const struct texts *names = &job->options->machines;
    for (size_t i = 0; i < names->count; i++)
        if (machines_find(&job->workspace.machines, names->items[i]) ||
            !profile_files_exist_at(&job->workspace.profile_files, names->items[i], NULL))
            return false;
    return names->count;
}

/* The profile files of the `machines` and of each --machine that is a full name; without --machine, all. */
static struct profile_file_entries profile_files_of_machines(struct job *job, const struct machines *machines)
{
    const struct texts *names = &job->options->machines;
    struct profile_file_entries entries = {0};
    for (size_t i = 0; i < job->workspace.profile_files.count; i++) {
        const struct profile_file_entry *entry = &job->workspace.profile_files.items[i];
        if (!names->count || texts_have(names, entry->machine) || machines_find(machines, entry->machine))
            *PUSH(job->arena, &entries) = *entry;
    }
    return entries;
}

/* Every --order, except the labels that only the profile files in `entries` have. */
static struct texts orders_of_runs(struct job *job, const struct machines *machines,
                                   const struct profile_file_entries *entries)
{
    struct texts orders = {0};
    for (size_t i = 0; i < job->options->orders.count; i++) {
        const char *label = job->options->orders.items[i];
        bool is_of_runs = !profile_files_exist_at(entries, NULL, label);
        for (size_t j = 0; j < machines->count; j++)
            is_of_runs = is_of_runs || machine_find_order(machines->items[j], label);
        if (is_of_runs)
            *PUSH(job->arena, &orders) = label;
    }
    return orders;
}

static bool is_profile_file_chosen(const struct job *job, const struct run_list *runs,
                                   const struct profile_file_entry *entry)
{
    const struct options *options = job->options;
    if (options->filter.text && !*entry->test)
        return false;
    if (!options->orders.count && !options->last)
        return true;
    const struct order *order = order_of_profile_file(&job->workspace.machines, entry);
    for (size_t i = 0; order && i < runs->count; i++)
        if (runs->items[i]->order == order)
            return true;
    return !order && texts_have(&options->orders, entry->order);
}

bool chosen_profile_files_open(struct job *job, struct run_list *runs,
                               struct profile_file_entries *profile_files, struct diag *diag)
{
    struct machines machines;
    *runs = (struct run_list){0};
    *profile_files = (struct profile_file_entries){0};
    if (!open_and_select_machines(job, &(struct input_spec){.paths = job->words}, &machines, diag) &&
        !names_only_machines_without_runs(job))
        return false;
    const struct profile_file_entries candidates = profile_files_of_machines(job, &machines);
    const struct texts orders = orders_of_runs(job, &machines, &candidates);
    if (machines.count && !choose_runs(job, &machines, &orders, runs, diag))
        return false;
    for (size_t i = 0; i < candidates.count; i++)
        if (is_profile_file_chosen(job, runs, &candidates.items[i]))
            *PUSH(job->arena, profile_files) = candidates.items[i];
    if (runs->count || profile_files->count)
        return true;
    return job->workspace.profile_files.count ? FAIL(diag, NOWHERE, "that chooses no run, profile or trace")
                                              : fail_without_runs(job, diag);
}
