#include "src/import/import.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "src/base/parallel.h"
#include "src/import/read.h"
#include "src/import/walk.h"

extern const struct format unreadable_profile_format;

enum {
    MOST_ERRANDS = MOST_CORES + 1,
    LEAST_READ_AHEAD = 8 << 10, /* bytes; a smaller file is not worth a thread, */
    MOST_READ_AHEAD = 32 << 20, /* and several larger ones not the memory */
};

/* The import of one PATH. Generic files in a folder or archive wait for a second pass, which is
 * made only if the first found no other results. */
struct pass {
    struct importer *importer;
    bool is_second;
    bool is_plain;  /* the PATH is one file, which answers for itself */
    size_t settled; /* files that were stored or failed */
    size_t results, unknown, generic, claimed, unconverted; /* files */
    const char *first_unknown;
    struct diag conversion; /* how to convert the first that needs it */
};

static void report_failure(struct importer *importer, const struct diag *diag)
{
    importer->failed++;
    importer->hooks.error(importer->hooks.context, diag->text);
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

enum lot { LOT_DUE, LOT_LEFT, LOT_GENERIC, LOT_UNCONVERTED, LOT_STRANGER };

/* What this pass does with a recognised file. It reads nothing that changes during the pass. */
static enum lot lot_of(const struct pass *pass, const struct file *file, const struct reading *reading)
{
    const bool waits = file->is_member && reading->format && reading->format->kind == FORMAT_GENERIC &&
                       !pass->importer->options->format;
    if (pass->is_second)
        return waits ? LOT_DUE : LOT_LEFT;
    if (file->is_member && reading->format == &unreadable_profile_format)
        return LOT_UNCONVERTED;
    if (file->is_member && !reading->format && !reading->is_broken_json && !is_spoilt_result(file, reading))
        return LOT_STRANGER;
    return waits ? LOT_GENERIC : LOT_DUE;
}

/* A file on its way: any thread reads it, and the importer's own stores it. */
struct errand {
    struct pass *pass;
    struct file file;
    struct texts order_fields; /* as they were when it set out */
    struct task task;

    struct arena arena;
    struct reading reading;
    enum lot lot;
    bool ok;
    struct diag diag;
};

static void *read_errand(void *context)
{
    struct errand *errand = context;
    struct reading *reading = &errand->reading;
    *reading = (struct reading){.source = {.path = errand->file.path,
                                           .options = errand->pass->importer->options,
                                           .order_fields = &errand->order_fields},
                                .sink = {.arena = &errand->arena}};
    errand->ok = reading_recognise(reading, &errand->file, &errand->diag);
    errand->lot = lot_of(errand->pass, &errand->file, reading);
    errand->ok = errand->ok && errand->lot == LOT_DUE && reading_read(reading, &errand->diag);
    reading_close(reading);
    return NULL;
}

static void settle(struct errand *errand)
{
    struct pass *pass = errand->pass;
    struct importer *importer = pass->importer;
    if (errand->order_fields.count != importer->order_fields.count) { /* a schema came in between */
        errand->order_fields = importer->order_fields;
        read_errand(errand);
    }
    pass->generic += errand->lot == LOT_GENERIC;
    if (errand->lot == LOT_UNCONVERTED)
        skip_unconverted(pass, &errand->reading);
    else if (errand->lot == LOT_STRANGER)
        skip_stranger(pass, &errand->file);
    if (errand->lot != LOT_DUE)
        return;
    pass->results += errand->reading.sink.batch.runs.count > 0;
    pass->settled++;
    if (errand->ok && keep_going(importer, &errand->file, (errand->file.start + errand->file.end) / 2))
        errand->ok = store(pass, &errand->reading.sink, &errand->diag);
    if (!errand->ok)
        report_failure(importer, &errand->diag);
}

/* Settles the oldest errands, in the sequence of their files, until so many are left. */
static void catch_up(struct importer *importer, size_t left)
{
    while (importer->started - importer->finished > left) {
        struct errand *errand = &importer->errands[importer->finished++ % MOST_ERRANDS];
        const bool goes_on = keep_going(importer, &errand->file, errand->file.start);
        task_wait(&errand->task);
        if (goes_on)
            settle(errand);
        arena_release(&errand->arena);
    }
}

/* The errand takes a copy of the file, so what leads to other files in memory must be read at once. */
static bool may_read_ahead(const struct file *file)
{
    return file->size >= LEAST_READ_AHEAD && file->size <= MOST_READ_AHEAD && !file->archive && !file->next;
}

static void send_errand(struct pass *pass, const struct file *file)
{
    struct importer *importer = pass->importer;
    const bool is_ahead = may_read_ahead(file);
    catch_up(importer, is_ahead ? core_count() : 0);
    if (importer->stopped || (!is_ahead && !keep_going(importer, file, file->start)))
        return;
    struct errand *errand = &importer->errands[importer->started++ % MOST_ERRANDS];
    *errand = (struct errand){.pass = pass, .file = *file, .order_fields = importer->order_fields};
    if (is_ahead) {
        errand->file.path = arena_copy(&errand->arena, file->path);
        errand->file.bytes = arena_copy_part(&errand->arena, file->bytes, file->size);
        task_start(&errand->task, read_errand, errand);
    } else {
        read_errand(errand);
        catch_up(importer, 0);
    }
}

static void walk_failed(void *context, const struct diag *diag)
{
    struct pass *pass = context;
    catch_up(pass->importer, 0);
    pass->settled += !pass->is_second;
    if (!pass->is_second)
        report_failure(pass->importer, diag);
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
    pass->settled += fate != DATABASE_UNKNOWN || !file->is_member;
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
    pass->is_plain = !file->is_member;
    if (!file_is_sqlite(file)) {
        send_errand(pass, file);
        return !importer->stopped;
    }
    catch_up(importer, 0);
    if (keep_going(importer, file, file->start) && !pass->is_second)
        visit_database(pass, file);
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

static void fail_empty(const struct pass *pass, const char *path)
{
    struct diag diag;
    const char *extension = strrchr(path, '.');
    if (extension && is_one_of(extension, ".xlsx|.ods|.numbers"))
        diag_set(&diag, WHOLE_FILE(path), "a spreadsheet's own format; save the sheet as CSV");
    else if (pass->unconverted > 1)
        diag_set(&diag, WHOLE_FILE(path), "holds %zu files that must be converted first, such as %s",
                 pass->unconverted, pass->conversion.text);
    else if (pass->unconverted)
        diag = pass->conversion;
    else
        diag_set(&diag, WHOLE_FILE(path),
                 "holds no results: %zu file%s, none in a known format; `benchtop import --help` lists the "
                 "formats",
                 pass->unknown + pass->claimed, plural(pass->unknown + pass->claimed));
    report_failure(pass->importer, &diag);
}

/* A plain file may still be on its way afterwards. */
static void import_top(struct importer *importer, const struct file *top,
                       bool (*walk)(const struct walker *, const struct file *))
{
    struct pass *pass = NEW(importer->arena, struct pass, 1);
    const struct walker walker = {pass, survey, visit, walk_failed};
    pass->importer = importer;
    importer->errands =
        importer->errands ? importer->errands : NEW(importer->arena, struct errand, MOST_ERRANDS);
    walk(&walker, top);
    if (pass->is_plain)
        return;
    catch_up(importer, 0);
    if (!importer->stopped && pass->generic && !pass->results) {
        pass->is_second = true;
        walk(&walker, top);
        catch_up(importer, 0);
    }
    if (!importer->stopped)
        (pass->settled ? account_for_skipped : fail_empty)(pass, top->path);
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
    catch_up(importer, 0);
}

void import_bytes(struct importer *importer, const char *name, const void *bytes, size_t size)
{
    import_top(importer, &(struct file){.path = name, .bytes = bytes, .size = size, .end = 1}, walk_file);
    catch_up(importer, 0);
}
