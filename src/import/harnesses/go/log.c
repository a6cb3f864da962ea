#include "src/import/harnesses/go/log.h"

#include <string.h>

static const char *const machine_keys[GO_MACHINE_KEY_COUNT] = {"goos", "goarch", "cpu"};

static const struct metric_spec standard_metrics[] = {
    {"time", "ns/op", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE},
    {"time", "sec/op", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE},
    {"throughput", "MB/s", BETTER_HIGHER, MEASURED, IMPORTANCE_MINOR},
    {"allocated_bytes", "B/op", BETTER_LOWER, EXACT, IMPORTANCE_NORMAL},
    {"allocations", "allocs/op", BETTER_LOWER, EXACT, IMPORTANCE_NORMAL},
};

struct scanner {
    struct arena *arena;
    struct go_log log;
    struct go_configuration configuration;
    const struct go_configuration *snapshot; /* a lasting copy of `configuration`; NULL after a change */
    const char *package;                     /* of the latest "pkg:" line; NULL after a closing line */
    size_t package_start;                    /* the first result after the last package's closing line */
    const char *last_failure;                /* the name in this package's latest "--- FAIL:", or NULL */
    bool has_finished; /* the package's program has printed its own PASS or FAIL, so it ran to its end */
    bool has_crashed;  /* the package's program has panicked since its last result */
    bool has_closed;   /* some package has had its closing line */
    bool has_exited;   /* an "exit status" line was seen, which no table would have */

    const struct go_line *line;
    struct texts words; /* of `line`, the current line */

    /* A benchmark that is named but has no figures yet. Any text before its figures is its own output. */
    const char *running;
    const struct go_line *running_line;
};

struct metric_spec go_metric_for_unit(struct arena *arena, const char *unit)
{
    for (size_t i = 0; i < COUNT_OF(standard_metrics); i++)
        if (text_equal(unit, standard_metrics[i].unit))
            return standard_metrics[i];
    const char *dash = strrchr(unit, '-');
    const bool has_qualifier = dash && unit_parse(arena, dash + 1).known;
    return (struct metric_spec){.name = metric_name_from_label(arena, unit, SPELL_UNIT_SYMBOLS),
                                .unit = has_qualifier ? dash + 1 : unit};
}

static bool is_benchmark_name(const char *word)
{
    const size_t length = strlen("Benchmark");
    return starts_with(word, "Benchmark") && !(word[length] >= 'a' && word[length] <= 'z');
}

/* Whether the words from `first` on are ITERATIONS VALUE UNIT [VALUE UNIT]..., with no unit cut short. */
static bool has_figures(const struct scanner *scanner, size_t first)
{
    const char *const *words = scanner->words.items;
    const size_t count = scanner->words.count;
    double number;
    if (count < first + 3 || (count - first) % 2 == 0 || words[first][strspn(words[first], DIGITS)])
        return false;
    for (size_t i = first + 1; i < count; i += 2)
        if (!number_parse(words[i], &number) || number_parse(words[i + 1], &number))
            return false;
    for (size_t i = 0; scanner->line->is_unfinished && i < COUNT_OF(standard_metrics); i++)
        if (starts_with(standard_metrics[i].unit, words[count - 1]))
            return text_equal(standard_metrics[i].unit, words[count - 1]);
    return true;
}

/* Appends a result, and clears `running` and `has_finished`; for a pass, `has_crashed` too. */
static struct go_result *add_result(struct scanner *scanner, const char *name, enum status status)
{
    if (!scanner->snapshot)
        scanner->snapshot = memcpy(NEW(scanner->arena, struct go_configuration, 1), &scanner->configuration,
                                   sizeof scanner->configuration);
    const char *package = scanner->line->package ? scanner->line->package : scanner->package;
    struct go_result *result = PUSH(scanner->arena, &scanner->log.results);
    *result = (struct go_result){name, package, scanner->line->at, scanner->snapshot, .status = status};
    scanner->running = NULL;
    scanner->has_finished = false;
    scanner->has_crashed = scanner->has_crashed && status != STATUS_PASS;
    return result;
}

