#include "src/import/import.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "src/import/read.h"
#include "src/import/walk.h"

extern const struct format unreadable_profile_format;

/* The import of one PATH. Generic files in a folder or archive wait for a second pass, which is
 * made only if the first found no other results. */
struct pass {
    struct importer *importer;
    bool is_second;
    size_t results, unknown, generic, claimed, unconverted; /* files */
    const char *first_unknown;
    struct diag conversion; /* how to convert the first that needs it */
};

static void report_failure(struct importer *importer, const struct diag *diag)
{
    importer->failed++;
    importer->hooks.error(importer->hooks.context, diag->text);
}

static void walk_failed(void *context, const struct diag *diag)
{
    const struct pass *pass = context;
    if (!pass->is_second)
        report_failure(pass->importer, diag);
}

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

static bool keep_going(struct importer *importer, const struct file *file, double done)
{
    importer->stopped =
        importer->stopped || !importer->hooks.progress(importer->hooks.context, file->path, file->size, done);
    return !importer->stopped;
}

static bool store(struct pass *pass, const struct sink *sink, struct diag *diag)
{
    struct importer *importer = pass->importer;
    if (!importer->hooks.store(importer->hooks.context, &sink->batch, diag))
        return false;
    importer->stored++;
    for (size_t i = 0; i < sink->notices.count; i++)
        importer->hooks.notice(importer->hooks.context, sink->notices.items[i]);
    for (size_t i = 0; i < sink->batch.schemas.count; i++)
        texts_add_once(importer->arena, &importer->order_fields,
                       arena_copy(importer->arena, sink->batch.schemas.items[i].order_fields));
    return true;
}

/* Content cannot tell what an empty or undecodable file was meant to be, and a result that is
 * quietly missing would let a gate pass. So here the name counts. */
static bool is_spoilt_result(const struct file *file, const struct reading *reading)
{
    const char *extension = strrchr(file->path, '.');
    return extension && reading->is_illegible && is_one_of(extension, ".json|.csv|.tsv");
}

static void skip_stranger(struct pass *pass, const struct file *file)
{
    if (!pass->unknown++)
        pass->first_unknown = arena_copy(pass->importer->arena, file->path);
}

/* Raw profiles and bitcode commonly lie beside what was made of them, so there they are no error. */
static void skip_unconverted(struct pass *pass, struct reading *reading)
{
    if (!pass->unconverted++)
        reading_read(reading, &pass->conversion);
}

/* Whether this pass deals with the file; counts those that the first one leaves. */
static bool is_due(struct pass *pass, const struct file *file, struct reading *reading)
{
    const bool waits = file->is_member && reading->format && reading->format->kind == FORMAT_GENERIC &&
                       !pass->importer->options->format;
    if (pass->is_second)
        return waits;
    if (file->is_member && reading->format == &unreadable_profile_format) {
        skip_unconverted(pass, reading);
        return false;
    }
    const bool is_stranger =
        file->is_member && !reading->format && !reading->is_broken_json && !is_spoilt_result(file, reading);
    if (is_stranger)
        skip_stranger(pass, file);
    pass->generic += waits;
    return !waits && !is_stranger;
}

static void visit_database(struct pass *pass, const struct file *file)
{
    struct importer *importer = pass->importer;
    const struct format *stated = importer->options->format;
    struct diag diag;
    diag_set(&diag, WHOLE_FILE(file->path), "an SQLite file; leave out --from");
    const enum database_fate fate = importer->hooks.merge && (!stated || stated == &sqlite_format)
                                        ? importer->hooks.merge(importer->hooks.context, file, &diag)
                                        : DATABASE_UNKNOWN;
    pass->results += fate != DATABASE_UNKNOWN;
    if (fate == DATABASE_STORED)
        importer->stored++;
    else if (fate == DATABASE_UNKNOWN && file->is_member)
        skip_stranger(pass, file);
    else if (keep_going(importer, file, file->end))
        report_failure(importer, &diag);
}

