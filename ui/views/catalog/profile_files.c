#include "ui/views/catalog/profile_files.h"

#include <string.h>

#include "src/base/text.h"

static struct profile_file_entry entry_copy(struct arena *arena, struct profile_file_entry entry)
{
    const char **const texts[] = {&entry.machine, &entry.order,  &entry.test,
                                  &entry.source,  &entry.format, &entry.kind};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = arena_copy(arena, *texts[i]);
    return entry;
}

enum { WAYS_TO_NAME = 4 };

/* From the shortest way to the one that tells any two apart. */
static const char *label_of(struct arena *arena, const struct profile_file_entry *entry, size_t way)
{
    const char *slash = strrchr(entry->source, '/');
    if (*entry->test && way < 2)
        return arena_printf(arena, "%s%s%s %s", way ? entry->machine : "", way ? "@" : "", entry->order,
                            entry->test);
    if (way + 1 < WAYS_TO_NAME)
        return slash && !way ? slash + 1 : entry->source;
    return arena_printf(arena, "%s@%s %s", entry->machine, entry->order, entry->source);
}

void profile_files_label(struct arena *arena, struct loaded_pair *pair)
{
    struct loaded *items = pair->items;
    size_t way = 0;
    while (pair->count > 1 && way < WAYS_TO_NAME &&
           text_equal(label_of(arena, &items[0].entry, way), label_of(arena, &items[1].entry, way)))
        way++;
    for (size_t i = 0; i < pair->count; i++)
        items[i].label = label_of(arena, &items[i].entry, way % WAYS_TO_NAME);
}

struct styled_line profile_files_caption(struct arena *arena, const struct loaded_pair *pair)
{
    struct styled_line caption = {0};
    if (pair->count > 1)
        styled_line_add(arena, &caption, STYLE_BOLD, "%s → %s", pair->items[0].label, pair->items[1].label);
    else
        styled_line_add(arena, &caption, STYLE_BOLD, "%s", pair->items[0].label);
    return caption;
}

bool profile_files_load(struct db *db, struct arena *arena, const struct profile_file_entry *first,
                        const struct profile_file_entry *later, struct loaded_pair *pair, struct diag *diag)
{
    const struct profile_file_entry *const entries[] = {first, later};
    struct loaded *items = pair->items;
    *pair = (struct loaded_pair){.count = later ? 2 : 1};
    for (size_t i = 0; i < COUNT_OF(entries) && entries[i]; i++) {
        items[i].entry = entry_copy(arena, *entries[i]);
        if (!db_load_profile_file(db, arena, &items[i].entry, &items[i].profile_file, diag))
            return false;
    }
    profile_files_label(arena, pair);
    return true;
}

/* The variant is the offset of a count in struct profile_file_entry. */
static struct cell read_count(struct cell_context at)
{
    const int64_t count = *(const int64_t *)(const void *)((const char *)at.row + at.variant);
    return count ? count_cell((size_t)count) : (struct cell){0};
}

#define MEMBER(reader, member) .read = (reader), .variant = offsetof(struct profile_file_entry, member)

static const struct column columns[] = {
    {"machine", "Machine", MEMBER(read_text_member, machine), .drop_order = 3, .min_width = 10},
    {"order", "Order", MEMBER(read_text_member, order), .min_width = 14},
    {"test", "Test", MEMBER(read_text_member, test), .min_width = 16},
    {"kind", "Kind", MEMBER(read_text_member, kind), .drop_order = 1},
    {"functions", "Functions", MEMBER(read_count, functions), .drop_order = 2},
    {"traces", "Traces", MEMBER(read_count, traces)},
    {"spans", "Spans", MEMBER(read_count, spans), .drop_order = 2},
    {"format", "Format", MEMBER(read_text_member, format), .drop_order = 5},
    {"source", "Source", MEMBER(read_text_member, source), .is_symbol = true, .drop_order = 4,
     .min_width = 16},
};

static uint64_t identify(const void *row)
{
    return (uint64_t)((const struct profile_file_entry *)row)->id;
}

struct table profile_files_table(void)
{
    struct table table = TABLE_OF(columns);
    table.identify = identify;
    return table;
}
