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
        return !setting->value || !key->values || is_one_of(setting->value, key->values) ||
               FAIL(diag, NOWHERE, "%s is one of %s, not \"%s\"", key->name, key->values, setting->value);
    }
    return FAIL(diag, NOWHERE, "there is no setting \"%s\"; there are %s", setting->key,
                texts_join(job->arena, &names, ", "));
}

/* Names that the cache has, within the setting's scope. */
struct matches {
    struct texts tests; /* two at most */
    bool is_exact;
};

static void match_series(struct job *job, const struct setting *setting, const struct series *series,
                         struct matches *matches)
{
    if ((*setting->metric && !quantity_is_called(series->quantity, setting->metric)) ||
        !strstr(series->test, setting->test))
        return;
    matches->is_exact = matches->is_exact || !*setting->test || text_equal(series->test, setting->test);
    if (matches->tests.count < 2)
        texts_add_once(job->arena, &matches->tests, series->test);
}

/* A part of a test's name becomes the whole. What the cache lacks is kept, for files that are not stored. */
static bool resolve_scope(struct job *job, struct setting *setting, struct diag *diag)
{
    struct machines machines;
    struct matches matches = {0};
    if (!db_read_machines(job->data.db, job->arena, &machines, diag))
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
    if (!matches.tests.count && setting->value)
        say("nothing in the cache has those names; the setting holds for what has exactly them");
    if (!matches.tests.count || matches.is_exact)
        return true;
    const char *part = setting->test;
    setting->test = matches.tests.items[0];
    return matches.tests.count == 1 ||
           FAIL(diag, NOWHERE, "several tests have \"%s\" in their names, such as %s and %s", part,
                matches.tests.items[0], matches.tests.items[1]);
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
    if (!*setting.test && !*setting.metric)
        return FAIL(diag, NOWHERE, "say which --metric or --test that is for");
    const char *path = cache_path(job->arena, options, diag);
    job->data.db = path ? cache_create(path, diag) : NULL;
    return job->data.db && resolve_scope(job, &setting, diag) &&
           db_write_setting(job->data.db, &setting, diag);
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
               "  unit UNIT             what the numbers that `export` shows are in\n"
               "  exact true|false      whether it is free of noise\n"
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
