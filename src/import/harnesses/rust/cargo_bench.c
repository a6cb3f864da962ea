/* What `cargo bench` prints: libtest's lines, and Criterion.rs's own or its imitation of libtest's. One log
 * may have them all, as each bench target has its own harness. */
#include <math.h>
#include <string.h>

#include "src/import/harnesses/console.h"
#include "src/import/harnesses/rust/estimate.h"
#include "src/import/harnesses/rust/metrics.h"

#define PROGRESS "Benchmarking "
#define COLLECTING ": Collecting "

/* A result of Criterion.rs, whose throughput and number of samples follow its time. */
struct criterion_result {
    const char *name, *at;           /* `name` is NULL for none */
    struct rust_estimate time, rate; /* `rate` has no unit unless it is stated */
    double count;                    /* 0 until known */
};

struct reader {
    struct harness harness;
    struct arena *arena;

    const char *open_test, *open_at; /* "test NAME ... " whose outcome has not come yet; or NULL */
    bool is_in_libtest;              /* between "running 2 tests" and "test result:" */
    bool may_be_criterion;           /* the log shows that libtest's frame was not just filtered out */

    struct criterion_result result;
    const char *line_above;  /* a long name stands on a line of its own */
    const char *running;     /* the benchmark that has begun and has no result yet; or NULL */
    struct interner sampled; /* the benchmarks whose number of samples was announced */
    VEC(double) counts;      /* numbered like `sampled` */
};

/* The text after `label` and its colon, if an opening bracket follows them; else NULL. */
static char *find_estimate(char *line, const char *label)
{
    for (char *at = line; (at = strstr(at, label)); at++)
        if ((at == line || at[-1] == ' ' || at[-1] == '\t') && *skip_blanks(at + strlen(label)) == '[')
            return at + strlen(label);
    return NULL;
}

/* The text after "bench:", if the line starts with that or with a test's name and that; else NULL. */
static const char *find_bench_figures(const char *line)
{
    const char *dots = starts_with(line, "test ") ? strstr(line, " ... ") : NULL;
    const char *outcome = dots ? skip_blanks(dots + strlen(" ...")) : line;
    return starts_with(outcome, "bench:") ? outcome + strlen("bench:") : NULL;
}

static bool is_result(char *line)
{
    struct arena arena = {0};
    struct rust_estimate estimate;
    const char *time = find_estimate(line, "time:"), *figures = find_bench_figures(line);
    const bool found =
        (figures && strstr(figures, "ns/iter")) || (time && rust_parse_estimate(&arena, time, &estimate));
    arena_release(&arena);
    return found;
}

static bool recognise(const struct source *source)
{
    return ci_log_has_line(source, "ns/iter bench:", is_result) ||
           ((strstr(source->text, "time:   [") || strstr(source->text, "time: [")) &&
            ci_log_has_line(source, "time: [", is_result));
}

static void add_failure(struct reader *reader, const char *name)
{
    const struct metric_spec time = rust_time_metric();
    reader->harness.test = name;
    if (!text_equal(name, "*"))
        harness_begin_test(&reader->harness, name);
    harness_add_status(&reader->harness, &time, STATUS_FAIL);
}

/* The spread is a range in libtest, which says nothing of the deviation. Criterion.rs puts the standard
 * deviation there, cut to whole nanoseconds. */
static bool read_bench_figures(struct reader *reader, const char *text)
{
    const struct metric_spec time = rust_time_metric(), rate = rust_rate_metric("throughput", "B/s");
    const char *name = reader->open_test;
    struct bench_figures figures;
    reader->open_test = NULL;
    if (!name || !rust_parse_bench(reader->arena, text, &figures)) {
        console_notice_damaged(&reader->harness);
        return true;
    }
    reader->may_be_criterion |= strpbrk(name, "/ ") != NULL; /* which no path in Rust has */
    const bool is_stddev = reader->may_be_criterion && !reader->is_in_libtest && figures.spread > 0;
    harness_begin_test(&reader->harness, name);
    return harness_add_summary(&reader->harness, &time, STATISTIC_MEDIAN, figures.median, 0,
                               is_stddev ? figures.spread : NAN) &&
           (isnan(figures.bytes_per_second) ||
            harness_add_summary(&reader->harness, &rate, STATISTIC_MEDIAN, figures.bytes_per_second, 0, NAN));
}

