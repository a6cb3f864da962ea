#include "src/model/test_pairing.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/intern.h"
#include "src/base/text.h"
#include "src/model/go_name.h"

/* Where only sub-benchmarks show a suffix, a larger number is taken for a part of their names. */
enum { MOST_LIKELY_PROCESSORS = 256 };

/* A number after one of these is its value, as in "size-10". */
#define PARAMETER_WORDS                                                                                   \
    "size|n|k|len|length|count|num|bytes|bits|items|elements|entries|keys|rows|cols|columns|depth|width|" \
    "height|level|batch|cap|capacity|workers|threads|goroutines|clients|conns|shards|concurrency|"        \
    "parallelism"

struct pairing {
    struct arena *arena, scratch;
    struct lineup *lineup;
    struct interner keys;         /* metric and test, as the first pick would call it */
    VEC(struct series *) targets; /* for each key */
    struct interner tests;        /* of the first pick */
    VEC(uint32_t) test_ids;       /* for each of those */
};

/* The series that holds this test and metric; `fallback` becomes that series if there is none yet. */
static struct series *target_of(struct pairing *pairing, const char *test, struct series *fallback)
{
    struct arena *scratch = &pairing->scratch;
    const uint32_t number =
        intern(scratch, &pairing->keys, arena_printf(scratch, "%s\n%s", fallback->quantity->metric, test));
    if (number == pairing->targets.count)
        *PUSH(scratch, &pairing->targets) = fallback;
    return pairing->targets.items[number];
}

static void index_first_pick(struct pairing *pairing)
{
    const struct lineup *lineup = pairing->lineup;
    if (pairing->targets.count)
        return;
    for (size_t i = 0; i < lineup->series.count; i++) {
        struct series *series = &lineup->series.items[i];
        if (!series->sides[0])
            continue;
        target_of(pairing, series->test, series);
        if (intern(&pairing->scratch, &pairing->tests, series->test) == pairing->test_ids.count)
            *PUSH(&pairing->scratch, &pairing->test_ids) = series->test_id;
    }
}

static void move_side(struct pairing *pairing, struct series *series, size_t pick, const char *new_name)
{
    struct series *target = target_of(pairing, new_name, series);
    const int64_t test = interned(&pairing->tests, new_name);
    if (target == series && test >= 0) { /* the first pick has the test, but not this metric */
        series->paired_test_id = series->test_id;
        series->test_id = pairing->test_ids.items[test];
        series->test = arena_copy(pairing->arena, new_name);
    }
    if (target->sides[pick])
        return;
    target->sides[pick] = series->sides[pick];
    target->paired_test_id = target->paired_test_id ? target->paired_test_id : series->test_id;
    series->sides[pick] = NULL;
}

/* The pick's Go benchmarks that have values, or else all of them: Go reports early failures without a suffix.
 */
static struct interner go_names_at(struct pairing *pairing, size_t pick)
{
    struct interner measured = {0}, others = {0};
    for (size_t i = 0; i < pairing->lineup->series.count; i++) {
        const struct series *series = &pairing->lineup->series.items[i];
        if (series->sides[pick] && go_name_without_package(series->test))
            intern(&pairing->scratch, series->sides[pick]->samples.count ? &measured : &others, series->test);
    }
    return measured.keys.count ? measured : others;
}

/* Whether the `suffix` that ends all these names of sub-benchmarks is GOMAXPROCS, and not the value of a
 * parameter. It is if it follows a value, as in "n=10-8", or different words, as in "sorted-8" and
 * "random-8". After a single word it must be a power of two. */
