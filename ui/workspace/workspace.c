#include "ui/workspace/workspace.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "db/merge/merge.h"
#include "db/merge/open_foreign.h"
#include "db/placement/placement.h"
#include "db/read/catalog.h"
#include "src/import/import.h"
#include "ui/cli/messages.h"
#include "ui/term/terminal.h"

static volatile sig_atomic_t interrupted;

const char *cache_path(struct arena *arena, const struct options *options, struct diag *diag)
{
    const char *stated = options->cache ? options->cache : getenv("BENCHTOP_DB");
    const char *data_home = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (stated && *stated)
        return stated;
    if (data_home && *data_home == '/')
        return arena_printf(arena, "%s/benchtop/benchtop.db", data_home);
    if (home && *home)
        return arena_printf(arena, "%s/.local/share/benchtop/benchtop.db", home);
    diag_set(diag, NOWHERE, "HOME is not set, so there is no usual place for the cache; say --db FILE");
    return NULL;
}

bool paths_meet(const char *a, const char *b)
{
    struct stat left, right;
    return a && stat(a, &left) == 0 && stat(b, &right) == 0 && S_ISREG(left.st_mode) &&
           left.st_dev == right.st_dev && left.st_ino == right.st_ino;
}

void data_notice(struct data *data, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *text = arena_vprintf(&data->arena, format, args);
    va_end(args);
    *PUSH(&data->arena, &data->notices) = text;
    if (!data->is_quiet && !data->holds_notices)
        message_print("%s", text);
}

/* A folder that cannot be made shows when the file in it cannot be opened. */
struct db *cache_create(const char *path, struct diag *diag)
{
    struct arena arena = {0};
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(arena_copy_part(&arena, path, (size_t)(slash - path)), 0700);
    arena_release(&arena);
    return db_open(path, DB_WRITE, diag);
}

static struct batch relabelled(struct arena *arena, const struct intake *intake, struct batch batch)
{
    struct run **runs = NEW(arena, struct run *, batch.runs.count);
    for (size_t i = 0; i < batch.runs.count; i++) {
        runs[i] = memcpy(NEW(arena, struct run, 1), batch.runs.items[i], sizeof(struct run));
        runs[i]->parameters.capacity = runs[i]->parameters.count; /* so that it grows in a copy */
        intake->relabel(arena, runs[i], intake->column);
    }
    batch.runs.items = runs;
    return batch;
}

bool data_store(struct intake *intake, const struct batch *batch, struct diag *diag)
{
    struct data *data = intake->data;
    struct arena arena = {0};
    const struct batch stored = intake->relabel ? relabelled(&arena, intake, *batch) : *batch;
    data->db = data->db ? data->db : cache_create(intake->path, diag);
    *PUSH(&data->arena, &data->sources) = arena_copy(&data->arena, batch->source);
    for (size_t i = 0; intake->relabel && i < batch->runs.count; i++)
        if (!texts_have(&data->column_machines, batch->runs.items[i]->machine))
            *PUSH(&data->arena, &data->column_machines) =
                arena_copy(&data->arena, batch->runs.items[i]->machine);
    const bool ok = data->db && db_store(data->db, &intake->store, &stored, diag);
    if (data->is_cache && (!data->db || db_is_unusable(data->db)))
        intake->is_stuck = true;
    arena_release(&arena);
    return ok;
}

static bool store_batch(void *intake, const struct batch *batch, struct diag *diag)
{
    return data_store(intake, batch, diag);
}

static void note(void *context, const char *text)
{
    data_notice(((struct intake *)context)->data, "%s", text);
}

static bool show_progress(void *context, const char *path, size_t size, double done)
{
    if (((struct intake *)context)->data->is_quiet)
        interrupted = interrupted || terminal_is_interrupted();
    else
        progress_show(path, size, done);
    return !interrupted && !((struct intake *)context)->is_stuck;
}

/* One SQLite file on its way in. */
struct arrival {
    struct intake *intake;
    const struct file *file;
};

static bool admit_run(void *context, struct arena *arena, struct run *run, double done)
{
    const struct arrival *arrival = context;
    const struct file *file = arrival->file;
    if (arrival->intake->relabel)
        arrival->intake->relabel(arena, run, arrival->intake->column);
    return show_progress(arrival->intake, file->path, 0, file->start + done * (file->end - file->start));
}

static void note_arrival(void *arrival, const char *text)
{
    note(((struct arrival *)arrival)->intake, text);
}

