#include "src/import/harnesses/perf_stat/counters.h"

#include <math.h>

#define UNNAMED_COMMAND "command"

/* These have the names that they have in hyperfine's results. */
static const struct {
    const char *event;
    struct metric_spec metric;
} times[] = {
    {PERF_ELAPSED, {"time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE}},
    {"user", {"user", "s", BETTER_LOWER, MEASURED, IMPORTANCE_MINOR}},
    {"sys", {"system", "s", BETTER_LOWER, MEASURED, IMPORTANCE_MINOR}},
};

/* What adding one file's reports has met so far. */
struct progress {
    struct interner commands; /* those of single runs */
    struct texts tests;       /* by command */
    bool has_multiplexing, has_unnamed_repeat;
};

const char *perf_after_missing_count(const char *text)
{
    return starts_with(text, "<not counted>") || starts_with(text, "<not supported>") ? strchr(text, '>') + 1
                                                                                      : NULL;
}

bool perf_is_unit(struct arena *arena, const char *word)
{
    return is_one_of(word, "Joules|Watts|mWatts|MHz|M|C|'C|V|A|W|J|rpm") || unit_parse(arena, word).known;
}

/* A clock without a unit has fractions of milliseconds in old versions, and whole nanoseconds in some new. */
static struct metric_spec metric_of(const struct perf_counter *counter)
{
    for (size_t i = 0; i < COUNT_OF(times); i++)
        if (text_equal(counter->event, times[i].event) && text_equal(counter->unit, "seconds"))
            return times[i].metric;
    const bool is_clock =
        starts_with(counter->event, "task-clock") || starts_with(counter->event, "cpu-clock");
    const char *unit = *counter->unit || !is_clock               ? counter->unit
                       : counter->value == floor(counter->value) ? "ns"
                                                                 : "ms";
    return (struct metric_spec){counter->event, unit, BETTER_LOWER, MEASURED, IMPORTANCE_NORMAL};
}

static bool add_counter(struct harness *harness, const struct perf_report *report,
                        const struct perf_counter *counter)
{
    const struct metric_spec metric = metric_of(counter);
    bool ok = true;
    if (text_equal(counter->event, PERF_ELAPSED) && report->elapsed.count) {
        for (size_t i = 0; ok && i < report->elapsed.count; i++)
            ok = harness_add_sample(harness, &metric, report->elapsed.items[i]);
    } else if (!isnan(counter->value)) {
        const double stddev =
            report->runs != 0 ? counter->relative_error * counter->value * sqrt(report->runs) : NAN;
        ok = report->is_repeated
                 ? harness_add_summary(harness, &metric, STATISTIC_MEAN, counter->value, report->runs, stddev)
                 : harness_add_sample(harness, &metric, counter->value);
    }
    harness_add_status(harness, &metric, isnan(counter->value) ? STATUS_SKIP : STATUS_PASS);
    return ok;
}

/* Begins the command's test, or returns to it for one more single run. */
static void choose_test(struct harness *harness, struct progress *progress, const struct perf_report *report)
{
    struct arena *arena = harness->sink->arena;
    const char *command = report->command ? report->command : UNNAMED_COMMAND;
    const bool may_repeat = !report->is_repeated && progress->tests.count;
    const int64_t earlier = may_repeat ? intern_find(&progress->commands, command) : -1;
    if (earlier >= 0) {
        harness->test = progress->tests.items[earlier];
        if (!report->command && !progress->has_unnamed_repeat)
            SINK_NOTICE(harness->sink, harness_locate(harness),
                        "this form names no command, so all reports are taken for runs of the same one");
        progress->has_unnamed_repeat |= !report->command;
        return;
    }
    harness_begin_test(harness, command);
    if (!report->is_repeated) {
        intern(arena, &progress->commands, command);
        *PUSH(arena, &progress->tests) = harness->test;
    }
}

static bool add_report(struct harness *harness, struct progress *progress, const struct perf_report *report)
{
    struct interner events = {0};
    harness->at = report->at;
    if (!report->counters.count)
        return HARNESS_FAIL(harness, "no counts follow this heading; was the file cut off?");
    choose_test(harness, progress, report);
    for (size_t i = 0; i < report->counters.count; i++) {
        const struct perf_counter *counter = &report->counters.items[i];
        harness->at = counter->at;
        if (intern_find(&events, counter->event) >= 0) {
            SINK_NOTICE(harness->sink, harness_locate(harness), "left out a second count of %.80s",
                        counter->event);
            continue;
        }
        intern(harness->sink->arena, &events, counter->event);
        if (counter->is_multiplexed && !isnan(counter->value) && !progress->has_multiplexing) {
            progress->has_multiplexing = true;
            SINK_NOTICE(harness->sink, harness_locate(harness),
                        "%.80s was counted only part of the time; such counts are perf's estimates",
                        counter->event);
        }
        if (!add_counter(harness, report, counter))
            return false;
    }
    return true;
}

bool perf_add_reports(struct harness *harness, const struct perf_reports *reports)
{
    struct progress progress = {0};
    harness->at = NULL;
    harness->run = sink_add_run(harness->sink, NULL, NULL);
    for (size_t i = 0; i < reports->count; i++)
        if (!add_report(harness, &progress, &reports->items[i]))
            return false;
    return reports->count || HARNESS_FAIL(harness, "expected the output of `perf stat`");
}
