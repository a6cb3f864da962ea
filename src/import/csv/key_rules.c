#include "src/import/csv/key_rules.h"

#include <string.h>

#include "src/import/csv/key_evidence.h"
#include "src/import/csv/labels.h"

/* What is known of one column that varies among the rows of a test. */
struct key_candidate {
    const struct key_search *search;
    const struct csv_column *column;
    struct key_evidence cells;
    bool leads;       /* the column stands before any measured column, as parameters usually do */
    bool are_repeats; /* a counter such as "trial" tells all the rows apart without this column */
};

bool has_measured_title_or_unit(const struct csv_column *column)
{
    return column->title.topic == TOPIC_MEASURED ||
           (column->cells.has_time_or_rate && column->title.topic != TOPIC_SIZE &&
            column->title.topic != TOPIC_PARAMETER);
}

/* The title's topic, corrected by the cells. The last numbers count as measured if no others do. The topic is
 * unknown for "4 threads", "workers" of 1.37 and "python" beside "java", as they may hold results. */
static enum topic likely_topic(const struct key_search *search, const struct csv_column *column)
{
    const struct title *title = &column->title;
    if (column->cells.texts > column->cells.numbers || !column->cells.numbers)
        return title->topic == TOPIC_MEASURED && !column->cells.malformed ? TOPIC_UNKNOWN : title->topic;
    if (has_measured_title_or_unit(column) || (!search->first_measured && column == search->last_numeric))
        return TOPIC_MEASURED;
    const bool is_doubtful = title->topic == TOPIC_PARAMETER
                                 ? (column->cells.fractions || strpbrk(title->words, DIGITS)) &&
                                       !has_word(title->words, "param|arg")
                                 : title->topic == TOPIC_ENVIRONMENT &&
                                       (!search->first_measured || column > search->first_measured);
    return is_doubtful ? TOPIC_UNKNOWN : title->topic;
}

static enum key_decision always_key(const struct key_candidate *candidate)
{
    (void)candidate;
    return KEY;
}

/* A column such as "trial" is no key; but unclear with words or, unless a seed, numbers like 100, 1000. */
static enum key_decision decide_repetition(const struct key_candidate *candidate)
{
    const struct key_evidence *cells = &candidate->cells;
    if (!cells->is_numeric)
        return cells->has_digits ? NOT_KEY : UNCLEAR;
    const bool is_seed = has_word(candidate->column->title.words, "seed");
    return cells->is_round && cells->is_sparse && !is_seed ? UNCLEAR : NOT_KEY;
}

/* A measurement is no key, but is unclear if it looks chosen, as a "memory" of 128, 256 and 512 does. */
static enum key_decision decide_measured(const struct key_candidate *candidate)
{
    const struct key_evidence *cells = &candidate->cells;
    const bool looks_chosen = cells->is_numeric && cells->is_round && cells->is_balanced &&
                              !cells->is_close && !cells->counts_up &&
                              (cells->recurs || cells->is_sparse || cells->is_binary);
    return looks_chosen && !candidate->are_repeats ? UNCLEAR : NOT_KEY;
}

/* Like decide_repetition(), but unclear for recurring text, and for an "id" that may name the tests. */
static enum key_decision decide_row_number(const struct key_candidate *candidate)
{
    const struct csv_column *name = candidate->search->table->labels[LABEL_TEST];
    const bool might_name = text_equal(candidate->column->title.words, "id") && !candidate->are_repeats &&
                            (name ? label_named_by(&name->title) != LABEL_TEST && candidate->cells.recurs
                                  : !candidate->search->key_count);
    return might_name || (!candidate->cells.is_numeric && candidate->cells.recurs)
               ? UNCLEAR
               : decide_repetition(candidate);
}

/* A comment in every row is a key if it recurs, and else unclear. With gaps, or on repeats, it is no key. */
static enum key_decision decide_remark(const struct key_candidate *candidate)
{
    if (!candidate->cells.is_filled || candidate->are_repeats)
        return NOT_KEY;
    return candidate->cells.recurs ? KEY : UNCLEAR;
}

