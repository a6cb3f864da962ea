/* From an origin to machines that are ready to be shown. */
#include <string.h>

#include "db/merge/open_foreign.h"
#include "db/read/catalog.h"
#include "db/read/profile_files.h"
#include "db/write/settings.h"
#include "src/import/format.h"
#include "ui/cli/messages.h"
#include "ui/workspace/compare_sources.h"

/* In a folder, fast.csv comes before slow.csv, whichever is the earlier. */
static void notice_chance_sequence(struct data *data, const struct machine *machine,
                                   const struct texts *paths)
{
    if (machine->basis != BY_IMPORT || machine->order_count < 2)
        return;
    const struct order *last = &machine->orders[machine->order_count - 1];
    if (!text_equal(last->runs->source, last[-1].runs->source) && !texts_have(paths, last->runs->source) &&
        texts_have(&data->sources, last->runs->source) &&
        !compare_by_wording(last[-1].runs->source, last->runs->source))
        data_notice(
            data,
            "\"%s\" is taken to follow \"%s\" only because of where its file lies or when it was written; "
            "name the files oldest first, or say --current and --previous",
            last->label, last[-1].label);
}

/* A shell's wildcard and a sorted archive list hashes alphabetically. Two commits are in alphabetical order
 * by chance half of the time, and three only once in six times, so the notice starts at three. */
static void notice_sorted_hashes(struct data *data, const struct machine *machine)
{
    enum { MIN_ORDERS = 3 };
    bool is_sorted = machine->basis == BY_IMPORT && machine->order_count >= MIN_ORDERS;
    for (size_t i = 0; is_sorted && i < machine->order_count; i++)
        is_sorted = label_hash(&data->arena, machine->orders[i].label) &&
                    (!i || strcmp(machine->orders[i - 1].label, machine->orders[i].label) < 0);
    if (is_sorted)
        data_notice(
            data,
            "the commits of %s have no dates and came in alphabetical order, so %s may not be the newest; "
            "`benchtop import --git DIR` sorts them by ancestry",
            machine->name, machine->orders[machine->order_count - 1].label);
}

static bool load_paths(struct data *data, const struct origin *origin, const struct options *options,
                       struct diag *diag)
{
    struct intake intake = {.data = data, .store.merge = MERGE_BY_PATH};
    if (!data_import(&intake, origin, &options->reading))
        return FAIL(diag, NOWHERE, "interrupted");
    if (!intake.store.counts.runs && !intake.store.counts.profile_files)
        return data_fail_empty(data, diag);
    if (!db_read_machines(data->db, &data->arena, &data->machines, diag))
        return false;
    for (size_t i = 0; !options->run_sets[CURRENT] && i < data->machines.count; i++)
        notice_chance_sequence(data, data->machines.items[i], &origin->paths);
    return true;
}

static bool open_in_memory(struct data *data, const struct origin *origin, bool as_columns,
                           const struct options *options, struct diag *diag)
{
    data->cache = cache_path(&data->arena, options, diag);
    data->applies_settings = options->wants_settings;
    data->db = db_open_in_memory(diag);
    return data->db && (as_columns ? columns_load : load_paths)(data, origin, options, diag);
}

/* Only reading them tells whether two paths hold an order each. */
static bool open_either(struct data *data, const struct origin *origin, const struct options *options,
                        struct diag *diag)
{
    data->holds_notices = true;
    const bool are_columns = open_in_memory(data, origin, true, options, diag) && !data->has_histories;
    data->holds_notices = false;
    for (size_t i = 0; are_columns && !data->is_quiet && i < data->notices.count; i++)
        message_print("%s", data->notices.items[i]);
    if (are_columns || data->was_interrupted)
        return are_columns;
    const bool is_quiet = data->is_quiet;
    data_close(data);
    data->is_quiet = is_quiet;
    return open_in_memory(data, origin, false, options, diag);
}

static bool read_contents(struct data *data, struct diag *diag)
{
    return data->db && db_read_settings(data->db, &data->arena, &data->settings, diag) &&
           db_read_machines(data->db, &data->arena, &data->machines, diag);
}

