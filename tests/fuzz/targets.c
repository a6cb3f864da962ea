/* Targets for the parsers that belong to no input format. */
#undef NDEBUG
#include <assert.h>
#include <math.h>
#include <string.h>

#include "db/vector.h"
#include "src/analysis/compare/parameter_name.h"
#include "src/analysis/rules/paired.h"
#include "src/base/base64.h"
#include "src/base/demangle.h"
#include "src/base/process.h"
#include "src/base/shell_words.h"
#include "src/base/units.h"
#include "src/layout/faults.h"
#include "src/layout/order_file.h"
#include "src/layout/sizes.h"
#include "src/measure/checkouts/range.h"
#include "src/measure/program/placeholders.h"
#include "src/measure/program/results.h"
#include "src/measure/program/test_filter.h"
#include "src/model/paired_run.h"
#include "src/model/selector.h"
#include "src/remote/curlrc.h"
#include "src/remote/git.h"
#include "src/remote/http.h"
#include "src/remote/lnt_address.h"
#include "tests/fuzz/target.h"
#include "ui/cli/options.h"
#include "ui/cli/parser.h"
#include "ui/draw/visible.h"

static struct texts split(const struct input *input, const char *separators)
{
    struct texts parts = {0};
    for (char *rest = input->bytes; rest;)
        *PUSH(input->arena, &parts) = arena_copy(input->arena, strsep(&rest, separators));
    return parts;
}

static bool fuzz_dates(const struct input *input)
{
    int64_t time, again;
    date_has_year_last(input->bytes);
    if (date_parse(input->bytes, date_infer_order(input->bytes), &time) != DATE_OK)
        return false;
    const enum date_result result = date_parse(date_iso(time).text, DATE_ORDER_UNKNOWN, &again);
    assert(result != DATE_OK || again == time);
    date_brief(time);
    return true;
}

static bool fuzz_numbers(const struct input *input)
{
    double value, again;
    percentage_parse(input->bytes, &value);
    if (!number_parse(input->bytes, &value) || isnan(value))
        return false;
    const bool reads_back = number_parse(number_exact(value).text, &again);
    assert(reads_back && again == value);
    unit_format(value, "s");
    return true;
}

static bool fuzz_units(const struct input *input)
{
    const struct unit unit = unit_parse(input->arena, input->bytes);
    assert(isfinite(scaled(1, unit.scale)) && scaled(1, unit.scale) > 0);
    dimension_name(unit.base);
    unit_format(scaled(1, unit.scale), unit.base);
    return unit.known;
}

static bool fuzz_base64(const struct input *input)
{
    size_t size;
    const char *again =
        base64_decode(input->arena, base64_encode(input->arena, input->bytes, input->size), &size);
    assert(again && size == input->size && memcmp(again, input->bytes, size) == 0);
    return base64_decode(input->arena, input->bytes, &size) != NULL;
}

/* A name of a function or a test, and perhaps the key and the value of one of its parameters. */
static bool fuzz_names(const struct input *input)
{
    const struct texts lines = split(input, "\n");
    const char *name = demangled(input->arena, lines.items[0]), *shown = visible(input->arena, name);
    assert(!strchr(shown, '\033') && visible_width(shown) >= 0);
    if (lines.count != 3 || !*lines.items[1] || !*lines.items[2])
        return name != lines.items[0];
    name_without_value(input->arena, name, lines.items[2], EVERY_OCCURRENCE);
    return name_without_parameter(input->arena, name, lines.items[1], lines.items[2]) != NULL;
}

/* A selector, and then the labels of a machine's orders. */
static bool fuzz_orders(const struct input *input)
{
    const struct texts lines = split(input, "\n");
    struct machine machine = {.name = "m", .order_count = lines.count - 1};
    if (!machine.order_count)
        return false;
    machine.orders = NEW(input->arena, struct order, machine.order_count);
    for (size_t i = 0; i < machine.order_count; i++) {
        struct run_entry *run = NEW(input->arena, struct run_entry, 1);
        *run = (struct run_entry){(int64_t)i, NO_TIME, "input", "csv"};
        machine.orders[i] = (struct order){(int64_t)i, lines.items[i + 1], .runs = run, .run_count = 1};
        hash_in_label(input->arena, lines.items[i + 1]);
    }
    machine_sort_orders(&machine, input->arena);
    return selector_parse(input->arena, &(struct machines){&(struct machine *){&machine}, 1}, NULL,
                          lines.items[0], &(struct run_sets){0}, &(struct diag){""});
}

static bool fuzz_arguments(const struct input *input)
{
    const struct texts words = split(input, " ");
    struct options options;
    const bool ok = options_parse(&options, input->arena, words.items, words.count, &(struct diag){""});
    const bool has_flags = options.words.count < words.count;
    options_clear(&options);
    return ok && has_flags;
}

