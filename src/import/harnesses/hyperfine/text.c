/* hyperfine's --export-markdown and console output, which name and round the results in the same way. */
#include <math.h>
#include <string.h>

#include "src/import/harnesses/console.h"
#include "src/import/harnesses/hyperfine/results.h"

/* The result with the "(n = 1, m = 2)" that ends its command as parameters; unchanged without such an end. */
static struct hyperfine_result split_off_parameters(struct arena *arena, struct hyperfine_result result)
{
    struct hyperfine_result split = result;
    char *command = arena_copy(arena, result.command), *rest = strrchr(command, '(');
    if (!rest || rest < command + strlen("c ") || rest[-1] != ' ' || !ends_with(rest, ")"))
        return result;
    rest[-1] = rest[strlen(rest) - 1] = '\0';
    split.command = command;
    for (rest++; rest;) {
        char *key = trim(strsep(&rest, ",")), *sign = strchr(key, ' ');
        if (!sign || !starts_with(sign, " ="))
            return result;
        *sign = '\0';
        *PUSH(arena, &split.parameters) =
            (struct test_parameter){.key = key, .value = trim(sign + strlen(" ="))};
    }
    return split;
}

/* hyperfine appends the parameters that a command does not use. Brackets that never vary are the user's. */
static bool store_results(struct harness *harness, struct hyperfine_results *results, const char *example)
{
    struct arena *arena = harness->sink->arena;
    struct hyperfine_results split = {0};
    for (size_t i = 0; i < results->count; i++)
        *PUSH(arena, &split) = split_off_parameters(arena, results->items[i]);
    hyperfine_find_varying_parameters(arena, &split);
    for (size_t i = 0; i < MIN(split.count, results->count); i++)
        if (split.items[i].parameters_vary)
            results->items[i] = split.items[i];
    return hyperfine_store_summaries(harness, results) && console_finish(harness, example);
}

/* NAN unless `number` is one and `unit` is a unit of time. */
static double to_seconds(struct arena *arena, const char *number, const char *unit)
{
    double value;
    unit = console_time_unit(unit);
    return unit && number_parse(number, &value) ? scaled(value, unit_parse(arena, unit).scale) : NAN;
}

/* The trimmed cells of "| a \| b | c |". A last cell that is not closed is left out. */
static struct texts split_cells(struct arena *arena, const char *line)
{
    struct texts cells = {0};
    char *cell = NEW(arena, char, strlen(line) + 1), *out = cell;
    for (const char *at = line + 1; *line == '|' && *at; at++) {
        if (*at == '|') {
            *PUSH(arena, &cells) = trim(cell);
            cell = ++out;
            continue;
        }
        at += starts_with(at, "\\|");
        *out++ = *at;
    }
    return cells;
}

/* The unit of the means if the cells are hyperfine's titles and no others; else NULL. */
static const char *header_unit(struct arena *arena, const struct texts *cells)
{
    if (cells->count < 3 || !text_equal(cells->items[0], "Command") ||
        !starts_with(cells->items[1], "Mean ["))
        return NULL;
    for (size_t i = 2; i < cells->count; i++)
        if (!starts_with(cells->items[i], "Min") && !starts_with(cells->items[i], "Max [") &&
            !text_equal(cells->items[i], "Relative"))
            return NULL;
    const char *unit = cells->items[1] + strlen("Mean [");
    return console_time_unit(arena_copy_part(arena, unit, strcspn(unit, "]")));
}

static bool is_markdown_header(char *line)
{
    if (*line != '|' || !strstr(line, "Mean ["))
        return false;
    struct arena arena = {0};
    const struct texts cells = split_cells(&arena, line);
    const bool found = header_unit(&arena, &cells) != NULL;
    arena_release(&arena);
    return found;
}

static bool recognise_markdown(const struct source *source)
{
    return ci_log_has_line(source, "Command Mean [ |", is_markdown_header);
}

/* Reads the cells "`COMMAND`" and "520.0 ± 10.0", where a single run has no deviation. */
static void read_markdown_row(struct harness *harness, const struct texts *cells, const char *unit,
                              struct row_totals *totals, struct hyperfine_results *results)
{
    struct arena *arena = harness->sink->arena;
    const char *command = cells->items[0];
    if (strlen(command) > 2 && *command == '`' && ends_with(command, "`"))
        command = arena_copy_part(arena, command + 1, strlen(command) - 2);
    const struct console_words words = console_split(arena, cells->items[1]);
    const bool has_mean = *command && (words.count == 1 || words.count == 3);
    const double mean = has_mean ? to_seconds(arena, console_word(&words, 0), unit) : NAN;
    if (hyperfine_skip_total(harness, totals, cells->items[0], mean, *cells->items[2]))
        return;
    struct hyperfine_result *result = hyperfine_add_result(harness, results, command);
    result->mean = mean;
    result->stddev = to_seconds(arena, console_word(&words, 2), unit);
}

