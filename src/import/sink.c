#include "src/import/sink.h"

#include "src/import/profiles/profile_file.h"
#include "src/import/text/limits.h"
#include "src/model/host.h"
#include <math.h>
#include <string.h>

/* One copy of each short string, so that equal ones have equal addresses. */
static const char *word(struct sink *sink, const char *text)
{
    if (!text)
        return NULL;
    const uint32_t number = intern(sink->arena, &sink->words, text);
    return sink->words.keys.items[number].text;
}

struct run *sink_run(struct sink *sink, const char *machine, const char *order)
{
    struct run *run = NEW(sink->arena, struct run, 1);
    *run = (struct run){.machine = word(sink, machine), .order = word(sink, order), .time = NO_TIME};
    *PUSH(sink->arena, &sink->batch.runs) = run;
    return run;
}

void sink_parameter(struct sink *sink, struct run *run, enum scope scope, const char *key, const char *value)
{
    if (value)
        *PUSH(sink->arena, &run->parameters) =
            (struct parameter){scope, word(sink, key), arena_copy(sink->arena, value)};
}

const struct metric *sink_metric(struct sink *sink, struct metric stated)
{
    stated.unit = word(sink, stated.unit ? stated.unit : "");
    stated.name = word(sink, stated.name && *stated.name ? stated.name : dimension_name(stated.unit));
    stated.suite = word(sink, stated.suite);
    const uintptr_t key[] = {(uintptr_t)stated.name, (uintptr_t)stated.unit, (uintptr_t)stated.suite,
                             stated.better,          stated.exactness,       stated.importance};
    const uint32_t number = intern_bytes(sink->arena, &sink->metric_keys, key, sizeof key);
    if (number == sink->metrics.count) {
        struct metric *metric = NEW(sink->arena, struct metric, 1);
        *metric = stated;
        *PUSH(sink->arena, &sink->metrics) = metric;
    }
    return sink->metrics.items[number];
}

uint32_t sink_test(struct sink *sink, const char *name)
{
    const size_t length = strnlen(name, NAME_LIMIT + 1); /* enough to be refused for, and quick to hash */
    return intern_bytes(sink->arena, &sink->batch.tests, name, length);
}

struct measurement *sink_add_measurement(struct sink *sink, struct run *run, uint32_t test,
                                         const struct metric *metric)
{
    struct measurement *measurement = NEW(sink->arena, struct measurement, 1);
    *measurement = (struct measurement){.metric = metric, .test = test, .stddev = NAN};
    *PUSH(sink->arena, &run->results.measurements) = measurement;
    return measurement;
}

struct measurement *sink_measurement(struct sink *sink, struct run *run, const char *test,
                                     const struct metric *metric)
{
    const uint32_t test_number = sink_test(sink, test);
    const uintptr_t key[] = {(uintptr_t)run, (uintptr_t)metric->name, test_number};
    const uint32_t number = intern_bytes(sink->arena, &sink->measurement_keys, key, sizeof key);
    if (number == sink->measurements.count)
        *PUSH(sink->arena, &sink->measurements) = sink_add_measurement(sink, run, test_number, metric);
    return sink->measurements.items[number];
}

void sink_sample(struct sink *sink, struct measurement *measurement, double value)
{
    *PUSH(sink->arena, &measurement->samples) = value == 0 ? 0 : value; /* no negative zero */
}

bool sink_unusable(struct sink *sink)
{
    return sink->unusable++ == 0;
}

const char *sink_hash(struct sink *sink, struct run *run, const char *test, const char *hash)
{
    const uint32_t test_number = intern(sink->arena, &sink->batch.tests, test);
    const uintptr_t key[] = {(uintptr_t)run, test_number};
    const uint32_t number = intern_bytes(sink->arena, &sink->binary_keys, key, sizeof key);
    if (number == sink->hashes.count) {
        hash = arena_copy(sink->arena, hash);
        *PUSH(sink->arena, &sink->hashes) = hash;
        *PUSH(sink->arena, &run->results.binaries) = (struct binary){test_number, hash};
    }
    return sink->hashes.items[number];
}

bool sink_admits_notice(struct sink *sink, const char *function, uint32_t line)
{
    enum { MAX_ALIKE = 20 };
    const uintptr_t key[] = {(uintptr_t)function, line};
    const uint32_t kind = intern_bytes(sink->arena, &sink->notice_kinds, key, sizeof key);
    size_t *count = kind < sink->notice_counts.count ? &sink->notice_counts.items[kind]
                                                     : PUSH(sink->arena, &sink->notice_counts);
    sink->withheld_notices += ++*count > MAX_ALIKE;
    return *count <= MAX_ALIKE;
}

void sink_add_notice(struct sink *sink, struct location at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct diag notice;
    diag_set(&notice, at, "%s", arena_vprintf(sink->arena, format, args));
    va_end(args);
    *PUSH(sink->arena, &sink->notices) = arena_copy(sink->arena, notice.text);
}

static void label_run(struct sink *sink, const struct source *source, struct run *run)
{
    const struct import_options *options = source->options;
    if (options->machine)
        sink_parameter(sink, run, SCOPE_RUN, HOST_PARAMETER,
                       host_of_machine(sink->arena, sink->batch.format, run->machine));
    if (options->machine || !run->machine || !*run->machine)
        run->machine = options->machine ? options->machine : "default";
    run->order_is_file_name = !options->order && (!run->order || !*run->order);
    if (options->order || run->order_is_file_name)
        run->order = options->order ? options->order : name_without_extensions(sink->arena, source->path);
}

/* A measurement whose only values were unusable says nothing. */
static void drop_empty_measurements(struct results *results)
{
    size_t kept = 0;
    for (size_t i = 0; i < results->measurements.count; i++) {
        struct measurement *measurement = results->measurements.items[i];
        if (measurement->samples.count || measurement->status != STATUS_PASS)
            results->measurements.items[kept++] = measurement;
    }
    results->measurements.count = kept;
}

static bool check_names(const struct interner *names, const struct source *source, struct diag *diag)
{
    for (size_t i = 0; i < names->keys.count; i++)
        if (names->keys.items[i].size > NAME_LIMIT)
            return check_name_length(source, names->keys.items[i].text, NAME_LIMIT, diag);
    return true;
}

bool sink_finish(struct sink *sink, const struct source *source, struct diag *diag)
{
    for (size_t i = 0; i < sink->batch.runs.count; i++) {
        struct run *run = sink->batch.runs.items[i];
        label_run(sink, source, run);
        run->machine = word(sink, run->machine);
        run->order = word(sink, run->order);
        drop_empty_measurements(&run->results);
    }
    sink_label_new_profile_files(sink, source);
    if (sink->unusable == 1)
        SINK_NOTICE(sink, sink->first_unusable, "left out a value that is missing or not finite");
    else if (sink->unusable)
        SINK_NOTICE(sink, sink->first_unusable,
                    "left out %zu values that are missing or not finite; this is the first", sink->unusable);
    if (sink->withheld_notices)
        sink_add_notice(sink, WHOLE_FILE(source->path), "and %zu more notice%s like those",
                        sink->withheld_notices, plural(sink->withheld_notices));
    return check_names(&sink->batch.tests, source, diag) && check_names(&sink->words, source, diag) &&
           sink_check_new_profile_files(sink, source, diag);
}
