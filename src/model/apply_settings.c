#include "src/model/apply_settings.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/intern.h"
#include "src/base/text.h"

static bool is_for_machine(const struct setting *setting, const char *machine)
{
    return !*setting->machine || text_equal(setting->machine, machine);
}

/* The value of the last setting with this key that applies to the series; NULL if none applies. */
static const char *find_setting_value(const struct settings *settings, const char *key, const char *machine,
                                      const char *test, const struct metric *metric)
{
    for (size_t i = settings->count; i-- > 0;) {
        const struct setting *setting = &settings->items[i];
        if (text_equal(setting->key, key) && is_for_machine(setting, machine) &&
            (!*setting->test || text_equal(setting->test, test)) &&
            (!*setting->metric || metric_has_name(metric, setting->metric)))
            return setting->value;
    }
    return NULL;
}

/* The metric's importance, given the `headline` setting, which may be NULL. That replaces the files' headline
 * only on a machine that has the metric it names. */
static enum importance importance_under_headline(const struct machine *machine, const struct metric *metric,
                                                 const char *headline)
{
    if (headline && metric_has_name(metric, headline))
        return IMPORTANCE_HEADLINE;
    for (size_t i = 0; headline && metric->importance == IMPORTANCE_HEADLINE && i < machine->metric_count;
         i++)
        if (metric_has_name(&machine->stated_metrics[i], headline))
            return IMPORTANCE_NORMAL;
    return metric->importance;
}

/* A copy of the machine's metrics, with the settings for `test` applied; a `test` of "" names no test. */
static struct metric *metrics_with_settings(const struct machine *machine, struct arena *arena,
                                            const struct settings *settings, const char *test)
{
    struct metric *metrics = NEW(arena, struct metric, machine->metric_count);
    for (size_t i = 0; i < machine->metric_count; i++) {
        const char *owner = machine->metric_owners ? machine->metric_owners[i] : machine->name;
        metrics[i] = machine->stated_metrics[i];
        for (const struct setting_key *key = setting_keys; key->name; key++) {
            const char *value =
                key->apply ? find_setting_value(settings, key->name, owner, test, &metrics[i]) : NULL;
            if (value)
                key->apply(arena, &metrics[i], value);
        }
        metrics[i].stated_importance = metrics[i].importance;
        metrics[i].importance = importance_under_headline(
            machine, &metrics[i], find_setting_value(settings, "headline", owner, test, &metrics[i]));
    }
    return metrics;
}

static int compare_test_overrides(const void *a, const void *b)
{
    return strcmp(((const struct test_override *)a)->test, ((const struct test_override *)b)->test);
}

/* The override for `test`, from the settings for `name`, which is the test's name after its aliases. */
static struct test_override make_test_override(const struct machine *machine, struct arena *arena,
                                               const struct settings *settings, const char *test,
                                               const char *name)
{
    struct arena scratch = {0};
    struct settings relevant = {0};
    for (size_t i = 0; i < settings->count; i++)
        if (!*settings->items[i].test || text_equal(settings->items[i].test, name))
            *PUSH(&scratch, &relevant) = settings->items[i];
    const struct test_override override = {test, text_equal(name, test) ? NULL : name,
                                           metrics_with_settings(machine, arena, &relevant, name)};
    arena_release(&scratch);
    return override;
}

/* Adds an override for each test that a setting names, and for its new name, which inherits the settings. */
static void add_test_overrides(struct machine *machine, struct arena *arena, const struct settings *settings)
{
    struct settings renamed = {0}, aliases = {0};
    struct interner tests = {0};
    for (size_t i = 0; i < settings->count; i++)
        if (text_equal(settings->items[i].key, "alias"))
            *PUSH(arena, &aliases) = settings->items[i];
    for (size_t i = 0; i < settings->count; i++) {
        struct setting *setting = memcpy(PUSH(arena, &renamed), &settings->items[i], sizeof *setting);
        if (!*setting->test)
            continue;
        intern(arena, &tests, setting->test);
        setting->test = settings_test_name(&aliases, machine->name, setting->test);
        intern(arena, &tests, setting->test);
    }
    for (size_t i = 0; i < tests.keys.count; i++) {
        const char *test = tests.keys.items[i].text;
        *PUSH(arena, &machine->test_overrides) = make_test_override(
            machine, arena, &renamed, test, settings_test_name(&aliases, machine->name, test));
    }
    sort_items(machine->test_overrides.items, machine->test_overrides.count, sizeof(struct test_override),
               compare_test_overrides);
}

static void apply_baseline_or_exclusion(struct machine *machine, struct order *order,
                                        const struct setting *setting)
{
    if (text_equal(setting->key, "baseline")) {
        machine->pinned_baseline = order;
        machine->baseline_name = setting->value;
    }
    for (size_t i = 0; text_equal(setting->key, "exclude") && i < order->run_count; i++)
        order->runs[i].is_excluded = order->runs[i].is_excluded || order->runs[i].digest == setting->digest;
}

void machine_apply_order_settings(struct machine *machine, const struct settings *settings)
{
    machine->pinned_baseline = NULL;
    machine->baseline_name = NULL;
    for (size_t i = 0; i < machine->run_count; i++)
        machine->runs[i].is_excluded = false;
    for (size_t i = 0; !machine->has_columns && i < settings->count; i++) {
        const struct setting *setting = &settings->items[i];
        if (!*setting->order || !is_for_machine(setting, machine->name))
            continue;
        for (size_t j = 0; j < machine->order_count; j++)
            if (text_equal(machine->orders[j].label, setting->order))
                apply_baseline_or_exclusion(machine, &machine->orders[j], setting);
    }
}

void machine_apply_notes(struct machine *machine, struct arena *arena, const struct settings *settings)
{
    machine->notes = (struct notes){0};
    for (size_t i = 0; i < settings->notes.count; i++) {
        struct note note = settings->notes.items[i];
        note.test = settings_test_name(settings, machine->name, note.test);
        if (text_equal(note.machine, machine->name))
            *PUSH(arena, &machine->notes) = note;
    }
    notes_sort(&machine->notes);
}

void machine_apply_settings(struct machine *machine, struct arena *arena, const struct settings *settings)
{
    machine->stated_metrics = machine->stated_metrics ? machine->stated_metrics : machine->metrics;
    machine->metrics = metrics_with_settings(machine, arena, settings, "");
    memset(&machine->test_overrides, 0, sizeof machine->test_overrides);
    add_test_overrides(machine, arena, settings);
    machine_apply_order_settings(machine, settings);
    machine_apply_notes(machine, arena, settings);
}

const struct test_override *machine_test_override(const struct machine *machine, const char *test)
{
    return machine->test_overrides.count
               ? bsearch(&(struct test_override){.test = test}, machine->test_overrides.items,
                         machine->test_overrides.count, sizeof(struct test_override), compare_test_overrides)
               : NULL;
}

const struct metric *machine_metric_for_test(const struct machine *machine, const struct metric *metric,
                                             const char *test)
{
    const struct test_override *override = machine_test_override(machine, test);
    return override ? &override->metrics[metric - machine->metrics] : metric;
}