/* Adds a result from the line's words, of which the one at `first` is the number of iterations. */
static void add_passed_result(struct scanner *scanner, const char *name, size_t first)
{
    struct go_result *result = add_result(scanner, name, STATUS_PASS);
    result->figures = scanner->words.items + first + 1;
    result->figure_count = scanner->words.count - first - 1;
    const char *unit = arena_printf(scanner->arena, " %s", result->figures[1]);
    scanner->log.is_go_output |= strstr(scanner->line->text, unit) != NULL;
    scanner->words = (struct texts){0}; /* the result keeps the words */
}

static void count_damaged(struct scanner *scanner, const struct go_line *line)
{
    if (!scanner->log.damaged_count++)
        scanner->log.first_damaged = line->at;
}

/* Stops waiting for the running benchmark's figures. Its result counts as damaged unless its name stood alone
 * on a line, as with -v. */
static void abandon_running(struct scanner *scanner)
{
    if (scanner->running && strchr(scanner->running_line->text, '\t'))
        count_damaged(scanner, scanner->running_line);
    scanner->running = NULL;
}

/* Adds a result for "--- FAIL: NAME" or "--- SKIP: NAME", unless a sub-benchmark of NAME was the last to
 * fail. This and the scan_ functions below that return a bool say whether the line was of their kind. */
static bool scan_failure_or_skip(struct scanner *scanner)
{
    const char *const *words = scanner->words.items, *last = scanner->last_failure;
    for (size_t i = 0; i + 2 < scanner->words.count; i++) {
        if (!ends_with(words[i], "---") || !is_one_of(words[i + 1], "FAIL:|SKIP:") ||
            !is_benchmark_name(words[i + 2]))
            continue;
        const char *name = words[i + 2];
        const bool has_failed = is_one_of(words[i + 1], "FAIL:");
        if (!last || !starts_with(last, name) || last[strlen(name)] != '/')
            add_result(scanner, name, has_failed ? STATUS_FAIL : STATUS_SKIP);
        scanner->last_failure = has_failed ? name : last;
        scanner->log.is_go_output = true;
        return true;
    }
    return false;
}

/* The index of the word where the running benchmark's figures start; SIZE_MAX if this line lacks them. */
static size_t find_late_figures(const struct scanner *scanner)
{
    if (!text_equal(scanner->line->package, scanner->running_line->package))
        return SIZE_MAX;
    for (size_t i = 2; i < scanner->words.count; i++)
        if (text_equal(scanner->words.items[i], "ns/op"))
            return has_figures(scanner, i - 2) ? i - 2 : SIZE_MAX;
    return strchr(scanner->line->text, '\t') && has_figures(scanner, 0) ? 0 : SIZE_MAX;
}

/* Reads a result, or part of one: a name, or the figures or crash that follow it. Counts damaged results. */
static bool scan_result(struct scanner *scanner)
{
    const char *first = scanner->words.items[0], *text = scanner->line->text;
    if (is_benchmark_name(first) && has_figures(scanner, 1)) {
        abandon_running(scanner);
        add_passed_result(scanner, first, 1);
        return true;
    }
    if (is_benchmark_name(first) && (scanner->words.count == 1 || strchr(text, '\t'))) {
        abandon_running(scanner);
        scanner->running = first;
        scanner->running_line = scanner->line;
    }
    const bool reports_crash = strstr(text, "panic: ") || strstr(text, "fatal error: ");
    const size_t start = scanner->running ? find_late_figures(scanner) : SIZE_MAX;
    if (start != SIZE_MAX)
        add_passed_result(scanner, scanner->running, start);
    else if (scanner->running && reports_crash)
        add_result(scanner, scanner->running, STATUS_FAIL);
    else if (scanner->running && scanner->running_line == scanner->line)
        return true;
    else if (strstr(text, " ns/op") || (is_benchmark_name(first) && scanner->line->is_unfinished))
        count_damaged(scanner, scanner->line);
    else
        return false;
    return true;
}

