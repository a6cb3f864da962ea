/* Makes seeds: runs a target on files that are cut down to size, and keeps those that it understands. */
#undef NDEBUG
#include <assert.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/import/text/json.h"
#include "tests/fuzz/target.h"

enum { MAX_SEED_BYTES = 16384, MAX_LIST_ITEMS = 3 };

struct seed_writer {
    const struct target *target;
    const struct format *format;
    const char *folder;
};

/* Keeps the bytes as a seed if the target understands them. The file is written first, so that an input that
 * crashes the target can be looked at. */
static void try_seed(const struct seed_writer *writer, const char *bytes, size_t size)
{
    struct arena arena = {0};
    const char *path =
        arena_printf(&arena, "%s/%016llx", writer->folder, (unsigned long long)hash_bytes(0, bytes, size));
    FILE *file = fopen(path, "wb");
    const bool is_written = file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0;
    assert(is_written);
    if (!writer->target->run(
            &(struct input){&arena, arena_copy_part(&arena, bytes, size), size, writer->format}))
        remove(path);
    arena_release(&arena);
}

static void shorten_lists(cJSON *value)
{
    while (cJSON_IsArray(value) && cJSON_GetArrayItem(value, MAX_LIST_ITEMS))
        cJSON_DeleteItemFromArray(value, MAX_LIST_ITEMS);
    for (cJSON *child = value->child; child; child = child->next)
        shorten_lists(child);
}

/* Tries a file as a seed. Large JSON loses the ends of its lists, and any other large file its last lines. */
static bool try_file(void *writer, const struct file *file)
{
    cJSON *json = file->size > MAX_SEED_BYTES ? cJSON_ParseWithLength(file->bytes, file->size) : NULL;
    if (json)
        shorten_lists(json);
    char *shortened = json ? cJSON_PrintUnformatted(json) : NULL;
    const char *bytes = shortened ? shortened : file->bytes;
    size_t size = shortened ? strlen(shortened) : file->size;
    if (size > MAX_SEED_BYTES)
        for (size = MAX_SEED_BYTES / 4; size > 1 && bytes[size - 1] != '\n';)
            size--;
    try_seed(writer, bytes, size);
    cJSON_free(shortened);
    cJSON_Delete(json);
    return true;
}

/* Tries as a seed whatever looks like a string in an object file. */
static void try_literals(const struct seed_writer *writer, const struct file *object)
{
    size_t start = 0;
    for (size_t i = 0; i < object->size; i++) {
        const char c = object->bytes[i];
        if (!c && i - start > 3)
            try_seed(writer, object->bytes + start, i - start);
        if (!c || (c < ' ' && !strchr(BLANKS, c)))
            start = i + 1;
    }
}

static void claim_nothing(void *writer, struct file_list *files)
{
    (void)writer, (void)files;
}

static void ignore_error(void *writer, const struct diag *diag)
{
    (void)writer, (void)diag;
}

void write_seeds(const struct target *target, const struct format *format, const char *folder,
                 char *const *paths)
{
    struct seed_writer writer = {target, format, folder};
    FTS *tree = fts_open(paths, FTS_LOGICAL, NULL);
    assert(tree);
    for (FTSENT *entry; (entry = fts_read(tree));) {
        struct file file = {.path = entry->fts_path};
        struct diag unused;
        if (entry->fts_info != FTS_F || !file_load(&file, &unused))
            continue;
        if (ends_with(file.path, ".o"))
            try_literals(&writer, &file);
        else if (target->run == fuzz_unpacking)
            try_file(&writer, &file);
        else
            walk_file(&(struct walker){&writer, claim_nothing, try_file, ignore_error}, &file);
        free((char *)file.bytes);
    }
    fts_close(tree);
}
