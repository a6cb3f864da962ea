#include "src/import/csv/keys.h"

#include <string.h>

#include "src/import/csv/key_evidence.h"
#include "src/import/csv/labels.h"
#include "src/import/csv/runs.h"
#include "src/import/walk.h"

enum { KEY_LIMIT = 64, COUNTER_LIMIT = 4 }; /* the latter: columns such as "trial" that are looked at */

enum decision {
    NO_KEY,
    KEY,
    UNCLEAR,
    CONSTANT_PARAMETER, /* each test has one value of it, so it is neither a key nor a metric */
    ORDERS,             /* the column holds the orders */
    TIMES,
};

struct key_search {
    struct csv_table *table;
    struct arena *arena;
    struct row_groups tests;       /* by machine, name, metric and the keys so far */
    struct row_groups samples;     /* the same within each order: what would be pooled */
    struct row_groups repetitions; /* by the columns that number repeats; no groups if there are none */
    const struct csv_column *first_measured; /* by its title or unit; or NULL */
    const struct csv_column *last_numeric;
    size_t key_count;
};

/* What is known of one column that varies among the rows of a test. */
struct key_candidate {
    const struct csv_column *column;
    struct key_evidence cells;
    bool leads;           /* it stands before the measurements, where people put parameters */
    bool repeats_explain; /* a column such as "trial" tells all the rows apart without it */
};

static bool has_measured_title_or_unit(const struct csv_column *column)
{
    return column->title.topic == TOPIC_MEASURED ||
           (column->cells.has_time_or_rate && column->title.topic != TOPIC_SIZE &&
            column->title.topic != TOPIC_PARAMETER);
}

/* "4 threads" and a "batch" of 1.37 hold results, and so may "python" beside "java". */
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

static enum decision decide_always(const struct key_search *search, const struct key_candidate *candidate)
{
    (void)search, (void)candidate;
    return KEY;
}

/* Neither words nor 100 and 1000 count repeats off. */
static enum decision decide_repetition(const struct key_search *search, const struct key_candidate *candidate)
{
    (void)search;
    const struct key_evidence *cells = &candidate->cells;
    if (!cells->is_numeric)
        return cells->has_digits ? NO_KEY : UNCLEAR;
    return cells->is_round && cells->is_sparse && !has_word(candidate->column->title.words, "seed") ? UNCLEAR
                                                                                                    : NO_KEY;
}

/* A "memory" of 128, 256 and 512 beside a time may have been set, not measured. */
static enum decision decide_measured(const struct key_search *search, const struct key_candidate *candidate)
{
    (void)search;
    const struct key_evidence *cells = &candidate->cells;
    return cells->is_numeric && cells->is_round && cells->is_balanced && !cells->is_close &&
                   !cells->counts_up && !candidate->repeats_explain &&
                   (cells->recurs || cells->is_sparse || cells->is_binary)
               ? UNCLEAR
               : NO_KEY;
}

/* Where no column is called test or name, an "id" may name the tests. */
static enum decision decide_row_number(const struct key_search *search, const struct key_candidate *candidate)
{
    const struct csv_column *name = search->table->labels[LABEL_TEST];
    const bool might_name =
        text_equal(candidate->column->title.words, "id") && !candidate->repeats_explain &&
        (name ? label_named_by(&name->title) != LABEL_TEST && candidate->cells.recurs : !search->key_count);
    return might_name || (!candidate->cells.is_numeric && candidate->cells.recurs)
               ? UNCLEAR
               : decide_repetition(search, candidate);
}

static enum decision decide_remark(const struct key_search *search, const struct key_candidate *candidate)
{
    (void)search;
    if (!candidate->cells.is_filled || candidate->repeats_explain)
        return NO_KEY;
    return candidate->cells.recurs ? KEY : UNCLEAR;
}

static enum decision decide_metadata(const struct key_search *search, const struct key_candidate *candidate)
{
    (void)search;
    const struct key_evidence *cells = &candidate->cells;
    return cells->is_filled && cells->recurs && candidate->leads && !candidate->repeats_explain ? UNCLEAR
                                                                                                : NO_KEY;
}

static enum decision decide_text(const struct key_search *search, const struct key_candidate *candidate)
{
    const bool has_orders = search->samples.count > search->tests.count;
    if (candidate->cells.recurs)
        return KEY;
    if (candidate->repeats_explain && !candidate->leads)
        return NO_KEY;
    return has_orders && candidate->column->cells.texts == search->table->row_count &&
                   csv_distinct(search->arena, search->table, candidate->column).groups.count >
                       search->samples.count
               ? UNCLEAR /* new in every order, as the names of CI jobs are */
               : KEY;
}

