/* What `perf stat` prints for people: a heading, a line for each event, and the times. */
#include <math.h>
#include <stdlib.h>

#include "src/import/harnesses/perf_stat/counters.h"
#include "src/import/text/ci_log.h"

#define HEADING "Performance counter stats for "

static bool has_intervals(const struct source *source)
{
    const char *titles = strstr(source->text, " counts unit events");
    return titles || strstr(source->text, " counts   unit events") || strstr(source->text, "  counts events");
}

static bool is_heading(char *line)
{
    return starts_with(line, HEADING);
}

static bool recognise(const struct source *source)
{
    return strstr(source->text, HEADING) ? ci_log_has_line(source, HEADING, is_heading)
                                         : has_intervals(source);
}

/* The length of the mark between two digits at `at`, in any locale; 0 if there is none. */
static size_t mark_length(const char *at)
{
    static const char *const marks[] = {".", ",", "'", " ", "\u202f", "\u2019"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const size_t digits = starts_with(at, marks[i]) ? strspn(at + strlen(marks[i]), DIGITS) : 0;
        if (*at == ' ' ? digits == 3 : digits > 0)
            return strlen(marks[i]);
    }
    return 0;
}

/* Reads the number at `*text`, and moves past it and any spaces; NAN if there is none. Only counts are
 * grouped, and they never have three decimals, so the locale need not be known. */
static double scan_number(const char **text, bool is_count)
{
    char plain[64], *out = plain, *point = NULL;
    const char *at = *text + strspn(*text, " ");
    while (is_digit(*at) && out < plain + sizeof plain - 2) {
        *out++ = *at++;
        const size_t mark = mark_length(at);
        point = !mark ? point : strchr(".,", *at) ? out : NULL;
        at += mark;
    }
    if (out == plain || is_digit(*at))
        return NAN;
    if (point && !(is_count && out - point == 3)) {
        memmove(point + 1, point, (size_t)(out++ - point));
        *point = '.';
    }
    *out = '\0';
    *text = at + strspn(at, " ");
    return strtod(plain, NULL);
}

/* Reads "'COMMAND' (3 runs):". A process or thread has another id each time, which is left out. */
static struct perf_report read_heading(struct arena *arena, const char *text)
{
    const char *open = strchr(text, '\''), *close = strrchr(text, '\'');
    if (open == close)
        return (struct perf_report){.command = *text ? text : NULL};
    const char *rest = close + 1 + strspn(close + 1, " (");
    const double runs = scan_number(&rest, true);
    const char *command = open > text ? trim(arena_copy_part(arena, text, strcspn(text, " '")))
                                      : arena_copy_part(arena, open + 1, (size_t)(close - open - 1));
    return (struct perf_report){
        .command = *command ? command : NULL, .is_repeated = runs > 1, .runs = runs > 1 ? runs : 0};
}

/* Reads "( +- 1.20% )" and "(83.33%)" at the end of an event's line, or of the comments that continue it. */
static void read_percentages(struct perf_counter *counter, const char *line)
{
    for (const char *at = line; (at = strpbrk(at, "(["));) {
        at += 1 + strspn(at + 1, " ");
        const bool is_error = starts_with(at, "+-");
        at += is_error ? strlen("+-") : starts_with(at, "scaled from") ? strlen("scaled from") : 0;
        const double percent = scan_number(&at, false);
        if (*at == '%' && is_error)
            counter->relative_error = percent / 100;
        else if (*at == '%')
            counter->is_multiplexed = percent < 100;
    }
}

/* The words before the comment and the percentages. Old versions have "task-clock (msec)". */
static struct texts words_of_event(struct arena *arena, const char *text)
{
    struct texts words = {0};
    for (; *(text = skip_blanks(text)) && !strchr("#(", *text); text += strcspn(text, BLANKS)) {
        const char *word = arena_copy_part(arena, text, strcspn(text, BLANKS));
        if (*word != '[')
            *PUSH(arena, &words) = word;
        else if (words.count && is_letter(word[1])) /* the PMU, as in "cycles [cpu_core]" */
            words.items[words.count - 1] = arena_printf(arena, "%s %s", words.items[words.count - 1], word);
        else
            break;
    }
    return words;
}