static bool suffix_counts_processors(struct arena *arena, const struct interner *names, const char *suffix)
{
    const uint64_t number = strtoull(suffix + 1, NULL, 10);
    const char *first_word = NULL;
    for (size_t i = 0; number <= MOST_LIKELY_PROCESSORS && i < names->keys.count; i++) {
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

/* The suffixes that could be the only one of these names: none, one, or both "-8" and "", since a
 * sub-benchmark may be called size-8. The name of a function cannot. */
static struct texts possible_suffixes(struct arena *arena, const struct interner *names)
{
    const char *common = NULL;
    bool has_suffix = false;
    for (size_t i = 0; i < names->keys.count; i++) {
        const char *name = names->keys.items[i].text, *suffix = go_name_suffix(name);
        common = !common || text_equal(common, suffix) ? suffix : "";
        if (*suffix && (!strchr(go_name_without_package(name), '/') ||
                        interned(names, arena_copy_part(arena, name, (size_t)(suffix - name))) >= 0))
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
    const char *from, *to;
    size_t pairs;
};

static const char *with_suffix(struct arena *arena, const char *name, struct suffix_change change)
{
    const size_t length = strlen(name) - (ends_with(name, change.from) ? strlen(change.from) : 0);
    return arena_printf(arena, "%.*s%s", (int)length, name, change.to);
}

static struct suffix_change count_pairs(struct arena *arena, const struct interner *names,
                                        const struct interner *first_names, struct suffix_change change)
{
    for (size_t i = 0; i < names->keys.count; i++)
        change.pairs += interned(first_names, with_suffix(arena, names->keys.items[i].text, change)) >= 0;
    return change;
}

/* The change that pairs the most tests; from "" to "" if the names pair best as they are. */
static struct suffix_change best_suffix_change(struct pairing *pairing, size_t pick)
{
    struct arena *scratch = &pairing->scratch;
    const struct interner names = go_names_at(pairing, pick), first_names = go_names_at(pairing, 0);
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

static bool has_unpaired_go_test(const struct lineup *lineup, size_t pick)
{
    for (size_t i = 0; i < lineup->series.count; i++) {
        const struct series *series = &lineup->series.items[i];
        if (series->sides[pick] && !series->sides[0] && go_name_without_package(series->test))
            return true;
    }
    return false;
}

/* Returns the first pick's suffix, or NULL if no test was paired. */
static const char *pair_go_tests(struct pairing *pairing, size_t pick)
{
    struct lineup *lineup = pairing->lineup;
    if (!has_unpaired_go_test(lineup, pick))
        return NULL;
    const struct suffix_change change = best_suffix_change(pairing, pick);
    if (text_equal(change.from, change.to))
        return NULL;
    index_first_pick(pairing);
    for (size_t i = 0; i < lineup->series.count; i++) {
        struct series *series = &lineup->series.items[i];
        if (series->sides[pick] && series->sides[pick]->test == series->test_id && !series->sides[0] &&
            go_name_without_package(series->test))
            move_side(pairing, series, pick, with_suffix(&pairing->scratch, series->test, change));
    }
    lineup->name_differences[pick] =
        arena_printf(pairing->arena, "GOMAXPROCS %s → %s", *change.from ? change.from + 1 : "1",
                     *change.to ? change.to + 1 : "1");
    return change.to;
}

/* The one command that hyperfine timed at the pick; NULL if there are more, or other runs. In a history, two
 * runs alone are taken to be about one command. */
static const char *lone_command(const struct lineup *lineup, size_t pick)
{
    const struct machine *machine = lineup->picks[pick].order->machine;
    const struct run_range runs = pick_runs(lineup->picks[pick]);
    if (machine->basis != BY_COLUMN && machine->run_count != 2)
        return NULL;
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        if (!text_equal(run->format, "hyperfine"))
            return NULL;
    const char *command = NULL;
    for (size_t i = 0; i < lineup->series.count; i++) {
        const struct series *series = &lineup->series.items[i];
        if (series->sides[pick] && command && !text_equal(command, series->test))
            return NULL;
        command = series->sides[pick] ? series->test : command;
    }
    return command;
}

static void pair_commands(struct pairing *pairing, size_t pick)
{
    struct lineup *lineup = pairing->lineup;
    const char *command = lone_command(lineup, pick), *first_command = lone_command(lineup, 0);
    if (!command || !first_command || text_equal(command, first_command))
        return;
    index_first_pick(pairing);
    for (size_t i = 0; i < lineup->series.count; i++)
        if (lineup->series.items[i].sides[pick])
            move_side(pairing, &lineup->series.items[i], pick, first_command);
    lineup->name_differences[pick] = arena_printf(pairing->arena, "command %s → %s", command, first_command);
}

static void drop_empty_series(struct lineup *lineup)
{
    size_t kept = 0;
    for (size_t i = 0; i < lineup->series.count; i++) {
        bool has_side = false;
        for (size_t pick = 0; !has_side && pick < lineup->pick_count; pick++)
            has_side = lineup->series.items[i].sides[pick] != NULL;
        if (has_side)
            lineup->series.items[kept++] = lineup->series.items[i];
    }
    lineup->series.count = kept;
}

/* Among columns, no side's suffix has a better claim to the row than another's. */
static void drop_suffix(struct arena *arena, struct lineup *lineup, const char *suffix)
{
    for (size_t i = 0; i < lineup->series.count; i++) {
        struct series *series = &lineup->series.items[i];
        if ((series->sides[0] || series->paired_test_id) && go_name_without_package(series->test))
            series->test = with_suffix(arena, series->test, (struct suffix_change){suffix, "", 0});
    }
}

void lineup_pair_tests(struct arena *arena, struct lineup *lineup)
{
    struct pairing pairing = {.arena = arena, .lineup = lineup};
    const char *first_suffix = NULL;
    lineup->name_differences = NEW(arena, const char *, lineup->pick_count);
    for (size_t pick = 1; pick < lineup->pick_count; pick++) {
        if (!lineup->picks[pick].order)
            continue;
        const char *suffix = pair_go_tests(&pairing, pick);
        first_suffix = suffix ? suffix : first_suffix;
        pair_commands(&pairing, pick);
    }
    if (first_suffix && lineup->picks->order->machine->basis == BY_COLUMN)
        drop_suffix(arena, lineup, first_suffix);
    if (pairing.targets.count)
        drop_empty_series(lineup);
    arena_release(&pairing.scratch);
}
