/* hyperfine's --export-csv. */
#include <math.h>
#include <string.h>

#include "src/import/harnesses/console.h"
#include "src/import/harnesses/hyperfine/results.h"
#include "src/import/harnesses/records.h"

#define PARAMETER_PREFIX "parameter_"

/* Whether the record has hyperfine's titles and no others. Old versions lack the median, or have a column
 * "parameter". With a column of someone's own, the file is a plain table. */
static bool is_header(const struct splitter *splitter)
{
    static const char *const titles[] = {"command", "mean",   "stddev", "median",
                                         "user",    "system", "min",    "max"};
    int32_t column = 0;
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        if (text_equal(splitter_field(splitter, column).text, titles[i]))
            column++;
        else if (!text_equal(titles[i], "median"))
            return false;
    for (; (size_t)column < records_field_count(splitter); column++)
        if (!starts_with(splitter_field(splitter, column).text, "parameter"))
            return false;
    return true;
}

static bool recognise(const struct source *source)
{
    return ci_log_find_words(source->text, "stddev command mean user system") &&
           records_have_header(source, "command", is_header);
}

static bool skip_total(const struct harness *harness, const struct splitter *splitter,
                       struct row_totals *above)
{
    enum { COMMAND, MEAN, ALWAYS_FILLED = 7 };
    double mean;
    bool is_complete = true;
    for (int32_t column = MEAN; column < ALWAYS_FILLED; column++)
        is_complete &= *splitter_field(splitter, column).text != '\0';
    return hyperfine_skip_total(harness, above, splitter_field(splitter, COMMAND).text,
                                console_number(splitter_field(splitter, MEAN).text, &mean) ? mean : NAN,
                                is_complete);
}

static bool read_row(struct harness *harness, const struct splitter *splitter, const struct texts *titles,
                     struct hyperfine_results *results)
{
    struct arena *arena = harness->sink->arena;
    const struct field *fields = splitter->fields.items;
    if (!records_check_field_count(harness, splitter, titles->count))
        return false;
    if (!*fields[0].text)
        return HARNESS_FAIL(harness, "expected a command");
    struct hyperfine_result *result = hyperfine_add_result(harness, results, fields[0].text);
    static const char *const wanted[] = {"mean", "stddev", "user", "system"};
    double *const figures[] = {&result->mean, &result->stddev, &result->cpu_times[0], &result->cpu_times[1]};
    for (size_t i = 1; i < titles->count; i++) {
        const int32_t figure = find_word(titles->items[i], wanted, COUNT_OF(wanted));
        if (figure >= 0 && *fields[i].text && !records_read_number(harness, fields[i], figures[figure]))
            return false;
        if (starts_with(titles->items[i], PARAMETER_PREFIX))
            *PUSH(arena, &result->parameters) = (struct test_parameter){
                .key = titles->items[i] + strlen(PARAMETER_PREFIX), .value = fields[i].text};
    }
    return true;
}

static bool read_csv(const struct source *source, struct sink *sink, struct diag *diag)
{
    const struct source plain = ci_log_strip(source, sink->arena);
    struct harness harness = {&plain, sink, diag, .run = sink_add_run(sink, NULL, NULL)};
    struct hyperfine_results results = {0};
    struct texts titles = {0};
    struct row_totals totals = {0};
    struct splitter splitter;
    if (!records_find_header(&plain, sink->arena, "command", is_header, &splitter))
        return HARNESS_FAIL(&harness, "expected a header that starts command,mean,stddev");
    for (enum split split; (split = records_next(&harness, &splitter)) != SPLIT_END;) {
        if (split == SPLIT_RECORD && is_header(&splitter)) {
            titles.count = 0;
            totals = (struct row_totals){0};
            for (size_t i = 0; i < records_field_count(&splitter); i++)
                *PUSH(sink->arena, &titles) = splitter.fields.items[i].text;
        } else if (split == SPLIT_FAILED || !(skip_total(&harness, &splitter, &totals) ||
                                              read_row(&harness, &splitter, &titles, &results))) {
            return false;
        }
    }
    return hyperfine_store_summaries(&harness, &results) &&
           console_finish(&harness, "gzip in,0.52,0.01,0.51,0.4,0.1,0.5,0.55");
}

const struct format hyperfine_csv_format = {
    .name = "hyperfine-csv",
    .summary = "hyperfine's --export-csv",
    .kind = FORMAT_GENERIC,
    .recognise = recognise,
    .read = read_csv,
};
