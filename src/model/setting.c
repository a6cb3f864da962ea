#include "src/model/setting.h"

#include "src/base/number.h"
#include "src/base/text.h"

static void apply_better(struct arena *arena, struct quantity *quantity, const char *value)
{
    (void)arena;
    quantity->better = is_one_of(value, "higher") ? BETTER_HIGHER : BETTER_LOWER;
}

static void apply_exact(struct arena *arena, struct quantity *quantity, const char *value)
{
    (void)arena;
    quantity->exactness = is_one_of(value, "true|yes") ? EXACT : MEASURED;
}

/* LNT's values are stored as written, so any unit can replace theirs. Other files that state a unit
 * of this dimension, as an export does, have been scaled already. */
static void apply_unit(struct arena *arena, struct quantity *quantity, const char *value)
{
    const struct unit unit = unit_parse(arena, value);
    if (!quantity->suite && text_equal(quantity->unit, unit.base))
        return;
    quantity->unit = unit.base;
    quantity->scale = unit.scale;
    quantity_guess(quantity);
}

static void apply_threshold(struct arena *arena, struct quantity *quantity, const char *value)
{
    (void)arena;
    quantity->has_threshold = percentage_parse(value, &quantity->threshold);
}

const struct setting_key setting_keys[] = {
    {"better", "higher|lower", apply_better, false},
    {"unit", NULL, apply_unit, false},
    {"exact", "true|false|yes|no", apply_exact, false},
    {"threshold", NULL, apply_threshold, true},
    {0},
};

static bool holds_for(const struct setting *setting, const char *machine, const char *test,
                      const struct quantity *quantity)
{
    return (!*setting->machine || text_equal(setting->machine, machine)) &&
           (!*setting->test || text_equal(setting->test, test)) &&
           (!*setting->metric || quantity_is_called(quantity, setting->metric));
}

static const char *value_for(const struct settings *settings, const char *key, const char *machine,
                             const char *test, const struct quantity *quantity)
{
    for (size_t i = settings->count; i-- > 0;)
        if (text_equal(settings->items[i].key, key) &&
            holds_for(&settings->items[i], machine, test, quantity))
            return settings->items[i].value;
    return NULL;
}

static struct quantity *settled_quantities(const struct machine *machine, struct arena *arena,
                                           const struct settings *settings, const char *test)
{
    struct quantity *quantities = NEW(arena, struct quantity, machine->quantity_count);
    for (size_t i = 0; i < machine->quantity_count; i++) {
        const char *owner = machine->quantity_owners ? machine->quantity_owners[i] : machine->name;
        quantities[i] = machine->quantities[i];
        for (const struct setting_key *key = setting_keys; key->name; key++) {
            const char *value = value_for(settings, key->name, owner, test, &quantities[i]);
            if (value)
                key->apply(arena, &quantities[i], value);
        }
    }
    return quantities;
}

void machine_settle(struct machine *machine, struct arena *arena, const struct settings *settings)
{
    struct texts tests = {0};
    for (size_t i = 0; i < settings->count; i++)
        if (*settings->items[i].test)
            texts_add_once(arena, &tests, settings->items[i].test);
    for (size_t i = 0; i < tests.count; i++)
        *PUSH(arena, &machine->exceptions) =
            (struct exception){tests.items[i], settled_quantities(machine, arena, settings, tests.items[i])};
    machine->quantities = settled_quantities(machine, arena, settings, "");
}

const struct quantity *machine_quantity(const struct machine *machine, const struct quantity *quantity,
                                        const char *test)
{
    for (size_t i = 0; i < machine->exceptions.count; i++)
        if (text_equal(machine->exceptions.items[i].test, test))
            return &machine->exceptions.items[i].quantities[quantity - machine->quantities];
    return quantity;
}
