#include "src/import/profiles/indexed_table.h"

#include <inttypes.h>
#include <string.h>

static bool read_counts(const struct indexed_reader *reader, struct extent *data, struct counters *counters)
{
    struct extent words;
    if (reader->version >= WITH_COUNTER_COUNT
            ? !extent_split_counted(reader, data, "a function's counters", WORD, &words)
            : !extent_split(reader, data, "a function's counters", (data->end - data->at) / WORD, WORD,
                            &words))
        return false;
    counters->count = (uint32_t)((words.end - words.at) / WORD);
    if (!counters->count)
        return FAIL_AT(reader, words.at, "a function without counters; the profile is damaged");
    uint64_t *counts = NEW(reader->file.arena, uint64_t, counters->count);
    counters->counts = counts;
    while (words.at < words.end)
        *counts++ = extent_next_number(reader, &words, WORD);
    return true;
}

/* Like extent_split_counted(), and also skips the padding up to a whole number of words. */
static bool split_padded(const struct indexed_reader *reader, struct extent *data, const char *what,
                         size_t size, struct extent *items)
{
    return extent_split_counted(reader, data, what, size, items) &&
           extent_skip(reader, data, what, padding_after(items->end - items->at), 1);
}

static bool read_bitmap(const struct indexed_reader *reader, struct extent *data, struct counters *counters)
{
    const size_t stride = reader->version >= WITH_UNIFORMITY ? 1 : WORD; /* the room that each byte takes */
    struct extent bytes;
    if (!split_padded(reader, data, "a function's bitmap", stride, &bytes))
        return false;
    counters->bitmap_size = (uint32_t)((bytes.end - bytes.at) / stride);
    uint8_t *bitmap = counters->bitmap_size ? NEW(reader->file.arena, uint8_t, counters->bitmap_size) : NULL;
    counters->bitmap = bitmap;
    for (size_t i = 0; i < counters->bitmap_size; i++)
        bitmap[i] = (uint8_t)extent_next_number(reader, &bytes, stride);
    return true;
}

static bool read_value_sites(struct indexed_reader *reader, struct extent *block, enum value_kind kind,
                             struct value_sites *sites)
{
    struct arena *arena = reader->file.arena;
    struct extent lengths, pairs;
    uint64_t count;
    if (!extent_read_number(reader, block, "the number of value sites", HALF_WORD, &count) ||
        !extent_split(reader, block, "the value sites", count + padding_after(count), 1, &lengths))
        return false;
    *sites = (struct value_sites){NEW(arena, struct value_site, count), count};
    for (struct value_site *site = sites->items; site < sites->items + count; site++) {
        site->count = extent_next_number(reader, &lengths, 1);
        if (!extent_split(reader, block, "a site's values", 2 * site->count, WORD, &pairs))
            return false;
        site->values = NEW(arena, struct site_value, site->count);
        for (size_t i = 0; i < site->count; i++) {
            site->values[i].value = extent_next_number(reader, &pairs, WORD);
            site->values[i].count = extent_next_number(reader, &pairs, WORD);
        }
        if (site->count && kind != VALUE_MEMORY_SIZE)
            *PUSH(arena, &reader->sites_with_refs) = site;
    }
    return true;
}

static bool read_values(struct indexed_reader *reader, struct extent *data, struct counters *counters)
{
    struct extent block;
    uint64_t size, kinds, kind; /* the size counts itself */
    if (!extent_read_number(reader, data, "a function's values", HALF_WORD, &size) ||
        !extent_split(reader, data, "a function's block of values", size - HALF_WORD, 1, &block) ||
        !extent_read_number(reader, &block, "the number of kinds of values", HALF_WORD, &kinds))
        return false;
    counters->sites = kinds ? NEW(reader->file.arena, struct value_sites, VALUE_KIND_COUNT) : NULL;
    for (uint64_t i = 0; i < kinds; i++) {
        if (!extent_read_number(reader, &block, "a kind of value", HALF_WORD, &kind))
            return false;
        if (kind >= VALUE_KIND_COUNT || counters->sites[kind].count)
            return FAIL_AT(reader, block.at - HALF_WORD,
                           "expected a kind of value (0, 1 or 2, each once), found %" PRIu64, kind);
        if (!read_value_sites(reader, &block, (enum value_kind)kind, &counters->sites[kind]))
            return false;
    }
    return block.at == block.end ||
           FAIL_AT(reader, block.at,
                   "a function's values end before their block does; the profile is damaged");
}

