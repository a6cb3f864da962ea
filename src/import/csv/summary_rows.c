#include "src/import/csv/summary_rows.h"

#include <math.h>
#include <string.h>

#include "src/import/csv/metrics.h"
#include "src/import/csv/runs.h"
#include "src/import/csv/statistics.h"
#include "src/stats/summary.h"

/* Limits on how much is compared with the other rows. */
enum {
    MAX_CHECKED_WORDS = 16,  /* distinct summary words in a column */
    MAX_CHECKED_ROWS = 5,    /* rows with each word */
    MAX_CHECKED_COLUMNS = 4, /* values in each row */
};

/* How strongly a row's name suggests a summary, weakest first, and what else is then needed. */
enum summary_word {
    NO_SUMMARY_WORD,
    EXTREME_WORD,  /* as for DOUBTFUL_WORD, and another summary row beside it */
    DOUBTFUL_WORD, /* all the row's values fit closely, and so do those of all other such rows */
    LIKELY_WORD,   /* one of the row's values fits */
    CERTAIN_WORD,  /* nothing else */
};

enum { SUM, MEAN, GEOMEAN, HARMONIC_MEAN, MEDIAN, MINIMUM, MAXIMUM, DEVIATION, SAMPLE_DEVIATION };
enum { MEANS = 1 << MEAN | 1 << GEOMEAN | 1 << HARMONIC_MEAN };

static const struct summary_name {
    const char *spellings;
    enum summary_word word;
    uint32_t aggregate_bits; /* a bit for each of SUM, MEAN and so on that the row may hold */
} summary_names[] = {
    {"", NO_SUMMARY_WORD, 0},
    {"min|minimum", EXTREME_WORD, 1 << MINIMUM},
    {"max|maximum", EXTREME_WORD, 1 << MAXIMUM},
    {"sum", DOUBTFUL_WORD, 1 << SUM},
    {"all", DOUBTFUL_WORD, 1 << SUM | MEANS},
    {"mean", DOUBTFUL_WORD, MEANS},
    {"median", DOUBTFUL_WORD, 1 << MEDIAN},
    {"stddev|stdev|std dev|std|standard deviation", DOUBTFUL_WORD, 1 << DEVIATION | 1 << SAMPLE_DEVIATION},
    {"total|totals|subtotal|total time|overall|summary", LIKELY_WORD, 1 << SUM | MEANS},
    {"average|averages|avg|average time|arithmetic mean|harmonic mean|amean|hmean|gmean", LIKELY_WORD, MEANS},
    {"geomean|geo mean|geo-mean|geo_mean|geometric mean|geometric_mean|geomean difference", CERTAIN_WORD, 0},
    {"grand total|overall average", CERTAIN_WORD, 0},
};

/* The text's entry, ignoring emphasis, a closing colon and a remark in brackets. Entry 0 stands for none. */
static const struct summary_name *find_summary_name(const char *text)
{
    char word[32] = "";
    text += strspn(text, "[*");
    size_t length = 0;
    while (is_letter(text[length]) || (length && text[length] && strchr(" _-", text[length])))
        length++;
    const char *rest = text + length + strspn(text + length, ":.]* ");
    if (!length || length >= sizeof word || (*rest && (*rest != '(' || rest[-1] != ' ')))
        return summary_names;
    const char *bare = trim(memcpy(word, text, length));
    for (size_t i = 1; i < COUNT_OF(summary_names); i++)
        if (is_one_of(bare, summary_names[i].spellings))
            return &summary_names[i];
    return summary_names;
}

bool is_summary_word(const char *text)
{
    return find_summary_name(text)->word != NO_SUMMARY_WORD;
}

/* The weakest word that marks a summary in this column whatever the values; NO_SUMMARY_WORD if none does. */
static enum summary_word weakest_decisive_word(const struct csv_table *table, const struct csv_column *column)
{
    if (column->title.topic == TOPIC_REPETITION ||
        (column->title.topic == TOPIC_ROW_NUMBER && column->cells.numbers))
        return EXTREME_WORD;
    if (column == table->labels[LABEL_ORDER] || column == table->labels[LABEL_TIME])
        return DOUBTFUL_WORD;
    return column->use == USE_UNDECIDED && column->cells.numbers && !column->cells.texts ? DOUBTFUL_WORD
                                                                                         : NO_SUMMARY_WORD;
}