static bool visit(void *context, const struct file *file)
{
    struct pass *pass = context;
    struct importer *importer = pass->importer;
    if (!keep_going(importer, file, file->start))
        return false;
    if (file_is_sqlite(file)) {
        if (!pass->is_second)
            visit_database(pass, file);
        return !importer->stopped;
    }
    struct arena arena = {0};
    struct reading reading = {
        .source = {.path = file->path, .options = importer->options, .order_fields = &importer->order_fields},
        .sink = {.arena = &arena},
    };
    struct diag diag;
    bool ok = reading_recognise(&reading, file, &diag);
    if (is_due(pass, file, &reading)) {
        ok = ok && reading_read(&reading, &diag);
        pass->results += reading.sink.batch.runs.count > 0;
        if (ok && keep_going(importer, file, (file->start + file->end) / 2))
            ok = store(pass, &reading.sink, &diag);
        if (!ok)
            report_failure(importer, &diag);
    }
    reading_close(&reading);
    arena_release(&arena);
    return !importer->stopped;
}

static void account_for_skipped(const struct pass *pass, const char *path)
{
    const struct import_hooks *hooks = &pass->importer->hooks;
    struct diag note;
    if (pass->unknown) {
        diag_set(&note, WHOLE_FILE(path), "skipped %zu file%s in no known format%s %s", pass->unknown,
                 plural(pass->unknown), pass->unknown > 1 ? ", such as" : ":", pass->first_unknown);
        hooks->notice(hooks->context, note.text);
    }
    if (pass->unconverted) {
        diag_set(&note, WHOLE_FILE(path), "skipped %zu file%s that must be converted first%s %s",
                 pass->unconverted, plural(pass->unconverted), pass->unconverted > 1 ? ", such as" : ":",
                 pass->conversion.text);
        hooks->notice(hooks->context, note.text);
    }
    if (pass->generic && !pass->is_second) {
        diag_set(&note, WHOLE_FILE(path), "skipped %zu CSV file%s among other results; --from csv reads CSV",
                 pass->generic, plural(pass->generic));
        hooks->notice(hooks->context, note.text);
    }
}

static void import_top(struct importer *importer, const struct file *top,
                       bool (*walk)(const struct walker *, const struct file *))
{
    const size_t files_before = importer->stored + importer->failed;
    struct pass pass = {.importer = importer};
    const struct walker walker = {&pass, survey, visit, walk_failed};
    if (walk(&walker, top) && pass.generic && !pass.results) {
        pass.is_second = true;
        walk(&walker, top);
    }
    if (importer->stopped)
        return;
    if (importer->stored + importer->failed > files_before) {
        account_for_skipped(&pass, top->path);
        return;
    }
    struct diag diag;
    const char *extension = strrchr(top->path, '.');
    if (extension && is_one_of(extension, ".xlsx|.ods|.numbers"))
        diag_set(&diag, WHOLE_FILE(top->path), "a spreadsheet's own format; save the sheet as CSV");
    else if (pass.unconverted > 1)
        diag_set(&diag, WHOLE_FILE(top->path), "holds %zu files that must be converted first, such as %s",
                 pass.unconverted, pass.conversion.text);
    else if (pass.unconverted)
        diag = pass.conversion;
    else
        diag_set(&diag, WHOLE_FILE(top->path),
                 "holds no results: %zu file%s, none in a known format; `benchtop import --help` lists the "
                 "formats",
                 pass.unknown + pass.claimed, plural(pass.unknown + pass.claimed));
    report_failure(importer, &diag);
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
            report_failure(importer, &diag);
        free((char *)top.bytes);
    }
}

void import_bytes(struct importer *importer, const char *name, const void *bytes, size_t size)
{
    import_top(importer, &(struct file){.path = name, .bytes = bytes, .size = size, .end = 1}, walk_file);
}
