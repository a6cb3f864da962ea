#include "src/import/sink.h"

#include <math.h>
#include <string.h>

#include "src/base/suggest.h"
#include "src/import/text/limits.h"
#include "src/model/host.h"
#include "src/model/machine.h"
#include "src/model/profile/temporal_traces.h"
#include "src/model/profile/timeline.h"
#include "src/model/stated_commit.h"

/* The sink's only copy of `text`, so that equal strings have equal addresses. NULL gives NULL. */
static const char *intern_name(struct sink *sink, const char *text)
{
    if (!text)
        return NULL;
    const uint32_t number = intern(sink->arena, &sink->words, text);
    return sink->words.keys.items[number].text;
}

struct run *sink_add_run(struct sink *sink, const char *machine, const char *order)
{
    struct run *run = NEW(sink->arena, struct run, 1);
    *run = (struct run){
        .machine = intern_name(sink, machine), .order = intern_name(sink, order), .time = NO_TIME};
    *PUSH(sink->arena, &sink->batch.runs) = run;
    return run;
}

void sink_add_parameter(struct sink *sink, struct run *run, enum scope scope, const char *key,
                        const char *value)
{
    if (value)
        *PUSH(sink->arena, &run->parameters) =
            (struct parameter){scope, intern_name(sink, key), arena_copy(sink->arena, value)};
}

