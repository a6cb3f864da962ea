/* sccache's statistics in a file or a log, and the annotations that CI jobs make of them:
 *
 *     Build / linux (12.6, ubuntu22.04, amd64, gcc, 12, g++) / Test
 *     sccache hits: 9 | misses: 3 | hit rate: 75.00%
 */
#include "src/import/harnesses/sccache/stats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "src/import/format.h"
#include "src/import/text/ci_log.h"

#define ANNOTATION "sccache hits"
#define IDLE_ANNOTATION "sccache stats: N/A"

static const struct metric_spec hit_rate = {"hit_rate", "%", BETTER_HIGHER, EXACT, IMPORTANCE_HEADLINE};
static const struct metric_spec totals[OUTCOME_COUNT] = {
    [HIT] = {"hits", NULL, BETTER_HIGHER, EXACT, IMPORTANCE_USUAL},
    [MISS] = {"misses", NULL, BETTER_LOWER, EXACT, IMPORTANCE_USUAL},
};

/* The matrix of NVIDIA's CI. Items of any other are numbered. */
static const char *const axes[] = {"cuda", "os", "arch", "compiler", "compiler_version", "driver"};

struct reader {
    struct harness harness;
    struct arena *arena;
    VEC(struct sccache_tally) tallies;
    const char *first_language; /* of the last tally, if that is an annotation by language */
    const char *line_above;
    size_t other_lines;  /* since the last annotation, but for blank ones */
    size_t prefix_words; /* that the log puts ahead of each line of the latest statistics */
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

/* Where the statistics start in a line, or NULL. A log may put words of its own ahead of them, as Docker's
 * "#12 3.456"; then the padding before the figure tells them from a sentence. */
static const char *find_first_label(const char *line)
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

static bool is_telltale(char *line)
{
    return is_annotation(skip_notice_mark(line)) || find_first_label(line);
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
           transcript_has_line(source, is_telltale);
}

static bool recognise(const struct source *source)
{
    return find_json(source) || has_text_form(source);
}

static struct sccache_tally *last_tally(const struct reader *reader)
{
    return reader->tallies.count ? &reader->tallies.items[reader->tallies.count - 1] : NULL;
}

static struct sccache_tally *begin_tally(struct reader *reader, const char *job, double total)
{
    struct sccache_tally *tally = PUSH(reader->arena, &reader->tallies);
    *tally = (struct sccache_tally){reader->harness.at, job, .totals = {total, total}};
    reader->first_language = NULL;
    return tally;
}

/* On a page of annotations the line above names the job. In a raw log it may be anything. */
static const char *job_above(const struct reader *reader, bool is_raw)
{
    const char *line = reader->line_above;
    if (!reader->other_lines)
        return NULL;
    const bool has_matrix = strstr(line, " / ") && strstr(line, " (") && strstr(line, ", ");
    return has_matrix || (reader->other_lines == 1 && !is_raw) ? line : NULL;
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

/* On Windows, a job has a line for each language: "sccache hits cuda: 9 | ...". */
static bool read_annotation(struct reader *reader, const char *job, char *line)
{
    if (starts_with(line, IDLE_ANNOTATION)) { /* with no reason given, there was no sccache */
        begin_tally(reader, job, text_equal(line, IDLE_ANNOTATION) ? NAN : 0);
        return true;
    }
    char *colon = line + strcspn(line, ":");
    const char *at = colon;
    double counts[OUTCOME_COUNT];
    if (!read_count(&at, ":", &counts[HIT]) || !read_count(&at, "misses:", &counts[MISS]))
        return FAIL(reader->harness.diag, harness_locate(&reader->harness),
                    "expected \"" ANNOTATION ": N | misses: N | hit rate: N%%\", found \"%.80s\"", line);
    *colon = '\0';
    const char *language = trim(line + strlen(ANNOTATION));
    struct sccache_tally *tally = last_tally(reader);
    if (!*language || !reader->first_language || text_equal(language, reader->first_language) ||
        (job && !text_equal(job, tally->job))) {
        tally = begin_tally(reader, job, 0);
        reader->first_language = *language ? language : NULL;
    }
    for (enum outcome_of_request outcome = HIT; outcome < OUTCOME_COUNT; outcome++) {
        tally->totals[outcome] += counts[outcome];
        sccache_add_share(reader->arena, tally, outcome, language, counts[outcome]);
    }
    return true;
}

static bool read_line(struct reader *reader, struct transcript_line line)
{
    char *text = skip_notice_mark(line.text);
    if (is_annotation(text)) {
        const char *job = line.job ? line.job : job_above(reader, text != line.text);
        reader->other_lines = 0;
        return read_annotation(reader, job, text);
    }
    if (*text) {
        reader->line_above = text;
        reader->other_lines++;
    }
    const char *label = find_first_label(text);
    if (label) {
        begin_tally(reader, line.job, NAN)->is_printing = true;
        reader->prefix_words = 0;
        for (char *word = text; word < label; word = skip_word(word))
            reader->prefix_words++;
    }
    struct sccache_tally *tally = last_tally(reader);
    if (!tally || !tally->is_printing || tally->has_ended)
        return true;
    for (size_t i = 0; i < reader->prefix_words && *text; i++)
        text = skip_word(text);
    tally->has_ended = starts_with(text, "Max cache size");
    return sccache_read_line(&reader->harness, tally, text);
}

static bool read_text(struct reader *reader)
{
    for (const char *at = reader->harness.source->text; *at; at = next_line(at)) {
        reader->harness.at = at;
        if (!read_line(reader, transcript_line(reader->arena, at)))
            return false;
    }
    return true;
}

static bool read_documents(struct reader *reader, const char *start)
{
    struct harness *harness = &reader->harness;
    const struct source *source = harness->source;
    struct source copy = *source;
    copy.json = NULL;
    harness->source = &copy;
    bool ok = true;
    for (; ok && start; start = ok ? json_find_start(copy.json_end) : NULL) {
        harness->at = start;
        ok = json_parse(&copy, start, harness->diag) &&
             sccache_read_json(harness, begin_tally(reader, NULL, NAN));
    }
    json_release(&copy);
    harness->source = source;
    return ok;
}

/* GitHub lists a job's place in the matrix in brackets, and cuts a long list short with "...". */
static void keep_matrix(struct reader *reader, const char *job)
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
    const bool is_known = items.count >= COUNT_OF(axes) && is_digit(*items.items[0]);
    for (size_t i = 0; i < items.count; i++)
        harness_test_parameter(
            &reader->harness,
            is_known && i < COUNT_OF(axes) ? axes[i] : arena_printf(reader->arena, "matrix_%zu", i + 1),
            items.items[i]);
}

static bool store_tally(struct reader *reader, const struct sccache_tally *tally)
{
    struct harness *harness = &reader->harness;
    const double requests = tally->totals[HIT] + tally->totals[MISS];
    harness->at = tally->at;
    if (tally->is_printing && isnan(requests))
        return FAIL(harness->diag, harness_locate(harness),
                    "these statistics lack \"Cache hits\" or \"Cache misses\"; was the file cut off?");
    harness_begin_test(harness, tally->job ? tally->job : "sccache");
    if (tally->job)
        keep_matrix(reader, tally->job);

    bool ok = true;
    if (requests > 0)
        ok = harness_sample(harness, &hit_rate, 100 * tally->totals[HIT] / requests);
    else
        harness_status(harness, &hit_rate, STATUS_SKIP);
    for (size_t i = 0; ok && !isnan(requests) && i < OUTCOME_COUNT; i++)
        ok = harness_sample(harness, &totals[i], tally->totals[i]);
    for (size_t i = 0; ok && i < tally->details.count; i++)
        ok = harness_sample(harness, &tally->details.items[i].metric, tally->details.items[i].value);
    return ok;
}

static bool read_sccache(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct reader reader = {{source, sink, diag, .run = sink_run(sink, NULL, NULL)}, .arena = sink->arena};
    if (!(has_text_form(source) ? read_text(&reader) : read_documents(&reader, find_json(source))))
        return false;
    if (!reader.tallies.count)
        return FAIL(diag, source_locate(source, source->text),
                    "expected sccache's statistics, or a line that starts \"" ANNOTATION ":\"");
    for (size_t i = 0; i < reader.tallies.count; i++)
        if (!store_tally(&reader, &reader.tallies.items[i]))
            return false;
    return true;
}

/* As text, it is tried after the formats that are JSON, and so claims none of theirs. */
const struct format sccache_format = {
    .name = "sccache",
    .summary = "sccache --show-stats as text or JSON, and CI annotations",
    .recognise = recognise,
    .read = read_sccache,
};
