#include "ui/cli/flags.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "src/analysis/rules/rules.h"
#include "src/base/suggest.h"
#include "src/import/formats.h"
#include "ui/cli/flag_choices.h"
#include "ui/print/formats.h"

/* Defines a flag's `set`, which sets `member` to `meaning`: an expression of the chosen word's `index`. */
#define CHOICE_SETTER(function, name, member, meaning)                                  \
    static bool function(struct options *options, const char *value, struct diag *diag) \
    {                                                                                   \
        int32_t index;                                                                  \
        if (!flag_find_choice(options->arena, name, value ? value : "", &index, diag))  \
            return false;                                                               \
        options->member = meaning;                                                      \
        return true;                                                                    \
    }

CHOICE_SETTER(set_against, "--against", against, (enum role)index)
CHOICE_SETTER(set_aggregate, "--aggregate", criteria.aggregate, (enum aggregate)index)
CHOICE_SETTER(set_colour, "--color", colour, (enum colour_choice)index)
CHOICE_SETTER(set_date_order, "--date-order", reading.date_order, (enum date_order)index)
CHOICE_SETTER(set_decimal, "--decimal", reading.decimal_mark, ".,"[index])
CHOICE_SETTER(set_effort, "--effort", layout.effort, (enum effort)index)
CHOICE_SETTER(set_merge, "--merge", merge, (enum merge_policy)index)
CHOICE_SETTER(set_method, "--method", layout.method, &methods[index])
CHOICE_SETTER(choose_rule, "--rule", criteria.rule, rules[index])

static bool set_rule(struct options *options, const char *value, struct diag *diag)
{
    options->criteria.is_rule_stated = true;
    return choose_rule(options, value, diag);
}

static bool set_no_colour(struct options *options, const char *value, struct diag *diag)
{
    (void)value;
    return set_colour(options, "never", diag);
}

static bool set_format(struct options *options, const char *value, struct diag *diag)
{
    int32_t index, printed_count = 0;
    if (!flag_find_choice(options->arena, "--format", value, &index, diag))
        return false;
    while (output_formats[printed_count])
        printed_count++;
    options->format = index < printed_count ? output_formats[index] : NULL;
    options->export_format =
        index < printed_count ? EXPORT_NONE : (enum export_format)(EXPORT_LNT + index - printed_count);
    return true;
}

static bool add_machine(struct options *options, const char *value, struct diag *diag)
{
    (void)diag;
    texts_add_once(options->arena, &options->machines, options->machine = value);
    return true;
}

static bool add_order(struct options *options, const char *value, struct diag *diag)
{
    (void)diag;
    texts_add_once(options->arena, &options->orders, options->order = value);
    return true;
}

static bool parse_positive_count(const char *value, size_t *count, struct diag *diag)
{
    double number;
    if (!number_parse(value, &number) || !(number >= 1 && number <= INT32_MAX) || number != (int32_t)number)
        return FAIL(diag, NOWHERE, "expected a whole number above 0, found \"%s\"", value);
    *count = (size_t)number;
    return true;
}

static bool set_held_out(struct options *options, const char *value, struct diag *diag)
{
    options->layout.held_out = 0;
    return text_equal(value, "0") || parse_positive_count(value, &options->layout.held_out, diag);
}

static bool set_page_size(struct options *options, const char *value, struct diag *diag)
{
    enum { MIN_BYTES = 256, MAX_BYTES = 1 << 29 };
    const size_t digits = strspn(value, DIGITS), max_digits = 10;
    const int32_t scale =
        find_word(value + digits + (value[digits] == ' '),
                  (const char *const[]){"b|", "k|kb|kib", "m|mb|mib"}, 3); /* a power of 1024 */
    const size_t size = scale < 0 || digits > max_digits ? 0 : strtoull(value, NULL, 10) << 10 * scale;
    options->layout.page_size = size;
    return (size >= MIN_BYTES && size <= MAX_BYTES && !(size & (size - 1))) ||
           FAIL(diag, NOWHERE, "expected a power of two from 256 to 512M, such as 4096 or 16K, found \"%s\"",
                value);
}