/* Whether the name is empty, or the order (else the time) is empty although the first row has one. */
static bool lacks_name_or_order(const struct csv_table *table, uint32_t row)
{
    const struct csv_column *name = table->labels[LABEL_TEST],
                            *order = table->labels[table->labels[LABEL_ORDER] ? LABEL_ORDER : LABEL_TIME];
    return (name && !*csv_text(table, row, name)) ||
           (order && !*csv_text(table, row, order) && *csv_text(table, 0, order));
}

void summary_rows_drop_unnamed(struct csv_table *table)
{
    if (csv_is_export(table))
        return;
    bool *is_dropped = NEW(table->arena, bool, table->row_count);
    enum summary_word *decisive = NEW(table->arena, enum summary_word, table->columns.count);
    FOR_EACH_COLUMN(column, table)
        decisive[column - table->columns.items] = weakest_decisive_word(table, column);
    for (uint32_t row = 0; row < table->row_count; row++) {
        const bool is_incomplete = lacks_name_or_order(table, row);
        for (uint32_t i = 0; i < table->rows[row].cell_count; i++) {
            const char *text = csv_text(table, row, &table->columns.items[i]);
            const enum summary_word weakest = is_incomplete ? EXTREME_WORD : decisive[i];
            if (weakest && !is_digit(*text) && (is_incomplete || !is_one_of(text, "all")))
                is_dropped[row] = is_dropped[row] || find_summary_name(text)->word >= weakest;
        }
    }
    csv_drop_rows(table, is_dropped, "totals or averages");
}

/* The state of checking the summary words in one column that names tests. */
struct name_check {
    const struct csv_table *table;
    const struct csv_column *column;
    struct distinct_cells names;
    const enum summary_word *words; /* of each name */
    struct row_groups blocks;       /* rows that share an order, a run and a metric */
};

/* Whether `row` is a test in the block of the row `summary`, with its keys. "" or "all" matches any key. "-"
 * and "total" match any key. */
static bool summary_covers(const struct name_check *check, uint32_t summary, uint32_t row)
{
    const struct csv_table *table = check->table;
    if (check->blocks.of_row[row] != check->blocks.of_row[summary] ||
        check->words[check->names.groups.of_row[row]])
        return false;
    FOR_EACH_COLUMN(column, table) {
        const bool names_tests = column->use == USE_KEY || column == table->labels[LABEL_TEST];
        const char *own = names_tests && column != check->column ? csv_text(table, summary, column) : "";
        if (!is_one_of(own, "|-|all|total") && !text_equal(own, csv_text(table, row, column)))
            return false;
    }
    return true;
}

/* Whether `value` is within `tolerance` of any aggregate of the values that has its bit in `wanted`. */
static bool is_aggregate_of(uint32_t wanted, double value, double tolerance, const double *values,
                            size_t count)
{
    double sum = 0, logs = 0, inverses = 0, squares = 0, least = INFINITY, most = -INFINITY;
    const double n = (double)count;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
        logs += log(values[i]);
        inverses += 1 / values[i];
        least = fmin(least, values[i]);
        most = fmax(most, values[i]);
    }
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - sum / n) * (values[i] - sum / n);
    const double aggregates[] = {
        [SUM] = sum,
        [MEAN] = sum / n,
        [GEOMEAN] = exp(logs / n),
        [HARMONIC_MEAN] = n / inverses,
        [MEDIAN] = median_of(values, count),
        [MINIMUM] = least,
        [MAXIMUM] = most,
        [DEVIATION] = sqrt(squares / n),
        [SAMPLE_DEVIATION] = sqrt(squares / (n - 1)),
    };
    bool fits = false;
    for (size_t i = 0; i < COUNT_OF(aggregates); i++)
        fits = fits || (wanted >> i & 1 && fabs(value - aggregates[i]) <= tolerance);
    return fits;
}

/* Half a unit of the last digit that the text has, as a share of its number. */
static double relative_rounding_error(const char *text)
{
    double digits = 0;
    for (; *text && strchr(DIGITS ".,' +-", *text); text++)
        digits = is_digit(*text) ? 10 * digits + (*text - '0') : digits;
    return 0.5 / fmax(digits, 1);
}

/* Whether the summary's cell is the aggregate that its name says: of all the rows that it would cover, or, as
 * a subtotal, of those since the last summary of that name. `is_strict` needs two rows and a closer fit. */
