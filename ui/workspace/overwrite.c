#include "ui/workspace/overwrite.h"

#include "db/file_kind.h"
#include "src/base/path.h"

static bool was_read(const struct workspace *workspace, const char *path)
{
    for (size_t i = 0; i < workspace->sources.count; i++)
        if (is_same_file(workspace->sources.items[i], path))
            return true;
    return false;
}

/* Whether a stored run came from the file, which may be the only other copy of its results. */
static bool is_source_of_run(const struct machines *machines, const char *path)
{
    for (size_t i = 0; i < machines->count; i++)
        for (size_t j = 0; j < machines->items[i]->run_count; j++)
            if (is_same_file(machines->items[i]->runs[j].source, path))
                return true;
    return false;
}

/* The default cache counts even when --db names another. */
static enum file_kind kind_of_target(const char *stated_cache, const char *path)
{
    struct arena arena = {0};
    struct diag unused;
    const char *cache = cache_path(&arena, stated_cache, &unused);
    enum file_kind kind = is_same_file(cache, path) ? KIND_CACHE : db_file_kind(path, cache);
    if (kind == KIND_NO_DATABASE || kind == KIND_BUNDLE)
        kind = db_file_kind(path, cache_path(&arena, NULL, &unused));
    arena_release(&arena);
    return kind;
}

const char *overwritten_data(const struct workspace *workspace, const char *cache, const char *path,
                             bool writes_bundle)
{
    static const char *const descriptions[KIND_COUNT] = {
        [KIND_BUNDLE] = "a bundle, with its runs and notes",
        [KIND_CACHE] = "a cache, with its runs and notes (--db names the cache to use)",
        [KIND_FOREIGN] = "another program's database",
        [KIND_JOURNAL] = "the journal of a database",
        [KIND_UNREADABLE] = "a file that cannot be read, and may be a database",
    };
    const enum file_kind kind = kind_of_target(cache, path);
    if (descriptions[kind] && !(kind == KIND_BUNDLE && writes_bundle))
        return descriptions[kind];
    const bool is_data =
        was_read(workspace, path) || (kind != KIND_BUNDLE && is_source_of_run(&workspace->machines, path));
    return is_data ? "the data itself" : NULL;
}