static void fail_package(struct scanner *scanner, const char *package)
{
    struct go_result *result = add_result(scanner, GO_ALL_TESTS, STATUS_FAIL);
    result->package = package ? package : result->package;
    scanner->has_crashed = false;
}

/* Ends a package without a closing line, as when run by itself. Fails it if it crashed after some result. */
static void end_unclosed_package(struct scanner *scanner)
{
    abandon_running(scanner);
    if (scanner->has_crashed && scanner->log.results.count > scanner->package_start)
        fail_package(scanner, NULL);
}

static void note_finish_crash_or_exit(struct scanner *scanner)
{
    const char *text = scanner->line->text;
    if (scanner->words.count == 1 && is_one_of(scanner->words.items[0], "PASS|FAIL")) {
        scanner->has_finished = true;
        scanner->has_crashed = false;
    }
    if (starts_with(text, "goroutine ") && ends_with(text, "]:"))
        scanner->has_crashed = true;
    if (starts_with(text, "exit status "))
        scanner->has_exited = true;
}

/* Fails the package that "FAIL PACKAGE [build failed]" or "[setup failed]" names. */
static bool scan_build_failure(struct scanner *scanner)
{
    const char *const *words = scanner->words.items;
    if (scanner->words.count != 4 || !text_equal(words[0], "FAIL") || *words[2] != '[' ||
        !text_equal(words[3], "failed]"))
        return false;
    abandon_running(scanner);
    fail_package(scanner, words[1]);
    scanner->log.is_go_output = true;
    return true;
}

/* Ends the package at "ok PACKAGE 1.2s" or "FAIL PACKAGE 1.2s", and gives its name to results that came
 * before the "pkg:" line. FAIL also fails the package as a whole, unless one of its benchmarks failed and the
 * program still went on to its end. */
static bool scan_closing_line(struct scanner *scanner)
{
    const char *const *words = scanner->words.items;
    if (scanner->words.count < 3 || !(text_equal(words[0], "ok") || text_equal(words[0], "FAIL")) ||
        !is_digit(words[2][0]) || !ends_with(words[2], "s"))
        return false;
    abandon_running(scanner);
    if (text_equal(words[0], "FAIL") && !(scanner->has_finished && scanner->last_failure)) {
        fail_package(scanner, words[1]);
        scanner->log.is_go_output |= scanner->has_exited;
    }
    for (; scanner->package_start < scanner->log.results.count; scanner->package_start++) {
        struct go_result *result = &scanner->log.results.items[scanner->package_start];
        if (!result->package)
            result->package = words[1];
    }
    scanner->package = scanner->last_failure = NULL;
    scanner->has_finished = scanner->has_crashed = false;
    scanner->has_closed = true;
    return true;
}

static bool scan_unit_metadata(struct scanner *scanner)
{
    const char *const *words = scanner->words.items;
    if (!text_equal(words[0], "Unit"))
        return false;
    for (size_t i = 2; i < scanner->words.count; i++)
        intern(scanner->arena, &scanner->log.unit_metadata,
               arena_printf(scanner->arena, "%.*s %s", MAX_NAME_BYTES, words[1], words[i]));
    return true;
}

