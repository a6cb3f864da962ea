#include "src/model/test_pairing.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/intern.h"
#include "src/base/text.h"
#include "src/model/names/go_name.h"
#include "src/model/names/short_names.h"

/* Where only sub-benchmarks show a suffix, a larger number is taken for a part of their names. */
enum { MAX_LIKELY_PROCESSORS = 256 };

/* A number after one of these words is a parameter's value, as in "size-10". */
#define PARAMETER_WORDS                                                                                   \
    "size|n|k|len|length|count|num|bytes|bits|items|elements|entries|keys|rows|cols|columns|depth|width|" \
    "height|level|batch|cap|capacity|workers|threads|goroutines|clients|conns|shards|concurrency|"        \
    "parallelism"

struct pairing {
    struct arena *arena, scratch;
    struct series_table *table;
    struct interner keys;         /* metric and test, as the first run set would name them */
    VEC(struct series *) targets; /* for each key */
    struct interner tests;        /* of the first run set */
    VEC(uint32_t) test_ids;       /* for each of `tests` */
};

/* The series for `test` and the metric of `fallback`, which becomes that series if there is none yet. */
static struct series *find_or_add_target(struct pairing *pairing, const char *test, struct series *fallback)
{
    struct arena *scratch = &pairing->scratch;
    const uint32_t number =
        intern(scratch, &pairing->keys, arena_printf(scratch, "%s\n%s", fallback->metric->name, test));
    if (number == pairing->targets.count)
        *PUSH(scratch, &pairing->targets) = fallback;
    return pairing->targets.items[number];
}

static void index_first_run_set_once(struct pairing *pairing)
{
    const struct series_table *table = pairing->table;
    if (pairing->targets.count)
        return;
    for (size_t i = 0; i < table->series.count; i++) {
        struct series *series = &table->series.items[i];
        if (!series->sides[0])
            continue;
        find_or_add_target(pairing, series->test, series);
        if (intern(&pairing->scratch, &pairing->tests, series->test) == pairing->test_ids.count)
            *PUSH(&pairing->scratch, &pairing->test_ids) = series->test_id;
    }
}

/* Moves the series' side in `column` to the series of the test `new_name`, unless that has such a side. If
 * the first run set has that test but not this metric, renames the series instead. Sets `paired_test_id`. */
static void move_side(struct pairing *pairing, struct series *series, size_t column, const char *new_name)
{
    struct series *target = find_or_add_target(pairing, new_name, series);
    const int64_t test = intern_find(&pairing->tests, new_name);
    if (target == series && test >= 0) { /* the first run set has the test, but not this metric */
        series->paired_test_id = series->test_id;
        series->test_id = pairing->test_ids.items[test];
        series->test = arena_copy(pairing->arena, new_name);
    }
    if (target->sides[column])
        return;
    target->sides[column] = series->sides[column];
    target->paired_test_id = target->paired_test_id ? target->paired_test_id : series->test_id;
    series->sides[column] = NULL;
}

/* The names of the column's Go benchmarks that have values, or all names if none has: Go reports early
 * failures without a suffix. */
static struct interner go_names_at(struct pairing *pairing, size_t column)
{
    struct interner measured = {0}, others = {0};
    for (size_t i = 0; i < pairing->table->series.count; i++) {
        const struct series *series = &pairing->table->series.items[i];
        if (series->sides[column] && go_name_without_package(series->test))
            intern(&pairing->scratch, series->sides[column]->samples.count ? &measured : &others,
                   series->test);
    }
    return measured.keys.count ? measured : others;
}

/* Whether the `suffix` that ends all these names of sub-benchmarks is GOMAXPROCS, and not the value of a
 * parameter. It is if it is small, and follows a value ("n=10-8") or different words ("sorted-8" and
 * "random-8"). After a single word it must be a power of two. PARAMETER_WORDS do not count as words. */
static bool suffix_counts_processors(struct arena *arena, const struct interner *names, const char *suffix)
{
    const uint64_t number = strtoull(suffix + 1, NULL, 10);
    const char *first_word = NULL;
    for (size_t i = 0; number <= MAX_LIKELY_PROCESSORS && i < names->keys.count; i++) {
        const char *last_part = strrchr(names->keys.items[i].text, '/') + 1;
        const char *word = arena_copy_part(arena, last_part, strlen(last_part) - strlen(suffix));
        if (strpbrk(word, DIGITS "="))
            return true;
        if (has_word(word, PARAMETER_WORDS))
            continue;
        first_word = first_word ? first_word : word;
        if (!text_equal(word, first_word) || !(number & (number - 1)))
            return true;
    }
    return false;
}

