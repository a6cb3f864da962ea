#include "ui/views/catalog/profile_files.h"

#include <string.h>

#include "src/base/text.h"

static struct recording_entry entry_copy(struct arena *arena, struct recording_entry entry)
{
    const char **const texts[] = {&entry.machine, &entry.order,  &entry.test,
                                  &entry.source,  &entry.format, &entry.kind};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = arena_copy(arena, *texts[i]);
    return entry;
}

enum { WAYS_TO_NAME = 4 };

/* From the shortest way to the one that tells any two apart. */
static const char *label_of(struct arena *arena, const struct recording_entry *entry, size_t way)
{
    const char *slash = strrchr(entry->source, '/');
    if (*entry->test && way < 2)
        return arena_printf(arena, "%s%s%s %s", way ? entry->machine : "", way ? "@" : "", entry->order,
                            entry->test);
    if (way + 1 < WAYS_TO_NAME)
        return slash && !way ? slash + 1 : entry->source;
    return arena_printf(arena, "%s@%s %s", entry->machine, entry->order, entry->source);
}

void recordings_label(struct arena *arena, struct loaded_pair *pair)
{
    struct loaded *items = pair->items;
    size_t way = 0;
    while (pair->count > 1 && way < WAYS_TO_NAME &&
           text_equal(label_of(arena, &items[0].entry, way), label_of(arena, &items[1].entry, way)))
        way++;
    for (size_t i = 0; i < pair->count; i++)
        items[i].label = label_of(arena, &items[i].entry, way % WAYS_TO_NAME);
}

struct phrases recordings_caption(struct arena *arena, const struct loaded_pair *pair)
{
    struct phrases caption = {0};
    if (pair->count > 1)
        phrases_add(arena, &caption, STYLE_BOLD, "%s → %s", pair->items[0].label, pair->items[1].label);
    else
        phrases_add(arena, &caption, STYLE_BOLD, "%s", pair->items[0].label);
    return caption;
}

bool recordings_load(struct db *db, struct arena *arena, const struct recording_entry *first,
                     const struct recording_entry *later, struct loaded_pair *pair, struct diag *diag)
{
    const struct recording_entry *const entries[] = {first, later};
    struct loaded *items = pair->items;
    *pair = (struct loaded_pair){.count = later ? 2 : 1};
    for (size_t i = 0; i < COUNT_OF(entries) && entries[i]; i++) {
        items[i].entry = entry_copy(arena, *entries[i]);
        if (!db_load_recording(db, arena, &items[i].entry, &items[i].recording, diag))
            return false;
    }
    recordings_label(arena, pair);
    return true;
}

/* The variant is the offset of a count in struct recording_entry. */
static struct cell read_count(struct place at)
{
    const int64_t count = *(const int64_t *)(const void *)((const char *)at.row + at.variant);
    return count ? count_cell((size_t)count) : (struct cell){0};
}

#define MEMBER(reader, member) .read = (reader), .variant = offsetof(struct recording_entry, member)

static const struct column columns[] = {
    {"machine", "Machine", MEMBER(read_text_member, machine), .drop_order = 3, .min_width = 10},
    {"order", "Order", MEMBER(read_text_member, order), .min_width = 14},
    {"test", "Test", MEMBER(read_text_member, test), .min_width = 16},
    {"kind", "Kind", MEMBER(read_text_member, kind), .drop_order = 1},
    {"functions", "Functions", MEMBER(read_count, functions), .drop_order = 2},
    {"traces", "Traces", MEMBER(read_count, traces)},
    {"spans", "Spans", MEMBER(read_count, spans), .drop_order = 2},
    {"format", "Format", MEMBER(read_text_member, format), .drop_order = 5},
    {"source", "Source", MEMBER(read_text_member, source), .is_qualified = true, .drop_order = 4,
     .min_width = 16},
};

static uint64_t identify(const void *row)
{
    return (uint64_t)((const struct recording_entry *)row)->id;
}

struct table recordings_table(void)
{
    struct table table = TABLE_OF(columns);
    table.identify = identify;
    return table;
}
