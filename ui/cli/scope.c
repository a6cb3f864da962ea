#include "ui/cli/scope.h"

#include <string.h>

#include "db/read/catalog.h"
#include "db/read/measurements.h"
#include "db/write/settings.h"
#include "src/base/suggest.h"
#include "src/model/apply_settings.h"

bool scope_from_options(const struct options *options, struct series_scope *scope, struct diag *diag)
{
    const struct texts *metrics = &options->selection.metrics;
    *scope = (struct series_scope){.machine = options->machine ? options->machine : "",
                                   .test = options->test ? options->test : "",
                                   .metric = metrics->count ? metrics->items[0] : ""};
    return (metrics->count < 2 && options->machines.count < 2 && options->orders.count < 2) ||
           FAIL(diag, NOWHERE, "that is for one --machine, --order and --metric at a time");
}

bool scope_open_cache(struct job *job, enum db_access access, struct diag *diag)
{
    struct workspace *workspace = &job->workspace;
    workspace->db = workspace_connect_cache(workspace, access, diag);
    if (!workspace->db || !db_read_settings(workspace->db, &workspace->arena, &workspace->settings, diag) ||
        !db_read_machines(workspace->db, &workspace->arena, &workspace->machines, diag))
        return false;
    for (size_t i = 0; i < workspace->machines.count; i++)
        machine_apply_order_settings(workspace->machines.items[i], &workspace->settings);
    return true;
}

struct matches {
    struct texts tests; /* two at most, which is enough to show that a name is ambiguous */
    struct texts metrics, units;
    const struct series_entry *latest; /* the last to be added */
    bool is_exact;                     /* the scope names the test in full, or names none */
};

/* Adds the series to `matches` if it is in the scope. An exact test name displaces all partial matches. */
static void add_if_matching(struct arena *arena, const struct series_scope *scope,
                            const struct series_entry *entry, struct matches *matches)
{
    const struct series *series = &entry->series;
    if ((*scope->metric && !metric_has_name(series->metric, scope->metric)) ||
        !strstr(series->test, scope->test))
        return;
    const bool is_exact = !*scope->test || text_equal(series->test, scope->test);
    if (is_exact && !matches->is_exact)
        *matches = (struct matches){.is_exact = true};
    if (matches->is_exact && !is_exact)
        return;
    matches->latest = entry;
    if (matches->tests.count < 2)
        texts_add_once(arena, &matches->tests, series->test);
    texts_add_once(arena, &matches->metrics, series->metric->name);
    if (!metric_is_from_lnt(series->metric))
        texts_add_once(arena, &matches->units, series->metric->unit);
}

/* Completes a unique prefix of a machine's name. Fails only if the prefix is ambiguous. */
static bool resolve_machine(const struct machines *machines, struct series_scope *scope, struct diag *diag)
{
    const char *prefix = scope->machine;
    size_t found = 0;
    for (size_t i = 0; *prefix && i < machines->count; i++) {
        const char *name = machines->items[i]->name;
        found += starts_with(name, prefix);
        scope->machine = starts_with(name, prefix) ? name : scope->machine;
        if (text_equal(name, prefix))
            return true;
    }
    return found < 2 || FAIL(diag, NOWHERE, "several machines start with \"%s\"", prefix);
}

/* Every name that a scope could have meant. */
struct known_names {
    struct texts machines, tests, metrics;
};

/* "Did you mean" for the first of the scope's names that is unknown and close to a known one; else NULL. */
static const char *suggest_name(struct arena *arena, const struct series_scope *scope,
                                const struct known_names *known)
{
    const char *typed[] = {scope->machine, scope->metric, scope->test}, *question = NULL;
    const struct texts *names[] = {&known->machines, &known->metrics, &known->tests};
    for (size_t i = 0; !question && i < COUNT_OF(typed); i++)
        question = texts_have(names[i], typed[i]) ? NULL : did_you_mean(arena, typed[i], names[i], NULL);
    return question;
}

bool scope_resolve(struct job *job, struct series_scope *scope, struct diag *diag)
{
    const struct machines *machines = &job->workspace.machines;
    struct matches matches = {0};
    struct known_names known = {0};
    if (!resolve_machine(machines, scope, diag))
        return false;
    for (size_t i = 0; i < machines->count; i++) {
        struct series_list list;
        *PUSH(job->arena, &known.machines) = machines->items[i]->name;
        if (*scope->machine && !text_equal(machines->items[i]->name, scope->machine))
            continue;
        if (!db_read_series_list(job->workspace.db, job->arena, machines->items[i], &list, diag))
            return false;
        for (size_t j = 0; j < list.count; j++) {
            add_if_matching(job->arena, scope, &list.items[j], &matches);
            *PUSH(job->arena, &known.tests) = list.items[j].series.test;
            *PUSH(job->arena, &known.metrics) = list.items[j].series.metric->name;
        }
    }
    if (!matches.is_exact && matches.tests.count > 1)
        return FAIL(diag, NOWHERE, "several tests have \"%s\" in their names, such as %s and %s", scope->test,
                    matches.tests.items[0], matches.tests.items[1]);
    if (!matches.is_exact && matches.tests.count)
        scope->test = matches.tests.items[0];
    if (*scope->metric && matches.metrics.count == 1)
        scope->metric = matches.metrics.items[0];
    scope->is_cached = matches.tests.count > 0;
    scope->suggestion = scope->is_cached ? NULL : suggest_name(job->arena, scope, &known);
    scope->first = matches.latest ? matches.latest->first : NULL;
    scope->last = matches.latest ? matches.latest->last : NULL;
    scope->metrics = matches.metrics;
    scope->units = matches.units;
    return true;
}
