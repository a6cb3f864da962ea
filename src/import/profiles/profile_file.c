#include "src/import/profiles/profile_file.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "src/import/formats.h"
#include "src/import/read_file.h"

/* Reads a profile file that is no archive's member; else leaves the sink with none. Always stops the walk. */
static bool read_if_profile(void *context, const struct file *file)
{
    struct file_reader *reader = context;
    struct diag unused;
    if (file->is_member || file_is_sqlite(file) || !file_reader_recognise(reader, file, &unused) ||
        !reader->format->is_profile_file || !file_reader_read(reader, &unused))
        reader->sink.batch.new_profile_files.count = 0;
    file_reader_close(reader);
    return false;
}

static void ignore_file_list(void *context, struct file_list *files)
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
    struct file_reader reader = {
        .source = {.path = path, .options = options, .order_fields = &(struct texts){0}}, .sink = *sink};
    struct file file = {.path = path};
    struct stat status;
    struct diag unused;
    if (text_equal(path, "-") || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        file_probe_sqlite(&file) || !file_load(&file, &unused))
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