/* Reads "COUNT [UNIT] EVENT". False if the line is anything else. */
static bool parse_counter(struct arena *arena, const char *line, struct perf_counter *counter)
{
    const char *rest = perf_after_missing_count(line);
    if (!rest) {
        rest = line;
        counter->value = scan_number(&rest, true);
        if (isnan(counter->value) || rest[-1] != ' ')
            return false;
    }
    const struct texts words = words_of_event(arena, rest);
    if (words.count != 1 && !(words.count == 2 && perf_is_unit(arena, words.items[0])))
        return false;
    counter->unit = words.count == 2 ? words.items[0] : strstr(rest, " (msec)") ? "msec" : "";
    counter->event = words.items[words.count - 1];
    read_percentages(counter, rest);
    return words.count == 2 || !perf_is_unit(arena, counter->event);
}

/* Reads "1.5 seconds user", or "1.5 +- 0.1 seconds time elapsed". False if the line is anything else. */
static bool parse_time(const char *line, struct perf_counter *counter)
{
    static const char *const events[] = {PERF_ELAPSED, "user", "sys"};
    const double seconds = scan_number(&line, false);
    const char *error = starts_with(line, "+-") ? (line += strlen("+-")) : NULL;
    const double standard_error = error ? scan_number(&line, false) : NAN;
    for (size_t i = 0; i < COUNT_OF(events) && !isnan(seconds) && starts_with(line, "seconds "); i++) {
        if (!starts_with(line + strlen("seconds "), events[i]))
            continue;
        *counter =
            (struct perf_counter){events[i], "seconds", seconds, standard_error / seconds, .at = counter->at};
        if (!error)
            read_percentages(counter, line);
        return true;
    }
    return false;
}

/* Whether a count follows a word such as "CPU0", "S0-D0-C1 2" or "name-4711". */
static bool is_partial_count(struct arena *arena, const char *line)
{
    for (int32_t skipped = 0; skipped < 2; skipped++) {
        const size_t length = strcspn(line, " ");
        struct perf_counter unused = {0};
        if (!length || !is_digit(line[length - 1]))
            return false;
        line = skip_blanks(line + length);
        if (parse_counter(arena, line, &unused))
            return true;
    }
    return false;
}

static bool has_ended(const struct perf_report *report)
{
    return report->counters.count &&
           text_equal(report->counters.items[report->counters.count - 1].unit, "seconds");
}

/* Reads a line after the report's heading. Once the times have begun, only more times belong to the report.
 */
static bool read_line(struct harness *harness, struct perf_report *report, const char *line)
{
    struct arena *arena = harness->sink->arena;
    struct perf_counter counter = {.value = NAN, .relative_error = NAN, .at = harness->at};
    const char *rest = line;
    const double seconds = scan_number(&rest, false);
    if (parse_time(line, &counter) || (!has_ended(report) && parse_counter(arena, line, &counter)))
        *PUSH(arena, &report->counters) = counter;
    else if (has_ended(report) || !*line)
        return true;
    else if (!isnan(seconds) && (starts_with(rest, "(+") || starts_with(rest, "(-")))
        *PUSH(arena, &report->elapsed) = seconds;
    else if (is_partial_count(arena, line))
        return HARNESS_FAIL(harness, PERF_NOT_TOTALS);
    else if (!isnan(seconds) || !strchr(line, '#'))
        SINK_NOTICE(harness->sink, harness_locate(harness),
                    "left out a line that is not a count and its event");
    else if (report->counters.count)
        read_percentages(&report->counters.items[report->counters.count - 1], line);
    return true;
}

static bool read_text(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct harness harness = {source, sink, diag, .at = source->text};
    struct perf_reports reports = {0};
    for (; *harness.at; harness.at = next_line(harness.at)) {
        char *line = ci_log_line(sink->arena, harness.at).text;
        if (is_heading(line)) {
            *PUSH(sink->arena, &reports) = read_heading(sink->arena, line + strlen(HEADING));
            reports.items[reports.count - 1].at = harness.at;
        } else if (reports.count && !read_line(&harness, &reports.items[reports.count - 1], line)) {
            return false;
        }
    }
    if (!reports.count && has_intervals(source))
        return FAIL(diag, WHOLE_FILE(source->path), PERF_NOT_TOTALS);
    for (size_t i = 0; i < reports.count; i++)
        if (!has_ended(&reports.items[i]))
            SINK_NOTICE(sink, source_locate(source, reports.items[i].at),
                        "this report ends without its elapsed time; was it cut off?");
    return perf_add_reports(&harness, &reports);
}

const struct format perf_stat_format = {
    .name = "perf-stat",
    .summary = "what perf stat prints",
    .kind = FORMAT_TEXT,
    .recognise = recognise,
    .read = read_text,
};
