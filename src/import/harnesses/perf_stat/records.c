/* What `perf stat` prints for programs, with -x or -j: a record for each event, and no heading. Neither form
 * is quoted or independent of the locale, so neither goes through a parser of CSV or JSON. */
#include <math.h>
#include <stdlib.h>

#include "src/import/harnesses/perf_stat/counters.h"
#include "src/import/text/ci_log.h"

#define START "# started on "
#define JSON_COUNT "\"counter-value\""

enum record { RECORD_NONE, RECORD_TOTAL, RECORD_PART, RECORD_MALFORMED };

enum { MAX_SEPARATOR_BYTES = 8, MAX_PREFIX_BYTES = 80, MAX_RECORD_BYTES = 1000 };

/* Reads digits, with decimals after `mark`, and moves past them; NAN if there are none. */
static double scan_decimal(const char **text, char mark)
{
    char plain[64] = "";
    const size_t whole = strspn(*text, DIGITS);
    const size_t decimals = (*text)[whole] == mark ? strspn(*text + whole + 1, DIGITS) : 0;
    const size_t length = whole + (decimals ? decimals + 1 : 0);
    if (!whole || length >= sizeof plain)
        return NAN;
    memcpy(plain, *text, length);
    plain[whole] = decimals ? '.' : '\0';
    *text += length;
    return strtod(plain, NULL);
}

static bool skip_prefix(const char **text, const char *prefix)
{
    const bool has_prefix = starts_with(*text, prefix);
    *text += has_prefix ? strlen(prefix) : 0;
    return has_prefix;
}

/* Reads what follows the event: ",[1.20%,]RUNTIME,100.00". Derived figures may come after that. */
static bool parse_tail(const char *at, const char *separator, char mark, struct perf_counter *counter)
{
    if (!skip_prefix(&at, separator))
        return false;
    const char *after_error = at;
    const double error = scan_decimal(&after_error, mark);
    const bool has_error = skip_prefix(&after_error, "%") && skip_prefix(&after_error, separator);
    at = has_error ? after_error : at;
    if (!is_digit(*at))
        return false;
    at += strspn(at, DIGITS);
    if (!skip_prefix(&at, separator))
        return false;
    const char *start = at;
    const double running = scan_decimal(&at, mark);
    counter->relative_error = has_error ? error / 100 : NAN;
    counter->is_multiplexed = running < 100;
    return at - start > 3 && at[-3] == mark && (!*at || starts_with(at, separator));
}

/* Reads ",UNIT,EVENT" and the tail. An event may hold the separator, as "cpu/event=1,umask=2/" and "cycles:u"
 * do; any other field after the event is a cgroup. */
static enum record parse_fields(struct arena *arena, const char *at, const char *separator, char mark,
                                struct perf_counter *counter)
{
    const char *event = skip_prefix(&at, separator) ? strstr(at, separator) : NULL;
    if (!event)
        return RECORD_NONE;
    counter->unit = arena_copy_part(arena, at, (size_t)(event - at));
    event += strlen(separator);
    if (!is_letter(*event) || (*counter->unit && !perf_is_unit(arena, counter->unit)))
        return RECORD_NONE;
    bool is_in_slashes = false, has_cgroup = false;
    for (const char *end = event; *end; end++) {
        if (parse_tail(end, separator, mark, counter)) {
            counter->event = arena_copy_part(arena, event, (size_t)(end - event));
            return has_cgroup ? RECORD_PART : RECORD_TOTAL;
        }
        is_in_slashes ^= *end == '/';
        has_cgroup |= !is_in_slashes && starts_with(end, separator) && !strchr(":-_. /", *end);
    }
    return RECORD_MALFORMED;
}

/* Reads a record that starts with its count. Tries each decimal mark, and each separator that could follow.
 */
static enum record parse_count_and_fields(struct arena *arena, const char *line, struct perf_counter *counter)
{
    enum record best = RECORD_NONE;
    for (const char *mark = ".,"; *mark; mark++) {
        const char *missing = perf_after_missing_count(line), *rest = missing ? missing : line;
        counter->value = missing ? NAN : scan_decimal(&rest, *mark);
        char separator[MAX_SEPARATOR_BYTES + 1] = "";
        for (size_t i = 0;
             rest > line && i < MAX_SEPARATOR_BYTES && rest[i] && !is_letter(rest[i]) && !is_digit(rest[i]);
             i++) {
            separator[i] = rest[i];
            const enum record record = parse_fields(arena, rest, separator, *mark, counter);
            if (record == RECORD_TOTAL || record == RECORD_PART)
                return record;
            best = MAX(best, record);
        }
    }
    return best;
}

/* A record of an interval, CPU or thread has more fields before its count, with a number in them. */
static enum record parse_separated(struct arena *arena, const char *line, struct perf_counter *counter)
{
    if (strlen(line) > MAX_RECORD_BYTES)
        return RECORD_NONE;
    const enum record record = parse_count_and_fields(arena, line, counter);
    const size_t first_digit = strcspn(line, DIGITS);
    for (size_t i = first_digit + 1;
         record == RECORD_NONE && *line != '#' && i < MAX_PREFIX_BYTES && line[i - 1]; i++)
        if (!is_digit(line[i - 1]) && parse_count_and_fields(arena, line + i, counter) == RECORD_TOTAL)
            return RECORD_PART;
    return record;
}

/* The text of a member of the JSON object `line`, up to its closing quote; "" if there is none. */
static const char *member_text(struct arena *arena, const char *line, const char *quoted_key)
{
    const char *value = json_find_member(line, quoted_key);
    value = !value ? "" : value + (*value == '"');
    return arena_copy_part(arena, value, strcspn(value, "\""));
}

