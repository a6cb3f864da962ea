#include "ui/views/catalog/profile_files.h"

#include <string.h>

#include "src/base/text.h"
#include "ui/views/rows.h"

static struct profile_file_entry entry_copy(struct arena *arena, struct profile_file_entry entry)
{
    const char **const texts[] = {&entry.machine, &entry.order,  &entry.test,
                                  &entry.source,  &entry.format, &entry.kind};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = arena_copy(arena, *texts[i]);
    return entry;
}

enum { LABEL_LEVELS = 4 };

/* A label that says more as `level` rises: "order test" or the file's name, up to "machine@order path". */
static const char *entry_label(struct arena *arena, const struct profile_file_entry *entry, size_t level)
{
    const char *slash = strrchr(entry->source, '/');
    if (*entry->test && level < 2)
        return arena_printf(arena, "%s%s%s %s", level ? entry->machine : "", level ? "@" : "", entry->order,
                            entry->test);
    if (level + 1 < LABEL_LEVELS)
        return slash && !level ? slash + 1 : entry->source;
    return arena_printf(arena, "%s@%s %s", entry->machine, entry->order, entry->source);
}

void profile_files_set_labels(struct arena *arena, struct loaded_files *pair)
{
    struct loaded_file *items = pair->items;
    size_t level = 0;
    while (pair->count > 1 && level < LABEL_LEVELS &&
           text_equal(entry_label(arena, &items[0].entry, level), entry_label(arena, &items[1].entry, level)))
        level++;
    for (size_t i = 0; i < pair->count; i++)
        items[i].label = entry_label(arena, &items[i].entry, level % LABEL_LEVELS);
}

struct styled_line profile_files_caption(struct arena *arena, const struct loaded_files *pair)
{
    struct styled_line caption = {0};
    const struct profile_file_entry *first = &pair->items[0].entry,
                                    *last = &pair->items[pair->count - 1].entry;
    if (*first->test && text_equal(first->test, last->test) && !text_equal(first->order, last->order))
        styled_line_add(arena, &caption, STYLE_BOLD, "%s  %s → %s", first->test, first->order, last->order);
    else if (pair->count > 1)
        styled_line_add(arena, &caption, STYLE_BOLD, "%s → %s", pair->items[0].label, pair->items[1].label);
    else
        styled_line_add(arena, &caption, STYLE_BOLD, "%s", pair->items[0].label);
    return caption;
}

bool profile_files_load(struct db *db, struct arena *arena, const struct profile_file_entry *first,
                        const struct profile_file_entry *later, struct loaded_files *pair, struct diag *diag)
{
    const struct profile_file_entry *const entries[] = {first, later};
    struct loaded_file *items = pair->items;
    *pair = (struct loaded_files){.count = later ? 2 : 1};
    for (size_t i = 0; i < COUNT_OF(entries) && entries[i]; i++) {
        items[i].entry = entry_copy(arena, *entries[i]);
        if (!db_load_profile_file(db, arena, &items[i].entry, &items[i].profile_file, diag))
            return false;
    }
    profile_files_set_labels(arena, pair);
    return true;
}

/* The variant is the offset of a count in struct profile_file_entry. */
static struct cell read_nonzero_count(struct cell_context at)
{
    const int64_t count = MEMBER_AT(int64_t, at.row, at.variant);
    return count ? count_cell((size_t)count) : (struct cell){0};
}

static struct cell read_kind_in_words(struct cell_context at)
{
    static const char *const words[PROFILE_KIND_COUNT] = {
        [PROFILE_FRONT_END] = "front-end counters",      [PROFILE_IR] = "IR counters",
        [PROFILE_CS_IR] = "IR counters by context",      [PROFILE_SAMPLE] = "line samples",
        [PROFILE_CS_SAMPLE] = "line samples by context", [PROFILE_STACKS] = "call stacks",
        [PROFILE_INSTRUCTIONS] = "instructions",         [PROFILE_LINES] = "costs by line"};
    const struct profile_file_entry *entry = at.row;
    for (enum profile_kind kind = 0; kind < PROFILE_KIND_COUNT; kind++)
        if (text_equal(entry->kind, profile_kind_names[kind]))
            return text_cell(words[kind]);
    return text_cell(*entry->kind ? entry->kind : entry->spans ? "timeline" : NULL);
}

#define TEXT(member) .read = read_text_member, .variant = offsetof(struct profile_file_entry, member)
#define COUNT(member) .read = read_nonzero_count, .variant = offsetof(struct profile_file_entry, member)

static const struct column columns[] = {
    {"machine", "Machine", TEXT(machine), .drop_order = 3, .min_width = 10},
    {"order", "Order", TEXT(order), .min_width = 18},
    {"test", "Test", TEXT(test), .min_width = 16},
    {"kind", TEXT(kind)},
    {"holds", "Holds", read_kind_in_words, .is_display_only = true, .drop_order = 1},
    {"functions", "Functions", COUNT(functions), .drop_order = 2},
    {"traces", "Traces", COUNT(traces)},
    {"spans", "Spans", COUNT(spans), .drop_order = 2},
    {"format", "Format", TEXT(format), .drops_first = true, .drop_order = 5},
    {"source", "Source", TEXT(source), .is_symbol = true, .drops_first = true, .drop_order = 4,
     .min_width = 16},
};

static uint64_t identify(const void *row)
{
    return (uint64_t)((const struct profile_file_entry *)row)->id;
}

struct table profile_files_table(void)
{
    return IDENTIFIED_TABLE_OF(columns, identify);
}