static bool fuzz_lnt_address(const struct input *input)
{
    url_without_secrets(input->arena, input->bytes);
    url_redirected(input->arena, "http://u:p@h/a", input->bytes);
    return lnt_address_parse(input->arena, input->bytes, &(struct lnt_address){0}, &(struct diag){""});
}

static bool fuzz_http(const struct input *input)
{
    const char *head;
    return http_skip_heads(input->arena, input->bytes, &head) && http_retry_after(input->arena, head, 0);
}

/* The name of an included file serves as its text, so that the target opens no file. */
static const char *name_as_text(struct arena *arena, const char *path)
{
    return arena_copy(arena, path);
}

/* Whatever is kept is a long option on a line of its own, and none includes a file that was not filtered.
 * For curl, a carriage return does not end a line. */
static bool fuzz_curlrc(const struct input *input)
{
    const char *kept = curlrc_filter(input->arena, input->bytes, name_as_text);
    for (const char *line = kept; *line; line = strchr(line, '\n') + 1)
        assert(starts_with(line, "--") && !starts_with(line, "--config "));
    return *kept != '\0';
}

static char *child_outputs; /* with a line of "--" after each */

/* Replaces the real process_run(), so that no target starts a program. */
bool process_run(struct arena *arena, const struct process *child, struct process_result *result,
                 struct diag *diag)
{
    char *end = child_outputs ? strstr(child_outputs, "--\n") : NULL;
    if (!end)
        return FAIL(diag, NOWHERE, "%s has no more to say", child->arguments[0]);
    const size_t size = (size_t)(end - child_outputs);
    *result =
        (struct process_result){0, arena_copy_part(arena, child_outputs, size), arena_copy(arena, ""), size};
    child_outputs = end + strlen("--\n");
    return true;
}

static bool fuzz_git(const struct input *input)
{
    const struct texts labels = {(const char *[]){"v1", "v2", "c0ffee1"}, 3};
    struct repository repository;
    struct commits commits;
    struct diag diag;
    child_outputs = input->bytes;
    return git_open(input->arena, ".", &repository, &diag) &&
           git_read_commits(input->arena, &repository, &labels, &commits, &diag);
}

/* A line with a range, and then git's answers. */
static bool fuzz_range(const struct input *input)
{
    child_outputs = input->bytes;
    struct range range = {strsep(&child_outputs, "\n"), .lists_first_parents = true};
    if (!range_resolve(input->arena, ".", &range, &(struct diag){""}))
        return false;
    for (size_t i = 0; i < range.versions.count; i++)
        assert(!range.versions.items[i].subject || strlen(range.versions.items[i].subject) < input->size);
    return true;
}

/* What a measured program printed, both where results are expected and where they are not. */
static bool fuzz_program_output(const struct input *input)
{
    struct program_results results = {0};
    for (int is_expected = 1; is_expected >= 0; is_expected--) {
        const struct file file = {"stdout", arena_copy_part(input->arena, input->bytes, input->size),
                                  input->size};
        results = results_read(input->arena, &file, &(struct import_options){0}, is_expected);
        assert(results.kind == RESULTS_READ ? results.observations.count > 0 : results.message != NULL);
        for (size_t i = 0; results.kind == RESULTS_READ && i < results.observations.count; i++) {
            const struct observation *observation = &results.observations.items[i];
            assert(strlen(observation->test) + strlen(observation->metric->name) +
                   strlen(observation->metric->unit));
        }
    }
    return results.kind == RESULTS_READ;
}

/* The names of tests, whose filter must reach a shell as one word, inside either kind of quotes or none. */
static bool fuzz_test_filter(const struct input *input)
{
    static const char *const harnesses[] = {"google-benchmark", "go", "jmh", "cargo-bench"};
    const struct texts tests = split(input, "\n");
    const struct texts command = {(const char *[]){"sh", "-c", "{tests} '{tests}' \"{tests}\""}, 3};
    for (size_t i = 0; i < COUNT_OF(harnesses); i++) {
        const char *filter = test_filter_for(input->arena, harnesses[i], &tests);
        const struct texts filled = placeholders_fill(input->arena, &command, (const char *[]){"", filter});
        struct texts words;
        const bool is_split = shell_split(input->arena, filled.items[2], &words, &(struct diag){""});
        assert(is_split && words.count == 3);
        for (size_t j = 0; j < words.count; j++)
            assert(text_equal(words.items[j], filter));
    }
    return starts_with(input->bytes, "Benchmark");
}

