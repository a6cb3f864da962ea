#include "db/read/series_index.h"

#include "db/vector.h"
#include "src/base/text.h"

uint32_t *series_index_block(struct series_index *index, const struct metric *metric, uint32_t test)
{
    struct block_lookup *lookup = &index->lookups[(uintptr_t)metric / sizeof *metric % REMEMBERED_LOOKUPS];
    if (metric == lookup->metric && test / BLOCK_TESTS == lookup->block)
        return lookup->entries;
    struct arena *arena = index->arena;
    const uint32_t key[] = {intern(arena, &index->metrics, metric->name), test / BLOCK_TESTS};
    const uint32_t number = intern_bytes(arena, &index->keys, key, sizeof key);
    if (number == index->blocks.count) {
        uint32_t *block = NEW(arena, uint32_t, BLOCK_TESTS);
        *PUSH(arena, &index->blocks) = block;
    }
    *lookup = (struct block_lookup){metric, test / BLOCK_TESTS, index->blocks.items[number]};
    return lookup->entries;
}

uint32_t *series_index_entry(struct series_index *index, const struct metric *metric, uint32_t test)
{
    return &series_index_block(index, metric, test)[test % BLOCK_TESTS];
}

int compare_series(const void *a, const void *b)
{
    const struct series *left = a, *right = b;
    return left->test_id != right->test_id ? compare_naturally(left->test, right->test)
                                           : compare_naturally(left->metric->name, right->metric->name);
}

/* A test's series, which lie together once sorted. */
struct test_range {
    const char *name;
    uint32_t *entry; /* in the index: first the number of the test's series, and then its next position */
};

static int compare_test_names(const void *a, const void *b)
{
    return compare_naturally(((const struct test_range *)a)->name, ((const struct test_range *)b)->name);
}

/* Names are slow to compare, so this sorts the tests, and then each test's few series. */
void series_table_sort(struct arena *arena, struct series_table *table)
{
    static const struct metric any_metric = {.name = ""};
    struct arena scratch = {0};
    struct series_index index = {.arena = &scratch};
    VEC(struct test_range) tests = {0};
    const struct series *unsorted = table->series.items;
    for (size_t i = 0; i < table->series.count; i++) {
        uint32_t *entry = series_index_entry(&index, &any_metric, unsorted[i].test_id);
        if (!(*entry)++)
            *PUSH(&scratch, &tests) = (struct test_range){unsorted[i].test, entry};
    }
    sort_items(tests.items, tests.count, sizeof *tests.items, compare_test_names);
    for (uint32_t i = 0, first = 0; i < tests.count; i++) {
        const uint32_t count = *tests.items[i].entry;
        *tests.items[i].entry = first;
        first += count;
    }
    struct series *sorted = NEW(arena, struct series, table->series.count);
    for (size_t i = 0; i < table->series.count; i++)
        sorted[(*series_index_entry(&index, &any_metric, unsorted[i].test_id))++] = unsorted[i];
    for (uint32_t i = 0, first = 0; i < tests.count; first = *tests.items[i++].entry)
        sort_items(sorted + first, *tests.items[i].entry - first, sizeof *sorted, compare_series);
    table->series.items = sorted;
    table->series.capacity = table->series.count;
    arena_release(&scratch);
}
