#include "ui/cli/output.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "db/file_kind.h"
#include "src/base/path.h"
#include "src/import/files/data_files.h"
#include "ui/cli/commands/export/bundle.h"
#include "ui/cli/messages.h"
#include "ui/print/file_name.h"
#include "ui/term/terminal.h"

const struct output_format *output_format(const struct options *options, const struct output_format *usual)
{
    const struct output_format *suggested =
        options->output_path ? output_format_for(options->output_path) : NULL;
    return options->format ? options->format : suggested ? suggested : usual;
}

const char *output_file(const struct options *options)
{
    return text_equal(options->output_path, "-") ? NULL : options->output_path;
}

/* By the command line, and by what the job has read so far. */
static bool is_input(const struct job *job, const char *path)
{
    const struct options *options = job->options;
    bool is_read = is_same_file(options->layout.sizes, path) || is_same_file(options->layout.evaluated, path);
    for (size_t i = 0; !is_read && i < job->words.count; i++) {
        const char *word = text_equal(job->words.items[i], "-") ? "/dev/stdin" : job->words.items[i];
        is_read = is_same_file(word, path) || folder_has_input(word, path, &options->reading);
    }
    for (size_t i = 0; !is_read && i < job->workspace.sources.count; i++)
        is_read = is_same_file(job->workspace.sources.items[i], path);
    return is_read;
}

/* The file that a stored run came from may be the only other copy of its results. */
static bool is_source_of_run(const struct machines *machines, const char *path)
{
    for (size_t i = 0; i < machines->count; i++)
        for (size_t j = 0; j < machines->items[i]->run_count; j++)
            if (is_same_file(machines->items[i]->runs[j].source, path))
                return true;
    return false;
}

/* The usual cache counts even when --db names another. */
static enum file_kind kind_of_target(const struct job *job, const char *path)
{
    struct diag unused;
    const char *cache = cache_path(job->arena, job->options->cache, &unused);
    const enum file_kind kind = is_same_file(cache, path) ? KIND_CACHE : db_file_kind(path, cache);
    if (kind != KIND_NO_DATABASE && kind != KIND_BUNDLE)
        return kind;
    return db_file_kind(path, cache_path(job->arena, NULL, &unused));
}

static enum content content_of(const struct job *job)
{
    if (job->command == &export_command && bundle_is_wanted(job->options))
        return CONTENT_BUNDLE;
    return job->options->format || job->options->package ? CONTENT_STATED : CONTENT_BY_NAME;
}

static bool is_plain_file_or_absent(const char *path)
{
    struct stat status;
    return stat(path, &status) != 0 || S_ISREG(status.st_mode);
}

bool output_check(struct job *job, struct diag *diag)
{
    static const char *const losses[KIND_COUNT] = {
        [KIND_BUNDLE] = "a bundle, with its runs and notes",
        [KIND_CACHE] = "a cache, with its runs and notes (--db names the cache to use)",
        [KIND_FOREIGN] = "another program's database",
        [KIND_JOURNAL] = "the journal of a database",
        [KIND_UNREADABLE] = "a file that cannot be read, and may be a database",
    };
    const char *path = output_file(job->options);
    if (!path || !is_plain_file_or_absent(path))
        return true;
    const enum content content = content_of(job);
    const enum file_kind kind = kind_of_target(job, path);
    if (losses[kind] && !(kind == KIND_BUNDLE && content == CONTENT_BUNDLE))
        return FAIL(diag, WHOLE_FILE(path), "-o would overwrite %s; choose another name", losses[kind]);
    if (is_input(job, path) || (kind != KIND_BUNDLE && is_source_of_run(&job->workspace.machines, path)))
        return FAIL(diag, WHOLE_FILE(path), "-o would overwrite the data itself; choose another name");
    const char *objection = file_name_objection(job->arena, path, content);
    return !objection || FAIL(diag, WHOLE_FILE(path), "%s", objection);
}

static bool fail_to_write(const struct job *job, struct diag *diag)
{
    const char *path = output_file(job->options);
    return FAIL(diag, WHOLE_FILE(path ? path : "standard output"), "cannot write: %s", strerror(errno));
}

/* Checks again, since reading may have taken long, and has shown which files are inputs. */
bool output_open(struct job *job, const struct output_format *usual, struct diag *diag)
{
    const char *path = output_file(job->options);
    if (!output_check(job, diag))
        return false;
    if (path && !atomic_file_open(&job->draft, job->arena, path))
        return fail_to_write(job, diag);
    FILE *out = path ? job->draft.out : stdout;
    job->printer =
        (struct printer){.format = output_format(job->options, usual),
                         .out = out,
                         .width = terminal_width(fileno(out)),
                         .has_colour = options_colour(job->options, terminal_is_capable(fileno(out)))};
    return true;
}

bool output_table(struct job *job, struct table *table, const struct output_format *usual, struct diag *diag)
{
    if (!table_sort(table, job->options->sorting, diag) || !output_open(job, usual, diag))
        return false;
    print_table(&job->printer, &(struct preface){.table = table, .notices = job->workspace.notices});
    return true;
}

bool output_commit(struct job *job, struct diag *diag)
{
    return !job->draft.out || atomic_file_commit(&job->draft) || fail_to_write(job, diag);
}

bool output_close(struct job *job, bool has_failed)
{
    if (job->draft.out && (job->is_cut_short || (has_failed && ftell(job->draft.out) == 0)))
        atomic_file_discard(&job->draft);
    struct diag diag;
    const bool ok =
        output_commit(job, &diag) && ((fflush(stdout) == 0 && !ferror(stdout)) || fail_to_write(job, &diag));
    if (!ok)
        message_print("%s", diag.text);
    return ok;
}