static void close_test(struct reader *reader)
{
    struct harness at_test = reader->harness;
    at_test.at = reader->open_at;
    if (reader->open_test)
        console_notice_damaged(&at_test);
    reader->open_test = NULL;
}

/* Reads "test NAME ... OUTCOME". What a benchmark prints pushes the outcome to a later line. An ignored test
 * is not stored, since `cargo bench` ignores all tests that are no benchmarks. */
static bool read_libtest_line(struct reader *reader, const char *line)
{
    const char *dots = starts_with(line, "test ") ? strstr(line + strlen("test"), " ...") : NULL,
               *outcome = line;
    if (dots) {
        close_test(reader);
        char *name = trim(
            arena_copy_part(reader->arena, line + strlen("test"), (size_t)(dots - line) - strlen("test")));
        reader->open_test = *name ? name : NULL;
        reader->open_at = reader->harness.at;
        outcome = skip_blanks(dots + strlen(" ..."));
    }
    if (starts_with(outcome, "bench:"))
        return read_bench_figures(reader, outcome + strlen("bench:"));
    const bool has_failed = text_equal(outcome, "FAILED");
    if (has_failed && reader->open_test)
        add_failure(reader, reader->open_test);
    if (has_failed || text_equal(outcome, "ok") || starts_with(outcome, "ignored"))
        reader->open_test = NULL;
    return true;
}

/* Adds one end of a confidence interval as the minor metric METRIC_`end`. */
static bool add_bound(struct harness *harness, struct metric_spec metric, const char *end, double value)
{
    metric.name = arena_printf(harness->sink->arena, "%s_%s", metric.name, end);
    metric.importance = IMPORTANCE_MINOR;
    return harness_add_sample(harness, &metric, value);
}

/* The estimate is usually the slope of a regression, so its interval does not give the samples' deviation. */
static bool add_estimate(struct harness *harness, struct metric_spec metric, struct rust_estimate estimate,
                         double count)
{
    const double standard_errors = 2 * 1.959964; /* across a 95% interval */
    metric.unit = estimate.unit;
    return harness_add_estimate(harness, &metric, estimate.centre, count,
                                (estimate.high - estimate.low) / standard_errors) &&
           add_bound(harness, metric, "low", estimate.low) &&
           add_bound(harness, metric, "high", estimate.high);
}

static bool store_result(struct reader *reader)
{
    const struct criterion_result result = reader->result;
    struct harness harness = reader->harness;
    reader->result.name = NULL;
    if (!result.name)
        return true;
    harness.at = result.at;
    harness_begin_test(&harness, result.name);
    struct metric_spec rate = rust_rate_metric("throughput", NULL);
    if (result.rate.unit && !ends_with(result.rate.unit, "/s")) /* a custom one, such as cycles a byte */
        rate.better = BETTER_UNKNOWN;
    return add_estimate(&harness, rust_time_metric(), result.time, result.count) &&
           (!result.rate.unit || add_estimate(&harness, rate, result.rate, result.count));
}

/* Reads "NAME time: [LOW ESTIMATE HIGH]". `figures` points into `line`. */
static bool read_time(struct reader *reader, char *line, const char *figures)
{
    struct criterion_result result = {.at = reader->harness.at};
    if (!store_result(reader))
        return false;
    line[(size_t)(figures - line) - strlen("time:")] = '\0';
    result.name = *line ? trim(line) : reader->line_above;
    reader->line_above = reader->running = NULL;
    if (!result.name || !rust_parse_estimate(reader->arena, figures, &result.time)) {
        console_notice_damaged(&reader->harness);
        return true;
    }
    const int64_t number = intern_find(&reader->sampled, result.name);
    result.count = number < 0 ? 0 : reader->counts.items[number];
    reader->result = result;
    return true;
}

