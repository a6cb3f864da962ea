#include "src/export/lnt_report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/export/redact.h"
#include "src/import/lnt/report.h"
#include "src/import/lnt/suite.h"

static const char *print_and_delete(struct arena *arena, cJSON *value)
{
    if (!value)
        out_of_memory();
    const char *text = json_text(arena, value);
    cJSON_Delete(value);
    return text;
}

/* The text as a string of JSON, and so of YAML. */
static const char *quoted(struct arena *arena, const char *text)
{
    const char *list = print_and_delete(arena, cJSON_CreateStringArray(&text, 1));
    return arena_copy_part(arena, list + 1, strlen(list) - 2);
}

static void record_loss(struct lnt_draft *draft, enum loss loss, const char *what)
{
    texts_add_once(draft->arena, &draft->lost[loss], what);
}

/* Sets `suite` and `suite_name` from the run's metrics, or from its machine's if it has no measurements. */
static void choose_suite(struct lnt_draft *draft)
{
    struct metric_list metrics = {0};
    for (size_t i = 0; i < draft->results.count; i++)
        if (draft->results.items[i].measurement)
            *PUSH(draft->arena, &metrics) = draft->results.items[i].measurement->metric;
    const struct machine *machine = draft->run->order->machine;
    const size_t borrowed = metrics.count ? 0 : machine->metric_count;
    for (size_t i = 0; i < borrowed; i++)
        *PUSH(draft->arena, &metrics) = &machine->metrics[i];
    draft->suite = lnt_suite_choose(draft->arena, draft->schemas, &metrics, &draft->suite_name);
}

/* Undoes a scaling exactly: returns a number that scales to `value`, with few digits if possible. */
static double unscaled(double value, struct scale scale)
{
    if (scale.multiplier == scale.divisor)
        return value;
    const double near = value * scale.divisor / scale.multiplier;
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", near);
    const double candidates[] = {strtod(digits, NULL), near, nextafter(near, INFINITY),
                                 nextafter(near, -INFINITY)};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (scaled(candidates[i], scale) == value)
            return candidates[i];
    return near;
}

/* Adds the samples, unscaled, and under any `status_field` a status for each, as LNT's graphs judge each row
 * alone. In LNT, 1 is a failure and 2 an expected failure. */
static void add_samples(cJSON *entry, const struct measurement *measurement, const char *field,
                        struct scale scale, const char *status_field)
{
    cJSON *values = measurement->samples.count ? cJSON_AddArrayToObject(entry, field) : NULL;
    for (size_t i = 0; i < measurement->samples.count; i++)
        cJSON_AddItemToArray(
            values, cJSON_CreateRaw(number_exact(unscaled(measurement->samples.items[i], scale)).text));
    cJSON *statuses = status_field ? cJSON_AddArrayToObject(entry, status_field) : NULL;
    for (size_t i = 0; statuses && i < MAX(measurement->samples.count, 1); i++)
        cJSON_AddItemToArray(statuses, cJSON_CreateNumber(measurement->status == STATUS_FAIL ? 1 : 2));
}

/* The object whose "name" is `test` followed by `suffix`, in `entries`, which are those of one test. */
static cJSON *find_or_add_entry(struct lnt_draft *draft, cJSON *entries, const char *test, const char *suffix)
{
    const char *name = arena_printf(draft->arena, "%s%s", test, suffix);
    for (cJSON *entry = entries->child; entry; entry = entry->next)
        if (text_equal(json_string(entry, "name"), name))
            return entry;
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "name", name);
    cJSON_AddItemToArray(entries, entry);
    return entry;
}

static void add_alias_once(struct lnt_draft *draft, const struct metric_alias *alias)
{
    for (size_t i = 0; i < draft->aliases.count; i++)
        if (text_equal(draft->aliases.items[i].field, alias->field) &&
            text_equal(draft->aliases.items[i].suffix, alias->suffix))
            return;
    *PUSH(draft->arena, &draft->aliases) = *alias;
}

/* Adds a measurement, under an alias if the suite lacks its metric, and records what is lost. A result that
 * did not pass is left out where no status can say so, or LNT would take it as good. */
