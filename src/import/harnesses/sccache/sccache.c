/* sccache's statistics in a file or a log, and the annotations that CI jobs make of them:
 *
 *     Build / linux (12.6, ubuntu22.04, amd64, gcc, 12, g++) / Test
 *     sccache hits: 9 | misses: 3 | hit rate: 75.00%
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "src/import/harnesses/sccache/stats.h"
#include "src/import/text/ci_log.h"

#define ANNOTATION "sccache hits"
#define IDLE_ANNOTATION "sccache stats: N/A"

static const struct metric_spec hit_rate = {"hit_rate", "%", BETTER_HIGHER, EXACT, IMPORTANCE_HEADLINE};
static const struct metric_spec totals[OUTCOME_COUNT] = {
    [HIT] = {"hits", NULL, BETTER_HIGHER, EXACT, IMPORTANCE_NORMAL},
    [MISS] = {"misses", NULL, BETTER_LOWER, EXACT, IMPORTANCE_NORMAL},
};

/* The axes of the job matrix in NVIDIA's CI. The items of any other matrix are numbered. */
static const char *const nvidia_axes[] = {"cuda", "os", "arch", "compiler", "compiler_version", "driver"};

struct reader {
    struct harness harness;
    struct arena *arena;
    VEC(struct sccache_stats) all_stats;
    const char *first_language; /* of the last statistics, if they come from annotations by language */
    const char *line_above;     /* the latest line that is neither blank nor an annotation */
    size_t other_lines;         /* since the last annotation, not counting blank lines */
    size_t prefix_words;        /* that the log puts ahead of each line of the latest statistics */
};