static bool looks_measured(const struct key_search *search, const struct key_candidate *candidate)
{
    const struct key_evidence *cells = &candidate->cells;
    const bool could_be_steps =
        cells->is_small && cells->is_balanced && candidate->leads && search->first_measured; /* 28, 29, 30 */
    return !cells->recurs && !cells->is_round &&
           ((cells->is_close && !could_be_steps) || candidate->repeats_explain);
}

static bool is_time(const struct csv_column *column)
{
    return column->cells.has_time_or_rate || ends_with(column->title.unit, "s");
}

static enum decision decide_size(const struct key_search *search, const struct key_candidate *candidate)
{
    if (looks_measured(search, candidate) ||
        (candidate->cells.is_precise && !candidate->cells.recurs && is_time(candidate->column)))
        return NO_KEY;
    return candidate->leads || candidate->cells.recurs || candidate->cells.is_round ? KEY : UNCLEAR;
}

/* An "n" that differs between the rows of a test is the size of its input. */
static enum decision decide_count(const struct key_search *search, const struct key_candidate *candidate)
{
    const struct key_evidence *cells = &candidate->cells;
    const char *title = candidate->column->title.words;
    if (text_equal(title, "n") && candidate->leads)
        return decide_size(search, candidate);
    if (cells->counts_up || looks_measured(search, candidate))
        return NO_KEY;
    if (cells->recurs)
        return KEY;
    return !candidate->repeats_explain && (cells->is_round || text_equal(title, "count")) ? UNCLEAR : NO_KEY;
}

static enum decision decide_unknown(const struct key_search *search, const struct key_candidate *candidate)
{
    const struct key_evidence *cells = &candidate->cells;
    const bool is_regular = cells->is_balanced && !candidate->repeats_explain;
    if (looks_measured(search, candidate) ||
        (!cells->recurs && (search->first_measured ? cells->is_precise && !candidate->leads
                                                   : candidate->column->cells.fractions > 0)))
        return NO_KEY;
    if (!candidate->leads && !search->table->labels[LABEL_VALUE]) /* it could be one more metric */
        return is_regular && (cells->is_round || cells->recurs || cells->is_sparse) ? UNCLEAR : NO_KEY;
    if (cells->counts_up || has_word(candidate->column->title.words, "number|no|nr|idx|index"))
        return UNCLEAR;
    return cells->recurs || (is_regular && cells->is_round && (cells->is_sparse || cells->is_binary))
               ? KEY
               : UNCLEAR;
}

typedef enum decision decider(const struct key_search *search, const struct key_candidate *candidate);

/* What becomes of a column that varies among the rows of a test. Those that are `early` are asked first, so
 * that a measurement which follows from a parameter is not taken for the parameter. */
static const struct {
    decider *numbers, *text;
    bool is_early;
} deciders[] = {
    [TOPIC_UNKNOWN] = {decide_unknown, decide_text},
    [TOPIC_ROW_NUMBER] = {decide_row_number, decide_row_number},
    [TOPIC_REPETITION] = {decide_repetition, decide_repetition},
    [TOPIC_COUNT] = {decide_count, decide_text},
    [TOPIC_PARAMETER] = {decide_always, decide_always, true},
    [TOPIC_ENVIRONMENT] = {decide_always, decide_always, true},
    [TOPIC_SIZE] = {decide_size, decide_always, true},
    [TOPIC_MEASURED] = {decide_measured, decide_measured},
    [TOPIC_REMARK] = {decide_unknown, decide_remark},
    [TOPIC_METADATA] = {decide_measured, decide_metadata},
};

static enum decision decide_by_cells(const struct key_search *search, const struct key_candidate *candidate,
                                     enum topic topic)
{
    const struct csv_table *table = search->table;
    const struct csv_column *column = candidate->column;
    const bool is_unknown = topic == TOPIC_UNKNOWN,
               has_orders = table->labels[LABEL_ORDER] || table->column_orders.count;
    if (is_unknown && holds_hashes(table, column))
        return !has_orders ? ORDERS : candidate->cells.recurs ? KEY : UNCLEAR;
    if (is_unknown && holds_dates(table, column))
        return has_orders || table->labels[LABEL_TIME] ? NO_KEY : TIMES;
    return (candidate->cells.is_numeric ? deciders[topic].numbers : deciders[topic].text)(search, candidate);
}

