#include "src/import/path_import.h"

#include <string.h>

#include "src/import/formats.h"

static void count_and_report_failure(struct importer *importer, const struct diag *diag)
{
    importer->failed++;
    importer->hooks.error(importer->hooks.context, diag->text);
}

/* Records that nothing behind a PATH could be read. Keeps the error of the first such PATH. */
static void mark_path_unread(const struct path_import *input)
{
    if (!input->importer->unread_path_error)
        input->importer->unread_path_error = input->first_error;
}

static void fail_file(struct path_import *input, const struct diag *diag, bool is_whole_path)
{
    count_and_report_failure(input->importer, diag);
    if (!input->first_error)
        input->first_error = arena_copy(input->importer->arena, diag->text);
    if (is_whole_path)
        mark_path_unread(input);
}

bool importer_report_progress(struct importer *importer, const struct file *file, double done)
{
    importer->is_stopped = importer->is_stopped ||
                           !importer->hooks.progress(importer->hooks.context, file->path, file->size, done);
    return !importer->is_stopped;
}

/* Stores and counts the sink's batch, passes on its notices, and keeps its LNT schemas' order fields. */
static bool store_batch(struct path_import *input, const struct sink *sink, struct diag *diag)
{
    struct importer *importer = input->importer;
    if (!importer->hooks.store(importer->hooks.context, &sink->batch, diag))
        return false;
    importer->stored++;
    input->has_stored = true;
    for (size_t i = 0; i < sink->notices.count; i++)
        importer->hooks.notice(importer->hooks.context, sink->notices.items[i]);
    for (size_t i = 0; i < sink->batch.schemas.count; i++)
        texts_add_once(importer->arena, &importer->order_fields,
                       arena_copy(importer->arena, sink->batch.schemas.items[i].order_fields));
    return true;
}

/* Whether the file is unreadable and named .json, .csv or .tsv. Content cannot tell what an empty or
 * undecodable file was meant to be, and a result that is quietly missing would let a gate pass. */
static bool is_corrupt_result(const struct file *file, const struct file_reader *reader)
{
    const char *extension = strrchr(file->path, '.');
    return extension && reader->is_unreadable && is_one_of(extension, ".json|.csv|.tsv");
}

static void skip_unrecognised(struct path_import *input, const struct file *file)
{
    if (!input->unrecognised++)
        input->first_unrecognised = arena_copy(input->importer->arena, file->path);
}

/* What to do with a file. Runs on any thread, so it reads no member of `input` that changes during a pass. */
static enum file_action choose_action(const struct path_import *input, const struct file *file,
                                      const struct file_reader *reader)
{
    const bool is_deferred = file->is_member && reader->format && reader->format->kind == FORMAT_GENERIC &&
                             !input->importer->options->format;
    if (input->is_second_pass)
        return is_deferred ? FILE_READ : FILE_SKIP;
    if (file->is_member && !reader->format && !reader->is_broken_json && !is_corrupt_result(file, reader))
        return FILE_UNRECOGNISED;
    return is_deferred ? FILE_DEFER_CSV : FILE_READ;
}

void path_import_read(const struct path_import *input, struct arena *arena, const struct file *file,
                      const struct texts *order_fields, struct read_result *result)
{
    struct file_reader *reader = &result->reader;
    *reader = (struct file_reader){
        .source = {.path = file->path, .options = input->importer->options, .order_fields = order_fields},
        .sink = {.arena = arena}};
    const bool is_recognised = file_reader_recognise(reader, file, &result->diag);
    result->action = choose_action(input, file, reader);
    result->ok = is_recognised && result->action == FILE_READ && file_reader_read(reader, &result->diag);
    /* Raw profiles and bitcode often lie beside their converted forms, so in a folder they are no error. */
    if (file->is_member && result->action == FILE_READ && !result->ok &&
        (reader->format == &unreadable_profile_format || reader->format == &perf_data_format))
        result->action = FILE_NEEDS_CONVERSION;
    file_reader_close(reader);
}

void path_import_store_or_report(struct path_import *input, const struct file *file,
                                 struct read_result *result)
{
    const bool has_results = result->action == FILE_DEFER_CSV || result->reader.sink.batch.runs.count;
    if (!input->is_second_pass && (has_results || result->action == FILE_UNRECOGNISED))
        expected_results_record(input->importer->arena, &input->importer->expected, file->path, has_results);
    input->deferred_csv += result->action == FILE_DEFER_CSV;
    if (result->action == FILE_NEEDS_CONVERSION && !input->unconverted++)
        input->conversion_advice = result->diag;
    else if (result->action == FILE_UNRECOGNISED)
        skip_unrecognised(input, file);
    if (result->action != FILE_READ)
        return;
    input->with_results += result->reader.sink.batch.runs.count > 0;
    input->finished++;
    if (result->ok &&
        importer_report_progress(input->importer, file, (file->progress_start + file->progress_end) / 2))
        result->ok = store_batch(input, &result->reader.sink, &result->diag);
    if (!result->ok)
        fail_file(input, &result->diag, !file->is_member);
}

