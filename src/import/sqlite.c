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

static bool lies_in(const struct file *file, const char *folder, size_t length, const char *below)
{
    return strncmp(file->path, folder, length) == 0 && starts_with(file->path + length, below);
}

static bool is_database_of(const struct file *file, const char *folder, size_t length)
{
    return lies_in(file, folder, length, "data/") && ends_with(file->path, ".db");
}

/* An LNT instance also keeps every report that was ever sent to it, even those that it refused or has
 * since deleted. Only its databases count. */
static void claim_instance(struct shelf *shelf, const char *folder, size_t length)
{
    bool has_database = false;
    for (size_t i = 0; i < shelf->count; i++)
        has_database = has_database || is_database_of(&shelf->items[i], folder, length);
    for (struct file *file = shelf->items; has_database && file < shelf->items + shelf->count; file++)
        if (lies_in(file, folder, length, "") && !is_database_of(file, folder, length))
            file->is_claimed = true;
}

static void survey(struct shelf *shelf, const struct import_options *options)
{
    (void)options;
    for (size_t i = 0; i < shelf->count; i++) {
        const char *path = shelf->items[i].path;
        if (ends_with(path, "/lnt.cfg"))
            claim_instance(shelf, path, strlen(path) - strlen("lnt.cfg"));
    }
}

const struct format sqlite_format = {
    .name = "sqlite",
    .summary = "a bundle or cache of benchtop, or an LNT instance's lnt.db",
    .kind = FORMAT_BINARY,
    .recognise = recognise,
    .read = refuse,
    .survey = survey,
};