const struct metric *sink_intern_metric(struct sink *sink, struct metric stated)
{
    stated.unit = intern_name(sink, stated.unit ? stated.unit : "");
    stated.name = intern_name(sink, stated.name && *stated.name ? stated.name : dimension_name(stated.unit));
    stated.suite = intern_name(sink, stated.suite);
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

uint32_t sink_intern_test(struct sink *sink, const char *name)
{
    const size_t length = strnlen(name, MAX_NAME_BYTES + 1); /* enough to fail the length check */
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
    const uint32_t test_number = sink_intern_test(sink, test);
    const uintptr_t key[] = {(uintptr_t)run, (uintptr_t)metric->name, test_number};
    const uint32_t number = intern_bytes(sink->arena, &sink->measurement_keys, key, sizeof key);
    if (number == sink->measurements.count)
        *PUSH(sink->arena, &sink->measurements) = sink_add_measurement(sink, run, test_number, metric);
    return sink->measurements.items[number];
}

void sink_add_sample(struct sink *sink, struct measurement *measurement, double value)
{
    *PUSH(sink->arena, &measurement->samples) = value == 0 ? 0 : value; /* no negative zero */
}

bool sink_count_unusable(struct sink *sink)
{
    return sink->unusable++ == 0;
}

const char *sink_record_hash(struct sink *sink, struct run *run, const char *test, const char *hash)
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

bool sink_count_notice(struct sink *sink, const char *function, uint32_t line)
{
    enum { MAX_NOTICES_PER_SITE = 20 };
    const uintptr_t key[] = {(uintptr_t)function, line};
    const uint32_t site = intern_bytes(sink->arena, &sink->notice_sites, key, sizeof key);
    size_t *count = site < sink->notice_counts.count ? &sink->notice_counts.items[site]
                                                     : PUSH(sink->arena, &sink->notice_counts);
    sink->withheld_notices += ++*count > MAX_NOTICES_PER_SITE;
    return *count <= MAX_NOTICES_PER_SITE;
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

/* Where --order replaces a label that is a commit's hash, keeps the hash. Digits alone may be a number. */
static void keep_replaced_hash(struct sink *sink, const struct source *source, struct run *run)
{
    if (source->options->order && run->order &&
        (run->order[strspn(run->order, DIGITS)] || label_is_commit(run->order, sink->batch.format)))
        run_state_commit(sink->arena, run, COMMIT_HASH, run->order);
}

/* Settles the run's machine and order: from the options, else the file, else "default" and the file's name.
 * Where --machine replaces a machine that was named after a host, the host becomes a parameter. */
static void set_machine_and_order(struct sink *sink, const struct source *source, struct run *run)
{
    const struct import_options *options = source->options;
    if (options->machine)
        sink_add_parameter(sink, run, SCOPE_RUN, HOST_PARAMETER,
                           host_of_machine(sink->arena, sink->batch.format, run->machine));
    const char *machine = run->machine && *run->machine ? run->machine : "default";
    run->machine = intern_name(sink, options->machine ? options->machine : machine);
    run->order_is_file_name = !options->order && (!run->order || !*run->order);
    const char *order =
        run->order_is_file_name ? name_without_extensions(sink->arena, source->path) : run->order;
    run->order = intern_name(sink, options->order ? options->order : order);
}

static bool fail_without_parameter(struct sink *sink, const struct source *source, const struct run *run,
                                   const char *key, struct diag *diag)
{
    struct texts keys = {0};
    for (size_t i = 0; i < run->parameters.count; i++)
        texts_add_once(sink->arena, &keys, run->parameters.items[i].key);
    const char *list =
        arena_printf(sink->arena, "it has %s", keys.count ? texts_join(sink->arena, &keys, ", ") : "none");
    return FAIL(diag, WHOLE_FILE(source->path), "--machine-by: the run at %s has no parameter \"%s\"; %s",
                run->order, key, did_you_mean(sink->arena, key, &keys, list));
}

/* Appends "/KEY=VALUE" to the run's machine for each --machine-by, sorted by key. Fails on a missing key. */
static bool add_parameters_to_machine(struct sink *sink, const struct source *source, struct run *run,
                                      struct diag *diag)
{
    struct texts keys = {0};
    for (size_t i = 0; i < source->options->machine_by.count; i++)
        texts_add_once(sink->arena, &keys, source->options->machine_by.items[i]);
    texts_sort(&keys);
    for (size_t i = 0; i < keys.count; i++) {
        const char *value = parameters_find(&run->parameters, keys.items[i]);
        if (!value)
            return fail_without_parameter(sink, source, run, keys.items[i], diag);
        run->machine =
            intern_name(sink, arena_printf(sink->arena, "%s/%s=%s", run->machine, keys.items[i], value));
    }
    return true;
}

/* Fills in a profile file's entry. Its machine and order are its run's; else as set_machine_and_order(). */
static void complete_profile_entry(struct sink *sink, const struct source *source,
                                   struct new_profile_file *file)
{
    const struct import_options *options = source->options;
    struct profile_file_entry *entry = &file->entry;
    const struct run *run = file->run;
    const char *machine = run ? run->machine : options->machine ? options->machine : entry->machine;
    const char *order = run ? run->order : options->order ? options->order : entry->order;
    file->lacks_machine = !machine;
    file->order_is_file_name = run ? run->order_is_file_name : !order;
    entry->machine = machine ? machine : "default";
    entry->order = order ? order : name_without_extensions(sink->arena, source->path);
    entry->test = !run && options->test ? options->test : entry->test ? entry->test : "";
    entry->source = source->path;
    const struct profile *profile =
        file->profile_file.profiles.count ? file->profile_file.profiles.items : NULL;
    entry->kind = profile ? profile_kind_names[profile->kind] : "";
    entry->functions = profile ? (int64_t)profile->functions.count : 0;
}

/* Drops the measurements that have neither a sample nor a failure, because all their values were unusable. */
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

static bool check_name_lengths(const struct interner *names, const struct source *source, struct diag *diag)
{
    for (size_t i = 0; i < names->keys.count; i++)
        if (names->keys.items[i].size > MAX_NAME_BYTES)
            return check_name_length(source, names->keys.items[i].text, MAX_NAME_BYTES, diag);
    return true;
}

/* Fails on an overlong name in the entry, or symbol. A profile that came with a run has kept no symbols. */
static bool check_profile_name_lengths(const struct new_profile_file *added, const struct source *source,
                                       struct diag *diag)
{
    const struct profile_file *file = &added->profile_file;
    bool ok = check_name_length(source, added->entry.machine, MAX_NAME_BYTES, diag) &&
              check_name_length(source, added->entry.order, MAX_NAME_BYTES, diag) &&
              check_name_length(source, added->entry.test, MAX_NAME_BYTES, diag);
    for (size_t p = 0; p < file->profiles.count; p++) {
        const struct profile *profile = &file->profiles.items[p];
        for (size_t i = 0; ok && profile->functions.items && i < profile->functions.count; i++)
            ok = check_name_length(source, profile->functions.items[i].name, MAX_SYMBOL_BYTES, diag);
    }
    for (size_t i = 0; ok && file->traces && i < file->traces->functions.count; i++)
        ok = check_name_length(source, file->traces->functions.items[i].name, MAX_SYMBOL_BYTES, diag);
    for (size_t i = 0; ok && file->timeline && i < file->timeline->labels.count; i++)
        ok = check_name_length(source, file->timeline->labels.items[i].name, MAX_SYMBOL_BYTES, diag);
    return ok;
}

bool sink_finish(struct sink *sink, const struct source *source, struct diag *diag)
{
    for (size_t i = 0; i < sink->batch.runs.count; i++) {
        keep_replaced_hash(sink, source, sink->batch.runs.items[i]);
        set_machine_and_order(sink, source, sink->batch.runs.items[i]);
        if (!add_parameters_to_machine(sink, source, sink->batch.runs.items[i], diag))
            return false;
        drop_empty_measurements(&sink->batch.runs.items[i]->results);
    }
    for (size_t i = 0; i < sink->batch.new_profile_files.count; i++)
        complete_profile_entry(sink, source, sink->batch.new_profile_files.items[i]);
    if (sink->unusable == 1)
        SINK_NOTICE(sink, sink->first_unusable, "left out a value that is missing or not finite");
    else if (sink->unusable)
        SINK_NOTICE(sink, sink->first_unusable,
                    "left out %zu values that are missing or not finite; this is the first", sink->unusable);
    if (sink->withheld_notices)
        sink_add_notice(sink, WHOLE_FILE(source->path), "and %zu more notice%s like those",
                        sink->withheld_notices, plural(sink->withheld_notices));
    bool ok = check_name_lengths(&sink->batch.tests, source, diag) &&
              check_name_lengths(&sink->words, source, diag);
    for (size_t i = 0; ok && i < sink->batch.new_profile_files.count; i++)
        ok = check_profile_name_lengths(sink->batch.new_profile_files.items[i], source, diag);
    return ok;
}
