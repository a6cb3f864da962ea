#include "src/import/path_import.h"

#include "src/import/formats.h"

#include <string.h>

static void report_failure(struct importer *importer, const struct diag *diag)
{
    importer->failed++;
    importer->hooks.error(importer->hooks.context, diag->text);
}

bool importer_goes_on(struct importer *importer, const struct file *file, double done)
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

void pass_read(const struct pass *pass, struct arena *arena, const struct file *file,
               const struct texts *order_fields, struct outcome *outcome)
{
    struct reading *reading = &outcome->reading;
    *reading = (struct reading){
        .source = {.path = file->path, .options = pass->importer->options, .order_fields = order_fields},
        .sink = {.arena = arena}};
    const bool is_recognised = reading_recognise(reading, file, &outcome->diag);
    outcome->lot = lot_of(pass, file, reading);
    outcome->ok = is_recognised && outcome->lot == LOT_DUE && reading_read(reading, &outcome->diag);
    reading_close(reading);
}

void pass_settle(struct pass *pass, const struct file *file, struct outcome *outcome)
{
    const bool has_results = outcome->lot == LOT_GENERIC || outcome->reading.sink.batch.runs.count;
    if (!pass->is_second && (has_results || outcome->lot == LOT_STRANGER))
        expected_results_note(pass->importer->arena, &pass->importer->expected, file->path, has_results);
    pass->generic += outcome->lot == LOT_GENERIC;
    if (outcome->lot == LOT_UNCONVERTED)
        skip_unconverted(pass, &outcome->reading);
    else if (outcome->lot == LOT_STRANGER)
        skip_stranger(pass, file);
    if (outcome->lot != LOT_DUE)
        return;
    pass->results += outcome->reading.sink.batch.runs.count > 0;
    pass->settled++;
    if (outcome->ok && importer_goes_on(pass->importer, file, (file->start + file->end) / 2))
        outcome->ok = store(pass, &outcome->reading.sink, &outcome->diag);
    if (!outcome->ok)
        report_failure(pass->importer, &outcome->diag);
}

void pass_merge(struct pass *pass, const struct file *file)
{
    struct importer *importer = pass->importer;
    const struct format *stated = importer->options->format;
    struct diag diag;
    diag_set(&diag, WHOLE_FILE(file->path), "an SQLite file; leave out --from");
    const enum merge_result fate = importer->hooks.merge && (!stated || stated == &sqlite_format)
                                       ? importer->hooks.merge(importer->hooks.context, file, &diag)
                                       : DATABASE_UNKNOWN;
    pass->results += fate != DATABASE_UNKNOWN;
    pass->settled += fate != DATABASE_UNKNOWN || !file->is_member;
    if (fate == DATABASE_STORED)
        importer->stored++;
    else if (fate == DATABASE_UNKNOWN && file->is_member)
        skip_stranger(pass, file);
    else if (importer_goes_on(importer, file, file->end))
        report_failure(importer, &diag);
}

void pass_fail(struct pass *pass, const struct diag *diag)
{
    if (pass->is_second) /* the first has reported it */
        return;
    pass->settled++;
    report_failure(pass->importer, diag);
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

static void fail_missing_results(struct importer *importer)
{
    for (size_t i = 0; i < importer->expected.files.count; i++) {
        struct named_alike *files = &importer->expected.files.items[i];
        if (!files->failure)
            continue;
        struct diag diag;
        diag_set(&diag, WHOLE_FILE(files->failure), "holds no results, although %s does; did that run fail?",
                 files->result);
        report_failure(importer, &diag);
        files->failure = NULL;
    }
}

void pass_conclude(const struct pass *pass, const char *path)
{
    fail_missing_results(pass->importer);
    (pass->settled ? account_for_skipped : fail_empty)(pass, path);
}