static bool read_markdown(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct harness harness = {source, sink, diag, .run = sink_add_run(sink, NULL, NULL)};
    struct hyperfine_results results = {0};
    struct row_totals totals = {0};
    const char *unit = NULL;
    size_t columns = 0; /* 0 outside hyperfine's tables */
    for (const char *at = source->text; *at; at = next_line(at)) {
        const char *line = ci_log_line(sink->arena, at).text;
        const struct texts cells = split_cells(sink->arena, line);
        const char *new_unit = header_unit(sink->arena, &cells);
        harness.at = at;
        if (!line[strspn(line, "|:- ")])
            continue;
        if (new_unit || *line != '|') {
            unit = new_unit;
            totals = (struct row_totals){0};
            columns = new_unit ? cells.count : 0;
        } else if (columns && cells.count == columns) {
            read_markdown_row(&harness, &cells, unit, &totals, &results);
        } else {
            SINK_NOTICE(sink, harness_locate(&harness), "skipped a row that does not fit hyperfine's header");
        }
    }
    return store_results(&harness, &results, "| `gzip in` | 520.0 \u00b1 10.0 | 500.0 | 550.0 | 1.00 |");
}

const struct format hyperfine_markdown_format = {
    .name = "hyperfine-markdown",
    .summary = "hyperfine's --export-markdown",
    .kind = FORMAT_GENERIC,
    .recognise = recognise_markdown,
    .read = read_markdown,
};

static bool is_time_line(char *line)
{
    return (starts_with(line, "Time (mean ") || starts_with(line, "Time (abs ")) && strstr(line, "):");
}

static bool recognise_console(const struct source *source)
{
    return strstr(source->text, "[User: ") && ci_log_has_line(source, "Time ):", is_time_line);
}

/* The command of "Benchmark 1: COMMAND", which old versions write with "#1"; or NULL. */
static const char *find_command(const char *line)
{
    const char *number = starts_with(line, "Benchmark ") ? line + strlen("Benchmark ") : "";
    const size_t length = strspn(number, "#" DIGITS);
    return length && starts_with(number + length, ": ") ? number + length + strlen(": ") : NULL;
}

/* Reads "Time (mean ± σ): 16.3 ms ± 4.1 ms [User: 1.0 ms, System: 0.2 ms]". One run has no "± 4.1 ms". */
static void read_times(struct arena *arena, char *line, struct hyperfine_result *result)
{
    char *figures = strstr(line, "):") + strlen("):");
    for (char *at = figures; (at = strpbrk(at, ",]"));)
        *at = ' ';
    const struct console_words words = console_split(arena, figures);
    const size_t user = text_equal(console_word(&words, 2), "[User:") ? 2 : 5;
    if (!text_equal(console_word(&words, user + 3), "System:"))
        return;
    result->mean = to_seconds(arena, console_word(&words, 0), console_word(&words, 1));
    result->stddev = user == 2 ? NAN : to_seconds(arena, console_word(&words, 3), console_word(&words, 4));
    result->runs = user == 2;
    for (size_t i = 0; i < HYPERFINE_CPU_TIME_COUNT; i++)
        result->cpu_times[i] =
            to_seconds(arena, console_word(&words, user + 3 * i + 1), console_word(&words, user + 3 * i + 2));
}

/* Reads a line that follows the heading of `result`, which is NULL if there was none. */
static void read_console_line(struct harness *harness, char *line, struct hyperfine_result *result)
{
    struct arena *arena = harness->sink->arena;
    if (is_time_line(line)) {
        if (result && isnan(result->mean))
            read_times(arena, line, result);
        else
            console_notice_damaged(harness);
    } else if (result && starts_with(line, "Range (") && ends_with(line, " runs") && result->runs == 0) {
        const struct console_words words = console_split(arena, line);
        console_count(console_word(&words, words.count - 2), &result->runs);
    } else if (result && (starts_with(line, "Warning: Ignoring non-zero exit code") ||
                          starts_with(line, "Error: Command terminated"))) {
        result->has_failed = true;
    }
}

static bool read_console(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct harness harness = {source, sink, diag, .run = sink_add_run(sink, NULL, NULL)};
    struct hyperfine_results results = {0};
    struct hyperfine_result *result = NULL;
    for (const char *at = source->text; *at; at = next_line(at)) {
        char *line = ci_log_line(sink->arena, at).text;
        const char *command = find_command(line);
        harness.at = at;
        if (command)
            result = hyperfine_add_result(&harness, &results, command);
        else
            read_console_line(&harness, line, result);
    }
    return store_results(&harness, &results, "Benchmark 1: gzip in\", then \"Time (mean \u00b1 \u03c3): ...");
}

const struct format hyperfine_console_format = {
    .name = "hyperfine-console",
    .summary = "hyperfine's console output",
    .kind = FORMAT_GENERIC,
    .recognise = recognise_console,
    .read = read_console,
};
