/* `set` and `unset`: each plans the annotations that its arguments ask for, and then stores them. */
#include <string.h>

#include "db/write/settings.h"
#include "src/base/suggest.h"
#include "src/model/selector.h"
#include "ui/cli/flag_choices.h"
#include "ui/cli/messages.h"
#include "ui/cli/scope.h"

struct request {
    const struct setting_key *key;
    const char *value, *order; /* the argument VALUE, and --order; either may be NULL */
    bool removes;              /* takes the setting back, as `unset` does */
    struct series_scope scope;
    VEC(struct annotation) annotations; /* the plan: what is to be stored */
};

static struct setting requested_setting(const struct request *request)
{
    const struct series_scope *scope = &request->scope;
    const char *value = request->removes ? NULL : request->value;
    return (struct setting){request->key->name, value, scope->machine, scope->test, scope->metric, "", 0};
}

/* Plans the setting (a NULL value removes it), and applies it in memory. Returns whether it existed. */
static bool plan_setting(struct job *job, struct request *request, struct setting setting)
{
    const struct annotation annotation = {.setting = setting};
    *PUSH(job->arena, &request->annotations) = annotation;
    const bool was_set = settings_contain(&job->workspace.settings, &annotation.setting);
    settings_put(&job->workspace.settings, &job->workspace.arena, &annotation);
    return was_set;
}

/* Plans to remove the setting where it is stored under another name of the test, or for an excluded run that
 * is gone. Returns whether there was such a setting. */
static bool plan_removal_by_name(struct job *job, struct request *request)
{
    const struct settings *settings = &job->workspace.settings;
    const struct series_scope *scope = &request->scope;
    const char *order = request->order ? request->order : request->value;
    bool found = false;
    for (size_t i = 0; i < settings->count; i++) {
        struct setting setting = settings->items[i];
        const bool is_meant =
            request->key->scope == FOR_RUN
                ? (text_equal(setting.order, order) || text_equal(setting.value, order)) &&
                      starts_with(setting.machine, scope->machine)
                : text_equal(setting.machine, scope->machine) && text_equal(setting.metric, scope->metric) &&
                      text_equal(settings_test_name(settings, setting.machine, setting.test),
                                 settings_test_name(settings, setting.machine, scope->test));
        if (!is_meant || !text_equal(setting.key, request->key->name))
            continue;
        setting.value = NULL;
        PUSH(job->arena, &request->annotations)->setting = setting;
        found = true;
    }
    return found;
}

static bool fail_not_set(struct diag *diag)
{
    return FAIL(diag, NOWHERE, "there is no such setting; `benchtop list settings` shows them");
}

/* Warns if the setting applies to more, or to less, than the user may expect. */
static void warn_about_scope(struct job *job, const struct request *request)
{
    const struct series_scope *scope = &request->scope;
    if (!scope->is_cached && (*scope->machine || *scope->test || *scope->metric))
        message_print("nothing in the cache has those names, so the setting applies only to future results "
                      "with them%s%s",
                      scope->suggestion ? "; " : "", scope->suggestion ? scope->suggestion : "");
    if (!*scope->metric && scope->metrics.count > 1 && request->key->scope != FOR_TEST)
        message_print("that holds for %s; --metric narrows it",
                      texts_join(job->arena, &scope->metrics, ", "));
    for (size_t i = 0; text_equal(request->key->name, "unit") && i < scope->units.count; i++)
        if (text_equal(scope->units.items[i], unit_parse(job->arena, request->value).base))
            message_print("values whose files state a unit of that kind stay as they are");
}

/* Fails if the alias would make a circle. Warns if the new name is unknown, or overlaps the old in time. */
static bool check_alias(struct job *job, const struct request *request, struct diag *diag)
{
    const struct series_scope *old = &request->scope;
    struct series_scope renamed = {.machine = old->machine, .test = request->value, .metric = ""};
    struct diag unused;
    if (!scope_resolve(job, &renamed, &unused) || !renamed.is_cached ||
        !text_equal(renamed.test, request->value))
        message_print("the cache has no test named exactly \"%s\" yet", request->value);
    else if (old->last && renamed.last && old->last->order->machine == renamed.last->order->machine &&
             old->last >= renamed.first && renamed.last >= old->first)
        message_print("both names were in use at %s; where a run has both, their samples are pooled",
                      MAX(old->first, renamed.first)->order->label);
    return !text_equal(settings_test_name(&job->workspace.settings, old->machine, request->value),
                       old->test) ||
           FAIL(diag, NOWHERE, "\"%s\" goes by the name \"%s\" already", request->value, old->test);
}

