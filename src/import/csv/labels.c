#include "src/import/csv/labels.h"

#include <math.h>
#include <string.h>

#include "src/import/csv/summary_rows.h"

/* The titles of each label, as in `title.words`. If a table has several, the earliest here wins. */
static const char *const label_names[LABEL_COUNT] = {
    [LABEL_TEST] = "test|name|benchmark|test name|benchmark name",
    [LABEL_VALUE] = "value",
    [LABEL_MACHINE] = "machine|host|hostname|host name",
    [LABEL_ORDER] = ("order|revision|rev|commit|version|build|sha|commit hash|commit id|commit sha|"
                     "git commit|git hash|git sha|git rev|git revision|changeset"),
    [LABEL_RUN] = "run",
    [LABEL_TIME] = "date|time|timestamp|time stamp|datetime|date time|start time",
    [LABEL_METRIC] = "metric",
    [LABEL_UNIT] = "unit|units|time unit",
    [LABEL_BETTER] = "better",
    [LABEL_EXACT] = "exact",
    [LABEL_IMPORTANCE] = "standing",
    [LABEL_STATUS] = "status",
    [LABEL_HASH] = "hash",
    [LABEL_STATISTIC] = "statistic",
    [LABEL_SUCCESS] = "success|passed|ok|correct|valid|verified|result|outcome",
};

/* Titles of a column that can name the tests where no column has a title of LABEL_TEST. */
#define NAME_LIKE                                                                                           \
    "name|test|testcase|benchmark|bench|algorithm|algo|function|method|operation|op|command|case|scenario|" \
    "query|kernel|program|task|workload"

int32_t label_named_by(const struct title *title)
{
    return find_word(title->words, label_names, LABEL_COUNT);
}

/* The index of the title among its label's names. The title must be one of those names. */
static size_t name_rank(const struct title *title, enum label label)
{
    size_t rank = 0;
    for (const char *name = label_names[label];
         !starts_with(name, title->words) || !strchr("|", name[strlen(title->words)]); rank++)
        name += strcspn(name, "|") + 1;
    return rank;
}

void label_set(struct csv_table *table, enum label label, struct csv_column *column)
{
    if (table->labels[label])
        table->labels[label]->use = USE_UNDECIDED;
    table->labels[label] = column;
    if (column)
        column->use = USE_LABEL;
}

static bool any_column_has_numbers(const struct csv_table *table)
{
    FOR_EACH_COLUMN(column, table)
        if (column->cells.numbers)
            return true;
    return false;
}

static bool first_cell_has_fraction(const struct csv_table *table, const struct csv_column *column)
{
    const char *text = table->row_count ? csv_text(table, 0, column) : "";
    return strpbrk(text, ".,") && looks_numeric(table->arena, text);
}

/* Whether a column with a label's title holds measurements. In a wide table, a "time" of numbers is no date,
 * and neither "build (s)" nor a "run" or "host" of 1.5 is a label. */
static bool holds_values_instead(const struct csv_table *table, const struct csv_column *column,
                                 enum label label)
{
    if (label <= LABEL_VALUE || table->labels[LABEL_VALUE])
        return false;
    if (text_equal(column->title.words, "time") &&
        (column->cells.numbers || !column->cells.texts || !any_column_has_numbers(table)))
        return true;
    return unit_parse(table->arena, column->title.unit).known ||
           (label == LABEL_RUN && column->cells.fractions) || label == LABEL_STATISTIC ||
           (label == LABEL_MACHINE && first_cell_has_fraction(table, column));
}

/* Like status_named(), but "true" and "yes" also pass, and "false" and "no" fail. */
static int32_t success_named(const char *text)
{
    return is_one_of(text, "true|yes")   ? STATUS_PASS
           : is_one_of(text, "false|no") ? STATUS_FAIL
                                         : status_named(text);
}

