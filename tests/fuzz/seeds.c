/* Offers files to a target, cut down to size, and keeps those that it understands. */
#undef NDEBUG
#include <assert.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/import/text/json.h"
#include "tests/fuzz/target.h"

enum { SEED_SIZE = 16384, ITEMS_KEPT = 3 };

struct sower {
    const struct target *target;
    const struct format *format;
    const char *folder;
};

/* It is written first, so that one that brings the target down is there to look at. */
static void offer(const struct sower *sower, const char *bytes, size_t size)
{
    struct arena arena = {0};
    const char *path =
        arena_printf(&arena, "%s/%016llx", sower->folder, (unsigned long long)hash_bytes(0, bytes, size));
    FILE *file = fopen(path, "wb");
    const bool is_written = file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0;
    assert(is_written);
    if (!sower->target->run(
            &(struct input){&arena, arena_copy_part(&arena, bytes, size), size, sower->format}))
        remove(path);
    arena_release(&arena);
}

static void shorten_lists(cJSON *value)
{
    while (cJSON_IsArray(value) && cJSON_GetArrayItem(value, ITEMS_KEPT))
        cJSON_DeleteItemFromArray(value, ITEMS_KEPT);
    for (cJSON *child = value->child; child; child = child->next)
        shorten_lists(child);
}

/* Large JSON loses the ends of its lists, and anything else its last lines. */
static bool offer_file(void *sower, const struct file *file)
{
    cJSON *json = file->size > SEED_SIZE ? cJSON_ParseWithLength(file->bytes, file->size) : NULL;
    if (json)
        shorten_lists(json);
    char *shortened = json ? cJSON_PrintUnformatted(json) : NULL;
    const char *bytes = shortened ? shortened : file->bytes;
    size_t size = shortened ? strlen(shortened) : file->size;
    if (size > SEED_SIZE)
        for (size = SEED_SIZE / 4; size > 1 && bytes[size - 1] != '\n';)
            size--;
    offer(sower, bytes, size);
    cJSON_free(shortened);
    cJSON_Delete(json);
    return true;
}

/* Whatever in an object file looks like a string. */
static void offer_literals(const struct sower *sower, const struct file *object)
{
    size_t start = 0;
    for (size_t i = 0; i < object->size; i++) {
        const char c = object->bytes[i];
        if (!c && i - start > 3)
            offer(sower, object->bytes + start, i - start);
        if (!c || (c < ' ' && !strchr(BLANKS, c)))
            start = i + 1;
    }
}

static void claim_nothing(void *sower, struct shelf *shelf)
{
    (void)sower, (void)shelf;
}

static void pass_over(void *sower, const struct diag *diag)
{
    (void)sower, (void)diag;
}

void sow(const struct target *target, const struct format *format, const char *folder, char *const *paths)
{
    struct sower sower = {target, format, folder};
    FTS *tree = fts_open(paths, FTS_LOGICAL, NULL);
    assert(tree);
    for (FTSENT *entry; (entry = fts_read(tree));) {
        struct file file = {.path = entry->fts_path};
        struct diag unused;
        if (entry->fts_info != FTS_F || !file_load(&file, &unused))
            continue;
        if (ends_with(file.path, ".o"))
            offer_literals(&sower, &file);
        else if (target->run == fuzz_unpacking)
            offer_file(&sower, &file);
        else
            walk_file(&(struct walker){&sower, claim_nothing, offer_file, pass_over}, &file);
        free((char *)file.bytes);
    }
    fts_close(tree);
}
