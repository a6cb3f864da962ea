#include "ui/cli/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "src/base/path.h"
#include "src/import/files/data_files.h"
#include "ui/cli/messages.h"
#include "ui/print/formats.h"
#include "ui/term/terminal.h"
#include "ui/workspace/overwrite.h"

const struct output_format *output_format(const struct job *job)
{
    const struct options *options = job->options;
    const struct output_format *suggested =
        options->output_path ? output_format_for_path(options->output_path) : NULL;
    if (options->format || suggested)
        return options->format ? options->format : suggested;
    return job->command->default_format ? job->command->default_format : &text_output;
}

bool output_is_human_readable(const struct job *job)
{
    return output_format(job)->is_human_readable;
}

bool output_is_bundle(const struct options *options)
{
    if (options->export_format || options->format)
        return options->export_format == EXPORT_BUNDLE;
    return options->output_path && is_bundle_name(options->output_path);
}

bool output_has_colour(const struct options *options, bool is_terminal)
{
    const char *no_colour = getenv("NO_COLOR");
    if (options->colour != COLOUR_AUTO)
        return options->colour == COLOUR_ALWAYS;
    return is_terminal && !(no_colour && *no_colour);
}

const char *output_file(const struct options *options)
{
    return text_equal(options->output_path, "-") ? NULL : options->output_path;
}

/* Whether the command line names `path` as an input. */
static bool is_input(const struct job *job, const char *path)
{
    const struct options *options = job->options;
    bool is_read =
        is_same_file(options->layout.sizes_path, path) || is_same_file(options->layout.first_evaluated, path);
    for (size_t i = 0; !is_read && i < job->words.count; i++) {
        const char *word = text_equal(job->words.items[i], "-") ? "/dev/stdin" : job->words.items[i];
        is_read = is_same_file(word, path) || folder_has_input(word, path, &options->reading);
    }
    return is_read;
}

static enum file_content output_content(const struct job *job)
{
    if (job->command->writes_bundles && output_is_bundle(job->options))
        return CONTENT_BUNDLE;
    return job->options->format || job->options->export_format ? CONTENT_STATED : CONTENT_BY_NAME;
}

static bool is_plain_file_or_absent(const char *path)
{
    struct stat status;
    return stat(path, &status) != 0 || S_ISREG(status.st_mode);
}

bool output_check(struct job *job, struct diag *diag)
{
    const char *path = output_file(job->options);
    if (!path || !is_plain_file_or_absent(path))
        return true;
    const enum file_content content = output_content(job);
    const char *loss =
        overwritten_data(&job->workspace, job->options->cache, path, content == CONTENT_BUNDLE);
    if (loss || is_input(job, path))
        return FAIL(diag, WHOLE_FILE(path), "-o would overwrite %s; choose another name",
                    loss ? loss : "the data itself");
    const char *objection = file_name_error(job->arena, path, content);
    return !objection || FAIL(diag, WHOLE_FILE(path), "%s", objection);
}

static bool fail_to_write(const struct job *job, struct diag *diag)
{
    const char *path = output_file(job->options);
    return FAIL(diag, WHOLE_FILE(path ? path : "standard output"), "cannot write: %s", strerror(errno));
}

bool output_open(struct job *job, struct diag *diag)
{
    const char *path = output_file(job->options);
    if (!output_check(job,
                      diag)) /* again: reading may have taken long, and has shown which files are inputs */
        return false;
    if (path && !atomic_file_open(&job->output, job->arena, path))
        return fail_to_write(job, diag);
    FILE *out = path ? job->output.out : stdout;
    job->printer =
        (struct printer){.format = output_format(job),
                         .out = out,
                         .width = terminal_width(fileno(out)),
                         .has_colour = output_has_colour(job->options, terminal_is_capable(fileno(out)))};
    return true;
}

bool output_table(struct job *job, struct table *table, struct diag *diag)
{
    if (!table_sort(table, job->options->sorting, diag) || !output_open(job, diag))
        return false;
    print_table(&job->printer, &(struct preface){.table = table, .notices = job->workspace.notices});
    return true;
}

void output_first_rows(struct job *job, struct table table, size_t max_rows)
{
    const size_t count = table.rows.count;
    table.rows.count = job->options->wants_all ? count : MIN(count, max_rows);
    print_rows(&job->printer, &table);
    if (table.rows.count < count)
        print_line(&job->printer, STYLE_FAINT, "  and %zu more; --all shows them", count - table.rows.count);
}

bool output_commit(struct job *job, struct diag *diag)
{
    return !job->output.out || atomic_file_commit(&job->output) || fail_to_write(job, diag);
}

bool output_close(struct job *job, bool has_failed)
{
    if (job->output.out && (job->is_output_partial || (has_failed && ftell(job->output.out) == 0)))
        atomic_file_discard(&job->output);
    struct diag diag;
    const bool ok =
        output_commit(job, &diag) && ((fflush(stdout) == 0 && !ferror(stdout)) || fail_to_write(job, &diag));
    if (!ok)
        message_print("%s", diag.text);
    return ok;
}