/* Plans to set or remove a setting for tests or metrics, after completing their names from the cache. */
static bool plan_for_series(struct job *job, struct request *request, struct diag *diag)
{
    const struct series_scope *scope = &request->scope;
    if (request->order)
        return FAIL(diag, NOWHERE, "%s holds for all orders", request->key->name);
    if (request->key->scope == FOR_TEST && (!*scope->test || *scope->metric))
        return FAIL(diag, NOWHERE, "say the old name as --test, and no --metric");
    if (request->key->scope == FOR_NAMED_SERIES && !*scope->test && !*scope->metric)
        return FAIL(diag, NOWHERE, "say which --metric or --test that is for");
    if (request->removes && plan_setting(job, request, requested_setting(request)))
        return true; /* it was set before the cache had such names */
    if (!scope_resolve(job, &request->scope, diag))
        return false;
    if (request->removes)
        return plan_setting(job, request, requested_setting(request)) || plan_removal_by_name(job, request) ||
               fail_not_set(diag);
    if (request->key->scope == FOR_TEST && !check_alias(job, request, diag))
        return false;
    warn_about_scope(job, request);
    plan_setting(job, request, requested_setting(request));
    return true;
}

/* Plans to set or remove a machine's headline, after completing the metric's name from the cache. */
static bool plan_headline(struct job *job, struct request *request, struct diag *diag)
{
    struct series_scope *scope = &request->scope;
    if (request->order || *scope->test || *scope->metric)
        return FAIL(diag, NOWHERE, "headline takes only --machine, as in `benchtop set headline cpu_time`");
    if (request->removes)
        return plan_for_series(job, request, diag);
    scope->metric = request->value;
    if (!scope_resolve(job, scope, diag))
        return false;
    warn_about_scope(job, request);
    request->value = scope->metric;
    scope->metric = "";
    plan_setting(job, request, requested_setting(request));
    return true;
}

static bool parse_requested_order(struct job *job, const struct request *request, struct run_sets *run_sets,
                                  struct diag *diag)
{
    const char *order = request->order ? request->order : request->value;
    if (*request->scope.test || *request->scope.metric)
        return FAIL(diag, NOWHERE, "%s holds for all tests and metrics", request->key->name);
    if (!order)
        return FAIL(diag, NOWHERE, "say which order; `benchtop list settings` shows them");
    if (!selector_parse(job->arena, &job->workspace.machines, job->options->machine,
                        strchr(order, '@') ? order : arena_printf(job->arena, "@%s", order), run_sets, diag))
        return false;
    message_dated_orders(order, run_sets);
    return true;
}

/* Plans to remove the pinned baseline of --machine, or else of every machine. */
static bool plan_unpinning(struct job *job, struct request *request, struct diag *diag)
{
    for (size_t i = 0; i < job->workspace.settings.count; i++) {
        struct setting setting = job->workspace.settings.items[i];
        setting.value = NULL;
        if (text_equal(setting.key, request->key->name) &&
            (!*request->scope.machine || text_equal(setting.machine, request->scope.machine)))
            *PUSH(job->arena, &request->annotations) = (struct annotation){.setting = setting};
    }
    return request->annotations.count || fail_not_set(diag);
}

static bool plan_baseline(struct job *job, struct request *request, struct diag *diag)
{
    struct run_sets run_sets;
    if (request->removes)
        return scope_resolve(job, &request->scope, diag) && plan_unpinning(job, request, diag);
    if (!parse_requested_order(job, request, &run_sets, diag))
        return false;
    for (size_t i = 0; i < run_sets.count; i++) {
        const struct order *order = run_sets.items[i].order;
        plan_setting(job, request, baseline_setting(order, request->order ? request->value : order->label));
        message_print("the baseline of %s is %s", order->machine->name, order->label);
    }
    return true;
}

static bool plan_exclusion(struct job *job, struct request *request, struct diag *diag)
{
    struct run_sets run_sets;
    bool was_set = false;
    request->removes = request->removes || (request->order && is_one_of(request->value, "false|no"));
    if (!parse_requested_order(job, request, &run_sets, diag))
        return request->removes && plan_removal_by_name(job, request);
    for (size_t i = 0; i < run_sets.count; i++) {
        const struct run_range runs = run_set_runs(run_sets.items[i]);
        for (const struct run_entry *run = runs.first; run != runs.end; run++)
            was_set =
                plan_setting(job, request, exclusion_setting(job->arena, run, !request->removes)) || was_set;
        if (!request->removes)
            message_print("%s@%s is excluded", runs.first->order->machine->name,
                          run_set_label(job->arena, run_sets.items[i]));
    }
    return was_set || !request->removes || plan_removal_by_name(job, request) || fail_not_set(diag);
}

static bool (*const planners[])(struct job *job, struct request *request, struct diag *diag) = {
    [FOR_NAMED_SERIES] = plan_for_series, [FOR_ANY_SERIES] = plan_for_series,
    [FOR_TEST] = plan_for_series,         [FOR_MACHINE] = plan_baseline,
    [FOR_RUN] = plan_exclusion,           [FOR_ALL_SERIES] = plan_headline,
};