/* Spares a closer look at nearly all columns of measurements. */
static bool could_be_setting(const struct key_search *search, const struct csv_column *column,
                             struct arena *scratch)
{
    enum { CHECKED_ROWS = 20 };
    const struct title *title = &column->title;
    bool could_be = column < search->last_numeric && (!title->aggregate || title->aggregate_is_doubtful) &&
                    !column->metric && !title_is_repeat(title) &&
                    !has_word(title->words, "time|latency|elapsed|runtime|wall|throughput|score");
    bool are_small_counts = true;
    for (uint32_t row = 0; could_be && row < LESSER(search->table->row_count, CHECKED_ROWS); row++) {
        const struct value value = value_read_leniently(scratch, csv_text(search->table, row, column));
        could_be = value.kind == VALUE_NUMBER && is_round(value.number);
        are_small_counts = are_small_counts && !column->cells.fractions && value.number < 10;
    }
    return could_be && !are_small_counts;
}

static enum decision decide(const struct key_search *search, const struct csv_column *column,
                            struct arena *scratch)
{
    const struct csv_table *table = search->table;
    const enum topic topic = likely_topic(search, column);
    if ((topic == TOPIC_MEASURED && !could_be_setting(search, column, scratch)) ||
        (topic != TOPIC_PARAMETER && search->samples.count == table->row_count))
        return NO_KEY;
    const struct distinct_cells cells = csv_distinct(scratch, table, column);
    const struct key_candidate candidate = {
        column, key_evidence_of(scratch, &cells, search->samples),
        .leads = !search->first_measured || column < search->first_measured,
        .repeats_explain =
            search->repetitions.count &&
            groups_intersect(scratch, search->samples, search->repetitions).count == table->row_count};
    if (candidate.cells.varies)
        return decide_by_cells(search, &candidate, topic);
    if (topic != TOPIC_PARAMETER)
        return NO_KEY;
    const bool varies_between_orders =
        groups_intersect(scratch, search->tests, cells.groups).count > search->tests.count;
    return varies_between_orders || !table->labels[LABEL_TEST] ? KEY : CONSTANT_PARAMETER;
}

static bool add_key(struct key_search *search, struct csv_column *column, struct diag *diag)
{
    column->use = USE_KEY;
    search->tests = csv_group_by(search->arena, search->table, search->tests, column);
    search->samples = csv_group_by(search->arena, search->table, search->samples, column);
    return ++search->key_count <= KEY_LIMIT ||
           FAIL(diag, source_locate(search->table->source, column->at),
                "more than the limit of %d columns that tell a test's rows apart", KEY_LIMIT);
}

/* Values in ms and in s are of one metric; values in bytes are of another. */
static struct row_groups group_by_dimension(struct arena *arena, const struct csv_table *table)
{
    const struct distinct_cells units = csv_distinct(arena, table, table->labels[LABEL_UNIT]);
    struct interner dimensions = {0};
    uint32_t *of_unit = NEW(arena, uint32_t, units.groups.count),
             *of_row = NEW(arena, uint32_t, table->row_count);
    for (uint32_t i = 0; i < units.groups.count; i++)
        of_unit[i] = intern(arena, &dimensions, unit_parse(arena, units.texts.keys.items[i].text).base);
    for (uint32_t row = 0; row < table->row_count; row++)
        of_row[row] = of_unit[units.groups.of_row[row]];
    return (struct row_groups){of_row, table->row_count, (uint32_t)dimensions.keys.count};
}

static bool start_search(struct key_search *search, struct diag *diag)
{
    static const enum label parts[] = {LABEL_TEST, LABEL_MACHINE, LABEL_METRIC, LABEL_STATISTIC};
    struct csv_table *table = search->table;
    struct row_groups orders;
    if (!runs_group_by_order(search->arena, table, &orders, diag))
        return false;
    search->tests = group_by_dimension(search->arena, table);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        search->tests = csv_group_by(search->arena, table, search->tests, table->labels[parts[i]]);
    search->samples = groups_intersect(search->arena, search->tests, orders);
    size_t counters = 0;
    FOR_EACH_COLUMN(column, table) {
        const bool is_numeric = column->use == USE_UNDECIDED && column->cells.numbers;
        if (!search->first_measured &&
            ((is_numeric && has_measured_title_or_unit(column)) || column == table->labels[LABEL_VALUE]))
            search->first_measured = column;
        search->last_numeric = is_numeric ? column : search->last_numeric;
        if (column->title.topic == TOPIC_REPETITION && !column->cells.fractions && counters++ < COUNTER_LIMIT)
            search->repetitions = search->repetitions.count
                                      ? csv_group_by(search->arena, table, search->repetitions, column)
                                      : csv_distinct(search->arena, table, column).groups;
    }
    FOR_EACH_COLUMN(column, table)
        if ((column->use == USE_KEY || (column->use == USE_UNDECIDED &&
                                        title_is_among(&column->title, &table->source->options->keys))) &&
            !add_key(search, column, diag))
            return false;
    return true;
}