static bool add_evaluated_file(struct options *options, const char *value, struct diag *diag)
{
    (void)diag;
    if (options->layout.first_evaluated) {
        *PUSH(options->arena, &options->words) = value;
    } else {
        options->layout.first_evaluated = value;
        options->layout.words_before_evaluate = options->words.count;
    }
    return true;
}

static bool add_trace_number(struct options *options, const char *value, struct diag *diag)
{
    size_t *numbers = options->traces.numbers;
    if (numbers[1])
        return FAIL(diag, NOWHERE, "at most two traces can be shown side by side");
    return parse_positive_count(value, &numbers[numbers[0] ? 1 : 0], diag);
}

static bool set_from(struct options *options, const char *value, struct diag *diag)
{
    options->reading.format = format_named(value);
    const struct texts names = flag_choices(options->arena, "--from");
    return options->reading.format ||
           FAIL(diag, NOWHERE, "there is no format \"%s\"; %s", value,
                did_you_mean(options->arena, value, &names, "`benchtop import --help` lists them"));
}

static bool set_filter(struct options *options, const char *value, struct diag *diag)
{
    return pattern_set(&options->filter, value, false, diag);
}

static bool set_sort(struct options *options, const char *value, struct diag *diag)
{
    options->sorting = (struct sorting){value + (*value == '-'), *value == '-'};
    return *options->sorting.column || FAIL(diag, NOWHERE, "expected a column after the minus sign");
}

static bool set_threshold(struct options *options, const char *value, struct diag *diag)
{
    return percentage_parse(value, &options->criteria.threshold) ||
           FAIL(diag, NOWHERE, "expected a percentage such as 2.5, found \"%s\"", value);
}

/* Reads seconds alone, or numbers with the units h, m and s, in that sequence. */
static bool set_budget(struct options *options, const char *value, struct diag *diag)
{
    static const struct {
        char letter;
        double seconds;
    } units[] = {{'h', 3600}, {'m', 60}, {'s', 1}};
    const double max_seconds = 365.0 * SECONDS_PER_DAY;
    const char *rest = value[strspn(value, DIGITS ".")] ? value : arena_printf(options->arena, "%ss", value);
    double seconds = 0, number;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        const size_t length = strspn(rest, DIGITS ".");
        if (rest[length] == units[i].letter &&
            number_parse(arena_copy_part(options->arena, rest, length), &number)) {
            seconds += number * units[i].seconds;
            rest += length + 1;
        }
    }
    if (*rest || !(seconds > 0 && seconds <= max_seconds))
        return FAIL(diag, NOWHERE, "expected a time such as 30s, 5m, 1h or 1m30s, found \"%s\"", value);
    options->measuring.budget_ms = (int64_t)ceil(seconds * 1000);
    return true;
}

static bool add_direction(struct options *options, const char *value, struct diag *diag)
{
    const char *sign = strrchr(value, '=');
    int32_t index;
    if (!sign || sign == value)
        return FAIL(diag, NOWHERE, "expected METRIC=higher or METRIC=lower, found \"%s\"", value);
    if (!flag_find_choice(options->arena, "--better", sign + 1, &index, diag))
        return false;
    const char *metric = arena_copy_part(options->arena, value, (size_t)(sign - value));
    *PUSH(options->arena, &options->directions) =
        (struct setting){"better", direction_names[index], "", "", metric, "", 0};
    return true;
}

static bool add_fail_on(struct options *options, const char *value, struct diag *diag)
{
    const bool ok = flag_add_choices(options->arena, "--fail-on", value, &options->fail_on, diag);
    if (options->fail_on & VERDICT_BIT(VERDICT_LIKELY)) /* a sure regression is at least likely */
        options->fail_on |= VERDICT_BIT(VERDICT_REGRESSED);
    return ok;
}

#define SETS(member) .offset = offsetof(struct options, member)
#define SETS_COUNT(member) SETS(member), .member_type = MEMBER_COUNT
#define ADDS_TO(member) SETS(member), .member_type = MEMBER_TEXT_LIST

