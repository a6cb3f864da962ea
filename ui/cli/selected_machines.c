#include "ui/cli/selected_machines.h"

#include "ui/workspace/command_columns.h"
#include "ui/workspace/open.h"

enum { MAX_LISTED = 12 };

static const char *list_some(struct arena *arena, struct texts names)
{
    const size_t count = names.count;
    names.count = MIN(count, MAX_LISTED);
    const char *list = texts_join(arena, &names, ", ");
    return count > MAX_LISTED ? arena_printf(arena, "%s and %zu more", list, count - MAX_LISTED) : list;
}

static const struct machine *find_machine(struct job *job, const char *wanted, struct diag *diag)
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
                 list_some(job->arena, candidates));
    else if (!found)
        diag_set(diag, NOWHERE, "there is no machine \"%s\"; there %s %s", wanted,
                 names.count == 1 ? "is" : "are", list_some(job->arena, names));
    return candidates.count == 1 ? found : NULL;
}

/* They keep the data's sequence, and one that is named twice counts once. */
static bool choose_machines(struct job *job, struct machines *chosen, struct diag *diag)
{
    const struct texts *wanted = &job->options->machines;
    const struct machine **named = NEW(job->arena, const struct machine *, wanted->count);
    for (size_t i = 0; job->workspace.machines.count && i < wanted->count; i++) {
        named[i] = find_machine(job, wanted->items[i], diag);
        if (!named[i])
            return false;
    }
    for (size_t i = 0; i < job->workspace.machines.count; i++) {
        bool is_chosen = !wanted->count;
        for (size_t j = 0; j < wanted->count; j++)
            is_chosen = is_chosen || named[j] == job->workspace.machines.items[i];
        if (is_chosen)
            *PUSH(job->arena, chosen) = job->workspace.machines.items[i];
    }
    return true;
}

static bool check_metric(struct job *job, const struct machines *machines, const char *name,
                         struct diag *diag)
{
    struct texts names = {0};
    for (size_t i = 0; i < machines->count; i++) {
        const struct machine *machine = machines->items[i];
        for (size_t j = 0; j < machine->metric_count; j++) {
            if (metric_is_called(&machine->metrics[j], name))
                return true;
            if (!machine->metrics[j].is_label)
                texts_add_once(job->arena, &names, machine->metrics[j].name);
        }
    }
    return FAIL(diag, NOWHERE, "there is no metric \"%s\"; there %s %s", name, names.count > 1 ? "are" : "is",
                names.count ? list_some(job->arena, names) : "none");
}

static bool check_metrics(struct job *job, const struct machines *machines, struct diag *diag)
{
    const struct options *options = job->options;
    for (size_t i = 0; i < options->selection.metrics.count; i++)
        if (!check_metric(job, machines, options->selection.metrics.items[i], diag))
            return false;
    for (size_t i = 0; i < options->directions.count; i++)
        if (!check_metric(job, &job->workspace.machines, options->directions.items[i].metric, diag))
            return false;
    return true;
}

/* The worst match among the stated orders. */
static enum match read_run_sets(const struct options *options, struct subject *subject, struct diag *diag)
{
    enum match worst =
        options->order ? run_set_parse(subject->machine, options->order, &subject->only, diag) : MATCH_EXACT;
    for (enum role role = 0; role < ROLE_COUNT && worst >= MATCH_PREFIX; role++) {
        const enum match match =
            options->run_sets[role]
                ? run_set_parse(subject->machine, options->run_sets[role], &subject->run_sets[role], diag)
                : MATCH_EXACT;
        worst = MIN(worst, match);
    }
    return worst;
}

/* "12" is not a prefix of one machine's "120" while another machine has an order "12". */
static bool keep_best_matches(struct job *job, const struct machines *machines, struct subjects *subjects,
                              struct diag *diag)
{
    enum match best = MATCH_NONE;
    for (size_t i = 0; i < machines->count; i++) {
        struct subject subject = {.machine = machines->items[i]};
        struct diag reason;
        const enum match match = read_run_sets(job->options, &subject, &reason);
        if (match < MATCH_PREFIX && (match > best || !i))
            *diag = reason;
        subjects->count = match > best ? 0 : subjects->count;
        best = MAX(best, match);
        if (match == best && match >= MATCH_PREFIX)
            *PUSH(job->arena, subjects) = subject;
    }
    const size_t left_out = machines->count - subjects->count;
    if (subjects->count && left_out)
        workspace_notice(&job->workspace, "left out %zu machine%s without such an order", left_out,
                         plural(left_out));
    return subjects->count > 0;
}

bool machines_open(struct job *job, const struct input_spec *input, struct machines *machines,
                   struct diag *diag)
{
    *machines = (struct machines){0};
    return workspace_open(&job->workspace, input, diag) && choose_machines(job, machines, diag) &&
           (!machines->count || check_metrics(job, machines, diag));
}

bool subjects_open(struct job *job, const struct input_spec *input, struct subjects *subjects,
                   struct diag *diag)
{
    struct machines machines;
    *subjects = (struct subjects){0};
    return machines_open(job, input, &machines, diag) &&
           (!machines.count || keep_best_matches(job, &machines, subjects, diag));
}

bool subjects_require(struct job *job, const struct subjects *subjects, struct diag *diag)
{
    if (!subjects->count && job->workspace.profile_files.count)
        return FAIL(diag, NOWHERE,
                    "there are no runs, only profiles or traces; `benchtop profile` and `benchtop trace` "
                    "print those");
    const char *path = subjects->count ? NULL : cache_path(job->arena, job->options->cache, diag);
    return subjects->count || FAIL(diag, WHOLE_FILE(path),
                                   "the cache holds no runs; `benchtop import PATH` stores some, and "
                                   "`benchtop demo` shows samples");
}

bool subjects_split_commands(struct job *job, struct subjects *subjects, struct diag *diag)
{
    const char *const *stated = job->options->run_sets;
    if (stated[CURRENT] || stated[PREVIOUS] || stated[BASELINE])
        return true;
    if (!commands_to_columns(&job->workspace, diag))
        return false;
    if (job->workspace.columns == COLUMNS_OF_COMMANDS)
        subjects->items[0] = (struct subject){.machine = job->workspace.machines.items[0]};
    return true;
}
