#include "db/query/samples_columns.h"

/* SQLite joins the scans for the sides of an OR by the primary key, so a row's number in one would not do. */
const char samples_declaration[] =
    "CREATE TABLE samples (machine TEXT, \"order\" TEXT, run INTEGER, time TEXT, test TEXT, metric TEXT, "
    "unit TEXT, better TEXT, exact BOOLEAN, status TEXT, hash TEXT, value REAL, statistic TEXT, n INTEGER, "
    "stddev REAL, standing TEXT, position INTEGER HIDDEN, sample INTEGER HIDDEN, run_id INTEGER HIDDEN, "
    "excluded BOOLEAN HIDDEN, sample_key TEXT HIDDEN PRIMARY KEY) WITHOUT ROWID";

/* A column that is given nothing is NULL, and so are NULL text and NAN. */
static void give_text(sqlite3_context *context, const char *text)
{
    sqlite3_result_text(context, text, -1, SQLITE_TRANSIENT); /* NOLINT(performance-no-int-to-ptr) */
}

static void give_of_measurement(sqlite3_context *context, enum sample_column column,
                                const struct measurement *measurement, size_t sample)
{
    const struct metric *metric = measurement->metric;
    const char *const texts[SAMPLE_KEY] = {
        [SAMPLE_METRIC] = metric->name,
        [SAMPLE_UNIT] = *metric->unit ? metric->unit : NULL,
        [SAMPLE_BETTER] = direction_names[metric->better],
        [SAMPLE_STATUS] = status_names[measurement->status],
        [SAMPLE_STATISTIC] = statistic_names[measurement->statistic],
        [SAMPLE_IMPORTANCE] = importance_names[metric->importance],
    };
    if (column == SAMPLE_VALUE && measurement->samples.count)
        sqlite3_result_double(context, measurement->samples.items[sample]);
    else if (column == SAMPLE_NUMBER && measurement->samples.count)
        sqlite3_result_int64(context, (int64_t)sample + 1);
    else if (column == SAMPLE_EXACT)
        sqlite3_result_int(context, metric->exactness == EXACT);
    else if (column == SAMPLE_N && measurement->statistic && measurement_size(measurement))
        sqlite3_result_int64(context, (int64_t)measurement_size(measurement));
    else if (column == SAMPLE_STDDEV && measurement->statistic)
        sqlite3_result_double(context, measurement->stddev);
    else
        give_text(context, texts[column]);
}

void samples_give(sqlite3_context *context, enum sample_column column, const struct run_entry *run,
                  struct result result, size_t sample)
{
    const struct machine *machine = run->order->machine;
    const char *const texts[SAMPLE_KEY + 1] = {
        [SAMPLE_MACHINE] = machine->name,
        [SAMPLE_ORDER] = run->order->label,
        [SAMPLE_TEST] = result.test,
        [SAMPLE_HASH] = result.hash,
    };
    const int64_t integers[SAMPLE_KEY + 1] = {
        [SAMPLE_RUN] = run->number,
        [SAMPLE_POSITION] = run->order - machine->orders + 1,
        [SAMPLE_RUN_ID] = run->id,
    };
    if (texts[column])
        give_text(context, texts[column]);
    else if (integers[column])
        sqlite3_result_int64(context, integers[column]);
    else if (column == SAMPLE_EXCLUDED)
        sqlite3_result_int(context, run->is_excluded);
    else if (column == SAMPLE_TIME && run->time != NO_TIME)
        give_text(context, date_iso(run->time).text);
    else if (column == SAMPLE_KEY)
        sqlite3_result_text(context,
                            sqlite3_mprintf("%lld %Q %Q %lld", (long long)run->id, result.test,
                                            result.measurement ? result.measurement->metric->name : NULL,
                                            (long long)sample),
                            -1, sqlite3_free);
    else if (result.measurement)
        give_of_measurement(context, column, result.measurement, sample);
}
