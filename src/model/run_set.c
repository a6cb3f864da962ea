#include "src/model/run_set.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/suggest.h"
#include "src/base/text.h"

const char *const role_names[ROLE_COUNT] = {"current", "previous", "baseline"};

struct run_range run_set_runs(struct run_set run_set)
{
    if (!run_set.order)
        return (struct run_range){0};
    const struct run_entry *runs = run_set.order->runs;
    return run_set.run ? (struct run_range){runs + run_set.run - 1, runs + run_set.run}
                       : (struct run_range){runs, runs + run_set.order->run_count};
}

struct run_range machine_earlier_runs(const struct machine *machine)
{
    return run_set_runs((struct run_set){machine->earlier.run_count ? &machine->earlier : NULL, 0});
}

bool run_set_contains(struct run_set run_set, const struct run_entry *run)
{
    return run_set.order == run->order && (!run_set.run || run_set.run == run->number);
}

bool run_set_is_excluded(struct run_set run_set)
{
    const struct run_range runs = run_set_runs(run_set);
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        if (!run->is_excluded)
            return false;
    return run_set.order != NULL;
}

bool run_set_uses(struct run_set run_set, const struct run_entry *run)
{
    return run_set_contains(run_set, run) && (!run->is_excluded || run_set_is_excluded(run_set));
}

bool run_sets_equal(struct run_set a, struct run_set b)
{
    return a.order == b.order && a.run == b.run;
}

const char *run_set_label(struct arena *arena, struct run_set run_set)
{
    if (!run_set.order)
        return NULL;
    return run_set.run ? arena_printf(arena, "%s#%u", run_set.order->label, run_set.run)
                       : run_set.order->label;
}

static bool points_are_runs(const struct machine *machine)
{
    return machine->order_count == 1 && machine->run_count > 1;
}

int64_t run_set_date(struct run_set run_set)
{
    return run_set.run ? run_set.order->runs[run_set.run - 1].time : order_date(run_set.order);
}

size_t machine_point_count(const struct machine *machine)
{
    return points_are_runs(machine) ? machine->run_count : machine->order_count;
}

struct run_set machine_point(const struct machine *machine, size_t index)
{
    if (points_are_runs(machine))
        return (struct run_set){machine->orders, (uint32_t)index + 1};
    return (struct run_set){&machine->orders[index], 0};
}

size_t run_set_point_index(struct run_set run_set)
{
    const struct machine *machine = run_set.order->machine;
    if (points_are_runs(machine))
        return (run_set.run ? run_set.run : machine->run_count) - 1;
    return (size_t)(run_set.order - machine->orders);
}

struct run_set oldest_recent_point(struct run_set last)
{
    enum { EARLIER_POINTS = 31 };
    const size_t point = run_set_point_index(last);
    return machine_point(last.order->machine, point - MIN(point, EARLIER_POINTS));
}

/* Finds the order whose label is, or starts with, the first `length` bytes of `text`. */
static enum match find_order(const struct machine *machine, const char *text, size_t length,
                             struct run_set *run_set)
{
    size_t prefixed = 0;
    for (const struct order *order = machine->orders; order < machine->orders + machine->order_count;
         order++) {
        if (!length || strncmp(order->label, text, length) != 0)
            continue;
        *run_set = (struct run_set){order, 0};
        if (!order->label[length])
            return MATCH_EXACT;
        prefixed++;
    }
    return prefixed == 1 ? MATCH_PREFIX : prefixed ? MATCH_AMBIGUOUS : MATCH_NONE;
}

/* Finds an order by the start of its commit's hash, which may be longer than its label. */
static enum match find_commit(const struct machine *machine, const char *text, struct run_set *run_set)
{
    for (size_t i = 0; strlen(text) >= MIN_COMMIT_DIGITS && i < machine->order_count; i++) {
        *run_set = (struct run_set){&machine->orders[i], 0};
        if (run_set->order->commit && starts_with(run_set->order->commit->hash, text))
            return MATCH_PREFIX;
    }
    return MATCH_NONE;
}

