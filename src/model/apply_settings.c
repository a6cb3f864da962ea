#include "src/model/apply_settings.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/intern.h"
#include "src/base/text.h"

static bool is_for_machine(const struct setting *setting, const char *machine)
{
    return !*setting->machine || text_equal(setting->machine, machine);
}

/* NULL if no setting has one. */
static const char *value_for(const struct settings *settings, const char *key, const char *machine,
                             const char *test, const struct quantity *quantity)
{
    for (size_t i = settings->count; i-- > 0;) {
        const struct setting *setting = &settings->items[i];
        if (text_equal(setting->key, key) && is_for_machine(setting, machine) &&
            (!*setting->test || text_equal(setting->test, test)) &&
            (!*setting->metric || quantity_is_called(quantity, setting->metric)))
            return setting->value;
    }
    return NULL;
}

static struct quantity *settled_quantities(const struct machine *machine, struct arena *arena,
                                           const struct settings *settings, const char *test)
{
    struct quantity *quantities = NEW(arena, struct quantity, machine->quantity_count);
    for (size_t i = 0; i < machine->quantity_count; i++) {
        const char *owner = machine->quantity_owners ? machine->quantity_owners[i] : machine->name;
        quantities[i] = machine->stated_quantities[i];
        for (const struct setting_key *key = setting_keys; key->name; key++) {
            const char *value =
                key->apply ? value_for(settings, key->name, owner, test, &quantities[i]) : NULL;
            if (value)
                key->apply(arena, &quantities[i], value);
        }
    }
    return quantities;
}

static int compare_exceptions(const void *a, const void *b)
{
    return strcmp(((const struct exception *)a)->test, ((const struct exception *)b)->test);
}

static struct exception exception_of(const struct machine *machine, struct arena *arena,
                                     const struct settings *settings, const char *test, const char *name)
{
    struct arena scratch = {0};
    struct settings own = {0};
    for (size_t i = 0; i < settings->count; i++)
        if (!*settings->items[i].test || text_equal(settings->items[i].test, name))
            *PUSH(&scratch, &own) = settings->items[i];
    const struct exception exception = {test, text_equal(name, test) ? NULL : name,
                                        settled_quantities(machine, arena, &own, name)};
    arena_release(&scratch);
    return exception;
}

/* What was said of a test under its old name holds under its new one. */
static void add_exceptions(struct machine *machine, struct arena *arena, const struct settings *settings)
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
        *PUSH(arena, &machine->exceptions) =
            exception_of(machine, arena, &renamed, test, settings_test_name(&aliases, machine->name, test));
    }
    sort_items(machine->exceptions.items, machine->exceptions.count, sizeof(struct exception),
               compare_exceptions);
}

static void settle_order(struct machine *machine, struct order *order, const struct setting *setting)
{
    if (text_equal(setting->key, "baseline")) {
        machine->pinned = order;
        machine->pinned_name = setting->value;
    }
    for (size_t i = 0; text_equal(setting->key, "exclude") && i < order->run_count; i++)
        order->runs[i].is_excluded = order->runs[i].is_excluded || order->runs[i].digest == setting->digest;
}

void machine_settle_orders(struct machine *machine, const struct settings *settings)
{
    machine->pinned = NULL;
    machine->pinned_name = NULL;
    for (size_t i = 0; i < machine->run_count; i++)
        machine->runs[i].is_excluded = false;
    for (size_t i = 0; machine->basis != BY_COLUMN && i < settings->count; i++) {
        const struct setting *setting = &settings->items[i];
        if (!*setting->order || !is_for_machine(setting, machine->name))
            continue;
        for (size_t j = 0; j < machine->order_count; j++)
            if (text_equal(machine->orders[j].label, setting->order))
                settle_order(machine, &machine->orders[j], setting);
    }
}

void machine_settle_notes(struct machine *machine, struct arena *arena, const struct settings *settings)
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

void machine_settle(struct machine *machine, struct arena *arena, const struct settings *settings)
{
    machine->stated_quantities =
        machine->stated_quantities ? machine->stated_quantities : machine->quantities;
    machine->quantities = settled_quantities(machine, arena, settings, "");
    memset(&machine->exceptions, 0, sizeof machine->exceptions);
    add_exceptions(machine, arena, settings);
    machine_settle_orders(machine, settings);
    machine_settle_notes(machine, arena, settings);
}

const struct exception *machine_exception(const struct machine *machine, const char *test)
{
    return machine->exceptions.count
               ? bsearch(&(struct exception){.test = test}, machine->exceptions.items,
                         machine->exceptions.count, sizeof(struct exception), compare_exceptions)
               : NULL;
}

const struct quantity *machine_quantity(const struct machine *machine, const struct quantity *quantity,
                                        const char *test)
{
    const struct exception *exception = machine_exception(machine, test);
    return exception ? &exception->quantities[quantity - machine->quantities] : quantity;
}
