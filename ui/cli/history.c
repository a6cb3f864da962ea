#include "db/read.h"
#include "ui/cli/explore.h"
#include "ui/cli/output.h"
#include "ui/cli/subject.h"
#include "ui/tables/changes.h"
#include "ui/tables/course_chart.h"
#include "ui/tables/samples.h"

enum { CHART_WIDTH = 80, CHART_HEIGHT = 9 + CHART_FOOT, MOST_LISTED = 8 };

struct find {
    const struct subject *subject;
    const struct series *series;
};

struct finds {
    struct find *items;
    size_t count, capacity;
};

static bool find_matches(struct job *job, const struct subject *subject, const struct pattern *pattern,
                         struct finds *finds, struct diag *diag)
{
    struct series_list list;
    if (!db_read_series(job->data.db, job->arena, subject->machine, &list, diag))
        return false;
    for (size_t i = 0; i < list.count; i++) {
        const struct series *series = &list.items[i].series;
        if (pattern_matches(pattern, series->test) &&
            selection_holds(&job->options->selection, series->test, series->quantity))
            *PUSH(job->arena, finds) = (struct find){subject, series};
    }
    return true;
}

/* Keeps the test of exactly that name, or else the only one that matched. */
static bool keep_one_test(struct job *job, const char *name, struct finds *finds, struct diag *diag)
{
    struct texts names = {0};
    struct finds exact = {0};
    for (size_t i = 0; i < finds->count; i++) {
        if (text_equal(finds->items[i].series->test, name))
            *PUSH(job->arena, &exact) = finds->items[i];
        if (names.count < MOST_LISTED)
            texts_add_once(job->arena, &names, finds->items[i].series->test);
    }
    if (exact.count)
        *finds = exact;
    else if (!names.count)
        return FAIL(diag, NOWHERE, "no test matches \"%s\"; `benchtop list tests` shows them", name);
    else if (names.count > 1)
        return FAIL(diag, NOWHERE, "several tests match \"%s\": %s%s", name,
                    texts_join(job->arena, &names, ", "), names.count == MOST_LISTED ? ", ..." : "");
    return true;
}

static bool find_test(struct job *job, const struct subjects *subjects, struct finds *finds,
                      struct diag *diag)
{
    struct pattern pattern = {0};
    pattern_set(&pattern, job->words.items[0], true, diag); /* a name need not be a valid expression */
    bool ok = true;
    for (size_t i = 0; ok && i < subjects->count; i++)
        ok = find_matches(job, &subjects->items[i], &pattern, finds, diag);
    pattern_clear(&pattern);
    return ok && keep_one_test(job, job->words.items[0], finds, diag);
}

static struct table stops_of(struct arena *arena, const struct course *course, struct pick only)
{
    struct table table = course_table(arena, course);
    const size_t count = table.rows.count;
    table.rows.count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct stop *stop = table.rows.items[i];
        if (!only.order ||
            (stop->pick.order == only.order && (!only.run || pick_stop(only) == pick_stop(stop->pick))))
            table.rows.items[table.rows.count++] = stop;
    }
    return table;
}

/* Its changes are found among all tests of its metric, as `changes` finds them. */
static bool print_chart(struct job *job, const struct history *history, const struct course *course,
                        struct diag *diag)
{
    struct printer *printer = &job->printer;
    const char *metric = history->quantity->metric;
    struct survey survey;
    survey_begin(&survey, job->data.db, history->machine, &job->options->criteria,
                 (struct texts){&metric, 1, 1});
    const bool ok = survey_finish(&survey, diag);
    const struct changes changes = survey_changes_of(&survey, history->test, history->quantity);
    struct phrases legend = change_phrases(job->arena, history->machine, &changes);
    add_odd_phrase(job->arena, &legend, course);
    const struct area chart =
        canvas_new(job->arena, printer->width ? printer->width : CHART_WIDTH, CHART_HEIGHT);
    draw_course(chart, course, &(struct chart_window){.count = course->count, .changes = changes});
    print_picture(printer, chart.canvas);
    print_phrases(printer, &legend);
    print_gap(printer);
    survey_clear(&survey);
    return ok;
}

static bool print_course(struct job *job, const struct history *history, struct pick only, struct diag *diag)
{
    struct printer *printer = &job->printer;
    const struct course course = course_of(job->arena, history);
    struct table table = stops_of(job->arena, &course, only);
    if (!table_sort(&table, job->options->sorting, diag))
        return false;
    if (printer->out)
        print_gap(printer);
    else if (!output_open(job, &text_output, diag))
        return false;
    struct phrases title = series_phrases(job->arena, history->test, history->quantity);
    phrases_add(job->arena, &title, STYLE_FAINT, "on %s", history->machine->name);
    print_phrases(printer, &title);
    print_gap(printer);
    if (course.count > 1 && !print_chart(job, history, &course, diag))
        return false;
    print_rows(printer, &table);
    return true;
}

static bool print_histories(struct job *job, const struct finds *finds, struct diag *diag)
{
    const bool is_for_people = output_format(job->options, &text_output)->is_for_people;
    struct table samples = samples_table();
    for (const struct find *find = finds->items; find < finds->items + finds->count; find++) {
        struct history history;
        if (!db_read_history(job->data.db, job->arena, find->subject->machine, find->series, &history, diag))
            return false;
        if (!is_for_people)
            samples_add_history(job->arena, &samples, &history, find->subject->only);
        else if (!print_course(job, &history, find->subject->only, diag))
            return false;
    }
    return is_for_people || output_table(job, &samples, &text_output, diag);
}

static bool run(struct job *job, struct diag *diag)
{
    if (!job->words.count)
        return FAIL(diag, NOWHERE, "history needs the name of a test; `benchtop list tests` shows them");
    const struct origin origin = {.paths = {job->words.items + 1, job->words.count - 1, 0}};
    struct subjects subjects;
    struct finds finds = {0};
    if (!subjects_open(job, &origin, &subjects, diag) || !subjects_require(job, &subjects, diag) ||
        !find_test(job, &subjects, &finds, diag))
        return false;
    if (job->options->wants_explorer && explorer_is_possible(job->options))
        return explore_at(job, &origin, finds.items->subject, (struct opening){.series = finds.items->series},
                          diag);
    return print_histories(job, &finds, diag);
}

const struct command history_command = {
    .name = "history",
    .arguments = "TEST [PATH...]",
    .summary = "Print one test over all orders",
    .details = "TEST is a name, or a part or regular expression that matches only one. People\n"
               "get a chart and a row for each order; programs get a row for each sample.\n",
    .examples = "  benchtop history 401.bzip2 --metric execution_time\n"
                "  benchtop history sort/random --format csv nightly/\n",
    .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_ONE_ORDER |
                   FLAGS_WEIGHING | FLAGS_EXPLORING,
    .run = run,
};