/* Text such as an author is no key, but is unclear if it stands first and recurs as a parameter would. */
static enum key_decision decide_metadata(const struct key_candidate *candidate)
{
    const bool is_like_parameter = candidate->cells.is_filled && candidate->cells.recurs && candidate->leads;
    return is_like_parameter && !candidate->are_repeats ? UNCLEAR : NOT_KEY;
}

/* Text is a key if it recurs. Else it is no key if it follows the measurements of repeats; unclear if it is
 * new in every order, like the name of a CI job; and otherwise a key. */
static enum key_decision decide_text(const struct key_candidate *candidate)
{
    const struct key_search *search = candidate->search;
    if (candidate->cells.recurs)
        return KEY;
    if (candidate->are_repeats && !candidate->leads)
        return NOT_KEY;
    const bool is_new_in_every_order =
        search->samples.count > search->tests.count &&
        candidate->column->cells.texts == search->table->row_count &&
        csv_distinct(search->arena, search->table, candidate->column).groups.count > search->samples.count;
    return is_new_in_every_order ? UNCLEAR : KEY;
}

/* Whether the column's numbers scatter as measurements do, rather than being chosen. */
static bool looks_measured(const struct key_candidate *candidate)
{
    const struct key_evidence *cells = &candidate->cells;
    const bool could_be_steps = cells->is_small && cells->is_balanced && candidate->leads &&
                                candidate->search->first_measured; /* 28, 29, 30 */
    return !cells->recurs && !cells->is_round &&
           ((cells->is_close && !could_be_steps) || candidate->are_repeats);
}

/* A size is no key if it looks measured; a key if it stands first, recurs or is round; and else unclear. */
static enum key_decision decide_size(const struct key_candidate *candidate)
{
    const struct key_evidence *cells = &candidate->cells;
    const struct csv_column *column = candidate->column;
    const bool is_time_or_rate = column->cells.has_time_or_rate || ends_with(column->title.unit, "s");
    if (looks_measured(candidate) || (cells->is_precise && !cells->recurs && is_time_or_rate))
        return NOT_KEY;
    return candidate->leads || cells->recurs || cells->is_round ? KEY : UNCLEAR;
}

/* A count is no key if it counts up or looks measured, and a key if it recurs. Else, outside repeats, it is
 * unclear if round or called "count". An "n" ahead of the measurements is decided as a size. */
static enum key_decision decide_count(const struct key_candidate *candidate)
{
    const struct key_evidence *cells = &candidate->cells;
    const char *title = candidate->column->title.words;
    if (text_equal(title, "n") && candidate->leads)
        return decide_size(candidate);
    if (cells->counts_up || looks_measured(candidate))
        return NOT_KEY;
    if (cells->recurs)
        return KEY;
    return !candidate->are_repeats && (cells->is_round || text_equal(title, "count")) ? UNCLEAR : NOT_KEY;
}

/* For numbers under a title that says nothing: a clear sweep is a key, scatter is none, and the rest unclear.
 * After a wide table's first measurement, a sweep is unclear and the rest is no key. */
static enum key_decision decide_unknown(const struct key_candidate *candidate)
{
    const struct key_evidence *cells = &candidate->cells;
    const bool is_regular = cells->is_balanced && !candidate->are_repeats;
    if (looks_measured(candidate) ||
        (!cells->recurs && (candidate->search->first_measured ? cells->is_precise && !candidate->leads
                                                              : candidate->column->cells.fractions > 0)))
        return NOT_KEY;
    if (!candidate->leads && !candidate->search->table->labels[LABEL_VALUE]) /* perhaps one more metric */
        return is_regular && (cells->is_round || cells->recurs || cells->is_sparse) ? UNCLEAR : NOT_KEY;
    if (cells->counts_up || has_word(candidate->column->title.words, "number|no|nr|idx|index"))
        return UNCLEAR;
    return cells->recurs || (is_regular && cells->is_round && (cells->is_sparse || cells->is_binary))
               ? KEY
               : UNCLEAR;
}

typedef enum key_decision decider(const struct key_candidate *candidate);

