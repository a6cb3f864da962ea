/* Targets for whole files. What is read must keep the model's invariants, and is then analysed. */
#undef NDEBUG
#include <assert.h>
#include <math.h>
#include <string.h>

#include "src/analysis/profile/difference.h"
#include "src/analysis/profile/first_calls.h"
#include "src/analysis/profile/overlap.h"
#include "src/analysis/profile/parts.h"
#include "src/analysis/profile/span_times.h"
#include "src/import/formats.h"
#include "src/import/profiles/profile_file.h"
#include "src/import/read_file.h"
#include "src/import/text/json.h"
#include "src/remote/lnt_replies.h"
#include "tests/fuzz/target.h"

#define PATH "input"

enum { MAX_FUNCTIONS_OPENED = 8 };

static const struct import_options no_options;
static const struct texts no_order_fields;

static void check_run(const struct batch *batch, const struct run *run)
{
    assert(*run->machine && *run->order);
    for (size_t i = 0; i < run->results.measurements.count; i++) {
        const struct measurement *measurement = run->results.measurements.items[i];
        assert(measurement->test < batch->tests.keys.count && *measurement->metric->name);
        assert(measurement->status < STATUS_COUNT && !isinf(measurement->stddev));
        assert(!measurement->statistic || measurement->samples.count == 1);
        for (size_t n = 0; n < measurement->samples.count; n++)
            assert(isfinite(measurement->samples.items[n]));
        assert(!isinf(measurement_centre(measurement)));
    }
    run_digest(batch, run);
    if (run->time != NO_TIME)
        date_iso(run->time);
}

static void analyse_profile(struct arena *arena, const struct profile *profile)
{
    profile_overlap(profile, profile);
    pair_functions(arena, profile, profile);
    for (size_t i = 0; i < MIN(profile->functions.count, MAX_FUNCTIONS_OPENED); i++) {
        const struct parts parts = list_parts(arena, profile, &profile->functions.items[i]);
        pair_parts(arena, &parts, &parts, profile->kind == PROFILE_INSTRUCTIONS);
    }
}

/* Reads the file again from the bytes that the cache keeps, as showing it does, and analyses the result. */
static void analyse_new_profile_file(struct arena *arena, const struct new_profile_file *imported)
{
    struct profile_file profile_file;
    struct diag diag;
    char *kept = arena_copy_part(arena, imported->bytes, imported->size);
    const bool reads_again =
        profile_file_read(arena, &imported->entry, kept, imported->size, &profile_file, &diag);
    assert(reads_again);
    for (size_t i = 0; i < profile_file.profiles.count; i++)
        analyse_profile(arena, &profile_file.profiles.items[i]);
    if (profile_file.timeline)
        sum_span_times(arena, profile_file.timeline, profile_file.timeline);
    if (profile_file.traces) {
        const struct first_calls calls = find_first_calls(arena, profile_file.traces);
        first_calls_pair(arena, &calls, &calls);
    }
}

static void check_batch(struct arena *arena, const struct batch *batch)
{
    for (size_t i = 0; i < batch->runs.count; i++)
        check_run(batch, batch->runs.items[i]);
    for (size_t i = 0; i < batch->new_profile_files.count; i++)
        analyse_new_profile_file(arena, batch->new_profile_files.items[i]);
}

/* Reads the input as with --from, or by its content if `format` is NULL or one that is only ever refused,
 * which --from cannot name. True if the format recognises the input. */
static bool read_as(const struct input *input, const struct format *format)
{
    const struct file file = {.path = PATH, .bytes = input->bytes, .size = input->size};
    const struct import_options options = {.format = format && format->summary ? format : NULL};
    struct file_reader reading = {
        .source = {.path = PATH, .options = &options, .order_fields = &no_order_fields},
        .sink.arena = input->arena};
    struct diag diag = {""};
    const bool has_format = file_reader_recognise(&reading, &file, &diag);
    const bool is_recognised =
        has_format && (!format || reading.format == format) && reading.format->recognise(&reading.source);
    if (has_format && file_reader_read(&reading, &diag))
        check_batch(input->arena, &reading.sink.batch);
    else
        assert(starts_with(diag.text, PATH));
    file_reader_close(&reading);
    return is_recognised;
}

/* Takes each line for the path of an empty member of an archive. True if the format claims any member. */
static bool claim_listed_files(const struct input *input)
{
    struct file_list files = {.path = PATH};
    for (char *rest = input->bytes; rest;)
        *PUSH(input->arena, &files) =
            (struct file){arena_printf(input->arena, PATH "/%s", strsep(&rest, "\n")), "", .archive = &files};
    input->format->claim_files(&files, &no_options);
    for (size_t i = 0; i < files.count; i++)
        if (files.items[i].is_claimed)
            return true;
    return false;
}

bool fuzz_format(const struct input *input)
{
    const bool is_recognised = read_as(input, input->format);
    return (input->format->claim_files && claim_listed_files(input)) || is_recognised;
}

bool fuzz_recognition(const struct input *input)
{
    return read_as(input, NULL);
}

static bool record_size(void *size, const struct file *file)
{
    *(size_t *)size = file->size;
    return true;
}

static void check_error(void *context, const struct diag *diag)
{
    (void)context;
    assert(starts_with(diag->text, PATH));
}

static void claim_for_all_formats(void *context, struct file_list *files)
{
    (void)context;
    for (const struct format *const *format = formats; *format; format++)
        if ((*format)->claim_files)
            (*format)->claim_files(files, &no_options);
}

bool fuzz_unpacking(const struct input *input)
{
    size_t last_size = input->size;
    walk_file(&(struct walker){&last_size, claim_for_all_formats, record_size, check_error},
              &(struct file){PATH, input->bytes, input->size, .progress_end = 1});
    return last_size != input->size;
}

/* The same text as the reply to every request. */
bool fuzz_lnt_replies(const struct input *input)
{
    struct source source = {.path = PATH, .options = &no_options, .order_fields = &no_order_fields};
    struct sink schema = {.arena = input->arena}, run = schema;
    struct server_machines machines = {0};
    struct server_machine machine = {.server_name = "m", .name = "m"};
    struct diag diag;
    if (!source_decode(&source, input->arena, input->bytes, input->size, &diag) || *source.text != '{' ||
        !json_parse(&source, source.text, &diag))
        return false;
    bool is_understood = lnt_error_text(&source) != NULL;
    is_understood |= lnt_read_schema_reply(&source, &schema, &diag);
    is_understood |= lnt_read_machines_reply(&source, input->arena, &machines, &diag);
    is_understood |= lnt_read_run_reply(&source, "nts", &run, &diag);
    if (lnt_read_machine_reply(&source, input->arena, &machine, &diag)) {
        lnt_mark_recent(&machine, 2);
        is_understood = true;
    }
    json_release(&source);
    return is_understood;
}