static char *skip_notice_mark(char *line)
{
    static const char *const marks[] = {"::notice::", "##[notice]", "Notice:"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (starts_with(line, marks[i]))
            return trim(line + strlen(marks[i]));
    return line;
}

static bool is_annotation(const char *line)
{
    if (!starts_with(line, ANNOTATION))
        return starts_with(line, IDLE_ANNOTATION);
    const char *language = line + strlen(ANNOTATION);
    language += *language == ' ';
    return language[strcspn(language, ": ")] == ':';
}

/* Where the statistics start in a line, or NULL. A log may put words ahead of them, as Docker's "#12 3.456";
 * then two spaces must follow the label, to tell it from a sentence. */
static const char *find_stats_start(const char *line)
{
    const char *label = strstr(line, SCCACHE_FIRST_LABEL);
    if (!label || !sccache_figure_after(label, SCCACHE_FIRST_LABEL))
        return NULL;
    return label == line || (label[-1] == ' ' && starts_with(label, SCCACHE_FIRST_LABEL "  ")) ? label : NULL;
}

static char *skip_word(char *text)
{
    text += strcspn(text, " \t");
    return text + strspn(text, " \t");
}

static bool starts_stats_or_annotation(char *line)
{
    return is_annotation(skip_notice_mark(line)) || find_stats_start(line);
}

/* Where the JSON form starts, or NULL. */
static const char *find_json(const struct source *source)
{
    const char *start = json_find_start(source->text);
    return start && *start == '{' && strstr(start, "\"stats\"") && strstr(start, "\"compile_requests\"")
               ? start
               : NULL;
}

static bool has_text_form(const struct source *source)
{
    return (strstr(source->text, "sccache ") || strstr(source->text, SCCACHE_FIRST_LABEL)) &&
           ci_log_has_line(source, "", starts_stats_or_annotation);
}

static bool recognise(const struct source *source)
{
    return find_json(source) || has_text_form(source);
}

static struct sccache_stats *last_stats(const struct reader *reader)
{
    return reader->all_stats.count ? &reader->all_stats.items[reader->all_stats.count - 1] : NULL;
}

/* Adds empty statistics whose hits and misses both start at `total`. */
static struct sccache_stats *begin_stats(struct reader *reader, const char *job, double total)
{
    struct sccache_stats *stats = PUSH(reader->arena, &reader->all_stats);
    *stats = (struct sccache_stats){reader->harness.at, job, .totals = {total, total}};
    reader->first_language = NULL;
    return stats;
}

/* The line above an annotation if it names the job, or NULL. It does if it looks like "A / b (x, y)", or if
 * it is the only line since the last annotation and this is a page of annotations, not a raw log. */
static const char *job_from_line_above(const struct reader *reader, bool is_raw_log)
{
    const char *line = reader->line_above;
    if (!reader->other_lines)
        return NULL;
    const bool has_matrix = strstr(line, " / ") && strstr(line, " (") && strstr(line, ", ");
    return has_matrix || (reader->other_lines == 1 && !is_raw_log) ? line : NULL;
}

/* Reads "LABEL 12 |" and moves past it. */
static bool read_count(const char **at, const char *label, double *count)
{
    const char *figure = sccache_figure_after(*at, label);
    if (!figure)
        return false;
    const char *bar = figure + strspn(figure, DIGITS);
    bar += strspn(bar, " \t");
    if (*bar != '|')
        return false;
    *count = strtod(figure, NULL);
    *at = bar + 1 + strspn(bar + 1, " \t");
    return true;
}

/* Begins statistics from an annotation. A job's further languages, as in "sccache hits cuda: 9", add up. */
static bool read_annotation(struct reader *reader, const char *job, char *line)
{
    if (starts_with(line, IDLE_ANNOTATION)) { /* with no reason given, there was no sccache */
        begin_stats(reader, job, text_equal(line, IDLE_ANNOTATION) ? NAN : 0);
        return true;
    }
    char *colon = line + strcspn(line, ":");
    const char *at = colon;
    double counts[OUTCOME_COUNT];
    if (!read_count(&at, ":", &counts[HIT]) || !read_count(&at, "misses:", &counts[MISS]))
        return HARNESS_FAIL(&reader->harness,
                            "expected \"" ANNOTATION ": N | misses: N | hit rate: N%%\", found \"%.80s\"",
                            line);
    *colon = '\0';
    const char *language = trim(line + strlen(ANNOTATION));
    struct sccache_stats *stats = last_stats(reader);
    if (!*language || !reader->first_language || text_equal(language, reader->first_language) ||
        (job && !text_equal(job, stats->job))) {
        stats = begin_stats(reader, job, 0);
        reader->first_language = *language ? language : NULL;
    }
    for (enum request_outcome outcome = HIT; outcome < OUTCOME_COUNT; outcome++) {
        stats->totals[outcome] += counts[outcome];
        sccache_add_language_count(reader->arena, stats, outcome, language, counts[outcome]);
    }
    return true;
}

static bool read_line(struct reader *reader, struct ci_log_line line)
{
    char *text = skip_notice_mark(line.text);
    if (is_annotation(text)) {
        const char *job = line.job ? line.job : job_from_line_above(reader, text != line.text);
        reader->other_lines = 0;
        return read_annotation(reader, job, text);
    }
    if (*text) {
        reader->line_above = text;
        reader->other_lines++;
    }
    const char *label = find_stats_start(text);
    if (label) {
        begin_stats(reader, line.job, NAN)->is_text_form = true;
        reader->prefix_words = 0;
        for (char *word = text; word < label; word = skip_word(word))
            reader->prefix_words++;
    }
    struct sccache_stats *stats = last_stats(reader);
    if (!stats || !stats->is_text_form || stats->has_ended)
        return true;
    for (size_t i = 0; i < reader->prefix_words && *text; i++)
        text = skip_word(text);
    stats->has_ended = starts_with(text, "Max cache size");
    return sccache_read_line(&reader->harness, stats, text);
}

static bool read_text(struct reader *reader)
{
    for (const char *at = reader->harness.source->text; *at; at = next_line(at)) {
        reader->harness.at = at;
        if (!read_line(reader, ci_log_line(reader->arena, at)))
            return false;
    }
    return true;
}

static bool read_json_documents(struct reader *reader, struct source *source)
{
    for (const char *start = find_json(source); start; start = json_find_start(source->json_end)) {
        reader->harness.at = start;
        if (!json_parse(source, start, reader->harness.diag) ||
            !sccache_read_json(&reader->harness, begin_stats(reader, NULL, NAN)))
            return false;
    }
    return true;
}

/* Makes test parameters of the list in a job's name, "Build (12.6, gcc)". GitHub may cut it with "...". */
static void add_matrix_parameters(struct reader *reader, const char *job)
{
    const char *open = strstr(job, " (");
    if (!open)
        return;
    char *rest = arena_copy_part(reader->arena, open + 2, strcspn(open + 2, ")")), *cut = strstr(rest, "...");
    if (cut)
        cut[strlen("...")] = '\0';
    struct texts items = {0};
    while (rest)
        *PUSH(reader->arena, &items) = trim(strsep(&rest, ","));
    const bool is_nvidia = items.count >= COUNT_OF(nvidia_axes) && is_digit(*items.items[0]);
    const size_t named_count = is_nvidia ? COUNT_OF(nvidia_axes) : 0;
    for (size_t i = 0; i < items.count; i++) {
        const char *key = i < named_count ? nvidia_axes[i] : arena_printf(reader->arena, "matrix_%zu", i + 1);
        harness_add_test_parameter(&reader->harness, key, items.items[i]);
    }
}

static bool store_stats(struct reader *reader, const struct sccache_stats *stats)
{
    struct harness *harness = &reader->harness;
    const double requests = stats->totals[HIT] + stats->totals[MISS];
    harness->at = stats->at;
    if (stats->is_text_form && isnan(requests))
        return HARNESS_FAIL(
            harness, "these statistics lack \"Cache hits\" or \"Cache misses\"; was the file cut off?");
    harness_begin_test(harness, stats->job ? stats->job : "sccache");
    if (stats->job)
        add_matrix_parameters(reader, stats->job);

    bool ok = true;
    if (requests > 0)
        ok = harness_add_sample(harness, &hit_rate, 100 * stats->totals[HIT] / requests);
    else
        harness_add_status(harness, &hit_rate, STATUS_SKIP);
    for (size_t i = 0; ok && !isnan(requests) && i < OUTCOME_COUNT; i++)
        ok = harness_add_sample(harness, &totals[i], stats->totals[i]);
    for (size_t i = 0; ok && i < stats->details.count; i++)
        ok = harness_add_sample(harness, &stats->details.items[i].metric, stats->details.items[i].value);
    return ok;
}

static bool read_sccache(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct source copy = *source;
    copy.json = NULL;
    struct reader reader = {{&copy, sink, diag, .run = sink_add_run(sink, NULL, NULL)}, .arena = sink->arena};
    const bool ok = has_text_form(source) ? read_text(&reader) : read_json_documents(&reader, &copy);
    json_release(&copy);
    if (!ok)
        return false;
    if (!reader.all_stats.count)
        return FAIL(diag, source_locate(source, source->text),
                    "expected sccache's statistics, or a line that starts \"" ANNOTATION ":\"");
    for (size_t i = 0; i < reader.all_stats.count; i++)
        if (!store_stats(&reader, &reader.all_stats.items[i]))
            return false;
    return true;
}

/* Being FORMAT_TEXT, this format is tried after the JSON formats, and so claims none of their files. */
const struct format sccache_format = {
    .name = "sccache",
    .summary = "sccache --show-stats as text or JSON, and CI annotations",
    .recognise = recognise,
    .read = read_sccache,
};
