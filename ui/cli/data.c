#include "ui/cli/data.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "db/catalog.h"
#include "src/import/import.h"
#include "ui/cli/say.h"
#include "ui/tui/terminal.h"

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

void data_notice(struct data *data, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *text = arena_vprintf(&data->arena, format, args);
    va_end(args);
    *PUSH(&data->arena, &data->notices) = text;
    if (!data->is_quiet)
        say("%s", text);
}

/* A folder that cannot be made shows when the file in it cannot be opened. */
static void make_parents(struct arena *arena, const char *path)
{
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(arena_copy_part(arena, path, (size_t)(slash - path)), 0777);
}

static bool store_batch(void *context, const struct batch *batch, struct diag *diag)
{
    struct intake *intake = context;
    struct data *data = intake->data;
    if (!data->db) {
        make_parents(&data->arena, intake->path);
        data->db = db_open(intake->path, DB_WRITE, diag);
    }
    *PUSH(&data->arena, &data->sources) = arena_copy(&data->arena, batch->source);
    return data->db && db_store(data->db, &intake->store, batch, diag);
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
    return !interrupted;
}

static void note_interrupt(int signal_number)
{
    interrupted = signal_number;
}

static void recall_order_fields(struct data *data, struct texts *fields)
{
    struct schemas schemas;
    struct diag diag; /* a cache that cannot be read will fail the import with its own message */
    if (data->db && db_read_schemas(data->db, &data->arena, &schemas, &diag))
        for (size_t i = 0; i < schemas.count; i++)
            texts_add_once(&data->arena, fields, schemas.items[i].order_fields);
}

bool data_import(struct intake *intake, const struct origin *origin, const struct import_options *options)
{
    struct importer importer = {.arena = &intake->data->arena,
                                .options = options,
                                .hooks = {intake, store_batch, note, note, show_progress}};
    recall_order_fields(intake->data, &importer.order_fields);

    /* A second Ctrl-C kills, for a file that takes too long. The explorer has its own handler. */
    const struct sigaction once = {.sa_handler = note_interrupt, .sa_flags = (int)SA_RESETHAND};
    struct sigaction before;
    interrupted = 0;
    sigaction(SIGINT, intake->data->is_quiet ? NULL : &once, &before);
    if (origin->archive)
        import_bytes(&importer, "samples", origin->archive, origin->archive_size);
    import_paths(&importer, origin->paths.items, origin->paths.count);
    sigaction(SIGINT, &before, NULL);

    progress_hide();
    intake->files += importer.stored;
    intake->data->bad_files += importer.failed;
    return !interrupted;
}

static bool open_in_memory(struct data *data, const struct origin *origin, const struct options *options,
                           struct diag *diag)
{
    struct intake intake = {.data = data, .store.merge = MERGE_BY_PATH};
    data->db = db_open(NULL, DB_WRITE, diag);
    if (!data->db)
        return false;
    if (!data_import(&intake, origin, &options->reading))
        return FAIL(diag, NOWHERE, "interrupted");
    if (intake.store.counts.runs)
        return true;
    if (data->bad_files)
        return FAIL(diag, NOWHERE, "%s", data->is_quiet ? data->notices.items[0] : "");
    return FAIL(diag, NOWHERE, "that holds a suite's schema but no runs; name its reports too");
}

static bool open_cache(struct data *data, const struct options *options, struct diag *diag)
{
    const char *path = cache_path(&data->arena, options, diag);
    data->db = path ? db_open(path, DB_READ, diag) : NULL;
    return data->db != NULL;
}

static bool is_among(const struct texts *paths, const char *path)
{
    for (size_t i = 0; i < paths->count; i++)
        if (text_equal(paths->items[i], path))
            return true;
    return false;
}

/* In a folder, after.csv comes before before.csv. */
static void notice_chance_sequence(struct data *data, const struct machine *machine,
                                   const struct texts *paths)
{
    if (machine->basis != BY_IMPORT || machine->order_count < 2)
        return;
    const struct order *last = &machine->orders[machine->order_count - 1];
    if (!text_equal(last->runs->source, last[-1].runs->source) && !is_among(paths, last->runs->source))
        data_notice(data,
                    "\"%s\" is taken to follow \"%s\" only because of where its file lies; "
                    "name the files oldest first, or say --current and --previous",
                    last->label, last[-1].label);
}

static void apply_directions(const struct machine *machine, const struct options *options)
{
    for (size_t i = 0; i < options->directions.count; i++)
        for (size_t j = 0; j < machine->quantity_count; j++)
            if (quantity_is_called(&machine->quantities[j], options->directions.items[i].metric))
                machine->quantities[j].better = options->directions.items[i].better;
}

bool data_open(struct data *data, const struct origin *origin, const struct options *options,
               struct diag *diag)
{
    const bool is_cache = !origin->paths.count && !origin->archive;
    if (!(is_cache ? open_cache(data, options, diag) : open_in_memory(data, origin, options, diag)) ||
        !db_read_machines(data->db, &data->arena, &data->machines, diag))
        return false;
    for (size_t i = 0; i < data->machines.count; i++) {
        apply_directions(data->machines.items[i], options);
        if (!is_cache && !options->picks[CURRENT])
            notice_chance_sequence(data, data->machines.items[i], &origin->paths);
    }
    return true;
}

void data_close(struct data *data)
{
    db_close(data->db);
    arena_release(&data->arena);
    *data = (struct data){0};
}
