/* The format of SQLite files, which the importer's `merge` hook reads. This file only hides the other files
 * of an instance, which is an LNT server's folder, and refuses a file that --from sqlite wrongly names. */
#include <string.h>

#include "src/import/format.h"

static bool recognise_nothing(const struct source *source)
{
    (void)source;
    return false;
}

static bool refuse(const struct source *source, struct sink *sink, struct diag *diag)
{
    (void)sink;
    return FAIL(diag, WHOLE_FILE(source->path), "not an SQLite file");
}

/* Steps `*rest` through the folders of `path`, to just below the next folder that is an instance. Returns the
 * instance's number, or -1 if there are no more. */
static int64_t next_enclosing_instance(const struct interner *instances, const char *path, char **rest)
{
    for (char *slash; (slash = strchr(*rest, '/'));) {
        *rest = slash + 1;
        *slash = '\0';
        const int64_t number = intern_find(instances, path);
        *slash = '/';
        if (number >= 0)
            return number;
    }
    return -1;
}

static bool is_database(const char *below_instance)
{
    return starts_with(below_instance, "data/") && ends_with(below_instance, ".db");
}

/* Claims every file of an instance except its databases, if it has any. An instance also keeps each report
 * that was ever sent to it, even those that it refused or has since deleted. */
static void claim_instance_files(struct file_list *files, const struct import_options *options)
{
    (void)options;
    struct arena arena = {0};
    struct interner instances = {0}; /* the folders that have an lnt.cfg */
    for (size_t i = 0; i < files->count; i++)
        if (ends_with(files->items[i].path, "/lnt.cfg"))
            intern_bytes(&arena, &instances, files->items[i].path,
                         strlen(files->items[i].path) - strlen("/lnt.cfg"));
    bool *has_database = NEW(&arena, bool, instances.keys.count);
    for (size_t i = 0; instances.keys.count && i < files->count; i++) {
        char *path = arena_copy(&arena, files->items[i].path), *rest = path;
        for (int64_t instance; (instance = next_enclosing_instance(&instances, path, &rest)) >= 0;)
            has_database[instance] |= is_database(rest);
    }
    for (size_t i = 0; instances.keys.count && i < files->count; i++) {
        char *path = arena_copy(&arena, files->items[i].path), *rest = path;
        for (int64_t instance; (instance = next_enclosing_instance(&instances, path, &rest)) >= 0;)
            files->items[i].is_claimed |= has_database[instance] && !is_database(rest);
    }
    arena_release(&arena);
}

const struct format sqlite_format = {
    .name = "sqlite",
    .summary = "a bundle or cache of benchtop, or an LNT instance's lnt.db",
    .kind = FORMAT_BINARY,
    .recognise = recognise_nothing,
    .read = refuse,
    .claim_files = claim_instance_files,
};