static bool parse_key(struct job *job, struct request *request, struct diag *diag)
{
    struct texts names = {0};
    for (request->key = setting_keys; request->key->name; request->key++) {
        if (is_one_of(job->words.items[0], request->key->name))
            return true;
        *PUSH(job->arena, &names) = request->key->name;
    }
    return FAIL(diag, NOWHERE, "there is no setting \"%s\"; %s", job->words.items[0],
                suggest_or_list(job->arena, job->words.items[0], &names));
}

static bool fail_unknown_value(struct arena *arena, const struct request *request, struct diag *diag)
{
    struct texts values = {0};
    struct diag reason;
    for (char *rest = arena_copy(arena, request->key->values); rest;)
        *PUSH(arena, &values) = strsep(&rest, "|");
    fail_not_one_of(arena, request->value, &values, &reason);
    return FAIL(diag, NOWHERE, "%s: %s", request->key->name, reason.text);
}

/* Checks the value. `mute TEST` is `mute true --test TEST`; `mute` and `exclude --order` imply "true". */
static bool parse_value(struct arena *arena, struct request *request, struct diag *diag)
{
    const struct setting_key *key = request->key;
    const bool is_mute = text_equal(key->name, "mute");
    double fraction = 0;
    if (is_mute && request->value && !*request->scope.test && !is_one_of(request->value, key->values)) {
        request->scope.test = request->value;
        request->value = NULL;
    }
    if (!request->value && (is_mute || (key->scope == FOR_RUN && request->order)))
        request->value = "true";
    if (request->removes)
        return true;
    if (!request->value || !*request->value)
        return FAIL(diag, NOWHERE, "%s needs a value; `benchtop set --help` says which", key->name);
    if (text_equal(key->name, "threshold") && !percentage_parse(request->value, &fraction))
        return FAIL(diag, NOWHERE, "%s is a percentage such as 2.5, not \"%s\"", key->name, request->value);
    return !key->values || is_one_of(request->value, key->values) || fail_unknown_value(arena, request, diag);
}

static bool run(struct job *job, struct diag *diag)
{
    const bool removes = text_equal(job->command->name, "unset");
    struct request request = {.value = job->words.count > 1 ? job->words.items[1] : NULL,
                              .order = job->options->order,
                              .removes = removes};
    if (job->words.count < 1 || job->words.count > 2)
        return FAIL(diag, NOWHERE,
                    removes
                        ? "unset needs a key, as in `benchtop unset better --metric score`"
                        : "set needs a key and a value, as in `benchtop set better higher --metric score`");
    return scope_from_options(job->options, &request.scope, diag) && parse_key(job, &request, diag) &&
           parse_value(job->arena, &request, diag) &&
           scope_open_cache(job, removes ? DB_READ : DB_WRITE, diag) &&
           planners[request.key->scope](job, &request, diag) &&
           db_write_annotations(job->workspace.db, request.annotations.items, request.annotations.count,
                                diag);
}

const struct command set_command = {
    .name = "set",
    .arguments = "KEY VALUE",
    .summary = "Change how results are read and judged: units, thresholds, baselines and more",
    .topic = TOPIC_ANNOTATE,
    .label = "unit, baseline, threshold",
    .manual = "benchtop-import",
    .details = "KEY and VALUE are one of these:\n"
               "  better higher|lower   which direction is an improvement\n"
               "  unit UNIT             the unit of values whose files state none\n"
               "  exact true|false      whether a metric is free of noise, as a size is\n"
               "  threshold PCT         the smallest change that counts, in percent\n"
               "  mute TEST             hide the test, and never fail a gate on it\n"
               "  headline METRIC       the metric that comes first in reports and histories\n"
               "  alias NEW --test OLD  join the histories of a test that was renamed\n"
               "  baseline ORDER        the fixed reference; `NAME --order ORDER` also names it\n"
               "  exclude ORDER[#N]     ignore a bad order (revision), or only its Nth run\n"
               "Settings are kept in the cache, and also apply to files that are only opened.\n",
    .examples = "  benchtop set better higher --test VectorSum\n"
                "  benchtop set unit ms --metric elapsed --machine ci-x86\n"
                "  benchtop set baseline release-18 --order 9f31c2e\n",
    .flag_groups = FLAGS_CACHE | FLAGS_SCOPING | FLAGS_ONE_ORDER,
    .run = run,
};

const struct command unset_command = {
    .name = "unset",
    .arguments = "KEY [VALUE]",
    .summary = "Remove a setting that `benchtop set` made",
    .topic = TOPIC_ANNOTATE,
    .label = "remove a setting",
    .manual = "benchtop-import",
    .details = "Give the same --machine, --test and --metric that you gave to `set`.\n"
               "`benchtop list settings` shows the settings.\n",
    .examples = "  benchtop unset better --test VectorSum\n"
                "  benchtop unset exclude '1042#2'\n",
    .flag_groups = FLAGS_CACHE | FLAGS_SCOPING | FLAGS_ONE_ORDER,
    .run = run,
};