void path_import_merge(struct path_import *input, const struct file *file)
{
    struct importer *importer = input->importer;
    if (!importer_report_progress(importer, file, file->progress_start) || input->is_second_pass)
        return;
    const struct format *stated = importer->options->format;
    struct diag diag;
    diag_set(&diag, WHOLE_FILE(file->path), "an SQLite file; leave out --from");
    const enum merge_result merged = importer->hooks.merge && (!stated || stated == &sqlite_format)
                                         ? importer->hooks.merge(importer->hooks.context, file, &diag)
                                         : MERGE_UNRECOGNISED;
    input->with_results += merged != MERGE_UNRECOGNISED;
    input->finished += merged != MERGE_UNRECOGNISED || !file->is_member;
    input->has_stored = input->has_stored || merged == MERGE_STORED;
    if (merged == MERGE_STORED)
        importer->stored++;
    else if (merged == MERGE_UNRECOGNISED && file->is_member)
        skip_unrecognised(input, file);
    else if (importer_report_progress(importer, file, file->progress_end))
        fail_file(input, &diag, !file->is_member);
}

void path_import_fail(struct path_import *input, const struct diag *diag)
{
    if (input->is_second_pass) /* the first pass has reported the failure */
        return;
    input->finished++;
    fail_file(input, diag, false);
}

static void report_skipped_files(const struct path_import *input, const char *path)
{
    const struct import_hooks *hooks = &input->importer->hooks;
    struct diag notice;
    if (input->unrecognised) {
        diag_set(&notice, WHOLE_FILE(path), "skipped %zu file%s in no known format%s %s", input->unrecognised,
                 plural(input->unrecognised), input->unrecognised > 1 ? ", such as" : ":",
                 input->first_unrecognised);
        hooks->notice(hooks->context, notice.text);
    }
    if (input->unconverted) {
        diag_set(&notice, WHOLE_FILE(path), "skipped %zu file%s that must be converted first%s %s",
                 input->unconverted, plural(input->unconverted), input->unconverted > 1 ? ", such as" : ":",
                 input->conversion_advice.text);
        hooks->notice(hooks->context, notice.text);
    }
    if (input->deferred_csv && !input->is_second_pass) {
        diag_set(
            &notice, WHOLE_FILE(path),
            "skipped %zu CSV or log file%s among other results; --from csv, or another format, reads them",
            input->deferred_csv, plural(input->deferred_csv));
        hooks->notice(hooks->context, notice.text);
    }
}

/* Reports that `path` holds nothing that can be imported, with the most helpful reason. */
static void report_no_results(struct path_import *input, const char *path)
{
    struct diag diag;
    const char *extension = strrchr(path, '.');
    if (extension && is_one_of(extension, ".xlsx|.ods|.numbers"))
        diag_set(&diag, WHOLE_FILE(path), "a spreadsheet's own format; save the sheet as CSV");
    else if (input->unconverted > 1)
        diag_set(&diag, WHOLE_FILE(path), "holds %zu files that must be converted first, such as %s",
                 input->unconverted, input->conversion_advice.text);
    else if (input->unconverted)
        diag = input->conversion_advice;
    else
        diag_set(&diag, WHOLE_FILE(path),
                 "holds no results: %zu file%s, none in a known format; `benchtop import --help` lists the "
                 "formats",
                 input->unrecognised + input->claimed, plural(input->unrecognised + input->claimed));
    fail_file(input, &diag, true);
}

/* Reports, once, each file that lacks results although an earlier file with a similar name had them. */
static void report_failed_runs(struct importer *importer)
{
    for (size_t i = 0; i < importer->expected.files.count; i++) {
        struct similar_files *files = &importer->expected.files.items[i];
        if (!files->later_failure)
            continue;
        struct diag diag;
        diag_set(&diag, WHOLE_FILE(files->later_failure),
                 "holds no results, although %s does; did that run fail?", files->last_success);
        count_and_report_failure(importer, &diag);
        files->later_failure = NULL;
    }
}

void path_import_finish(struct path_import *input, const char *path)
{
    report_failed_runs(input->importer);
    if (input->finished)
        report_skipped_files(input, path);
    else
        report_no_results(input, path);
    if (!input->has_stored)
        mark_path_unread(input);
}