const struct flag flags[] = {
    {"--build", "COMMAND", FLAGS_MEASURING, "the shell command that builds a revision",
     SETS(measuring.build)},
    {"--budget", "TIME", FLAGS_MEASURING, "stop after this long, such as 30s, 5m or 1h", .set = set_budget},
    {"--time", NULL, FLAGS_MEASURING, "time the program, even if it prints results",
     SETS(measuring.is_timed)},
    {"--profile", NULL, FLAGS_MEASURING, "also profile both versions with perf; show what grew",
     SETS(measuring.profiles)},
    {"--save", NULL, FLAGS_MEASURING, "store the measurements in the cache", SETS(measuring.saves)},

    {"--machine", "NAME", FLAGS_SELECTING, "only this machine; a unique prefix will do", .set = add_machine},
    {"--order", "ORDER", FLAGS_ONE_ORDER, "only this order (revision); ORDER#N is its Nth run",
     .set = add_order},
    {"--filter", "REGEX", FLAGS_SELECTING, "only tests, functions or spans whose names match",
     .set = set_filter},
    {"--metric", "NAME", FLAGS_SELECTING | FLAGS_MEASURING, "only this metric; may be repeated",
     ADDS_TO(selection.metrics)},
    {"--sort", "[-]COLUMN", FLAGS_SELECTING | FLAGS_MEASURING,
     "sort by a column; with a minus, largest first", .set = set_sort},
    {"--all", NULL, FLAGS_SELECTING, "also show the rows that text hides, such as unchanged",
     SETS(wants_all)},

    {"--machine", "NAME", FLAGS_MEASURING, "with --save, store under the machine NAME-pairs",
     .set = add_machine},
    {"--filter", "REGEX", FLAGS_MEASURING, "only tests whose names match", .set = set_filter},
    {"--all", NULL, FLAGS_RUNNING, "also show minor metrics, as CSV does", SETS(wants_all)},
    {"--all", NULL, FLAGS_BISECTING, "list every commit of a range", SETS(wants_all)},

    {"--current", "ORDER", FLAGS_REFERENCES, "the order under review (default: the newest)",
     SETS(role_orders[CURRENT])},
    {"--previous", "ORDER", FLAGS_REFERENCES, "the order to compare with (default: the one before)",
     SETS(role_orders[PREVIOUS])},
    {"--baseline", "ORDER", FLAGS_REFERENCES, "the fixed reference (default: pinned, or the oldest)",
     SETS(role_orders[BASELINE])},
    {"--against", "ROLE", FLAGS_REFERENCES, "the reference to show and gate on: previous or baseline",
     .set = set_against},
    {"--rule", "NAME", FLAGS_JUDGING, "how changes are judged; see `man benchtop-verdicts`", .set = set_rule},
    {"--aggregate", "NAME", FLAGS_JUDGING, "compare the samples' median, mean, min or max",
     .set = set_aggregate},
    {"--threshold", "PCT", FLAGS_JUDGING | FLAGS_THRESHOLD, "the smallest change that counts, in percent",
     .set = set_threshold},
    {"--better", "METRIC=WAY", FLAGS_JUDGING | FLAGS_THRESHOLD,
     "which way is better, as in score=higher or time=lower", .set = add_direction},
    {"--fail-on", "VERDICT,...", FLAGS_JUDGING | FLAGS_MEASURING,
     "exit with 1 on these verdicts, as in regressed,failed", .set = add_fail_on},

    {"--max-bytes", "N", FLAGS_JUDGING | FLAGS_RUNNING, "cut the output to N bytes, keeping the worst rows",
     SETS_COUNT(max_bytes)},
    {"--by", "PARAMETER", FLAGS_COLUMNS, "a column for each value of this test parameter", SETS(by)},
    {"--last", "N", FLAGS_COLUMNS, "a column for each of the last N orders", SETS_COUNT(last)},
    {"--with", "TEST", FLAGS_OVERLAYING, "also draw this test or machine; may be repeated",
     ADDS_TO(overlaid)},
    {"--normalize", NULL, FLAGS_OVERLAYING, "draw each line relative to its start", SETS(wants_normalised),
     .alias = "--normalise"},
    {"--log", NULL, FLAGS_OVERLAYING, "draw on a logarithmic axis", SETS(wants_log)},
    {"--last", "N", FLAGS_EXPORTING, "only each machine's last N orders", SETS_COUNT(last)},
    {"--no-history", NULL, FLAGS_EXPORTING, "add no earlier orders to a bundle", SETS(omits_history)},
    {"--machine", "NAME", FLAGS_PULLING, "only this machine; may be repeated", .set = add_machine},
    {"--last", "N", FLAGS_PULLING, "only each machine's last N runs", SETS_COUNT(last)},
    {"--timeout", "SECONDS", FLAGS_PULLING, "give up on a silent server after this long",
     SETS_COUNT(timeout_s)},
    {"--all", NULL, FLAGS_PULLING, "also fetch runs that were pulled or removed before", SETS(wants_all)},
    {"--machine", "NAME", FLAGS_REMOVING, "delete this machine's runs; give its whole name",
     .set = add_machine},
    {"--yes", NULL, FLAGS_REMOVING, "delete without asking", SETS(skips_confirmation), .alias = "-y"},
    {"--state", "STATE", FLAGS_TRIAGE, "new, confirmed, expected, noise or fixed", SETS(state)},
    {"--since", "WHEN", FLAGS_REVIEWING, "only since this date, order, or span such as 7d", SETS(since)},
    {"--state", "STATE,...", FLAGS_REVIEWING, "only these: open, recovered, or a state of `triage`",
     SETS(state)},
    {"--note", "TEXT", FLAGS_TRIAGE, "a note on the change", SETS(note)},
    {"--link", "URL", FLAGS_TRIAGE, "the address of the bug report", SETS(link)},
    {"--culprit", "COMMIT", FLAGS_TRIAGE, "the commit that caused the change", SETS(culprit)},
    {"--forget", NULL, FLAGS_TRIAGE, "remove the state, note, link and culprit", SETS(wants_forget)},
    {"--test", "NAME", FLAGS_STORING, "store the profiles and traces as this test's", SETS(test)},
    {"--test", "NAME", FLAGS_PROFILING, "use this test's file; a unique part of its name will do",
     SETS(test)},
    {"--mangled", NULL, FLAGS_PROFILING, "do not demangle function names", SETS(wants_mangled)},
    {"--method", "NAME", FLAGS_LAYOUT, "how to order functions: best, llvm or first-seen", .set = set_method},
    {"--effort", "LEVEL", FLAGS_LAYOUT, "normal, or high for a longer search", .set = set_effort},
    {"--num-test-traces", "K", FLAGS_LAYOUT, "hold out the last K traces, and score on those",
     .set = set_held_out},
    {"--sizes", "NM_FILE", FLAGS_LAYOUT, "use real sizes, from the output of nm -S", SETS(layout.sizes_path)},
    {"--page-size", "BYTES", FLAGS_LAYOUT, "the page size for --sizes (default: 4096)", .set = set_page_size},
    {"--mach-o", NULL, FLAGS_LAYOUT, "spell symbols for ld64's -order_file", SETS(layout.is_mach_o),
     .alias = "--macho"},
    {"--evaluate", "FILE...", FLAGS_LAYOUT, "score these order files side by side",
     .set = add_evaluated_file},
    {"--sort", "[-]COLUMN", FLAGS_LAYOUT, "sort the scores by a column", .set = set_sort},
    {"--trace", "N", FLAGS_TRACING, "show the Nth temporal trace; give two to compare them",
     .set = add_trace_number},
    {"--list", NULL, FLAGS_TRACING, "list the temporal traces, not their functions", SETS(traces.is_list)},
    {"--git", "DIR", FLAGS_STORING, "sort commits by their ancestry in this repository", SETS(git_path)},
    {"--machine", "NAME", FLAGS_STORING, "store under this machine, whatever the files say",
     .set = add_machine},
    {"--order", "ORDER", FLAGS_STORING, "store under this order, whatever the files say", .set = add_order},
    {"--merge", "HOW", FLAGS_STORING, "if the order has a run: append, replace or reject", .set = set_merge},
    {"--settings", NULL, FLAGS_READING, "apply a bundle's settings to your own machines too",
     SETS(wants_settings)},

    {"--machine", "NAME", FLAGS_SCOPING, "only on this machine", .set = add_machine},
    {"--test", "NAME", FLAGS_SCOPING, "only for this test; a unique part of its name will do", SETS(test)},
    {"--metric", "NAME", FLAGS_SCOPING, "only for this metric", ADDS_TO(selection.metrics)},

    {"--from", "FORMAT", FLAGS_READING | FLAGS_MEASURING,
     "read results as this format, instead of detecting it", .set = set_from},
    {"--encoding", "NAME", FLAGS_READING | FLAGS_MEASURING,
     "the files' encoding, if not UTF-8, as in windows-1252", SETS(reading.encoding)},
    {"--machine-by", "PARAMETER", FLAGS_READING, "one machine for each value of this run parameter",
     ADDS_TO(reading.machine_by)},
    {"--key", "COLUMN", FLAGS_READING | FLAGS_MEASURING, "in a table, this column is part of a test's name",
     ADDS_TO(reading.keys)},
    {"--no-key", "COLUMN", FLAGS_READING | FLAGS_MEASURING,
     "table rows that differ only in this column are repeats", ADDS_TO(reading.non_keys)},
    {"--decimal", "MARK", FLAGS_READING | FLAGS_MEASURING,
     "the decimal mark of ambiguous tables: point or comma", .set = set_decimal},
    {"--date-order", "WHICH", FLAGS_READING, "dmy or mdy: how to read dates such as 01/02/2024",
     .set = set_date_order},

    {"--format", "NAME", FLAGS_PRINTING, "print as text, markdown, csv, tsv or json", .set = set_format},
    {"--output", "FILE", FLAGS_PRINTING, "write to FILE, in the format of its extension", SETS(output_path),
     .alias = "-o"},
    {"--explore", NULL, FLAGS_EXPLORING, "open the explorer instead of printing", SETS(wants_explorer)},
    {"--db", "FILE", FLAGS_CACHE, "use FILE as the cache", SETS(cache)},
    {"--color", "[=WHEN]", FLAGS_GENERAL, "use colour: always, never or auto", set_colour,
     .alias = "--colour"},
    {"--no-color", NULL, FLAGS_GENERAL, "the same as --color=never", set_no_colour, .alias = "--no-colour"},
    {"--ascii", NULL, FLAGS_GENERAL, "draw with ASCII only", SETS(wants_ascii)},
    {"--no-braille", NULL, FLAGS_GENERAL, "draw charts with blocks, for a font without Braille",
     SETS(avoids_braille)},
    {"--help", NULL, FLAGS_GENERAL, "show this help", SETS(wants_help), .alias = "-h"},
    {"--version", NULL, FLAGS_GENERAL, "show the version", SETS(wants_version)},
    {0},
};

const struct flag *flag_named(const char *name)
{
    for (const struct flag *flag = flags; flag->name; flag++)
        if (text_equal(flag->name, name) || text_equal(flag->alias, name))
            return flag;
    return NULL;
}

bool flag_needs_value(const struct flag *flag)
{
    return flag->argument && !starts_with(flag->argument, "[=");
}

bool flag_apply(const struct flag *flag, const char *value, struct options *options, struct diag *diag)
{
    void *member = (char *)options + flag->offset;
    if (flag->set)
        return flag->set(options, value, diag);
    if (flag->member_type == MEMBER_COUNT)
        return parse_positive_count(value, member, diag);
    if (flag->member_type == MEMBER_TEXT_LIST)
        texts_add_once(options->arena, member, value);
    else if (flag->argument)
        *(const char **)member = value;
    else
        *(bool *)member = true;
    return true;
}
