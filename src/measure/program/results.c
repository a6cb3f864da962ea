#include "src/measure/program/results.h"

#include "src/import/formats.h"
#include "src/import/read_file.h"
#include "src/measure/program/harness_output.h"
#include "src/measure/program/observations.h"

/* The other formats are profiles, or are read by way of SQLite or perf. */
static bool can_hold_runs(const struct format *format)
{
    return !format->is_profile_file && format != &sqlite_format && format != &lnt_schema_format &&
           format != &perf_data_format && format != &unreadable_profile_format;
}

static bool read_recognised(struct file_reader *reader, struct program_results *results, struct diag *diag)
{
    results->format = reader->format->name;
    if (!file_reader_read(reader, diag) ||
        !observations_of_batch(reader->sink.arena, &reader->sink.batch, &results->observations, diag))
        return false;
    results->notices = reader->sink.notices;
    return true;
}

static enum results_kind read_expected(struct file_reader *reader, const struct file *file,
                                       struct program_results *results, struct diag *diag)
{
    const bool ok = file_reader_recognise(reader, file, diag) &&
                    (can_hold_runs(reader->format) ||
                     FAIL(diag, WHOLE_FILE(file->path), "holds no results of tests; its format is %s",
                          reader->format->name)) &&
                    read_recognised(reader, results, diag);
    return ok ? RESULTS_READ : RESULTS_FAULTY;
}

static enum results_kind read_if_from_harness(struct file_reader *reader, const struct file *file,
                                              struct program_results *results, struct diag *diag)
{
    const bool is_recognised = file_reader_recognise(reader, file, diag);
    const bool has_runs = reader->format && can_hold_runs(reader->format);
    if (has_runs && is_harness_output(reader->format, &reader->source))
        return is_recognised && read_recognised(reader, results, diag) ? RESULTS_READ : RESULTS_FAULTY;
    if (is_broken_harness_json(&reader->source, diag))
        return RESULTS_FAULTY;
    if (!has_runs || !is_recognised)
        return is_unreadable_harness_output(&reader->source, diag) ? RESULTS_DOUBTFUL : RESULTS_NONE;
    diag_set(diag, WHOLE_FILE(file->path), "may be the program's own data; `--from %s` reads it as results",
             reader->format->name);
    return RESULTS_DOUBTFUL;
}

struct program_results results_read(struct arena *arena, const struct file *file,
                                    const struct import_options *options, bool is_expected)
{
    const struct texts no_order_fields = {0};
    struct file_reader reader = {
        .source = {.path = file->path, .options = options, .order_fields = &no_order_fields},
        .sink = {.arena = arena},
    };
    struct program_results results = {0};
    struct diag diag = {""};
    results.kind = (is_expected ? read_expected : read_if_from_harness)(&reader, file, &results, &diag);
    results.message = results.kind == RESULTS_READ ? NULL : arena_copy(arena, diag.text);
    file_reader_close(&reader);
    return results;
}