static void add_measurement(struct lnt_draft *draft, cJSON *entries, const char *test,
                            const struct measurement *measurement)
{
    const struct metric *metric = measurement->metric;
    struct scale scale = UNSCALED;
    const bool is_in_suite = lnt_suite_accepts(draft->arena, draft->suite, metric, &scale);
    const struct metric_alias alias =
        is_in_suite ? (struct metric_alias){.field = metric->name, .suffix = ""}
                    : metric_alias_choose(draft->arena, draft->run->order->machine, metric);
    const bool has_failed = measurement->status == STATUS_FAIL || measurement->status == STATUS_XFAIL;
    const char *status_field =
        alias.field && has_failed ? lnt_status_field(draft->arena, draft->suite, alias.field) : NULL;
    if (!alias.field || (measurement->status != STATUS_PASS && !status_field)) {
        record_loss(draft, alias.field ? LOST_STATUS : LOST_METRIC, metric->name);
        return;
    }
    if (measurement->statistic)
        record_loss(draft, LOST_SPREAD, metric->name);
    if (!is_in_suite)
        add_alias_once(draft, &alias);
    add_samples(find_or_add_entry(draft, entries, test, alias.suffix), measurement, alias.field, scale,
                status_field);
}

/* The members of the report's "tests", one entry a line. Sets `entry_count`, `aliases` and `lost`. */
static const char *tests_text(struct lnt_draft *draft)
{
    struct texts lines = {0};
    for (size_t i = 0; i < draft->results.count;) {
        const struct result *first = &draft->results.items[i];
        cJSON *entries = cJSON_CreateArray();
        if (first->hash && lnt_suite_has_hash(draft->suite))
            cJSON_AddStringToObject(find_or_add_entry(draft, entries, first->test, ""), "hash", first->hash);
        else if (first->hash)
            record_loss(draft, LOST_HASH, draft->suite_name);
        for (; i < draft->results.count && text_equal(draft->results.items[i].test, first->test); i++)
            if (draft->results.items[i].measurement)
                add_measurement(draft, entries, first->test, draft->results.items[i].measurement);
        for (const cJSON *entry = entries->child; entry; entry = entry->next)
            *PUSH(draft->arena, &lines) =
                arena_printf(draft->arena, "\n    %s", json_text(draft->arena, entry));
        cJSON_Delete(entries);
    }
    draft->entry_count = lines.count;
    /* LNT gives an entry of nothing but a name and a profile to the test of that name. */
    for (size_t i = 0; i < draft->profiles.count; i++)
        *PUSH(draft->arena, &lines) = arena_printf(draft->arena, "\n    {\"name\":%s,\"profile\":\"%s\"}",
                                                   quoted(draft->arena, draft->profiles.items[i].test),
                                                   draft->profiles.items[i].base64);
    return texts_join(draft->arena, &lines, ",");
}

/* Adds a time in UTC without a zone, since PostgreSQL would convert it to the server's zone. */
static void add_time(cJSON *run, const char *key, int64_t time)
{
    struct short_text iso = date_iso(time);
    iso.text[strcspn(iso.text, "Z")] = '\0';
    cJSON_AddStringToObject(run, key, iso.text);
}

/* Adds the parameters, except under keys that LNT reserves (but for end_time) or that are taken. Those of a
 * harness all go with the run, without private paths: they have changing facts such as the clock speed, and
 * LNT refuses a run whose machine differs from the last in any parameter. */
static void add_parameters(const struct lnt_draft *draft, cJSON *machine, cJSON *run)
{
    const bool is_from_lnt = starts_with(draft->run->format, "lnt");
    for (size_t i = 0; i < draft->parameters.count; i++) {
        const struct parameter *parameter = &draft->parameters.items[i];
        const bool is_machines = is_from_lnt && parameter->scope == SCOPE_MACHINE;
        cJSON *object = is_machines ? machine : run;
        int64_t time;
        if (json_member(object, parameter->key))
            continue;
        if (!is_one_of(parameter->key, is_machines ? LNT_MACHINE_KEYS : LNT_RUN_KEYS))
            cJSON_AddStringToObject(object, parameter->key,
                                    is_from_lnt ? parameter->value
                                                : redact_paths(draft->arena, parameter->value));
        else if (text_equal(parameter->key, "end_time") && draft->run->time != NO_TIME &&
                 date_parse(parameter->value, DATE_ORDER_UNKNOWN, &time) == DATE_OK)
            add_time(run, "end_time", time);
    }
}

