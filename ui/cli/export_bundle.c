#include "ui/cli/export_bundle.h"

#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "db/bundle.h"
#include "db/merge.h"
#include "db/settings.h"
#include "ui/cli/output.h"
#include "ui/cli/say.h"

bool bundle_is_wanted(const struct options *options)
{
    if (options->package || options->format)
        return options->package == PACKAGE_SQLITE;
    return options->output_path && is_bundle_name(options->output_path);
}

/* Without links, even if the file itself does not exist yet. */
static const char *resolved(struct arena *arena, const char *path)
{
    char *whole = realpath(path, NULL), *folder = realpath(dirname(arena_copy(arena, path)), NULL);
    const char *result = whole    ? arena_copy(arena, whole)
                         : folder ? arena_printf(arena, "%s/%s", folder, basename(arena_copy(arena, path)))
                                  : path;
    free(whole);
    free(folder);
    return result;
}

/* The usual cache counts even when --db names another. */
static bool is_precious(struct job *job, const char *path)
{
    struct diag unused;
    const char *caches[] = {cache_path(job->arena, job->options, &unused),
                            cache_path(job->arena, &(struct options){0}, &unused)};
    bool is_so = output_is_input(job, path);
    for (size_t i = 0; i < COUNT_OF(caches); i++)
        is_so |=
            caches[i] && (paths_meet(caches[i], path) || text_equal(resolved(job->arena, caches[i]), path));
    return is_so;
}

static bool has_note(const struct notes *notes, const struct note *note)
{
    const struct note ours = notes_at(notes, note);
    return !note_is_blank(&ours) && (ours.time > note->time || strstr(ours.text, note->text));
}

/* -o is easily typed for --db. Runs can be imported again, but notes cannot. */
static bool check_earlier(struct job *job, const char *path, struct diag *diag)
{
    struct file file = {.path = path};
    struct settings theirs = {0};
    if (!file_leave_in_place(&file))
        return true;
    if (!db_is_bundle(path))
        return FAIL(diag, WHOLE_FILE(path), "-o would overwrite another program's database");
    struct db *earlier = db_open_bundle(path, diag);
    const bool is_legible = earlier && db_read_settings(earlier, job->arena, &theirs, diag);
    db_close(earlier);
    for (size_t i = 0; is_legible && i < theirs.notes.count; i++)
        if (!has_note(&job->data.settings.notes, &theirs.notes.items[i]))
            return FAIL(diag, WHOLE_FILE(path),
                        "-o would overwrite notes that only this file has; import or delete it first");
    return true;
}

static bool is_selected(const void *selection, const char *test, const struct quantity *quantity)
{
    return selection_holds(selection, test, quantity);
}

static bool show_progress(void *context, struct arena *arena, struct run *run, double done)
{
    (void)context, (void)arena;
    progress_show(run->machine, 0, done);
    return true;
}

static bool fill(struct job *job, const struct run_list *runs, const struct recording_entries *recordings,
                 struct db *bundle, struct store *store, struct diag *diag)
{
    const struct options *options = job->options;
    const bool selects = options->filter.text || options->selection.metrics.count;
    const struct portion portion = {runs->items, runs->count, selects ? is_selected : NULL,
                                    &options->selection, *recordings};
    const bool ok = db_merge(bundle, store, job->data.db,
                             &(struct merging){.portion = &portion, .admit = show_progress}, diag);
    progress_hide();
    return ok && (store->counts.runs || store->counts.recordings ||
                  FAIL(diag, NOWHERE, "no test matches, so the bundle would be empty"));
}

static void notice_lost_baselines(struct job *job, const struct run_list *runs)
{
    bool has_baseline = false;
    for (size_t i = 0; i < runs->count; i++) {
        const struct machine *machine = runs->items[i]->order->machine;
        has_baseline = has_baseline || runs->items[i]->order == machine->pinned;
        if (i + 1 < runs->count && runs->items[i + 1]->order->machine == machine)
            continue;
        if (machine->pinned && !has_baseline)
            data_notice(&job->data,
                        "the bundle lacks %s, the pinned baseline of %s; the oldest order stands in",
                        machine->pinned->label, machine->name);
        has_baseline = false;
    }
}

static bool fail_to_write(const char *path, struct diag *diag)
{
    return FAIL(diag, WHOLE_FILE(path), "cannot write: %s", strerror(errno));
}

/* Those of the file that it replaces, or else those of any new file. */
static mode_t permissions_for(const char *path)
{
    struct stat status;
    const mode_t mask = umask(0);
    umask(mask);
    return stat(path, &status) == 0 ? status.st_mode & 0777 : 0666 & ~mask;
}

static bool write_beside(struct db *bundle, char *temporary, const char *path, struct diag *diag)
{
    const int descriptor = mkstemp(temporary);
    FILE *out = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!out)
        return fail_to_write(path, diag);
    fchmod(descriptor, permissions_for(path)); /* not every file system has them */
    bool ok = db_write_bundle(bundle, out, diag) &&
              ((fflush(out) == 0 && !ferror(out) && fsync(descriptor) == 0) || fail_to_write(path, diag));
    const bool is_closed = fclose(out) == 0;
    ok = ok && ((is_closed && rename(temporary, path) == 0) || fail_to_write(path, diag));
    if (!ok)
        unlink(temporary);
    return ok;
}

/* Signals wait, so that none leaves the temporary file behind. */
static bool write_file(struct arena *arena, struct db *bundle, const char *path, struct diag *diag)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const bool ok = write_beside(
        bundle, arena_printf(arena, "%s/.benchtop-XXXXXX", dirname(arena_copy(arena, path))), path, diag);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return ok;
}

static bool write_stream(struct job *job, struct db *bundle, struct diag *diag)
{
    if (!output_open(job, &text_output, diag))
        return false;
    if (isatty(fileno(job->printer.out)))
        return FAIL(diag, NOWHERE, "a bundle is not text; say -o FILE");
    return db_write_bundle(bundle, job->printer.out, diag);
}

static bool names_stream(const char *path)
{
    struct stat status;
    return !path || text_equal(path, "-") || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static void say_contents(struct arena *arena, const char *name, const struct store_counts *counts)
{
    const char *files = arena_printf(arena, ", %zu file%s of profiles or traces", counts->recordings,
                                     plural(counts->recordings));
    say("%s: %zu run%s with %zu sample%s%s, %zu note%s and %zu setting%s", name, counts->runs,
        plural(counts->runs), counts->samples, plural(counts->samples), counts->recordings ? files : "",
        counts->notes, plural(counts->notes), counts->settings, plural(counts->settings));
}

bool export_bundle(struct job *job, const struct run_list *runs, const struct recording_entries *recordings,
                   struct diag *diag)
{
    const char *name = job->options->output_path,
               *path = names_stream(name) ? NULL : resolved(job->arena, name);
    if (path && is_precious(job, path))
        return FAIL(diag, WHOLE_FILE(name), "-o would overwrite the data itself; choose another name");
    if (path && !check_earlier(job, path, diag))
        return false;
    struct store store = {.merge = MERGE_APPEND};
    struct db *bundle = db_open(NULL, DB_WRITE, diag);
    const bool ok = bundle && fill(job, runs, recordings, bundle, &store, diag) &&
                    (path ? write_file(job->arena, bundle, path, diag) : write_stream(job, bundle, diag));
    db_close(bundle);
    if (ok)
        notice_lost_baselines(job, runs);
    if (ok && path)
        say_contents(job->arena, name, &store.counts);
    return ok;
}