static void read_rate(struct reader *reader, const char *figures)
{
    struct rust_estimate rate;
    if (!reader->result.rate.unit && rust_parse_estimate(reader->arena, figures, &rate))
        reader->result.rate = rate;
    else
        console_notice_damaged(&reader->harness);
}

/* Reads "NAME: Warming up for 3 s" or "NAME: Collecting 100 samples in estimated 5 s". */
static void read_progress(struct reader *reader, char *text)
{
    char *collecting = strstr(text, COLLECTING),
         *end = collecting ? collecting : strstr(text, ": Warming up");
    if (!end)
        return;
    *end = '\0';
    reader->running = text;
    char *rest = collecting ? collecting + strlen(COLLECTING) : NULL;
    double count;
    if (!rest || !console_count(strsep(&rest, " "), &count))
        return;
    const uint32_t number = intern(reader->arena, &reader->sampled, text);
    if (number == reader->counts.count)
        PUSH(reader->arena, &reader->counts);
    reader->counts.items[number] = count;
}

/* Reads a line of Criterion.rs. Percentages in brackets are changes since its previous run. */
static bool read_criterion_line(struct reader *reader, char *line)
{
    const char *time = find_estimate(line, "time:"), *rate = find_estimate(line, "thrpt:");
    if ((time || rate) && strchr(time ? time : rate, '%'))
        return true;
    if (time)
        return read_time(reader, line, time);
    if (rate) {
        read_rate(reader, rate);
    } else if (starts_with(line, "Found ") && strstr(line, " outliers among ")) {
        const struct console_words words = console_split(reader->arena, line);
        console_count(console_word(&words, 4), &reader->result.count);
    } else if (starts_with(line, PROGRESS) && intern_find(&reader->sampled, line) < 0) {
        read_progress(reader, line + strlen(PROGRESS));
    } else if (*line) {
        reader->line_above = line;
    }
    return true;
}

/* Follows cargo from one target to the next. A target that fails keeps the later ones from running. */
static void read_cargo_line(struct reader *reader, const char *line)
{
    if (starts_with(line, "running ") && (ends_with(line, " test") || ends_with(line, " tests")))
        reader->is_in_libtest = true;
    else if (starts_with(line, "test result: "))
        reader->is_in_libtest = false;
    else if ((starts_with(line, "Running ") && strstr(line, "deps")) ||
             starts_with(line, "Gnuplot not found"))
        reader->may_be_criterion = true;
    if (!starts_with(line, "error: bench failed"))
        return;
    const char *unfinished = reader->running ? reader->running : reader->open_test;
    if (unfinished)
        add_failure(reader, unfinished);
    reader->running = reader->open_test = NULL;
    add_failure(reader, "*");
}

static bool read_log(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct reader reader = {.harness = {source, sink, diag, .run = sink_add_run(sink, NULL, NULL)},
                            .arena = sink->arena};
    for (const char *at = source->text; *at; at = next_line(at)) {
        char *line = ci_log_line(sink->arena, at).text;
        reader.harness.at = at;
        read_cargo_line(&reader, line);
        if (!read_libtest_line(&reader, line) || !read_criterion_line(&reader, line))
            return false;
    }
    close_test(&reader);
    return store_result(&reader) &&
           console_finish(&reader.harness, "test sum ... bench: 412 ns/iter (+/- 9)");
}

const struct format cargo_bench_format = {
    .name = "cargo-bench",
    .summary = "the output of cargo bench, from libtest or Criterion.rs",
    .kind = FORMAT_GENERIC,
    .recognise = recognise,
    .read = read_log,
};