/* The user's machines that `db` does not show. A cache that cannot be read gives its own notice later. */
static struct texts machines_elsewhere(struct data *data)
{
    struct texts names = {data->column_machines.items, data->column_machines.count,
                          data->column_machines.count};
    struct machines machines = {0};
    struct diag unused;
    struct db *cache = data->cache && !data->is_cache ? db_open(data->cache, DB_READ, &unused) : NULL;
    if (cache && db_read_machines(cache, &data->arena, &machines, &unused))
        for (size_t i = 0; i < machines.count; i++)
            *PUSH(&data->arena, &names) = machines.items[i]->name;
    db_close(cache);
    return names;
}

static enum merge_result merge_file(void *context, const struct file *file, struct diag *diag)
{
    struct intake *intake = context;
    struct data *data = intake->data;
    if (file->is_in_place && (file->is_member || data->is_cache) && paths_meet(data->cache, file->path)) {
        diag_set(diag, WHOLE_FILE(file->path), "that is the cache itself; --db names another to import into");
        return DATABASE_UNKNOWN;
    }
    bool is_unknown;
    struct db *from = db_open_foreign(file, &is_unknown, diag);
    if (!from)
        return is_unknown ? DATABASE_UNKNOWN : DATABASE_FAILED;
    const struct merge_options how = {.machine = intake->options->machine,
                                      .order = intake->options->order,
                                      .applies_settings = data->applies_settings,
                                      .own_machines = machines_elsewhere(data),
                                      .context = &(struct arrival){intake, file},
                                      .admit = admit_run,
                                      .notice = note_arrival};
    data->db = data->db ? data->db : cache_create(intake->path, diag);
    *PUSH(&data->arena, &data->sources) = arena_copy(&data->arena, file->path);
    const bool ok = data->db && db_merge(data->db, &intake->store, from, &how, diag);
    db_close(from);
    return ok ? DATABASE_STORED : DATABASE_FAILED;
}

static void note_interrupt(int signal_number)
{
    static const char text[] = "\nbenchtop: stopping after this file; another Ctrl-C stops at once\n";
    const int error = errno;
    interrupted = signal_number;
    (void)!write(STDERR_FILENO, text, sizeof text - 1);
    errno = error;
}

static bool keep_waiting(void *unused)
{
    (void)unused;
    return !interrupted;
}

static void recall_order_fields(struct data *data, struct texts *fields)
{
    struct schemas schemas;
    struct diag diag; /* a cache that cannot be read will fail the import with its own message */
    if (data->db && db_read_schemas(data->db, &data->arena, &schemas, &diag))
        for (size_t i = 0; i < schemas.count; i++)
            texts_add_once(&data->arena, fields, schemas.items[i].order_fields);
}

static void finish_placement(struct intake *intake)
{
    struct data *data = intake->data;
    const struct placement *placement = intake->store.placement;
    struct diag diag;
    if (!placement || !data->db || intake->is_stuck || interrupted)
        return;
    if (!db_finish_placement(data->db, &intake->store, &diag)) {
        data_notice(data, "%s", diag.text);
        data->bad_files++;
        return;
    }
    for (size_t i = 0; i < placement->notices.count; i++)
        data_notice(data, "%s", placement->notices.items[i]);
}

bool data_import(struct intake *intake, const struct origin *origin, const struct import_options *options)
{
    struct importer importer = {.arena = &intake->data->arena,
                                .options = options,
                                .expected = intake->data->expected,
                                .hooks = {intake, store_batch, note, note, show_progress, merge_file}};
    struct placement placement = {&intake->data->arena, .is_machine_stated = options->machine,
                                  .is_order_stated = options->order};
    intake->options = options;
    intake->store.placement = intake->relabel ? NULL : &placement;
    recall_order_fields(intake->data, &importer.order_fields);

    /* A second Ctrl-C kills, for a file that takes too long. The explorer has its own handler. */
    const struct sigaction once = {.sa_handler = note_interrupt, .sa_flags = (int)SA_RESETHAND};
    struct sigaction before;
    interrupted = 0;
    if (intake->data->is_cache && intake->data->db)
        db_watch(intake->data->db, keep_waiting, NULL);
    sigaction(SIGINT, intake->data->is_quiet ? NULL : &once, &before);
    if (origin->archive)
        import_bytes(&importer, "samples", origin->archive, origin->archive_size);
    import_paths(&importer, origin->paths.items, origin->paths.count);
    progress_hide();
    finish_placement(intake);
    sigaction(SIGINT, &before, NULL);

    intake->store.placement = NULL;
    intake->data->expected = importer.expected;
    intake->files += importer.stored;
    intake->data->bad_files += importer.failed;
    intake->data->was_interrupted = interrupted;
    return !interrupted;
}

bool data_fail_empty(const struct data *data, struct diag *diag)
{
    if (data->bad_files)
        return FAIL(diag, NOWHERE, "%s", data->is_quiet ? data->notices.items[0] : "");
    return FAIL(diag, NOWHERE, "that holds no runs; if it is a suite's schema, name its reports too");
}
