/* SQLite files. The importer hands them to its `merge` hook, so no source that comes here is one. */
#include <string.h>

#include "src/import/format.h"

static bool recognise(const struct source *source)
{
    (void)source;
    return false;
}

static bool refuse(const struct source *source, struct sink *sink, struct diag *diag)
{
    (void)sink;
    return FAIL(diag, WHOLE_FILE(source->path), "not an SQLite file");
}

/* The next instance on the way down to the file, or -1. Moves `rest` to the path below its folder. */
static int64_t next_instance(const struct interner *instances, const char *path, char **rest)
{
    for (char *slash; (slash = strchr(*rest, '/'));) {
        *rest = slash + 1;
        *slash = '\0';
        const int64_t number = interned(instances, path);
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

/* An LNT instance also keeps every report that was ever sent to it, even those that it refused or has
 * since deleted. Only its databases count. */
static void survey(struct shelf *shelf, const struct import_options *options)
{
    (void)options;
    struct arena arena = {0};
    struct interner instances = {0}; /* their folders */
    for (size_t i = 0; i < shelf->count; i++)
        if (ends_with(shelf->items[i].path, "/lnt.cfg"))
            intern_bytes(&arena, &instances, shelf->items[i].path,
                         strlen(shelf->items[i].path) - strlen("/lnt.cfg"));
    bool *has_database = NEW(&arena, bool, instances.keys.count);
    for (size_t i = 0; instances.keys.count && i < shelf->count; i++) {
        char *path = arena_copy(&arena, shelf->items[i].path), *rest = path;
        for (int64_t instance; (instance = next_instance(&instances, path, &rest)) >= 0;)
            has_database[instance] |= is_database(rest);
    }
    for (size_t i = 0; instances.keys.count && i < shelf->count; i++) {
        char *path = arena_copy(&arena, shelf->items[i].path), *rest = path;
        for (int64_t instance; (instance = next_instance(&instances, path, &rest)) >= 0;)
            shelf->items[i].is_claimed |= has_database[instance] && !is_database(rest);
    }
    arena_release(&arena);
}

const struct format sqlite_format = {
    .name = "sqlite",
    .summary = "a bundle or cache of benchtop, or an LNT instance's lnt.db",
    .kind = FORMAT_BINARY,
    .recognise = recognise,
    .read = refuse,
    .survey = survey,
};