/* Applies a "key: value" line, unless it looks like a program's own output. "pkg:" starts a new package. */
static void scan_configuration(struct scanner *scanner)
{
    const char *word = scanner->words.items[0], *text = scanner->line->text;
    const char *colon = strchr(word, ':'); /* a compiler's "x.go:3:1:" has several */
    if (*word < 'a' || *word > 'z' || !colon || colon[1] || strpbrk(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
        return;
    const char *key = arena_copy_part(scanner->arena, word, strlen(word) - 1);
    const char *value = trim(arena_copy(scanner->arena, strstr(text, word) + strlen(word)));
    const bool is_standard = is_one_of(key, "goos|goarch|cpu|pkg");
    if (!is_standard && (scanner->running || *text != *word || is_one_of(key, "go|panic|signal|warning")))
        return;
    if (text_equal(key, "pkg")) {
        end_unclosed_package(scanner);
        scanner->has_crashed = false;
        scanner->package = *value ? value : NULL;
        return;
    }
    const uint32_t number = intern(scanner->arena, &scanner->log.keys, key);
    value = *value ? value : NULL;
    if (number < GO_MAX_KEYS && !text_equal(scanner->configuration.values[number], value)) {
        scanner->configuration.values[number] = value;
        scanner->snapshot = NULL;
    }
}

static const char *next_word(const char *text)
{
    return skip_blanks(text + strcspn(text, BLANKS));
}

/* Where a second result starts within the text, or else the end of the text. */
static const char *end_of_first_result(const char *text)
{
    const char *word = skip_blanks(text);
    if (!is_benchmark_name(word))
        return text + strlen(text);
    for (const char *name = strstr(next_word(word), "Benchmark"); name; name = strstr(word, "Benchmark")) {
        word = next_word(name);
        const size_t digits = strspn(word, DIGITS);
        if (is_benchmark_name(name) && digits && word[digits] && strchr(BLANKS, word[digits]))
            return name;
    }
    return text + strlen(text);
}

static void scan_line(struct scanner *scanner, const struct go_line *line)
{
    scanner->line = line;
    scanner->words.count = 0;
    for (char *rest = arena_copy(scanner->arena, line->text), *word; (word = strsep(&rest, " \t"));)
        if (*word)
            *PUSH(scanner->arena, &scanner->words) = word;
    note_finish_crash_or_exit(scanner);
    if (scanner->words.count && !scan_failure_or_skip(scanner) && !scan_result(scanner) &&
        !scan_build_failure(scanner) && !scan_closing_line(scanner) && !scan_unit_metadata(scanner))
        scan_configuration(scanner);
}

/* Scans each part of a line in which several results follow each other without a line break. */
static void scan_joined_lines(struct scanner *scanner, const struct go_line *line)
{
    for (const char *start = line->text, *end; *start; start = end) {
        end = end_of_first_result(start);
        struct go_line *part = memcpy(NEW(scanner->arena, struct go_line, 1), line, sizeof *line);
        part->text = *end ? arena_copy_part(scanner->arena, start, (size_t)(end - start)) : start;
        part->is_unfinished = line->is_unfinished && !*end;
        scan_line(scanner, part);
    }
}

/* Whether the job was killed within a package. A log that merely lacks PASS may have been filtered, so it
 * takes more: a running benchmark, an earlier package's closing line, or damage and an unended last line. */
static bool is_cut_off(const struct scanner *scanner)
{
    return scanner->package && !scanner->has_finished && !scanner->has_crashed &&
           (scanner->running || scanner->has_closed ||
            (scanner->log.damaged_count && scanner->line->is_unfinished));
}

struct go_log go_parse_log(const struct go_lines *lines, struct arena *arena)
{
    struct scanner scanner = {.arena = arena};
    for (size_t i = 0; i < GO_MACHINE_KEY_COUNT; i++)
        intern(arena, &scanner.log.keys, machine_keys[i]);
    for (size_t i = 0; i < lines->all.count; i++)
        scan_joined_lines(&scanner, &lines->all.items[i]);
    const bool was_killed = is_cut_off(&scanner);
    end_unclosed_package(&scanner);
    if (was_killed) /* without a package, since the packages after this one did not run either */
        add_result(&scanner, GO_ALL_TESTS, STATUS_FAIL)->package = NULL;
    return scanner.log;
}