static bool cell_is_aggregate(const struct name_check *check, uint32_t summary,
                              const struct csv_column *column, bool is_strict)
{
    struct arena scratch = {0};
    const struct csv_table *table = check->table;
    VEC(double) values = {0};
    size_t start = 0, end = 0;
    for (uint32_t row = 0; row < table->row_count; row++) {
        const double value =
            summary_covers(check, summary, row) ? cell_number(&scratch, table, row, column) : NAN;
        if (!isnan(value))
            *PUSH(&scratch, &values) = value;
        start = row < summary && check->names.groups.of_row[row] == check->names.groups.of_row[summary]
                    ? values.count
                    : start;
        end = row < summary ? values.count : end;
    }
    const double value = cell_number(&scratch, table, summary, column),
                 tolerance = fabs(value) * (relative_rounding_error(csv_text(table, summary, column)) +
                                            (is_strict ? 0.001 : 0.005));
    const uint32_t wanted = find_summary_name(csv_text(table, summary, check->column))->aggregate_bits;
    const bool fits =
        (values.count > is_strict && is_aggregate_of(wanted, value, tolerance, values.items, values.count)) ||
        (end > start + 1 && is_aggregate_of(wanted, value, tolerance, values.items + start, end - start));
    arena_release(&scratch);
    return fits;
}

/* Whether any of the row's first non-zero values is an aggregate or, if `is_strict`, whether all are. */
static bool row_is_aggregate(const struct name_check *check, uint32_t row, bool is_strict)
{
    size_t checked = 0, fitting = 0;
    FOR_EACH_COLUMN(column, check->table) {
        if (column->use != USE_VALUES || checked == MAX_CHECKED_COLUMNS ||
            !(fabs(cell_number(check->table->arena, check->table, row, column)) > 0))
            continue;
        checked++;
        fitting += cell_is_aggregate(check, row, column, is_strict);
    }
    return is_strict ? checked && fitting == checked : fitting > 0;
}

/* Whether most of the first rows with the name numbered `name` are aggregates. */
static bool name_is_aggregate(const struct name_check *check, uint32_t name)
{
    uint32_t checked = 0, fitting = 0;
    for (uint32_t row = 0; row < check->table->row_count && checked < MAX_CHECKED_ROWS; row++) {
        if (check->names.groups.of_row[row] == name) {
            checked++;
            fitting += row_is_aggregate(check, row, check->words[name] < LIKELY_WORD);
        }
    }
    return 2 * fitting > checked;
}

/* For each distinct name, whether its rows are summaries, by the rules of enum summary_word. */
static bool *classify_names(struct arena *arena, const struct name_check *check)
{
    bool *is_summary = NEW(arena, bool, check->names.groups.count);
    bool has_summary = false, has_doubtful_test = false;
    for (uint32_t name = 0, checked = 0; name < check->names.groups.count; name++) {
        const enum summary_word word = check->words[name];
        is_summary[name] =
            word == CERTAIN_WORD || (word && checked++ < MAX_CHECKED_WORDS && name_is_aggregate(check, name));
        has_summary = has_summary || (is_summary[name] && word > EXTREME_WORD);
        has_doubtful_test = has_doubtful_test || (!is_summary[name] && word == DOUBTFUL_WORD);
    }
    for (uint32_t name = 0; name < check->names.groups.count; name++)
        if (check->words[name] < LIKELY_WORD && (has_doubtful_test || !has_summary))
            is_summary[name] = false;
    return is_summary;
}

/* Sets `is_dropped` for the rows whose cell in `column` names a summary; for none if all seem to. Fails on a
 * bad date. */
static bool mark_summary_rows(struct arena *arena, struct csv_table *table, const struct csv_column *column,
                              bool *is_dropped, struct diag *diag)
{
    struct name_check check = {table, column, .names = csv_distinct(arena, table, column)};
    enum summary_word *words = NEW(arena, enum summary_word, check.names.groups.count);
    uint32_t word_count = 0;
    for (uint32_t name = 0; name < check.names.groups.count; name++) {
        words[name] = find_summary_name(check.names.texts.keys.items[name].text)->word;
        word_count += words[name] != NO_SUMMARY_WORD;
    }
    if (!word_count || word_count == check.names.groups.count)
        return true;
    if (!runs_group_by_order(arena, table, &check.blocks, diag))
        return false;
    check.words = words;
    check.blocks = csv_group_by(arena, table, check.blocks, table->labels[LABEL_RUN]);
    check.blocks = csv_group_by(arena, table, check.blocks, table->labels[LABEL_METRIC]);
    const bool *is_summary = classify_names(arena, &check);
    for (uint32_t row = 0; row < table->row_count; row++)
        is_dropped[row] = is_dropped[row] || is_summary[check.names.groups.of_row[row]];
    return true;
}

