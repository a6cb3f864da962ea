#include "ui/cli/chosen_runs.h"

#include <string.h>

#include "ui/cli/subject.h"

struct choice {
    const struct machine *machine;
    bool *holds; /* for each of its runs */

    /* What the --order at hand means here: */
    enum match match;
    struct run_range range;
};

typedef enum match range_reader(struct arena *arena, const struct machine *machine, const char *text,
                                struct run_range *range, struct diag *diag);

static enum match read_order(struct arena *arena, const struct machine *machine, const char *text,
                             struct run_range *range, struct diag *diag)
{
    (void)arena;
    struct pick pick;
    const enum match match = *text ? pick_parse(machine, text, &pick, diag) : MATCH_EXACT;
    if (match >= MATCH_PREFIX)
        *range =
            *text ? pick_runs(pick) : (struct run_range){machine->runs, machine->runs + machine->run_count};
    return match;
}

static enum match read_span(struct arena *arena, const struct machine *machine, const char *text,
                            struct run_range *range, struct diag *diag)
{
    const char *dots = strstr(text, "..");
    const char *ends[] = {arena_copy_part(arena, text, (size_t)(dots - text)), dots + 2};
    struct run_range ranges[COUNT_OF(ends)];
    enum match worst = MATCH_EXACT;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const enum match match = read_order(arena, machine, ends[i], &ranges[i], diag);
        if (match < MATCH_PREFIX)
            return match;
        worst = LESSER(worst, match);
    }
    *range = (struct run_range){ranges[0].first, ranges[1].end};
    if (range->first < range->end)
        return worst;
    diag_set(diag, NOWHERE, "on %s, %s comes after %s; name the older order first", machine->name, ends[0],
             ends[1]);
    return MATCH_AMBIGUOUS;
}

/* "12" is not a prefix of one machine's "120" while another machine has an order "12". */
static enum match mark_best(struct arena *arena, struct choice *choices, size_t count, const char *text,
                            range_reader *read, struct diag *diag)
{
    enum match best = MATCH_NONE;
    for (struct choice *choice = choices; choice < choices + count; choice++) {
        struct diag reason;
        choice->match = read(arena, choice->machine, text, &choice->range, &reason);
        if (choice->match < MATCH_PREFIX && (choice->match > best || choice == choices))
            *diag = reason;
        best = GREATER(best, choice->match);
    }
    for (struct choice *choice = choices; best >= MATCH_PREFIX && choice < choices + count; choice++)
        if (choice->match == best)
            memset(choice->holds + (choice->range.first - choice->machine->runs), true,
                   (size_t)(choice->range.end - choice->range.first));
    return best;
}

static bool mark_order(struct arena *arena, struct choice *choices, size_t count, const char *text,
                       struct diag *diag)
{
    return mark_best(arena, choices, count, text, read_order, diag) >= MATCH_PREFIX ||
           (strstr(text, "..") && mark_best(arena, choices, count, text, read_span, diag) >= MATCH_PREFIX);
}

/* False if the machine has none. A `last` of 0 means all orders. */
static bool list_marked(struct arena *arena, const struct choice *choice, size_t last, struct run_list *runs)
{
    const struct machine *machine = choice->machine;
    const struct order *order = NULL;
    size_t first = machine->run_count;
    for (size_t i = machine->run_count, orders = 0; i-- > 0;) {
        if (!choice->holds[i])
            continue;
        orders += machine->runs[i].order != order;
        order = machine->runs[i].order;
        first = !last || orders <= last ? i : first;
    }
    for (size_t i = first; i < machine->run_count; i++)
        if (choice->holds[i])
            *PUSH(arena, runs) = &machine->runs[i];
    return order != NULL;
}

bool chosen_runs_open(struct job *job, const struct origin *origin, struct run_list *runs, struct diag *diag)
{
    const struct texts *orders = &job->options->orders;
    struct machines machines;
    *runs = (struct run_list){0};
    if (!machines_open(job, origin, &machines, diag) ||
        !subjects_require(job, &(struct subjects){.count = machines.count}, diag))
        return false;
    struct choice *choices = NEW(job->arena, struct choice, machines.count);
    for (size_t i = 0; i < machines.count; i++) {
        choices[i].machine = machines.items[i];
        choices[i].holds = NEW(job->arena, bool, machines.items[i]->run_count);
        memset(choices[i].holds, !orders->count, machines.items[i]->run_count);
    }
    for (size_t i = 0; i < orders->count; i++)
        if (!mark_order(job->arena, choices, machines.count, orders->items[i], diag))
            return false;
    size_t left_out = 0;
    for (size_t i = 0; i < machines.count; i++)
        left_out += !list_marked(job->arena, &choices[i], job->options->last, runs);
    if (left_out)
        data_notice(&job->data, "left out %zu machine%s without such an order", left_out, plural(left_out));
    return true;
}
