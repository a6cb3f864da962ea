#include "src/model/run_set.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/text.h"

const char *const role_names[ROLE_COUNT] = {"current", "previous", "baseline"};

struct run_range pick_runs(struct pick pick)
{
    if (!pick.order)
        return (struct run_range){0};
    const struct run_entry *runs = pick.order->runs;
    return pick.run ? (struct run_range){runs + pick.run - 1, runs + pick.run}
                    : (struct run_range){runs, runs + pick.order->run_count};
}

struct run_range machine_earlier_runs(const struct machine *machine)
{
    return pick_runs((struct pick){machine->earlier.run_count ? &machine->earlier : NULL, 0});
}

bool pick_holds(struct pick pick, const struct run_entry *run)
{
    return pick.order == run->order && (!pick.run || pick.run == run->number);
}

bool pick_is_excluded(struct pick pick)
{
    const struct run_range runs = pick_runs(pick);
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        if (!run->is_excluded)
            return false;
    return pick.order != NULL;
}

bool pick_counts(struct pick pick, const struct run_entry *run)
{
    return pick_holds(pick, run) && (!run->is_excluded || pick_is_excluded(pick));
}

bool picks_equal(struct pick a, struct pick b)
{
    return a.order == b.order && a.run == b.run;
}

const char *pick_label(struct arena *arena, struct pick pick)
{
    if (!pick.order)
        return NULL;
    return pick.run ? arena_printf(arena, "%s#%u", pick.order->label, pick.run) : pick.order->label;
}

const char *noted_order(struct pick pick)
{
    return pick.order->machine->basis == BY_COLUMN ? pick.order->own_label : pick.order->label;
}

static bool stops_are_runs(const struct machine *machine)
{
    return machine->order_count == 1 && machine->run_count > 1;
}

size_t machine_stop_count(const struct machine *machine)
{
    return stops_are_runs(machine) ? machine->run_count : machine->order_count;
}

struct pick machine_stop(const struct machine *machine, size_t index)
{
    if (stops_are_runs(machine))
        return (struct pick){machine->orders, (uint32_t)index + 1};
    return (struct pick){&machine->orders[index], 0};
}

size_t pick_stop(struct pick pick)
{
    const struct machine *machine = pick.order->machine;
    if (stops_are_runs(machine))
        return (pick.run ? pick.run : machine->run_count) - 1;
    return (size_t)(pick.order - machine->orders);
}

static enum match find_order(const struct machine *machine, const char *text, size_t length,
                             struct pick *pick)
{
    size_t prefixed = 0;
    for (const struct order *order = machine->orders; order < machine->orders + machine->order_count;
         order++) {
        if (!length || strncmp(order->label, text, length) != 0)
            continue;
        *pick = (struct pick){order, 0};
        if (!order->label[length])
            return MATCH_EXACT;
        prefixed++;
    }
    return prefixed == 1 ? MATCH_PREFIX : prefixed ? MATCH_AMBIGUOUS : MATCH_NONE;
}

/* By more of a commit's hash than its label has. */
static enum match find_commit(const struct machine *machine, const char *text, struct pick *pick)
{
    for (size_t i = 0; strlen(text) >= SHORTEST_HASH && i < machine->order_count; i++) {
        *pick = (struct pick){&machine->orders[i], 0};
        if (pick->order->commit && starts_with(pick->order->commit->hash, text))
            return MATCH_PREFIX;
    }
    return MATCH_NONE;
}

/* The second reading of a text that no label matches. */
static enum match find_run(const struct machine *machine, const char *text, struct pick *pick)
{
    const char *mark = strrchr(text, '#');
    if (!mark || !mark[1] || mark[1 + strspn(mark + 1, DIGITS)])
        return MATCH_NONE;
    const enum match match = find_order(machine, text, (size_t)(mark - text), pick);
    if (match < MATCH_PREFIX)
        return match;
    const uint64_t number = strtoull(mark + 1, NULL, 10);
    pick->run = (uint32_t)number;
    return number >= 1 && number <= pick->order->run_count ? match : MATCH_NONE;
}

enum match pick_parse(const struct machine *machine, const char *text, struct pick *pick, struct diag *diag)
{
    enum match match = find_order(machine, text, strlen(text), pick);
    if (match < MATCH_EXACT && text_equal(text, machine->pinned_name)) {
        *pick = (struct pick){machine->pinned, 0};
        return MATCH_EXACT;
    }
    if (match == MATCH_NONE)
        match = find_run(machine, text, pick);
    if (match == MATCH_NONE)
        match = find_commit(machine, text, pick);
    if (match == MATCH_AMBIGUOUS)
        diag_set(diag, NOWHERE, "several orders of %s start with \"%s\"; `benchtop list runs` shows them",
                 machine->name, text);
    if (match == MATCH_NONE)
        diag_set(diag, NOWHERE, "%s has no order or run \"%s\"; its orders go from %s to %s", machine->name,
                 text, machine->orders[0].label, machine->orders[machine->order_count - 1].label);
    return match;
}

/* The last stop before `end` that is not excluded; none if there is none. */
static struct pick stop_before(const struct machine *machine, size_t end)
{
    while (end && pick_is_excluded(machine_stop(machine, end - 1)))
        end--;
    return end ? machine_stop(machine, end - 1) : (struct pick){0};
}

struct pick newest_stop(const struct machine *machine)
{
    size_t stop = machine_stop_count(machine) - 1;
    while (stop && pick_is_excluded(machine_stop(machine, stop)))
        stop--;
    return machine_stop(machine, stop);
}

/* The pinned order, or else the oldest before current. */
static struct pick usual_baseline(const struct machine *machine, struct pick current)
{
    if (machine->pinned)
        return (struct pick){machine->pinned != current.order ? machine->pinned : NULL, 0};
    for (size_t stop = 0; current.order && stop < pick_stop(current); stop++)
        if (!pick_is_excluded(machine_stop(machine, stop)))
            return machine_stop(machine, stop);
    return (struct pick){0};
}

void picks_complete(const struct machine *machine, struct pick picks[ROLE_COUNT])
{
    if (machine->basis == BY_COLUMN) {
        picks[CURRENT] = picks[CURRENT].order ? picks[CURRENT] : machine_stop(machine, 1);
        picks[PREVIOUS] = picks[PREVIOUS].order ? picks[PREVIOUS] : machine_stop(machine, 0);
        return;
    }
    if (!picks[CURRENT].order)
        picks[CURRENT] = newest_stop(machine);
    if (!picks[PREVIOUS].order)
        picks[PREVIOUS] = stop_before(machine, pick_stop(picks[CURRENT]));
    const struct pick baseline = usual_baseline(machine, picks[CURRENT]);
    if (!picks[BASELINE].order && baseline.order && picks[PREVIOUS].order &&
        (machine->pinned || pick_stop(picks[PREVIOUS]) != pick_stop(baseline)))
        picks[BASELINE] = baseline;
}

void picks_insist_on_baseline(const struct machine *machine, struct pick picks[ROLE_COUNT])
{
    if (!picks[BASELINE].order)
        picks[BASELINE] =
            usual_baseline(machine, picks[CURRENT].order ? picks[CURRENT] : newest_stop(machine));
}
