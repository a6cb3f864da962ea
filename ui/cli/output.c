#include "ui/cli/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "ui/cli/say.h"
#include "ui/tui/terminal.h"

const struct output_format *output_format(const struct options *options, const struct output_format *usual)
{
    const struct output_format *suggested =
        options->output_path ? output_format_for(options->output_path) : NULL;
    return options->format ? options->format : suggested ? suggested : usual;
}

bool output_is_input(struct job *job, const char *path)
{
    struct diag unused;
    bool is_read = paths_meet(cache_path(job->arena, job->options, &unused), path);
    for (size_t i = 0; i < job->words.count; i++)
        is_read = is_read ||
                  paths_meet(text_equal(job->words.items[i], "-") ? "/dev/stdin" : job->words.items[i], path);
    for (size_t i = 0; i < job->data.sources.count; i++)
        is_read = is_read || paths_meet(job->data.sources.items[i], path);
    return is_read;
}

/* An earlier file stays until the new one is whole. Where it cannot simply be replaced, it is written to. */
static FILE *open_file(struct job *job, const char *path)
{
    struct stat status;
    char *draft = arena_printf(job->arena, "%s.part-XXXXXX", path);
    const bool is_replaceable = lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                                status.st_nlink == 1 && status.st_uid == geteuid() && access(path, W_OK) == 0;
    const int descriptor = is_replaceable ? mkstemp(draft) : -1;
    if (descriptor < 0)
        return fopen(path, "w");
    job->draft = draft;
    (void)!fchown(descriptor, (uid_t)-1, status.st_gid);
    fchmod(descriptor, status.st_mode & 0777);
    return fdopen(descriptor, "w");
}

bool output_open(struct job *job, const struct output_format *usual, struct diag *diag)
{
    const char *path = text_equal(job->options->output_path, "-") ? NULL : job->options->output_path;
    if (path && output_is_input(job, path))
        return FAIL(diag, WHOLE_FILE(path), "-o would overwrite the data itself; choose another name");
    if (path && is_spreadsheet(path))
        return FAIL(diag, WHOLE_FILE(path), "a spreadsheet's own format cannot be written; name a .csv file");
    FILE *out = path ? open_file(job, path) : stdout;
    if (!out)
        return FAIL(diag, WHOLE_FILE(path), "cannot write: %s", strerror(errno));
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
    print_table(&job->printer, &(struct preface){.table = table, .notices = job->data.notices});
    return true;
}

/* Half a table would pass for a whole one. A link may lead to a stream, as /dev/stdout does. */
static void discard(const char *path)
{
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISREG(status.st_mode))
        unlink(path);
}

bool output_close(struct job *job)
{
    FILE *out = job->printer.out ? job->printer.out : stdout;
    const bool is_file = out != stdout;
    bool ok = fflush(out) == 0 && !ferror(out);
    if (is_file)
        ok = fclose(out) == 0 && ok;
    if (ok && job->draft && !job->is_cut_short)
        ok = rename(job->draft, job->options->output_path) == 0;
    if (!ok)
        say("%s: cannot write: %s", is_file ? job->options->output_path : "standard output", strerror(errno));
    if (is_file && (!ok || job->is_cut_short))
        discard(job->draft ? job->draft : job->options->output_path);
    return ok;
}