/* The GOMAXPROCS suffixes that all these names could have: none, one, or both "-8" and "", since a
 * sub-benchmark may be called size-8. The name of a function cannot end like that. */
static struct texts possible_suffixes(struct arena *arena, const struct interner *names)
{
    const char *common = NULL;
    bool has_suffix = false;
    for (size_t i = 0; i < names->keys.count; i++) {
        const char *name = names->keys.items[i].text, *suffix = go_name_suffix(name);
        common = !common || text_equal(common, suffix) ? suffix : "";
        if (*suffix && (!strchr(go_name_without_package(name), '/') ||
                        intern_find(names, arena_copy_part(arena, name, (size_t)(suffix - name))) >= 0))
            has_suffix = true;
    }
    struct texts suffixes = {0};
    if (common && !has_suffix)
        *PUSH(arena, &suffixes) = "";
    const uint64_t processors = common && *common ? strtoull(common + 1, NULL, 10) : 0;
    if (processors > 1 && (has_suffix || suffix_counts_processors(arena, names, common)))
        *PUSH(arena, &suffixes) = common;
    return suffixes;
}

struct suffix_change {
    const char *from, *to; /* GOMAXPROCS suffixes, such as "-8" or "" */
    size_t pairs;          /* how many tests the change pairs */
};

static const char *with_suffix(struct arena *arena, const char *name, struct suffix_change change)
{
    const size_t length = strlen(name) - (ends_with(name, change.from) ? strlen(change.from) : 0);
    return arena_printf(arena, "%.*s%s", (int)length, name, change.to);
}

/* `change`, with the number of `names` that it turns into one of `first_names`. */
static struct suffix_change count_pairs(struct arena *arena, const struct interner *names,
                                        const struct interner *first_names, struct suffix_change change)
{
    for (size_t i = 0; i < names->keys.count; i++)
        change.pairs += intern_find(first_names, with_suffix(arena, names->keys.items[i].text, change)) >= 0;
    return change;
}

/* The change that pairs the most tests; from "" to "" if the names pair best as they are. */
static struct suffix_change best_suffix_change(struct pairing *pairing, size_t column)
{
    struct arena *scratch = &pairing->scratch;
    const struct interner names = go_names_at(pairing, column), first_names = go_names_at(pairing, 0);
    const struct texts from = possible_suffixes(scratch, &names),
                       to = possible_suffixes(scratch, &first_names);
    struct suffix_change best = count_pairs(scratch, &names, &first_names, (struct suffix_change){"", "", 0});
    for (size_t i = 0; i < from.count; i++)
        for (size_t j = 0; j < to.count; j++) {
            const struct suffix_change change = count_pairs(
                scratch, &names, &first_names, (struct suffix_change){from.items[i], to.items[j], 0});
            best = change.pairs > best.pairs ? change : best;
        }
    return best;
}

static bool has_unpaired_go_test(const struct series_table *table, size_t column)
{
    for (size_t i = 0; i < table->series.count; i++) {
        const struct series *series = &table->series.items[i];
        if (series->sides[column] && !series->sides[0] && go_name_without_package(series->test))
            return true;
    }
    return false;
}

/* Pairs the column's Go benchmarks, and notes how. Returns the first run set's suffix; NULL if none pair. */
static const char *pair_go_tests(struct pairing *pairing, size_t column)
{
    struct series_table *table = pairing->table;
    if (!has_unpaired_go_test(table, column))
        return NULL;
    const struct suffix_change change = best_suffix_change(pairing, column);
    if (text_equal(change.from, change.to))
        return NULL;
    index_first_run_set_once(pairing);
    for (size_t i = 0; i < table->series.count; i++) {
        struct series *series = &table->series.items[i];
        if (series->sides[column] && series->sides[column]->test == series->test_id && !series->sides[0] &&
            go_name_without_package(series->test))
            move_side(pairing, series, column, with_suffix(&pairing->scratch, series->test, change));
    }
    table->name_differences[column] =
        arena_printf(pairing->arena, "GOMAXPROCS %s → %s", *change.from ? change.from + 1 : "1",
                     *change.to ? change.to + 1 : "1");
    return change.to;
}

/* How many of the column's runs have a format whose name starts with `prefix`. */
static size_t count_runs_in(const struct series_table *table, size_t column, const char *prefix)
{
    if (!table->run_sets[column].order)
        return 0;
    const struct run_range runs = run_set_runs(table->run_sets[column]);
    size_t count = 0;
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        count += starts_with(run->format, prefix);
    return count;
}

