#include "ui/cli/selected_machines.h"

#include "src/base/suggest.h"
#include "ui/workspace/command_columns.h"
#include "ui/workspace/open.h"

enum { MAX_LISTED = 12 };

const struct machine *find_named_machine(struct job *job, const char *wanted, struct diag *diag)
{
    const struct machine *found = NULL;
    struct texts names = {0}, candidates = {0};
    for (size_t i = 0; i < job->workspace.machines.count; i++) {
        const struct machine *machine = job->workspace.machines.items[i];
        if (text_equal(machine->name, wanted))
            return machine;
        *PUSH(job->arena, &names) = machine->name;
        if (starts_with(machine->name, wanted)) {
            *PUSH(job->arena, &candidates) = machine->name;
            found = machine;
        }
    }
    if (candidates.count > 1)
        diag_set(diag, NOWHERE, "several machines start with \"%s\": %s", wanted,
                 join_first_names(job->arena, candidates, MAX_LISTED));
    else if (!found)
        diag_set(diag, NOWHERE, "there is no machine \"%s\"; %s", wanted,
                 suggest_or_list(job->arena, wanted, &names));
    return candidates.count == 1 ? found : NULL;
}

struct texts all_machine_names(struct arena *arena, const struct workspace *workspace)
{
    struct texts names = {0};
    for (size_t i = 0; i < workspace->machines.count; i++)
        *PUSH(arena, &names) = workspace->machines.items[i]->name;
    for (size_t i = 0; i < workspace->profile_files.count; i++)
        texts_add_once(arena, &names, workspace->profile_files.items[i].machine);
    return names;
}

bool check_machine_prefixes(struct job *job, const struct workspace *workspace, struct diag *diag)
{
    const struct texts names = all_machine_names(job->arena, workspace), *wanted = &job->options->machines;
    for (size_t i = 0; names.count && i < wanted->count; i++) {
        bool is_known = false;
        for (size_t j = 0; j < names.count; j++)
            is_known = is_known || starts_with(names.items[j], wanted->items[i]);
        if (!is_known)
            return FAIL(diag, NOWHERE, "there is no machine \"%s\"; %s", wanted->items[i],
                        suggest_or_list(job->arena, wanted->items[i], &names));
    }
    return true;
}

/* Whether --fail-on, without --machine, judges histories. Saved pairs must then neither trip the gate nor
 * pass for the newest results. */
static bool gates_histories(const struct job *job)
{
    const struct machines *machines = &job->workspace.machines;
    bool has_history = false;
    for (size_t i = 0; i < machines->count; i++)
        has_history = has_history || !machine_has_only_pairs(machines->items[i]);
    return has_history && job->options->fail_on && !job->options->machines.count && !job->workspace.columns;
}

/* Lists the machines of --machine, or else all, each once and in the workspace's sequence. */
static bool select_machines(struct job *job, struct machines *chosen, struct diag *diag)
{
    const struct texts *wanted = &job->options->machines;
    const struct machine **named = NEW(job->arena, const struct machine *, wanted->count);
    if (!job->workspace.machines.count)
        return check_machine_prefixes(job, &job->workspace, diag);
    for (size_t i = 0; i < wanted->count; i++) {
        named[i] = find_named_machine(job, wanted->items[i], diag);
        if (!named[i])
            return false;
    }
    for (size_t i = 0; i < job->workspace.machines.count; i++) {
        bool is_chosen = !wanted->count;
        for (size_t j = 0; j < wanted->count; j++)
            is_chosen = is_chosen || named[j] == job->workspace.machines.items[i];
        if (is_chosen && machine_has_only_pairs(job->workspace.machines.items[i]) && gates_histories(job))
            workspace_notice(&job->workspace,
                             "--fail-on left out the saved pairs of %s; --machine chooses them",
                             job->workspace.machines.items[i]->name);
        else if (is_chosen)
            *PUSH(job->arena, chosen) = job->workspace.machines.items[i];
    }
    return true;
}

static bool check_metric_exists(struct job *job, const struct machines *machines, const char *name,
                                struct diag *diag)
{
    struct texts names = {0};
    for (size_t i = 0; i < machines->count; i++) {
        const struct machine *machine = machines->items[i];
        for (size_t j = 0; j < machine->metric_count; j++) {
            if (metric_has_name(&machine->metrics[j], name))
                return true;
            if (!machine->metrics[j].is_label)
                texts_add_once(job->arena, &names, machine->metrics[j].name);
        }
    }
    return FAIL(diag, NOWHERE, "there is no metric \"%s\"; %s", name,
                suggest_or_list(job->arena, name, &names));
}

static bool check_named_metrics_exist(struct job *job, const struct machines *machines, struct diag *diag)
{
    const struct options *options = job->options;
    for (size_t i = 0; i < options->selection.metrics.count; i++)
        if (!check_metric_exists(job, machines, options->selection.metrics.items[i], diag))
            return false;
    for (size_t i = 0; i < options->directions.count; i++)
        if (!check_metric_exists(job, &job->workspace.machines, options->directions.items[i].metric, diag))
            return false;
    return true;
}