/* Reads `text` as ORDER#N. */
static enum match find_run(const struct machine *machine, const char *text, struct run_set *run_set)
{
    const char *mark = strrchr(text, '#');
    if (!mark || !mark[1] || mark[1 + strspn(mark + 1, DIGITS)])
        return MATCH_NONE;
    const enum match match = find_order(machine, text, (size_t)(mark - text), run_set);
    if (match < MATCH_DATE)
        return match;
    const uint64_t number = strtoull(mark + 1, NULL, 10);
    run_set->run = (uint32_t)number;
    return number >= 1 && number <= run_set->order->run_count ? match : MATCH_NONE;
}

enum date_result order_limit_parse(const char *text, int64_t *limit)
{
    const size_t digits = strspn(text, DIGITS);
    if (digits > strlen("2025") || text[digits] == '.')
        return DATE_INVALID;
    const enum date_result result = date_parse(text, DATE_ORDER_UNKNOWN, limit);
    if (result == DATE_OK && !strchr(text, ':') && *limit % SECONDS_PER_DAY == 0)
        *limit += SECONDS_PER_DAY - 1;
    return result;
}

/* Finds the last order whose date is not after `limit`, which the user wrote as `text`. */
static enum match find_date(const struct machine *machine, const char *text, int64_t limit,
                            struct run_set *run_set, struct diag *diag)
{
    int64_t earliest = INT64_MAX;
    for (size_t i = machine->order_count; i-- > 0;) {
        const int64_t date = order_date(&machine->orders[i]);
        if (date == NO_TIME)
            continue;
        *run_set = (struct run_set){&machine->orders[i], 0};
        if (date <= limit)
            return MATCH_DATE;
        earliest = MIN(earliest, date);
    }
    if (earliest == INT64_MAX)
        diag_set(diag, NOWHERE, "the orders of %s have no dates, so %s names none; they go from %s to %s",
                 machine->name, text, machine->orders[0].label,
                 machine->orders[machine->order_count - 1].label);
    else
        diag_set(diag, NOWHERE, "%s has no order up to %s; its earliest is of %s UTC", machine->name, text,
                 date_brief(earliest).text);
    return MATCH_NONE;
}

enum match run_set_parse(const struct machine *machine, const char *text, struct run_set *run_set,
                         struct diag *diag)
{
    enum match match = find_order(machine, text, strlen(text), run_set);
    if (match < MATCH_EXACT && text_equal(text, machine->baseline_name)) {
        *run_set = (struct run_set){machine->pinned_baseline, 0};
        return MATCH_EXACT;
    }
    int64_t limit;
    const enum date_result date = match < MATCH_EXACT ? order_limit_parse(text, &limit) : DATE_INVALID;
    if (date == DATE_OK) /* a label such as 2025-01-05-nightly states its own day */
        return match == MATCH_PREFIX ? MATCH_DATE : find_date(machine, text, limit, run_set, diag);
    if (date == DATE_AMBIGUOUS && match == MATCH_NONE) {
        diag_set(diag, NOWHERE, "in the date %s, day and month could be swapped; write it as YYYY-MM-DD",
                 text);
        return MATCH_NONE;
    }
    if (match == MATCH_NONE)
        match = find_run(machine, text, run_set);
    if (match == MATCH_NONE)
        match = find_commit(machine, text, run_set);
    if (match == MATCH_AMBIGUOUS)
        diag_set(diag, NOWHERE, "several orders of %s start with \"%s\"; `benchtop list runs` shows them",
                 machine->name, text);
    if (match == MATCH_NONE)
        diag_set(diag, NOWHERE, "%s has no order or run \"%s\"; its orders go from %s to %s", machine->name,
                 text, machine->orders[0].label, machine->orders[machine->order_count - 1].label);
    return match;
}