/* Whether every cell says pass or fail or is empty, not all are empty, and the table has no status column. */
static bool holds_success(const struct csv_table *table, const struct csv_column *column)
{
    /* A "result" of "false" may be the right answer, so there it is no failure. */
    const bool could_be_answer = is_one_of(column->title.words, "result|outcome");
    for (uint32_t row = 0; row < table->row_count; row++)
        if ((could_be_answer ? status_named : success_named)(csv_text(table, row, column)) < 0)
            return false;
    return !column->cells.numbers && (column->cells.texts || column->cells.statuses) &&
           !table->labels[LABEL_STATUS];
}

int32_t row_status(const struct csv_table *table, uint32_t row)
{
    const char *status = csv_text(table, row, table->labels[LABEL_STATUS]),
               *success = csv_text(table, row, table->labels[LABEL_SUCCESS]);
    return *status ? status_named(status) : *success ? success_named(success) : STATUS_PASS;
}

void labels_assign_by_title(struct csv_table *table)
{
    for (enum label label = 0; label < LABEL_COUNT; label++)
        label_set(table, label, NULL);
    for (enum label label = 0; label < LABEL_CLOCK; label++) {
        FOR_EACH_COLUMN(column, table) {
            const struct csv_column *found = table->labels[label];
            if (is_one_of(column->title.words, label_names[label]) &&
                !holds_values_instead(table, column, label) &&
                (label == LABEL_TEST || !title_is_among(&column->title, &table->source->options->keys)) &&
                (label != LABEL_SUCCESS || holds_success(table, column)) &&
                (!found || name_rank(&column->title, label) < name_rank(&found->title, label)))
                label_set(table, label, column);
        }
    }
}

/* Counts the column's cells by kind. A summary word such as "Total" among numbers is not counted as text. */
static struct cell_counts count_cells(const struct csv_table *table, const struct csv_column *column)
{
    struct arena scratch = {0};
    struct cell_counts counts = {0};
    uint32_t summary_words = 0;
    for (uint32_t row = 0; row < table->row_count; row++, arena_rewind(&scratch)) {
        const char *text = csv_text(table, row, column);
        const struct value value = value_read_leniently(&scratch, text);
        const bool is_number = value.kind == VALUE_NUMBER, is_text = value.kind == VALUE_TEXT;
        counts.numbers += is_number;
        counts.statuses += value.kind == VALUE_STATUS;
        counts.texts += is_text;
        counts.malformed += is_text && is_digit(*text);
        counts.fractions += is_number && value.number != floor(value.number);
        counts.has_deviation = counts.has_deviation || (is_number && !isnan(value.deviation));
        counts.has_time_or_rate =
            counts.has_time_or_rate ||
            (is_number && *value.unit && ends_with(unit_parse(&scratch, value.unit).base, "s"));
        summary_words += is_text && is_summary_word(text);
    }
    counts.texts -= counts.numbers ? summary_words : 0;
    arena_release(&scratch);
    return counts;
}

/* Whether all cells can be times of day, as "12:30" and "9:05:12.3" can and "1:23.5" cannot. In a wide table,
 * "0:01:23" is taken for a duration, and so is "1:23" without a date. */
static bool holds_times_of_day(const struct csv_table *table, const struct csv_column *column)
{
    const bool is_wide = !table->labels[LABEL_VALUE], needs_seconds = is_wide && !table->labels[LABEL_TIME];
    bool has_hours = false;
    for (uint32_t row = 0; row < table->row_count; row++) {
        const char *text = csv_text(table, row, column), *colon = strchr(text, ':');
        const bool has_seconds = colon != strrchr(text, ':');
        if (*text && (!colon || colon - text > 2 || (!has_seconds && (needs_seconds || strpbrk(text, ".,")))))
            return false;
        has_hours = has_hours || (*text && text[strspn(text, "0")] != ':');
    }
    return has_hours || !is_wide;
}