/* Whether all of the column's runs are in forms of one harness, whose formats' names start with `harness`. */
static bool is_from_harness(const struct series_table *table, size_t column, const char *harness)
{
    const struct run_range runs = run_set_runs(table->run_sets[column]);
    return count_runs_in(table, column, harness) == (size_t)(runs.end - runs.first);
}

/* The only command that hyperfine or perf stat measured in the column; NULL if there are more, or other runs.
 * Also NULL in a history, unless the history has just two runs, which are taken to be about one command. */
static const char *only_command(const struct series_table *table, size_t column)
{
    const struct machine *machine = table->run_sets[column].order->machine;
    if ((!machine->has_columns && machine->run_count != 2) ||
        !(is_from_harness(table, column, "hyperfine") || is_from_harness(table, column, "perf-stat")))
        return NULL;
    const char *command = NULL;
    for (size_t i = 0; i < table->series.count; i++) {
        const struct series *series = &table->series.items[i];
        if (series->sides[column] && command && !text_equal(command, series->test))
            return NULL;
        command = series->sides[column] ? series->test : command;
    }
    return command;
}

static void pair_commands(struct pairing *pairing, size_t column)
{
    struct series_table *table = pairing->table;
    const char *command = only_command(table, column), *first_command = only_command(table, 0);
    if (!command || !first_command || text_equal(command, first_command))
        return;
    index_first_run_set_once(pairing);
    for (size_t i = 0; i < table->series.count; i++)
        if (table->series.items[i].sides[column])
            move_side(pairing, &table->series.items[i], column, first_command);
    table->name_differences[column] = arena_printf(pairing->arena, "command %s → %s", command, first_command);
}

static struct interner tests_at(struct pairing *pairing, size_t column)
{
    struct interner names = {0};
    for (size_t i = 0; i < pairing->table->series.count; i++)
        if (pairing->table->series.items[i].sides[column])
            intern(&pairing->scratch, &names, pairing->table->series.items[i].test);
    return names;
}

static void pair_short_names(struct pairing *pairing, size_t column, const struct short_naming *naming)
{
    struct series_table *table = pairing->table;
    if (!count_runs_in(table, 0, naming->format) && !count_runs_in(table, column, naming->format))
        return;
    const struct interner names = tests_at(pairing, column), first_names = tests_at(pairing, 0);
    const char **partners = short_names_match(&pairing->scratch, naming, &names, &first_names);
    for (size_t i = 0; i < table->series.count; i++) {
        struct series *series = &table->series.items[i];
        const char *partner =
            series->sides[column] && !series->sides[0] ? partners[intern_find(&names, series->test)] : NULL;
        if (!partner)
            continue;
        index_first_run_set_once(pairing);
        move_side(pairing, series, column, partner);
        table->name_differences[column] = naming->difference;
    }
}

static void drop_empty_series(struct series_table *table)
{
    size_t kept = 0;
    for (size_t i = 0; i < table->series.count; i++) {
        bool has_side = false;
        for (size_t column = 0; !has_side && column < table->run_set_count; column++)
            has_side = table->series.items[i].sides[column] != NULL;
        if (has_side)
            table->series.items[kept++] = table->series.items[i];
    }
    table->series.count = kept;
}

/* Removes the suffix from the names of Go benchmarks: among columns, no side's suffix should name the row. */
static void drop_suffix(struct arena *arena, struct series_table *table, const char *suffix)
{
    for (size_t i = 0; i < table->series.count; i++) {
        struct series *series = &table->series.items[i];
        if ((series->sides[0] || series->paired_test_id) && go_name_without_package(series->test))
            series->test = with_suffix(arena, series->test, (struct suffix_change){suffix, "", 0});
    }
}

void series_table_pair_tests(struct arena *arena, struct series_table *table)
{
    struct pairing pairing = {.arena = arena, .table = table};
    const char *first_suffix = NULL;
    table->name_differences = NEW(arena, const char *, table->run_set_count);
    for (size_t column = 1; column < table->run_set_count; column++) {
        if (!table->run_sets[column].order)
            continue;
        const char *suffix = pair_go_tests(&pairing, column);
        first_suffix = suffix ? suffix : first_suffix;
        pair_commands(&pairing, column);
        for (size_t i = 0; i < SHORT_NAMING_COUNT; i++)
            pair_short_names(&pairing, column, &short_namings[i]);
    }
    if (first_suffix && table->run_sets->order->machine->has_columns)
        drop_suffix(arena, table, first_suffix);
    if (pairing.targets.count)
        drop_empty_series(table);
    arena_release(&pairing.scratch);
}