static bool fuzz_shell_words(const struct input *input)
{
    const struct texts command = {(const char *[]){"sh", "-c", input->bytes}, 3};
    struct texts words;
    placeholders_fill(input->arena, &command, (const char *[]){"a b", "^(c)$"});
    const bool reads_back =
        shell_split(input->arena, shell_quote(input->arena, input->bytes), &words, &(struct diag){""});
    assert(reads_back && words.count == 1 && text_equal(words.items[0], input->bytes));
    return shell_split(input->arena, input->bytes, &words, &(struct diag){""}) && strchr(input->bytes, '\'');
}

/* The parameters of a run of saved pairs, as lines with a key and lines with a value in turn. */
static bool fuzz_saved_pairs(const struct input *input)
{
    const struct texts lines = split(input, "\n");
    struct parameters parameters = {0};
    for (size_t i = 0; i + 1 < lines.count; i += 2)
        *PUSH(input->arena, &parameters) = (struct parameter){SCOPE_RUN, lines.items[i], lines.items[i + 1]};
    const struct paired_run *paired = paired_run_parse(input->arena, &parameters);
    assert(!paired || (fewest_pairs(paired->tested_rows) <= MAX_PAIRS &&
                       paired_run_threshold(paired, &(struct metric){.name = "time"}) >= 0));
    return paired;
}

static struct program traced_program(struct arena *arena)
{
    static struct traced_function functions[] = {
        {"main", 1, true}, {"a.c;f", 2, true}, {"b.c;f", 3, true}, {"_Z1gv", 4, true}, {"-[A b]", 5, true}};
    static const uint32_t calls[] = {0, 2, 1, 4, 3};
    static struct temporal_trace trace = {1, calls, COUNT_OF(calls)};
    static const struct temporal_traces traces = {{functions, COUNT_OF(functions)}, {&trace, 1}, 1};
    return program_from_traces(arena, &traces, 0);
}

static bool fuzz_sizes(const struct input *input)
{
    struct program program = traced_program(input->arena);
    const struct source source = {"input", .text = input->bytes, .length = strlen(input->bytes)};
    if (!program_read_sizes(input->arena, &program, &source, 4096, &(struct diag){""}))
        return false;
    struct layout layout = layout_begin(input->arena, &program, "input");
    layout_finish(input->arena, &layout, &program);
    count_faults(&layout, &program);
    return true;
}

static bool fuzz_order_file(const struct input *input)
{
    const struct program program = traced_program(input->arena);
    const struct source source = {"input", .text = input->bytes, .length = strlen(input->bytes)};
    struct layout layout;
    if (!layout_read(input->arena, &program, &source, &layout, &(struct diag){""}))
        return false;
    count_faults(&layout, &program);
    return true;
}

/* The same bytes as a vector of each kind. */
static bool fuzz_vectors(const struct input *input)
{
    const struct unpacking start = {.rest = {(const uint8_t *)input->bytes, input->size}};
    struct unpacking centres = start, binaries = start, measurements = start;
    const struct metric metric = {.scale = UNSCALED};
    struct bytes samples;
    uint32_t slot;
    for (double centre; unpack_centre(&centres, &slot, &centre);)
        assert(slot < BLOCK_TESTS);
    for (const char *hash; unpack_binary(&binaries, &slot, &hash);)
        assert(slot < BLOCK_TESTS && strlen(hash) < input->size);
    for (struct measurement measurement; unpack_measurement(&measurements, &measurement, &samples);) {
        measurement.metric = &metric;
        if (unpack_samples(input->arena, samples, &measurement))
            assert(measurement.test < BLOCK_TESTS && !isinf(measurement_centre(&measurement)));
    }
    return !centres.damaged || !binaries.damaged || !measurements.damaged;
}

const struct target targets[] = {
    {"recognition", fuzz_recognition},
    {"unpacking", fuzz_unpacking},
    {"lnt-replies", fuzz_lnt_replies},
    {"lnt-address", fuzz_lnt_address},
    {"http", fuzz_http},
    {"curlrc", fuzz_curlrc},
    {"sizes", fuzz_sizes},
    {"order-file", fuzz_order_file},
    {"git", fuzz_git},
    {"range", fuzz_range},
    {"program-output", fuzz_program_output},
    {"test-filter", fuzz_test_filter},
    {"shell-words", fuzz_shell_words},
    {"saved-pairs", fuzz_saved_pairs},
    {"dates", fuzz_dates},
    {"numbers", fuzz_numbers},
    {"units", fuzz_units},
    {"base64", fuzz_base64},
    {"names", fuzz_names},
    {"orders", fuzz_orders},
    {"arguments", fuzz_arguments},
    {"vectors", fuzz_vectors},
    {NULL, NULL},
};
