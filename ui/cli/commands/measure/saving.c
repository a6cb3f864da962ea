#include "ui/cli/commands/measure/saving.h"

#include <errno.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "db/read/catalog.h"
#include "db/read/profile_files.h"
#include "db/write/settings.h"
#include "src/base/path.h"
#include "src/measure/pairs_batch.h"
#include "ui/cli/commands/export/bundle.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"

static bool check_cache(struct job *job, struct diag *diag)
{
    const char *name = pairs_machine_name(job->arena, job->options->machine);
    struct db *cache = workspace_connect_cache(&job->workspace, DB_READ, diag);
    struct machines machines = {0};
    const bool ok = cache && db_read_machines(cache, job->arena, &machines, diag);
    db_close(cache);
    for (size_t i = 0; ok && i < machines.count; i++)
        if (text_equal(machines.items[i]->name, name) && !machine_has_only_pairs(machines.items[i]))
            return FAIL(diag, NOWHERE, "--save would add pairs to the history of %s; say another --machine",
                        name);
    return ok;
}

static bool check_output_file(struct job *job, const char *path, struct diag *diag)
{
    struct atomic_file trial = {0};
    if (is_stream(path))
        return true;
    if (output_is_bundle(job->options) && access(path, F_OK) == 0)
        return FAIL(diag, WHOLE_FILE(path),
                    "-o would overwrite this file; choose another name, or delete it first");
    if (!atomic_file_open(&trial, job->arena, path))
        return FAIL(diag, WHOLE_FILE(path), "cannot write: %s", strerror(errno));
    atomic_file_discard(&trial);
    return true;
}

bool saving_check(struct job *job, struct diag *diag)
{
    const struct options *options = job->options;
    const char *path = output_file(options);
    if (options->machines.count > 1)
        return FAIL(diag, NOWHERE, "the pairs are measured on one --machine");
    return (!path || check_output_file(job, path, diag)) &&
           (!options->measuring.saves || check_cache(job, diag));
}

static const char *program_text(struct arena *arena, const struct texts *program)
{
    struct texts words = {0};
    for (size_t i = 0; i < program->count; i++)
        *PUSH(arena, &words) = shell_quote(arena, program->items[i]);
    return words.count ? texts_join(arena, &words, " ") : NULL;
}

static struct batch batch_of_results(const struct measuring *measuring, struct paired_comparisons results)
{
    struct job *job = measuring->job;
    const struct pairs_origin origin = {.machine = pairs_machine_name(job->arena, job->options->machine),
                                        .versions = &measuring->versions,
                                        .program = program_text(job->arena, &measuring->spec.program),
                                        .build = measuring->spec.build,
                                        .threshold = criteria_threshold(&job->options->criteria, NULL),
                                        .time = time(NULL),
                                        .seed = measuring->options.seed};
    struct batch batch = {0};
    for (size_t i = 0; i < results.count; i++) {
        batch_add_pairs(job->arena, &batch, &origin, results.items[i]);
        for (size_t j = 0; j < measuring->profiles.count; j++)
            if (measuring->profiles.items[j].comparison == results.items[i])
                batch_add_profiles(job->arena, &batch, &measuring->profiles.items[j]);
    }
    return batch;
}

static bool store_batch(struct db *db, const struct batch *batch, const struct notes *notes,
                        struct diag *diag)
{
    return db && db_store(db, &(struct import_state){.merge = MERGE_APPEND}, batch, diag) &&
           (!notes->count || db_write_settings(db, &(struct settings){.notes = *notes}, diag));
}

static bool save_to_cache(struct job *job, const struct batch *batch, const struct notes *notes,
                          struct diag *diag)
{
    struct db *cache = workspace_connect_cache(&job->workspace, DB_WRITE, diag);
    const bool ok = store_batch(cache, batch, notes, diag);
    const char *path = job->options->cache;
    const char *db_option = path ? arena_printf(job->arena, " --db %s", shell_quote(job->arena, path)) : "";
    db_close(cache);
    for (size_t i = 0; ok && i < batch->runs.count; i += SIDE_COUNT) {
        const char *old = batch->runs.items[i + SIDE_OLD]->order,
                   *new = batch->runs.items[i + SIDE_NEW]->order;
        message_print("saved on %s; `benchtop compare%s @%.*s @%.*s` shows these pairs again",
                      batch->runs.items[i]->machine, db_option, (int)strcspn(old, " "), old,
                      (int)strcspn(new, " "), new);
    }
    return ok;
}

