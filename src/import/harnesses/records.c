#include "src/import/harnesses/records.h"

#include <math.h>
#include <string.h>

#include "src/import/harnesses/console.h"

bool records_find_header(const struct source *source, struct arena *arena, const char *first_title,
                         bool (*is_header)(const struct splitter *), struct splitter *splitter)
{
    for (const char *line = source->text; *line; line = next_line(line)) {
        const char *title = line + strspn(line, " \"");
        if (!starts_with(title, first_title))
            continue;
        const char separator = title[strlen(first_title) + strspn(title + strlen(first_title), " \"")];
        if (!separator || !strchr(",;\t", separator))
            continue;
        struct diag unused;
        *splitter = splitter_start(source, arena, separator);
        splitter->next = line;
        const bool found = splitter_next(splitter, &unused) == SPLIT_RECORD && is_header(splitter);
        splitter->next = line;
        return found;
    }
    return false;
}

bool records_have_header(const struct source *source, const char *first_title,
                         bool (*is_header)(const struct splitter *))
{
    struct arena arena = {0};
    struct splitter splitter;
    const struct source plain = ci_log_strip(source, &arena);
    const bool found = records_find_header(&plain, &arena, first_title, is_header, &splitter);
    arena_release(&arena);
    return found;
}

enum split records_next(struct harness *harness, struct splitter *splitter)
{
    enum split split;
    while ((split = splitter_next(splitter, harness->diag)) == SPLIT_RECORD) {
        harness->at = splitter->fields.items[0].at;
        if (splitter->fields.count > 1)
            break;
        SINK_NOTICE(harness->sink, harness_locate(harness), "skipped text that is not part of the table");
    }
    return split;
}

size_t records_field_count(const struct splitter *splitter)
{
    size_t count = splitter->fields.count;
    while (count && !*splitter->fields.items[count - 1].text)
        count--;
    return count;
}

void row_totals_add(struct row_totals *totals, double time)
{
    if (time > 0)
        *totals = (struct row_totals){totals->count + 1, totals->sum + time, totals->sum_of_logs + log(time)};
}

bool row_totals_match(const struct row_totals *totals, const char *name, double time)
{
    const double expected = has_word(name, "total|totals|sum") ? totals->sum
                            : has_word(name, "geo|geomean|geometric|gmean")
                                ? exp(totals->sum_of_logs / totals->count)
                                : totals->sum / totals->count;
    return totals->count > 1 && fabs(time - expected) <= 5e-3 * expected;
}

bool records_check_field_count(const struct harness *harness, const struct splitter *splitter, size_t count)
{
    return (splitter->fields.count >= count && records_field_count(splitter) <= count) ||
           HARNESS_FAIL(harness, "this row has %zu fields and the header %zu; was it cut off?",
                        splitter->fields.count, count);
}

bool records_read_number(const struct harness *harness, struct field field, double *number)
{
    return console_number(field.text, number) || FAIL(harness->diag, source_locate(harness->source, field.at),
                                                      "expected a number, found \"%.60s\"", field.text);
}