void suggest_order(const struct machines *machines, const char *text, struct diag *diag)
{
    struct arena arena = {0};
    struct texts labels = {0};
    int64_t limit;
    for (size_t i = 0; i < machines->count; i++) {
        const struct machine *machine = machines->items[i];
        for (size_t j = 0; j < machine->order_count; j++)
            *PUSH(&arena, &labels) = machine->orders[j].label;
        *PUSH(&arena, &labels) = machine->baseline_name;
    }
    const bool is_date = order_limit_parse(text, &limit) != DATE_INVALID;
    const char *question = is_date ? NULL : did_you_mean(&arena, text, &labels, NULL);
    if (question)
        diag_set(diag, NOWHERE, "%s; %s", arena_copy(&arena, diag->text), question);
    arena_release(&arena);
}

bool describe_unknown_order(const struct machines *machines, const char *text, struct diag *diag)
{
    struct diag reason = {0};
    for (size_t i = machines->count; i-- > 0;)
        if (run_set_parse(machines->items[i], text, &(struct run_set){0}, &reason) != MATCH_NONE)
            return false;
    *diag = reason;
    suggest_order(machines, text, diag);
    return true;
}

bool date_means_order(const char *text, const struct order *order)
{
    struct run_set run_set;
    struct diag unused;
    return text && order && run_set_parse(order->machine, text, &run_set, &unused) == MATCH_DATE &&
           run_set.order == order;
}

/* The last point before the index `end` that is not excluded; empty if there is none. */
static struct run_set point_before(const struct machine *machine, size_t end)
{
    while (end && run_set_is_excluded(machine_point(machine, end - 1)))
        end--;
    return end ? machine_point(machine, end - 1) : (struct run_set){0};
}

struct run_set machine_newest_point(const struct machine *machine)
{
    const struct run_set newest = point_before(machine, machine_point_count(machine));
    return newest.order ? newest : machine_point(machine, 0);
}

/* The pinned order; none if current is pinned. Without a pin, the oldest earlier point not excluded, but none
 * among saved pairs. */
static struct run_set default_baseline(const struct machine *machine, struct run_set current)
{
    if (machine->pinned_baseline)
        return (struct run_set){machine->pinned_baseline != current.order ? machine->pinned_baseline : NULL,
                                0};
    if (machine_has_only_pairs(machine))
        return (struct run_set){0};
    for (size_t point = 0; current.order && point < run_set_point_index(current); point++)
        if (!run_set_is_excluded(machine_point(machine, point)))
            return machine_point(machine, point);
    return (struct run_set){0};
}

void run_sets_fill_roles(const struct machine *machine, struct run_set roles[ROLE_COUNT])
{
    if (machine->has_columns) {
        roles[CURRENT] = roles[CURRENT].order ? roles[CURRENT] : machine_point(machine, 1);
        roles[PREVIOUS] = roles[PREVIOUS].order ? roles[PREVIOUS] : machine_point(machine, 0);
        return;
    }
    if (!roles[CURRENT].order)
        roles[CURRENT] = machine_newest_point(machine);
    if (!roles[PREVIOUS].order)
        roles[PREVIOUS] = point_before(machine, run_set_point_index(roles[CURRENT]));
    const struct run_set baseline = default_baseline(machine, roles[CURRENT]);
    if (!roles[BASELINE].order && baseline.order && roles[PREVIOUS].order &&
        (machine->pinned_baseline || run_set_point_index(roles[PREVIOUS]) != run_set_point_index(baseline)))
        roles[BASELINE] = baseline;
}

void run_sets_require_baseline(const struct machine *machine, struct run_set roles[ROLE_COUNT])
{
    if (!roles[BASELINE].order)
        roles[BASELINE] =
            default_baseline(machine, roles[CURRENT].order ? roles[CURRENT] : machine_newest_point(machine));
}

struct run_sets run_sets_up_to(struct arena *arena, struct run_set last, size_t count)
{
    const struct machine *machine = last.order->machine;
    size_t first = run_set_point_index(last);
    for (size_t found = 1; first && found < count;)
        found += !run_set_is_excluded(machine_point(machine, --first));
    struct run_sets points = {0};
    for (size_t point = first; point < run_set_point_index(last); point++)
        if (!run_set_is_excluded(machine_point(machine, point)))
            *PUSH(arena, &points) = machine_point(machine, point);
    *PUSH(arena, &points) = last;
    return points;
}
