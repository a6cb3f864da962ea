#include "src/model/profile/profile_lookup.h"

#include "src/base/text.h"

const struct machine *machines_find(const struct machines *machines, const char *name)
{
    for (size_t i = 0; i < machines->count; i++)
        if (text_equal(machines->items[i]->name, name))
            return machines->items[i];
    return NULL;
}

const struct order *machine_find_order(const struct machine *machine, const char *label)
{
    for (size_t i = 0; i < machine->order_count; i++)
        if (text_equal(machine->orders[i].label, label))
            return &machine->orders[i];
    return NULL;
}

const struct order *order_of_profile_file(const struct machines *machines,
                                          const struct profile_file_entry *entry)
{
    const struct machine *machine = machines_find(machines, entry->machine);
    return machine ? machine_find_order(machine, entry->order) : NULL;
}

bool profile_files_exist_at(const struct profile_file_entries *entries, const char *machine,
                            const char *order)
{
    for (size_t i = 0; i < entries->count; i++)
        if ((!machine || text_equal(entries->items[i].machine, machine)) &&
            (!order || text_equal(entries->items[i].order, order)))
            return true;
    return false;
}