/* Makes "time" the time of day if it looks so and another column has values. Without dates, adds a notice. */
static void assign_clock_label(struct csv_table *table)
{
    struct csv_column *clock = NULL;
    bool has_values = table->labels[LABEL_VALUE];
    FOR_EACH_COLUMN(column, table) {
        if (column->use == USE_UNDECIDED && text_equal(column->title.name, "time") && !*column->title.unit)
            clock = column;
        else if (column->use == USE_UNDECIDED && column->cells.numbers)
            has_values =
                has_values || column->title.topic == TOPIC_MEASURED || column->title.topic == TOPIC_UNKNOWN;
    }
    if (!clock || !has_values || !holds_times_of_day(table, clock))
        return;
    label_set(table, LABEL_CLOCK, clock);
    if (!table->labels[LABEL_TIME])
        SINK_NOTICE(
            table->sink, source_locate(table->source, clock->at),
            "the column \"%.60s\" is taken for the time of day; if it holds durations, call it duration",
            clock->title.text);
}

/* Digits alone are a hash only under a title that says so. */
bool holds_hashes(const struct csv_table *table, const struct csv_column *column)
{
    bool has_letters = has_word(column->title.words, "hash|sha|commit");
    for (uint32_t row = 0; row < table->row_count; row++) {
        const char *text = csv_text(table, row, column);
        if (!is_like_hash(text))
            return false;
        has_letters = has_letters || text[strspn(text, DIGITS)];
    }
    return has_letters;
}

bool holds_dates(const struct csv_table *table, const struct csv_column *column)
{
    int64_t unused;
    for (uint32_t row = 0; row < table->row_count; row++)
        if (date_parse(csv_text(table, row, column), DATE_ORDER_UNKNOWN, &unused) == DATE_INVALID)
            return false;
    return column->cells.texts > 0;
}

/* Where there are no orders or times, makes a "hash" that all of several tests share the order: a commit. */
static void assign_shared_hash_as_order(struct csv_table *table)
{
    struct csv_column *hash = table->labels[LABEL_HASH];
    if (!hash || table->labels[LABEL_ORDER] || table->labels[LABEL_TIME] || table->source->options->order ||
        !holds_hashes(table, hash) || csv_distinct(table->arena, table, hash).groups.count > 1 ||
        csv_distinct(table->arena, table, table->labels[LABEL_TEST]).groups.count < 2)
        return;
    label_set(table, LABEL_HASH, NULL);
    label_set(table, LABEL_ORDER, hash);
}

static bool could_name_tests(const struct csv_table *table, const struct csv_column *column)
{
    const enum topic topic = column->title.topic;
    return column->use == USE_UNDECIDED && column->cells.texts > column->cells.numbers &&
           topic != TOPIC_REPETITION && topic != TOPIC_ENVIRONMENT && topic != TOPIC_METADATA &&
           (topic != TOPIC_MEASURED || !column->cells.malformed) && !holds_dates(table, column) &&
           !holds_hashes(table, column);
}

/* Names the tests by a column called "algorithm" or the like, or else by the first plausible text column. */
static void assign_fallback_test_label(struct csv_table *table)
{
    struct csv_column *first = NULL, *named = NULL;
    FOR_EACH_COLUMN(column, table) {
        if (named || !could_name_tests(table, column))
            continue;
        first = first || column->title.topic == TOPIC_REMARK ? first : column;
        named = has_word(column->title.words, NAME_LIKE) ? column : NULL;
    }
    label_set(table, LABEL_TEST, named ? named : first);
}

static bool check_duplicate_labels(const struct csv_table *table, struct diag *diag)
{
    FOR_EACH_COLUMN(column, table) {
        const int32_t label = label_named_by(&column->title);
        const struct csv_column *chosen = label >= 0 ? table->labels[label] : NULL;
        if (chosen && chosen != column && text_equal(chosen->title.name, column->title.name))
            return FAIL(diag, source_locate(table->source, column->at), "two columns are called \"%.60s\"",
                        column->title.name);
    }
    return true;
}

bool labels_assign(struct csv_table *table, struct diag *diag)
{
    FOR_EACH_COLUMN(column, table)
        if (column->use != USE_LABEL || column == table->labels[LABEL_RUN] ||
            column == table->labels[LABEL_HASH])
            column->cells = count_cells(table, column);
    labels_assign_by_title(table); /* again, now that it is known what "time" and "run" hold */
    assign_clock_label(table);
    if (!table->labels[LABEL_TEST])
        assign_fallback_test_label(table);
    assign_shared_hash_as_order(table);
    return check_duplicate_labels(table, diag);
}
