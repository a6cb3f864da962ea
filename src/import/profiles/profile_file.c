#include "src/import/profiles/profile_file.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "src/import/formats.h"
#include "src/import/read_file.h"
#include "src/import/text/limits.h"
#include "src/model/profile/temporal_traces.h"
#include "src/model/profile/timeline.h"

static const char *first_of(const char *a, const char *b)
{
    return a ? a : b;
}

void sink_label_new_profile_files(struct sink *sink, const struct source *source)
{
    const struct import_options *options = source->options;
    for (size_t i = 0; i < sink->batch.new_profile_files.count; i++) {
        struct new_profile_file *new_profile_file = sink->batch.new_profile_files.items[i];
        struct profile_file_entry *entry = &new_profile_file->entry;
        const struct run *run = new_profile_file->run;
        const struct profile *profile = new_profile_file->profile_file.profiles.count
                                            ? new_profile_file->profile_file.profiles.items
                                            : NULL;
        new_profile_file->order_is_file_name =
            run ? run->order_is_file_name : !options->order && !entry->order;
        new_profile_file->lacks_machine = !run && !options->machine && !entry->machine;
        entry->machine = run ? run->machine : first_of(options->machine, first_of(entry->machine, "default"));
        entry->order =
            run ? run->order
                : first_of(options->order,
                           first_of(entry->order, name_without_extensions(sink->arena, source->path)));
        entry->test = first_of(run ? NULL : options->test, first_of(entry->test, ""));
        entry->source = source->path;
        entry->kind = profile ? profile_kind_names[profile->kind] : "";
        entry->functions = profile ? (int64_t)profile->functions.count : 0;
    }
}

/* A profile that came with a run has no functions here, only their count. */
static bool check_symbols(const struct profile_file *profile_file, const struct source *source,
                          struct diag *diag)
{
    bool ok = true;
    for (size_t p = 0; p < profile_file->profiles.count; p++) {
        const struct profile *profile = &profile_file->profiles.items[p];
        for (size_t i = 0; ok && profile->functions.items && i < profile->functions.count; i++)
            ok = check_name_length(source, profile->functions.items[i].name, SYMBOL_LIMIT, diag);
    }
    for (size_t i = 0; ok && profile_file->traces && i < profile_file->traces->functions.count; i++)
        ok = check_name_length(source, profile_file->traces->functions.items[i].name, SYMBOL_LIMIT, diag);
    for (size_t i = 0; ok && profile_file->timeline && i < profile_file->timeline->labels.count; i++)
        ok = check_name_length(source, profile_file->timeline->labels.items[i].name, SYMBOL_LIMIT, diag);
    return ok;
}

bool sink_check_new_profile_files(const struct sink *sink, const struct source *source, struct diag *diag)
{
    for (size_t i = 0; i < sink->batch.new_profile_files.count; i++) {
        const struct new_profile_file *new_profile_file = sink->batch.new_profile_files.items[i];
        if (!check_name_length(source, new_profile_file->entry.machine, NAME_LIMIT, diag) ||
            !check_name_length(source, new_profile_file->entry.order, NAME_LIMIT, diag) ||
            !check_name_length(source, new_profile_file->entry.test, NAME_LIMIT, diag) ||
            !check_symbols(&new_profile_file->profile_file, source, diag))
            return false;
    }
    return true;
}

/* Reads the file unless it is an archive's member or of another format, and stops the walk. */
static bool read_if_profile(void *context, const struct file *file)
{
    struct reading *reader = context;
    struct diag unused;
    if (file->is_member || file_is_sqlite(file) || !reading_recognise(reader, file, &unused) ||
        !reader->format->is_profile_file || !reading_read(reader, &unused))
        reader->sink.batch.new_profile_files.count = 0;
    reading_close(reader);
    return false;
}

static void ignore_file_list(void *context, struct shelf *files)
{
    (void)context, (void)files;
}

static void ignore_failure(void *context, const struct diag *diag)
{
    (void)context, (void)diag;
}

const struct new_profile_file *profile_file_read_path(struct sink *sink, const char *path,
                                                      const struct import_options *options)
{
    struct reading reader = {.source = {.path = path, .options = options, .order_fields = &(struct texts){0}},
                             .sink = *sink};
    struct file file = {.path = path};
    struct stat status;
    struct diag unused;
    if (text_equal(path, "-") || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        file_leave_in_place(&file) || !file_load(&file, &unused))
        return NULL;
    walk_file(&(struct walker){&reader, ignore_file_list, read_if_profile, ignore_failure}, &file);
    free((char *)file.bytes);
    *sink = reader.sink;
    return sink->batch.new_profile_files.count == 1 ? sink->batch.new_profile_files.items[0] : NULL;
}

bool profile_file_read(struct arena *arena, const struct profile_file_entry *entry, char *bytes, size_t size,
                       struct profile_file *profile_file, struct diag *diag)
{
    const struct format *format = format_named(entry->format);
    struct source source = {.path = entry->source, .length = size, .options = &(struct import_options){0}};
    struct sink sink = {.arena = arena};
    struct diag unused;
    source.text = bytes;
    if (!format || !format->is_profile_file)
        return FAIL(diag, WHOLE_FILE(entry->source), "is in the format \"%s\", which this benchtop lacks",
                    entry->format);
    if (format->kind != FORMAT_BINARY && !source_decode(&source, arena, bytes, size, &unused))
        return FAIL(diag, WHOLE_FILE(entry->source), "is no longer text; the cache is damaged");
    source.text -= size - source.length; /* keep what looks like a byte-order mark, as the import did */
    source.length = size;
    if (!format->read(&source, &sink, diag))
        return false;
    if (!sink.batch.new_profile_files.count)
        return FAIL(diag, WHOLE_FILE(entry->source), "holds no profile or trace");
    *profile_file = sink.batch.new_profile_files.items[0]->profile_file;
    return true;
}