/* A "hash" is that of a test's binary, unless it tells rows apart. */
static bool could_be_key(const struct csv_table *table, const struct csv_column *column)
{
    return (column->use == USE_UNDECIDED || (column == table->labels[LABEL_HASH] && !csv_is_export(table) &&
                                             !(table->labels[LABEL_ORDER] && table->labels[LABEL_RUN]))) &&
           !title_is_among(&column->title, &table->source->options->non_keys);
}

static bool fail_unclear(const struct csv_table *table, const struct csv_column *column, struct diag *diag)
{
    const char *word = shell_quote(table->arena, column->title.text);
    return FAIL(
        diag, source_locate(table->source, column->at),
        "the column \"%.60s\" differs between the rows of one test; say --key %s if it is a parameter, or "
        "--no-key %s if those rows are repeats",
        column->title.text, word, word);
}

static bool is_asked_early(const struct key_search *search, const struct csv_column *column)
{
    const enum topic topic = likely_topic(search, column);
    return deciders[topic].is_early || text_equal(column->title.words, "n") ||
           (topic == TOPIC_UNKNOWN && (column->cells.texts || column == search->table->labels[LABEL_HASH]));
}

static bool apply_decision(struct key_search *search, struct csv_column *column, enum decision decision,
                           struct diag *diag)
{
    struct csv_table *table = search->table;
    if (decision == UNCLEAR)
        return fail_unclear(table, column, diag);
    if (decision != NO_KEY && column == table->labels[LABEL_HASH])
        label_set(table, LABEL_HASH, NULL);
    if (decision == ORDERS || decision == TIMES)
        label_set(table, decision == ORDERS ? LABEL_ORDER : LABEL_TIME, column);
    if (decision == CONSTANT_PARAMETER)
        column->use = USE_ATTRIBUTE;
    return decision != KEY || add_key(search, column, diag);
}

/* Sets `found_label` and stops if a column turns out to hold the orders or times, which changes all groups.
 */
static bool find_keys(struct key_search *search, bool are_early, bool *found_label, struct diag *diag)
{
    struct csv_table *table = search->table;
    FOR_EACH_COLUMN(column, table) {
        if (*found_label || !could_be_key(table, column) || is_asked_early(search, column) != are_early)
            continue;
        struct arena scratch = {0};
        const enum decision decision = decide(search, column, &scratch);
        arena_release(&scratch);
        if (!apply_decision(search, column, decision, diag))
            return false;
        *found_label = decision == ORDERS || decision == TIMES;
    }
    return true;
}

static bool has_possible_key(const struct csv_table *table)
{
    size_t open = 0, measured = 0;
    FOR_EACH_COLUMN(column, table) {
        open += could_be_key(table, column);
        measured +=
            could_be_key(table, column) && column->title.topic == TOPIC_MEASURED && column->cells.numbers;
    }
    return open > LESSER(measured, 1) || table->source->options->keys.count > 0;
}

/* The tables in a folder may have different columns, so only a file that was named must have the keys. */
static bool check_stated_keys(const struct csv_table *table, struct diag *diag)
{
    const struct source *source = table->source;
    const struct texts *keys = &source->options->keys;
    for (size_t i = 0; i < keys->count && !(source->file && source->file->is_member); i++) {
        bool is_found = false;
        FOR_EACH_COLUMN(column, table)
            is_found = is_found || title_is_among(&column->title, &(struct texts){&keys->items[i], 1, 1});
        if (!is_found)
            return FAIL(diag, source_locate(source, table->columns.items->at),
                        "--key names \"%.60s\", but the table has no such column", keys->items[i]);
    }
    return true;
}

bool keys_choose(struct csv_table *table, struct diag *diag)
{
    bool ok = check_stated_keys(table, diag);
    for (bool searches = has_possible_key(table); ok && searches;) {
        struct arena arena = {0};
        struct key_search search = {.table = table, .arena = &arena};
        searches = false;
        ok = start_search(&search, diag) && find_keys(&search, true, &searches, diag) &&
             find_keys(&search, false, &searches, diag);
        arena_release(&arena);
    }
    return ok;
}