static double leading_number(const char *text)
{
    return scan_decimal(&text, text[strspn(text, DIGITS)] == ',' ? ',' : '.');
}

static enum record parse_json(struct arena *arena, const char *line, struct perf_counter *counter)
{
    if (*line != '{' || !strstr(line, "\"counter-"))
        return RECORD_NONE;
    const char *count = member_text(arena, line, JSON_COUNT);
    const double running = leading_number(member_text(arena, line, "\"pcnt-running\""));
    counter->value = leading_number(count);
    counter->unit = member_text(arena, line, "\"unit\"");
    counter->event = member_text(arena, line, "\"event\"");
    counter->relative_error = leading_number(member_text(arena, line, "\"variance\"")) / 100;
    counter->is_multiplexed = running < 100;
    if (!*counter->event || isnan(running) || (isnan(counter->value) && !perf_after_missing_count(count)))
        return RECORD_MALFORMED;
    return starts_with(skip_blanks(line + 1), JSON_COUNT) && !json_find_member(line, "\"cgroup\"")
               ? RECORD_TOTAL
               : RECORD_PART;
}

/* A report ends where -o has started another, or where its first event comes again. */
static bool read_records(struct harness *harness,
                         enum record (*parse)(struct arena *, const char *, struct perf_counter *))
{
    struct arena *arena = harness->sink->arena;
    struct perf_reports reports = {0};
    struct perf_report *report = NULL;
    for (harness->at = harness->source->text; *harness->at; harness->at = next_line(harness->at)) {
        const char *line = ci_log_line(arena, harness->at).text;
        struct perf_counter counter = {.at = harness->at};
        const enum record record = parse(arena, line, &counter);
        if (record == RECORD_PART)
            return HARNESS_FAIL(harness, PERF_NOT_TOTALS);
        if (record == RECORD_MALFORMED && report)
            return HARNESS_FAIL(harness,
                                "expected a count, its event and its running time; was the line cut off?");
        if (record != RECORD_TOTAL && *line && strchr(DIGITS "<{", *line))
            SINK_NOTICE(harness->sink, harness_locate(harness),
                        "left out a line that is not a count and its event");
        report = starts_with(line, START) ? NULL : report;
        if (record != RECORD_TOTAL)
            continue;
        if (!report || text_equal(report->counters.items->event, counter.event))
            (report = PUSH(arena, &reports))->at = harness->at;
        report->is_repeated |= !isnan(counter.relative_error);
        *PUSH(arena, &report->counters) = counter;
    }
    return perf_add_reports(harness, &reports);
}

static bool is_separated_record(const char *start)
{
    struct arena arena = {0};
    struct perf_counter unused;
    const enum record record = parse_separated(&arena, ci_log_line(&arena, start).text, &unused);
    arena_release(&arena);
    return record == RECORD_TOTAL || record == RECORD_PART;
}

/* Whether the first line is a table's header, which perf never writes: many fields, and no number among them.
 * A command that a log repeats has options. */
static bool has_header(const struct source *source)
{
    enum { MIN_FIELDS = 5 };
    struct arena arena = {0};
    char *rest = ci_log_line(&arena, skip_blanks(source->text)).text;
    size_t titles = 0;
    bool has_only_titles = *rest != '#' && !strstr(rest, " -");
    while (rest && has_only_titles) {
        const char *field = skip_blanks(strsep(&rest, ",;\t|"));
        has_only_titles = !is_digit(*field) && *field != '<';
        titles += *field != '\0';
    }
    arena_release(&arena);
    return has_only_titles && titles >= MIN_FIELDS;
}

/* Looks at the first line, and at the first few that name a common event, so that other files cost little. */
static bool recognise_separated(const struct source *source)
{
    enum { MAX_LINES_TRIED = 8 };
    static const char *const events[] = {"-clock", "cycles", "instructions", "-misses", "-faults"};
    const char *start = strstr(source->text, START);
    if (!start && has_header(source))
        return false;
    const char *first = start ? next_line(next_line(start)) : skip_blanks(source->text);
    if (is_separated_record(first))
        return true;
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        const char *at = source->text;
        for (int32_t tried = 0; tried < MAX_LINES_TRIED && (at = strstr(at, events[i])); tried++) {
            while (at > source->text && !strchr("\r\n", at[-1]))
                at--;
            if (is_separated_record(at))
                return true;
            at = next_line(at);
        }
    }
    return false;
}

static bool read_separated(const struct source *source, struct sink *sink, struct diag *diag)
{
    return read_records(&(struct harness){source, sink, diag, .run = NULL}, parse_separated);
}

static bool recognise_json(const struct source *source)
{
    return strstr(source->text, JSON_COUNT " : ") && strstr(source->text, "\"pcnt-running\"");
}

static bool read_json(const struct source *source, struct sink *sink, struct diag *diag)
{
    return read_records(&(struct harness){source, sink, diag, .run = NULL}, parse_json);
}

const struct format perf_stat_csv_format = {
    .name = "perf-stat-csv",
    .summary = "perf stat -x, with any separator",
    .kind = FORMAT_TEXT,
    .recognise = recognise_separated,
    .read = read_separated,
};

const struct format perf_stat_json_format = {
    .name = "perf-stat-json",
    .summary = "perf stat -j",
    .kind = FORMAT_WRAPPED,
    .recognise = recognise_json,
    .read = read_json,
};