/* For each topic, the rules for a column of numbers and for a column of text. See key_is_decided_early(). */
static const struct {
    decider *numbers, *text;
    bool is_early;
} deciders[] = {
    [TOPIC_UNKNOWN] = {decide_unknown, decide_text},
    [TOPIC_ROW_NUMBER] = {decide_row_number, decide_row_number},
    [TOPIC_REPETITION] = {decide_repetition, decide_repetition},
    [TOPIC_COUNT] = {decide_count, decide_text},
    [TOPIC_PARAMETER] = {always_key, always_key, true},
    [TOPIC_ENVIRONMENT] = {always_key, always_key, true},
    [TOPIC_SIZE] = {decide_size, always_key, true},
    [TOPIC_MEASURED] = {decide_measured, decide_measured},
    [TOPIC_REMARK] = {decide_unknown, decide_remark},
    [TOPIC_METADATA] = {decide_measured, decide_metadata},
};

/* Decides a column that varies among the rows of a test. Hashes and dates may be the orders or times. */
static enum key_decision decide_by_cells(const struct key_candidate *candidate, enum topic topic)
{
    const struct csv_table *table = candidate->search->table;
    const struct csv_column *column = candidate->column;
    const bool is_unknown = topic == TOPIC_UNKNOWN,
               has_orders = table->labels[LABEL_ORDER] || table->column_orders.count;
    if (is_unknown && holds_hashes(table, column))
        return !has_orders ? ORDER_COLUMN : candidate->cells.recurs ? KEY : UNCLEAR;
    if (is_unknown && holds_dates(table, column))
        return has_orders || table->labels[LABEL_TIME] ? NOT_KEY : TIME_COLUMN;
    return (candidate->cells.is_numeric ? deciders[topic].numbers : deciders[topic].text)(candidate);
}

/* Whether a column that seems measured may be a parameter: it is not the last with numbers, its title allows
 * it, and its first cells are round but not all small counts. A quick test, which is false for nearly all. */
static bool could_be_parameter(const struct key_search *search, const struct csv_column *column,
                               struct arena *scratch)
{
    enum { CHECKED_ROWS = 20 };
    const struct title *title = &column->title;
    bool could_be = column < search->last_numeric && (!title->aggregate || title->aggregate_is_doubtful) &&
                    !column->metric && !title_is_numbered_repeat(title) &&
                    !has_word(title->words, "time|latency|elapsed|runtime|wall|throughput|score");
    bool are_small_counts = true;
    for (uint32_t row = 0; could_be && row < MIN(search->table->row_count, CHECKED_ROWS); row++) {
        const struct value value = value_read_leniently(scratch, csv_text(search->table, row, column));
        could_be = value.kind == VALUE_NUMBER && is_round(value.number);
        are_small_counts = are_small_counts && !column->cells.fractions && value.number < 10;
    }
    return could_be && !are_small_counts;
}

enum key_decision key_decide(const struct key_search *search, const struct csv_column *column,
                             struct arena *scratch)
{
    const struct csv_table *table = search->table;
    const enum topic topic = likely_topic(search, column);
    if ((topic == TOPIC_MEASURED && !could_be_parameter(search, column, scratch)) ||
        (topic != TOPIC_PARAMETER && search->samples.count == table->row_count))
        return NOT_KEY;
    const struct distinct_cells cells = csv_distinct(scratch, table, column);
    const struct key_candidate candidate = {
        search, column, key_evidence_collect(scratch, &cells, search->samples),
        .leads = !search->first_measured || column < search->first_measured,
        .are_repeats =
            search->repetitions.count &&
            groups_intersect(scratch, search->samples, search->repetitions).count == table->row_count};
    if (candidate.cells.varies)
        return decide_by_cells(&candidate, topic);
    if (topic != TOPIC_PARAMETER)
        return NOT_KEY;
    const bool varies_between_orders =
        groups_intersect(scratch, search->tests, cells.groups).count > search->tests.count;
    return varies_between_orders || !table->labels[LABEL_TEST] ? KEY : CONSTANT_PARAMETER;
}

bool key_is_decided_early(const struct key_search *search, const struct csv_column *column)
{
    const enum topic topic = likely_topic(search, column);
    return deciders[topic].is_early || text_equal(column->title.words, "n") ||
           (topic == TOPIC_UNKNOWN && (column->cells.texts || column == search->table->labels[LABEL_HASH]));
}