static bool open_cache(struct data *data, const struct options *options, struct diag *diag)
{
    data->is_cache = true;
    data->cache = cache_path(&data->arena, options, diag);
    data->db = data->cache ? db_open(data->cache, DB_READ, diag) : NULL;
    return read_contents(data, diag);
}

static bool is_one_bundle(const struct origin *origin, const struct options *options)
{
    const struct format *stated = options->reading.format;
    return origin->kind == ORIGIN_HISTORY && origin->paths.count == 1 &&
           (!stated || stated == &sqlite_format) && db_is_bundle(origin->paths.items[0]);
}

static bool open_bundle(struct data *data, const char *path, struct diag *diag)
{
    data->is_read_only = true;
    data->db = db_open_bundle(path, diag);
    *PUSH(&data->arena, &data->sources) = path;
    return read_contents(data, diag) &&
           db_read_profile_files(data->db, &data->arena, &data->profile_files, diag) &&
           (data->machines.count || data->profile_files.count ||
            FAIL(diag, WHOLE_FILE(path), "holds no runs"));
}

/* PATHs can do without the cache, so a fault in it is only a notice. */
static void borrow_settings(struct data *data)
{
    struct diag diag;
    struct db *cache = data->cache ? db_open(data->cache, DB_READ, &diag) : NULL;
    if (data->cache && !(cache && db_read_settings(cache, &data->arena, &data->settings, &diag)))
        data_notice(data, "no settings apply: %s", diag.text);
    db_close(cache);
}

static bool open_paths(struct data *data, const struct origin *origin, const struct options *options,
                       struct diag *diag)
{
    struct settings brought;
    const bool ok = origin->kind == ORIGIN_EITHER
                        ? open_either(data, origin, options, diag)
                        : open_in_memory(data, origin, origin->kind == ORIGIN_COLUMNS, options, diag);
    if (!ok || !db_read_settings(data->db, &data->arena, &brought, diag))
        return false;
    if (origin->paths.count)
        borrow_settings(data);
    for (size_t i = 0; i < brought.count; i++)
        settings_put(&data->settings, &data->arena, &(struct annotation){.setting = brought.items[i]});
    for (size_t i = 0; i < brought.notes.count; i++)
        settings_put(&data->settings, &data->arena, &(struct annotation){.note = brought.notes.items[i]});
    return true;
}

void data_settle(struct data *data, const struct options *options)
{
    struct settings settings = data->settings;
    settings.capacity = settings.count; /* so that it grows in a copy */
    for (size_t i = 0; i < options->directions.count; i++)
        *PUSH(&data->arena, &settings) = options->directions.items[i];
    struct profile_file_entries *profile_files =
        NEW(&data->arena, struct profile_file_entries, 1); /* the data may move */
    *profile_files = data->profile_files;
    for (size_t i = 0; i < data->machines.count; i++) {
        machine_apply_settings(data->machines.items[i], &data->arena, &settings);
        data->machines.items[i]->profile_files = profile_files;
    }
}

bool data_open(struct data *data, const struct origin *origin, const struct options *options,
               struct diag *diag)
{
    const bool is_cache = !origin->paths.count && !origin->archive && origin->kind == ORIGIN_HISTORY;
    const bool ok = is_cache                         ? open_cache(data, options, diag)
                    : is_one_bundle(origin, options) ? open_bundle(data, origin->paths.items[0], diag)
                                                     : open_paths(data, origin, options, diag);
    if (!ok || !db_read_profile_files(data->db, &data->arena, &data->profile_files, diag))
        return false;
    data_settle(data, options);
    for (size_t i = 0; !options->run_sets[CURRENT] && i < data->machines.count; i++)
        notice_sorted_hashes(data, data->machines.items[i]);
    return true;
}

void data_close(struct data *data)
{
    db_close(data->db);
    arena_release(&data->arena);
    *data = (struct data){0};
}