static bool save_to_bundle(struct job *job, struct diag *diag)
{
    const struct machine *machine = job->workspace.machines.items[0];
    struct run_list runs = {0};
    for (size_t i = 0; i < machine->run_count; i++)
        *PUSH(job->arena, &runs) = &machine->runs[i];
    const bool ok = export_bundle(job, &runs, &job->workspace.profile_files, diag);
    if (job->output.out)
        atomic_file_discard(&job->output);
    return ok;
}

static void report_failure_to_save(struct job *job, const struct diag *diag)
{
    message_print("%s", diag->text);
    job->workspace.bad_files++;
}

static void set_output_path(struct job *job, const char *path)
{
    struct options *options = memcpy(NEW(job->arena, struct options, 1), job->options, sizeof *options);
    options->output_path = path;
    job->options = options;
}

/* For a.btop, the first of a.incomplete.btop, a.incomplete-2.btop and so on that does not exist. */
static const char *incomplete_bundle_path(struct arena *arena, const char *path)
{
    const char *dot = strrchr(path, '.'), *extension = dot && !strchr(dot, '/') ? dot : "";
    const int stem_length = (int)(strlen(path) - strlen(extension));
    const char *unused = arena_printf(arena, "%.*s.incomplete%s", stem_length, path, extension);
    struct stat status;
    for (size_t i = 2; lstat(unused, &status) == 0; i++)
        unused = arena_printf(arena, "%.*s.incomplete-%zu%s", stem_length, path, i, extension);
    return unused;
}

/* Leaves the name that -o gives to the search that goes on from this one. */
static void rename_incomplete_bundle(struct job *job)
{
    const char *path = output_file(job->options);
    if (!path || is_stream(path) || !output_is_bundle(job->options))
        return;
    set_output_path(job, incomplete_bundle_path(job->arena, path));
    message_print("the search is incomplete, so its bundle goes to %s instead of %s",
                  job->options->output_path, path);
}

static void save(const struct measuring *measuring, const struct batch *batch, const struct notes *notes)
{
    struct job *job = measuring->job;
    struct diag diag;
    if (measuring_can_resume(measuring))
        rename_incomplete_bundle(job);
    if (job->options->measuring.saves && !save_to_cache(job, batch, notes, &diag))
        report_failure_to_save(job, &diag);
    if (output_is_bundle(job->options) && !save_to_bundle(job, &diag))
        report_failure_to_save(job, &diag);
}

/* Calls the orders by their versions alone, since nothing else is in the workspace. */
static void show_as_columns(struct machine *machine, const struct versions *versions,
                            struct paired_comparisons results)
{
    machine->has_columns = true;
    for (size_t i = 0; i < machine->order_count; i++)
        machine->orders[i].label =
            versions->items[results.items[i / SIDE_COUNT]->versions[i % SIDE_COUNT]].label;
}

bool saving_store(const struct measuring *measuring, struct diag *diag)
{
    struct job *job = measuring->job;
    struct workspace *workspace = &job->workspace;
    const struct paired_comparisons results = measuring_results(measuring);
    const struct batch batch = batch_of_results(measuring, results);
    const struct notes notes =
        notes_of_findings(job->arena, &batch, &measuring->bisection, &measuring->versions);
    for (size_t i = 0; i < notes.count; i++)
        settings_put(&workspace->settings, &workspace->arena, &(struct annotation){.note = notes.items[i]});
    workspace->options.directions = (struct settings){0}; /* the metrics have them already */
    workspace->db = db_open_in_memory(diag);
    if (!store_batch(workspace->db, &batch, &notes, diag) ||
        !db_read_machines(workspace->db, &workspace->arena, &workspace->machines, diag) ||
        !db_read_profile_files(workspace->db, &workspace->arena, &workspace->profile_files, diag))
        return false;
    workspace_apply_settings(workspace);
    if (results.items[0]->pairs)
        save(measuring, &batch, &notes);
    else if (job->options->measuring.saves || output_is_bundle(job->options))
        message_print("no pair was measured, so nothing is saved");
    if (output_is_bundle(
            job->options)) /* the bundle has taken the file, so the table goes to standard output */
        set_output_path(job, NULL);
    show_as_columns(workspace->machines.items[0], &measuring->versions, results);
    return true;
}