static bool read_record(struct indexed_reader *reader, struct extent *data, const char *name)
{
    struct counters *counters = NEW(reader->file.arena, struct counters, 1);
    struct extent unused;
    uint64_t hash;
    if (!extent_read_number(reader, data, "a function's hash", WORD, &hash) ||
        !read_counts(reader, data, counters) ||
        (reader->version >= WITH_BITMAPS && !read_bitmap(reader, data, counters)) ||
        (reader->version >= WITH_UNIFORMITY &&
         !split_padded(reader, data, "a function's uniformity bits", 1, &unused)) ||
        (reader->version >= WITH_VALUES && !read_values(reader, data, counters)))
        return false;
    instrumentation_add(&reader->file, name, hash, counters);
    return true;
}

/* Reads a name into `symbols`, and a record for each version of the function, told apart by its hash. */
static bool read_function(struct indexed_reader *reader, struct extent *items)
{
    struct extent head, text, data;
    if (!extent_split(reader, items, "a function", 3, WORD, &head))
        return false;
    const uint64_t ref = extent_next_number(reader, &head, WORD);
    if (!extent_split(reader, items, "a function's name", extent_next_number(reader, &head, WORD), 1,
                      &text) ||
        !extent_split(reader, items, "a function's data", extent_next_number(reader, &head, WORD), 1, &data))
        return false;
    const char *name =
        arena_copy_part(reader->file.arena, reader->source->text + text.at, text.end - text.at);
    if (strlen(name) != text.end - text.at)
        return FAIL_AT(reader, text.at, "a function's name holds a NUL; the profile is damaged");
    *PUSH(reader->file.arena, &reader->symbols) = (struct symbol){ref, name};
    do
        if (!read_record(reader, &data, name))
            return false;
    while (data.at < data.end);
    return true;
}

/* Reads each bucket's functions. Buckets must lie one after another, which rules out loops and rereading. */
static bool read_buckets(struct indexed_reader *reader, struct extent offsets, struct extent *items)
{
    while (offsets.at < offsets.end) {
        const uint64_t offset = extent_next_number(reader, &offsets, WORD);
        uint64_t count;
        if (!offset)
            continue;
        if (offset != items->at)
            return FAIL_AT(reader, offsets.at - WORD,
                           "a bucket is said to be at byte %" PRIu64 ", not %zu; the profile is damaged",
                           offset, items->at);
        if (!extent_read_number(reader, items, "a bucket", sizeof(uint16_t), &count))
            return false;
        for (uint64_t i = 0; i < count; i++)
            if (!read_function(reader, items))
                return false;
    }
    return true;
}

bool indexed_read_table(struct indexed_reader *reader, struct extent *table, struct extent *items)
{
    const size_t start = table->at;
    struct extent offsets;
    uint64_t buckets, names;
    if (!extent_read_number(reader, table, "the table of functions", WORD, &buckets) ||
        !extent_read_number(reader, table, "the table of functions", WORD, &names) ||
        !extent_split(reader, table, "the table of functions", buckets, WORD, &offsets) ||
        !read_buckets(reader, offsets, items))
        return false;
    if (names != reader->symbols.count)
        return FAIL_AT(reader, start + WORD,
                       "the table lists %" PRIu64 " names but leads to %zu; the profile is damaged", names,
                       reader->symbols.count);
    return items->end - items->at < WORD ||
           FAIL_AT(reader, items->at, "the table does not lead to what stands here; the profile is damaged");
}