const char *lnt_draft_order_label(const struct lnt_draft *draft)
{
    const char *label = draft->run->order->label;
    return text_equal(label, draft->run->source) ? redact_folders_distinctly(draft->arena, label) : label;
}

/* Adds the order's fields, whose values the label joins with commas. Fails if the label has too few parts. */
static bool add_order(const struct lnt_draft *draft, cJSON *run, struct diag *diag)
{
    const char *fields = lnt_order_fields(draft->suite), *label = lnt_draft_order_label(draft);
    char *names = arena_copy(draft->arena, fields), *values = arena_copy(draft->arena, label);
    while (names && values) {
        const char *name = strsep(&names, ",");
        cJSON_AddStringToObject(run, name, trim(names ? strsep(&values, ",") : values));
    }
    cJSON_AddStringToObject(run, "order_by", fields);
    return !names || FAIL(diag, NOWHERE, "an order of suite %s is made of %s, but \"%s\" has too few parts",
                          draft->suite_name, fields, label);
}

bool lnt_draft_render(struct lnt_draft *draft, struct diag *diag)
{
    struct arena *arena = draft->arena;
    choose_suite(draft);
    const char *tests = tests_text(draft), *schema = "";
    cJSON *machine = cJSON_CreateObject(), *run = cJSON_CreateObject();
    cJSON_AddStringToObject(machine, "name", draft->run->order->machine->name);
    const bool ok = add_order(draft, run, diag);
    if (draft->run->time != NO_TIME)
        add_time(run, "start_time", draft->run->time);
    add_parameters(draft, machine, run);
    if (draft->aliases.count)
        cJSON_AddItemToObject(run, METRIC_ALIAS_PARAMETER, metric_aliases_to_json(&draft->aliases));

    /* Other suites borrow the metrics of nts, and LNT refuses a report that names a suite not theirs. */
    if (draft->suite_name && !text_equal(draft->suite_name, "nts"))
        schema = arena_printf(arena, "  \"schema\": %s,\n", quoted(arena, draft->suite_name));
    draft->text = arena_printf(arena,
                               "{\n  \"format_version\": \"2\",\n%s  \"machine\": %s,\n  \"run\": %s,\n"
                               "  \"tests\": [%s\n  ]\n}\n",
                               schema, print_and_delete(arena, machine), print_and_delete(arena, run), tests);
    return ok;
}

const char *lnt_schema_text(struct arena *arena, const struct schema *schema)
{
    struct texts lines = {0};
    *PUSH(arena, &lines) =
        arena_printf(arena, "format_version: '2'\nname: %s\nmetrics:\n", quoted(arena, schema->suite));
    for (const struct metric_definition *d = schema->definitions; d < schema->definitions + schema->count;
         d++) {
        const char *type = !d->is_label ? "Real" : ends_with(d->metric, "status") ? "Status" : "Hash";
        *PUSH(arena, &lines) =
            arena_printf(arena,
                         "- {name: %s, type: %s, display_name: %s, unit: %s, bigger_is_better: %s, "
                         "ignore_same_hash: %s}\n",
                         quoted(arena, d->metric), type, quoted(arena, d->title),
                         *d->unit ? quoted(arena, d->unit) : "null", d->bigger_is_better ? "true" : "false",
                         d->follows_binary ? "true" : "false");
    }
    *PUSH(arena, &lines) = "run_fields:\n";
    for (char *names = arena_copy(arena, lnt_order_fields(schema)); names;)
        *PUSH(arena, &lines) =
            arena_printf(arena, "- {name: %s, order: true}\n", quoted(arena, strsep(&names, ",")));
    return texts_join(arena, &lines, "");
}