/* Whether the column is that of metrics, or a key with a title such as "statistic". Reads no cells. */
static bool may_name_statistics(const struct csv_table *table, const struct csv_column *column)
{
    return column == table->labels[LABEL_METRIC] ||
           (column->use == USE_KEY &&
            has_word(column->title.words, "stat|statistic|aggregate|metric|measure"));
}

/* Marks the rows whose cell names a statistic, other than an extreme, of another row of the same test. */
static void mark_statistic_rows(struct arena *arena, const struct csv_table *table,
                                const struct csv_column *column, bool *is_dropped)
{
    const struct distinct_cells cells = csv_distinct(arena, table, column);
    struct title *titles = NEW(arena, struct title, cells.groups.count);
    const struct title **addresses = NEW(arena, const struct title *, cells.groups.count);
    for (uint32_t i = 0; i < cells.groups.count; i++) {
        titles[i] = title_parse(arena, cells.texts.keys.items[i].text);
        addresses[i] = &titles[i];
    }
    const int32_t *owners = statistics_find_owners(arena, addresses, cells.groups.count);
    const struct group_members tests =
        groups_members(arena, csv_distinct(arena, table, table->labels[LABEL_TEST]).groups);
    uint32_t *last_test = NEW(arena, uint32_t, cells.groups.count); /* the last test with each cell, plus 1 */
    for (uint32_t test = 0; tests.starts[test] < table->row_count; test++) {
        for (uint32_t i = tests.starts[test]; i < tests.starts[test + 1]; i++)
            last_test[cells.groups.of_row[tests.rows[i]]] = test + 1;
        for (uint32_t i = tests.starts[test]; i < tests.starts[test + 1]; i++) {
            const uint32_t cell = cells.groups.of_row[tests.rows[i]];
            if (owners[cell] >= 0 && titles[cell].aggregate != WORD_EXTREME &&
                last_test[owners[cell]] == test + 1)
                is_dropped[tests.rows[i]] = true;
        }
    }
}

/* Marks a test such as "sort_stddev" beside a much larger "sort_mean". A benchmark of a function that
 * computes a deviation would be the slower of the two. */
static void mark_deviation_tests(struct arena *arena, const struct csv_table *table, bool *is_dropped)
{
    const struct distinct_cells names = csv_distinct(arena, table, table->labels[LABEL_TEST]);
    const struct csv_column *values = table->columns.items;
    while (values->use != USE_VALUES)
        values++;
    struct group_members members = {0};
    for (uint32_t name = 0; name < names.groups.count; name++) {
        const char *text = names.texts.keys.items[name].text, *suffix = strrchr(text, '_');
        if (!suffix || !is_one_of(suffix, "_stddev|_stdev|_std|_cv"))
            continue;
        const int64_t mean =
            intern_find(&names.texts, arena_printf(arena, "%.*s_mean", (int)(suffix - text), text));
        members = members.rows ? members : groups_members(arena, names.groups);
        if (mean < 0 || !(2 * cell_number(arena, table, members.rows[members.starts[name]], values) <
                          cell_number(arena, table, members.rows[members.starts[mean]], values)))
            continue;
        for (uint32_t i = members.starts[name]; i < members.starts[name + 1]; i++)
            is_dropped[members.rows[i]] = true;
    }
}

bool summary_rows_drop_named(struct csv_table *table, struct diag *diag)
{
    if (csv_is_export(table))
        return true;
    struct arena scratch = {0};
    bool ok = true, *is_statistic = NEW(&scratch, bool, table->row_count);
    FOR_EACH_COLUMN(column, table)
        if (may_name_statistics(table, column))
            mark_statistic_rows(&scratch, table, column, is_statistic);
    mark_deviation_tests(&scratch, table, is_statistic);
    csv_drop_rows(table, is_statistic, "deviations, bounds or counts");

    bool *is_summary = NEW(&scratch, bool, table->row_count);
    FOR_EACH_COLUMN(column, table)
        if ((column->use == USE_KEY || column == table->labels[LABEL_TEST]) &&
            !may_name_statistics(table, column))
            ok = ok && mark_summary_rows(&scratch, table, column, is_summary, diag);
    csv_drop_rows(table, is_summary, "totals or averages");
    arena_release(&scratch);
    return ok;
}
