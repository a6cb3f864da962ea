#include "ui/cli/commands/trace/timeline.h"

#include "ui/cli/output.h"
#include "ui/views/profile/spans.h"

enum { MAX_SUGGESTED = 8 };

/* Finds the span name that each --metric stands for. */
static bool resolve_span_names(struct job *job, const struct span_times *times, struct texts *names,
                               struct diag *diag)
{
    const struct texts *wanted = &job->options->selection.metrics;
    struct texts known = {0};
    for (size_t i = 0; i < times->count && known.count < MAX_SUGGESTED; i++)
        texts_add_once(job->arena, &known, times->items[i].label.name);
    for (size_t i = 0; i < wanted->count; i++) {
        const char *name = span_name_like(times, wanted->items[i]);
        if (!times->count)
            return FAIL(diag, NOWHERE,
                        "no span ended before the recording did, so --metric has none to choose");
        if (!name)
            return FAIL(diag, NOWHERE, "no span is called \"%s\"; the foremost are %s", wanted->items[i],
                        texts_join(job->arena, &known, ", "));
        texts_add_once(job->arena, names, name);
    }
    return true;
}

static bool matches_filter(struct job *job, const char *text)
{
    const struct pattern *filter = &job->options->filter;
    return text &&
           (pattern_matches(filter, text) || pattern_matches(filter, readable_label(job->arena, text)));
}

static bool make_span_table(struct job *job, const struct span_times *times, const struct span_choice *choice,
                            struct table *table, struct diag *diag)
{
    *table = spans_table(job->arena, times, job->words.count > 1, choice);
    size_t kept = 0;
    for (size_t i = 0; i < table->rows.count; i++) {
        const struct span_time *time = table->rows.items[i];
        if (matches_filter(job, time->label.name) || matches_filter(job, time->label.detail))
            table->rows.items[kept++] = time;
    }
    table->rows.count = kept;
    return table_sort(table, job->options->sorting, diag);
}

static void print_human_readable(struct job *job, const struct loaded_pair *pair, const struct table *names,
                                 const struct table *details)
{
    struct styled_line title = profile_files_caption(job->arena, pair);
    const struct styled_line totals = timeline_totals(job->arena, pair);
    for (size_t i = 0; i < totals.count; i++)
        *PUSH(job->arena, &title) = totals.items[i];
    print_heading(&job->printer, &title);
    output_section(job, *names);
    output_section(job, *details);
    if (!names->rows.count && !details->rows.count)
        print_line(&job->printer, STYLE_PLAIN, "%s",
                   job->options->filter.text ? "No name or detail matches the filter."
                                             : "No span ended before the recording did.");
}

/* With --metric, a program gets the details alone, so that its rows are of one kind. */
static void print_machine_readable(struct job *job, const struct loaded_pair *pair, const struct table *names,
                                   const struct table *details)
{
    const struct timeline_trace *first = pair->items[0].profile_file.timeline,
                                *last = pair->items[pair->count - 1].profile_file.timeline;
    const struct fact facts[] = {
        {"duration", .cell = value_cell((double)last->duration / NANOSECONDS, "s")},
        {"busy", .cell = value_cell(timeline_busy(last) / NANOSECONDS, "s")},
        {"spans", .cell = count_cell(last->span_count)},
        {"threads", .cell = count_cell(last->threads.count)},
        {"unfinished", .cell = count_cell(last->unfinished_count)},
        {"reference_duration", .cell = value_cell((double)first->duration / NANOSECONDS, "s")},
        {"reference_busy", .cell = value_cell(timeline_busy(first) / NANOSECONDS, "s")},
        {"reference_spans", .cell = count_cell(first->span_count)},
        {"reference_threads", .cell = count_cell(first->threads.count)},
        {"reference_unfinished", .cell = count_cell(first->unfinished_count)},
    };
    print_begin(&job->printer,
                &(struct preface){details, facts, COUNT_OF(facts) / 2 * pair->count, job->workspace.notices});
    if (!job->options->selection.metrics.count)
        print_rows(&job->printer, names);
    print_rows(&job->printer, details);
    print_end(&job->printer);
}

bool print_timelines(struct job *job, const struct loaded_pair *pair, struct diag *diag)
{
    const bool is_human_readable = output_is_human_readable(job);
    const struct span_times times = span_times_of_pair(job->arena, pair);
    struct span_choice choice = {.is_mangled = job->options->wants_mangled || !is_human_readable};
    struct table names, details;
    if (!resolve_span_names(job, &times, &choice.names, diag) ||
        !make_span_table(job, &times, &choice, &names, diag))
        return false;
    choice.is_by_detail = true;
    if (!make_span_table(job, &times, &choice, &details, diag) || !output_open(job, diag))
        return false;
    (is_human_readable ? print_human_readable : print_machine_readable)(job, pair, &names, &details);
    return true;
}
