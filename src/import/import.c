#include "src/import/import.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "src/import/files/walk.h"
#include "src/import/formats.h"
#include "src/import/path_import.h"
#include "src/import/read_ahead.h"

static void survey(void *context, struct shelf *shelf)
{
    struct pass *pass = context;
    const struct import_options *options = pass->importer->options;
    for (const struct format *const *format = formats; *format; format++)
        if ((*format)->survey && (!options->format || options->format == *format))
            (*format)->survey(shelf, options);
    for (size_t i = 0; !pass->is_second && i < shelf->count; i++)
        pass->claimed += shelf->items[i].is_claimed;
}

static void walk_failed(void *context, const struct diag *diag)
{
    struct pass *pass = context;
    errands_finish(pass->importer);
    pass_fail(pass, diag);
}

static bool visit(void *context, const struct file *file)
{
    struct pass *pass = context;
    struct importer *importer = pass->importer;
    pass->is_plain = !file->is_member;
    if (!file_is_sqlite(file)) {
        errands_send(pass, file);
        return !importer->stopped;
    }
    errands_finish(importer);
    if (importer_goes_on(importer, file, file->start) && !pass->is_second)
        pass_merge(pass, file);
    return !importer->stopped;
}

/* A plain file may still be on its way afterwards. */
static void import_top(struct importer *importer, const struct file *top,
                       bool (*walk)(const struct walker *, const struct file *))
{
    struct pass *pass = NEW(importer->arena, struct pass, 1);
    const struct walker walker = {pass, survey, visit, walk_failed};
    pass->importer = importer;
    walk(&walker, top);
    if (pass->is_plain)
        return;
    errands_finish(importer);
    if (!importer->stopped && pass->generic && !pass->results) {
        pass->is_second = true;
        walk(&walker, top);
        errands_finish(importer);
    }
    if (!importer->stopped)
        pass_conclude(pass, top->path);
}

void import_paths(struct importer *importer, const char *const *paths, size_t count)
{
    for (size_t i = 0; i < count && !importer->stopped; i++) {
        struct file top = {
            .path = paths[i], .start = (double)i / (double)count, .end = (double)(i + 1) / (double)count};
        struct stat status;
        struct diag diag;
        if (!text_equal(top.path, "-") && stat(top.path, &status) == 0 && S_ISDIR(status.st_mode))
            import_top(importer, &top, walk_folder);
        else if (file_leave_in_place(&top) || file_load(&top, &diag))
            import_top(importer, &top, walk_file);
        else
            walk_failed(&(struct pass){.importer = importer}, &diag);
        free((char *)top.bytes);
    }
    errands_finish(importer);
}

void import_bytes(struct importer *importer, const char *name, const void *bytes, size_t size)
{
    import_top(importer, &(struct file){.path = name, .bytes = bytes, .size = size, .end = 1}, walk_file);
    errands_finish(importer);
}