/* --order at index 0, and then the order of each role; NULL unless stated. */
static const char *stated_order(const struct options *options, size_t index)
{
    return index ? options->role_orders[index - 1] : options->order;
}

/* Fills in the run sets that the options state, and returns a score that rises with the worst match of a
 * label, and is higher without a date. A score below MATCH_DATE is the match that failed. */
static uint32_t parse_stated_orders(const struct options *options, struct selected_machine *selected,
                                    struct diag *diag)
{
    enum match worst_label = MATCH_EXACT;
    bool has_date = false;
    for (size_t i = 0; i <= ROLE_COUNT; i++) {
        const char *text = stated_order(options, i);
        struct run_set *run_set = i ? &selected->run_sets[i - 1] : &selected->only_runs;
        const enum match match = text ? run_set_parse(selected->machine, text, run_set, diag) : MATCH_EXACT;
        if (match < MATCH_DATE)
            return match;
        has_date = has_date || match == MATCH_DATE;
        worst_label = match == MATCH_DATE ? worst_label : MIN(worst_label, match);
    }
    return 2 * worst_label + !has_date;
}

/* Selects the machines on which the stated orders match best, with a notice of the others; fails if none has
 * them. "12" is not taken as a prefix of one machine's "120" while another machine has an order "12". */
static bool keep_best_matches(struct job *job, const struct machines *machines,
                              struct selected_machines *selected, struct diag *diag)
{
    uint32_t best = MATCH_NONE;
    for (size_t i = 0; i < machines->count; i++) {
        struct selected_machine candidate = {.machine = machines->items[i]};
        struct diag reason;
        const uint32_t match = parse_stated_orders(job->options, &candidate, &reason);
        if (match < MATCH_DATE && (match > best || !i))
            *diag = reason;
        selected->count = match > best ? 0 : selected->count;
        best = MAX(best, match);
        if (match == best && match >= MATCH_DATE)
            *PUSH(job->arena, selected) = candidate;
    }
    const size_t left_out = machines->count - selected->count;
    if (selected->count && left_out)
        workspace_notice(&job->workspace, "left out %zu machine%s without such an order", left_out,
                         plural(left_out));
    for (size_t i = 0; !selected->count && i <= ROLE_COUNT; i++)
        if (stated_order(job->options, i) &&
            describe_unknown_order(machines, stated_order(job->options, i), diag))
            break;
    return selected->count > 0;
}

bool open_and_select_machines(struct job *job, const struct input_spec *input, struct machines *machines,
                              struct diag *diag)
{
    *machines = (struct machines){0};
    return workspace_open(&job->workspace, input, diag) && select_machines(job, machines, diag) &&
           (!machines->count || check_named_metrics_exist(job, machines, diag));
}

bool selected_machines_open(struct job *job, const struct input_spec *input,
                            struct selected_machines *selected, struct diag *diag)
{
    struct machines machines;
    *selected = (struct selected_machines){0};
    return open_and_select_machines(job, input, &machines, diag) &&
           (!machines.count || keep_best_matches(job, &machines, selected, diag));
}

bool selected_machines_require(struct job *job, const struct input_spec *input,
                               struct selected_machines *selected, struct diag *diag)
{
    return selected_machines_open(job, input, selected, diag) &&
           (selected->count || fail_without_runs(job, diag));
}

bool fail_without_runs(struct job *job, struct diag *diag)
{
    if (job->workspace.profile_files.count)
        return FAIL(diag, NOWHERE,
                    "there are no runs, only profiles or traces; `benchtop profile` and `benchtop trace` "
                    "print those");
    const char *path = cache_path(job->arena, job->options->cache, diag);
    return FAIL(diag, WHOLE_FILE(path),
                "the cache holds no runs; `benchtop import PATH` stores some, and "
                "`benchtop demo` shows samples");
}

bool show_commands_as_columns(struct job *job, struct selected_machines *selected, struct diag *diag)
{
    const char *const *stated = job->options->role_orders;
    if (stated[CURRENT] || stated[PREVIOUS] || stated[BASELINE])
        return true;
    if (!commands_to_columns(&job->workspace, diag))
        return false;
    if (job->workspace.columns == COLUMNS_OF_COMMANDS)
        selected->items[0] = (struct selected_machine){.machine = job->workspace.machines.items[0]};
    return true;
}

const struct selected_machine *most_recent_machine(const struct selected_machines *selected)
{
    const struct selected_machine *best = NULL;
    const struct run_entry *latest = NULL;
    for (size_t i = 0; i < selected->count; i++) {
        const struct machine *machine = selected->items[i].machine;
        const struct run_entry *run = &machine->runs[machine->run_count - 1];
        if (!latest || run->time > latest->time || (run->time == latest->time && run->id > latest->id)) {
            latest = run;
            best = &selected->items[i];
        }
    }
    return best;
}
