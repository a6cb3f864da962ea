/* `set` and `unset`. */
#include <string.h>

#include "db/catalog.h"
#include "db/read.h"
#include "db/settings.h"
#include "ui/cli/command.h"
#include "ui/cli/say.h"

static bool check_key(struct job *job, struct setting *setting, struct diag *diag)
{
    struct texts names = {0};
    for (const struct setting_key *key = setting_keys; key->name; key++) {
        *PUSH(job->arena, &names) = key->name;
        if (!is_one_of(setting->key, key->name))
            continue;
        setting->key = key->name;
        double fraction = 0;
        if (key->is_percentage)
            return !setting->value || percentage_parse(setting->value, &fraction) ||
                   FAIL(diag, NOWHERE, "%s is a percentage such as 2.5, not \"%s\"", key->name,
                        setting->value);
        if (!*setting->test && !*setting->metric)
            return FAIL(diag, NOWHERE, "say which --metric or --test that is for");
        return !setting->value || !key->values || is_one_of(setting->value, key->values) ||
               FAIL(diag, NOWHERE, "%s is one of %s, not \"%s\"", key->name, key->values, setting->value);
    }
    return FAIL(diag, NOWHERE, "there is no setting \"%s\"; there are %s", setting->key,
                texts_join(job->arena, &names, ", "));
}

/* What the cache has within the setting's scope. */
struct matches {
    struct texts tests; /* two at most */
    struct texts metrics, units;
    bool is_exact;
};

static void match_series(struct job *job, const struct setting *setting, const struct series *series,
                         struct matches *matches)
{
    if ((*setting->metric && !quantity_is_called(series->quantity, setting->metric)) ||
        !strstr(series->test, setting->test))
        return;
    const bool is_exact = !*setting->test || text_equal(series->test, setting->test);
    if (is_exact && !matches->is_exact)
        *matches = (struct matches){.is_exact = true};
    if (matches->is_exact && !is_exact)
        return;
    if (matches->tests.count < 2)
        texts_add_once(job->arena, &matches->tests, series->test);
    texts_add_once(job->arena, &matches->metrics, series->quantity->metric);
    if (!series->quantity->suite)
        texts_add_once(job->arena, &matches->units, series->quantity->unit);
}

static bool resolve_machine(const struct machines *machines, struct setting *setting, struct diag *diag)
{
    const char *prefix = setting->machine;
    size_t found = 0;
    for (size_t i = 0; *prefix && i < machines->count; i++) {
        const char *name = machines->items[i]->name;
        found += starts_with(name, prefix);
        setting->machine = starts_with(name, prefix) ? name : setting->machine;
        if (text_equal(name, prefix))
            return true;
    }
    return found < 2 || FAIL(diag, NOWHERE, "several machines start with \"%s\"", prefix);
}

static void say_reach(struct job *job, const struct setting *setting, const struct matches *matches)
{
    if (!matches->tests.count && (*setting->machine || *setting->test || *setting->metric))
        say("nothing in the cache has those names; the setting holds for what has exactly them");
    if (!*setting->metric && matches->metrics.count > 1)
        say("that holds for %s; --metric narrows it", texts_join(job->arena, &matches->metrics, ", "));
    for (size_t i = 0; text_equal(setting->key, "unit") && i < matches->units.count; i++)
        if (text_equal(matches->units.items[i], unit_parse(job->arena, setting->value).base))
            say("values whose files state a unit of that kind stay as they are");
}

/* Parts of names become whole ones. What the cache lacks is kept, for files that are not stored. */
static bool resolve_scope(struct job *job, struct setting *setting, struct diag *diag)
{
    struct machines machines;
    struct matches matches = {0};
    if (!db_read_machines(job->data.db, job->arena, &machines, diag) ||
        !resolve_machine(&machines, setting, diag))
        return false;
    for (size_t i = 0; i < machines.count; i++) {
        struct series_list list;
        if (*setting->machine && !text_equal(machines.items[i]->name, setting->machine))
            continue;
        if (!db_read_series(job->data.db, job->arena, machines.items[i], &list, diag))
            return false;
        for (size_t j = 0; j < list.count; j++)
            match_series(job, setting, &list.items[j].series, &matches);
    }
    if (!matches.is_exact && matches.tests.count > 1)
        return FAIL(diag, NOWHERE, "several tests have \"%s\" in their names, such as %s and %s",
                    setting->test, matches.tests.items[0], matches.tests.items[1]);
    if (!matches.is_exact && matches.tests.count)
        setting->test = matches.tests.items[0];
    if (setting->value)
        say_reach(job, setting, &matches);
    return true;
}

static bool write_setting(struct job *job, const char *value, struct diag *diag)
{
    const struct options *options = job->options;
    const struct texts *metrics = &options->selection.metrics;
    struct setting setting = {job->words.items[0], value, options->machine ? options->machine : "",
                              options->test ? options->test : "", metrics->count ? metrics->items[0] : ""};
    if (metrics->count > 1)
        return FAIL(diag, NOWHERE, "a setting is for one --metric");
    if (!check_key(job, &setting, diag))
        return false;

    const char *path = cache_path(job->arena, options, diag);
    job->data.db = !path ? NULL : value ? cache_create(path, diag) : db_open(path, DB_READ, diag);
    if (!job->data.db)
        return false;
    if (!value &&
        db_write_setting(job->data.db, &setting, diag)) /* it was set before the cache had such names */
        return true;
    return resolve_scope(job, &setting, diag) && db_write_setting(job->data.db, &setting, diag);
}

static bool set(struct job *job, struct diag *diag)
{
    if (job->words.count != 2)
        return FAIL(diag, NOWHERE,
                    "set needs a key and a value, as in `benchtop set better higher --metric score`");
    return write_setting(job, job->words.items[1], diag);
}

static bool unset(struct job *job, struct diag *diag)
{
    if (job->words.count != 1)
        return FAIL(diag, NOWHERE, "unset needs a key, as in `benchtop unset better --metric score`");
    return write_setting(job, NULL, diag);
}

const struct command set_command = {
    .name = "set",
    .arguments = "KEY VALUE",
    .summary = "Override what files say of a metric or a test",
    .details = "  better higher|lower   which way is good\n"
               "  unit UNIT             what the numbers are in, where files do not say\n"
               "  exact true|false      whether it is free of noise\n"
               "  threshold PCT         the smallest change that counts\n"
               "Settings are kept in the cache, and hold for PATHs too.\n",
    .examples = "  benchtop set better higher --test VectorSum\n"
                "  benchtop set unit ms --metric elapsed --machine ci-x86\n",
    .flag_groups = FLAGS_CACHE | FLAGS_SCOPING,
    .run = set,
};

const struct command unset_command = {
    .name = "unset",
    .arguments = "KEY",
    .summary = "Take a setting back",
    .details = "Give the same --machine, --test and --metric as to `set`.\n",
    .examples = "  benchtop unset better --test VectorSum\n",
    .flag_groups = FLAGS_CACHE | FLAGS_SCOPING,
    .run = unset,
};
