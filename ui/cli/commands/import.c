/* `import`: stores files in the cache and, with --git, the commits of their orders. */
#include <unistd.h>

#include "db/write/commits.h"
#include "src/import/formats.h"
#include "src/remote/git.h"
#include "ui/cli/arrivals.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"
#include "ui/workspace/import.h"

static struct cell read_count_at_offset(struct cell_context context)
{
    return count_cell(*(const size_t *)(const void *)((const char *)context.row + context.variant));
}

static struct cell read_bad_files(struct cell_context context)
{
    return count_cell(((const struct import_target *)context.row)->workspace->bad_files);
}

#define COUNT(member) .read = read_count_at_offset, .variant = offsetof(struct import_target, member)

static const struct column columns[] = {
    {"files", "Files", COUNT(files)},
    {"bad_files", "Bad files", .read = read_bad_files},
    {"runs", "Runs", COUNT(store.counts.runs)},
    {"samples", "Samples", COUNT(store.counts.samples)},
    {"schemas", "Schemas", COUNT(store.counts.schemas)},
    {"known_runs", "Known runs", COUNT(store.counts.known)},
    {"replaced_runs", "Replaced runs", COUNT(store.counts.replaced)},
    {"notes", "Notes", COUNT(store.counts.notes)},
    {"settings", "Settings", COUNT(store.counts.settings)},
    {"recordings", "Profiles and traces", COUNT(store.counts.profile_files)},
};

static void add_count_unless_zero(struct arena *arena, struct texts *parts, size_t count, const char *noun,
                                  const char *rest)
{
    if (count)
        *PUSH(arena, parts) = arena_printf(arena, "%zu %s%s %s", count, noun, plural(count), rest);
}

static void print_outcome(struct arena *arena, const char *cache, const struct import_target *target)
{
    const struct store_counts *counts = &target->store.counts;
    struct texts parts = {0};
    add_count_unless_zero(
        arena, &parts, counts->runs, "run",
        arena_printf(arena, "with %zu sample%s stored", counts->samples, plural(counts->samples)));
    add_count_unless_zero(arena, &parts, counts->profile_files, "file", "of profiles or traces stored");
    add_count_unless_zero(arena, &parts, counts->schemas, "schema", "stored");
    add_count_unless_zero(arena, &parts, counts->notes, "note", "stored");
    add_count_unless_zero(arena, &parts, counts->settings, "setting", "stored");
    add_count_unless_zero(arena, &parts, counts->commits, "commit", "stored");
    add_count_unless_zero(arena, &parts, counts->replaced, "earlier run", "replaced");
    add_count_unless_zero(arena, &parts, counts->known, "run", "already there");
    add_count_unless_zero(arena, &parts, counts->known_profile_files, "file",
                          "of profiles or traces already there");
    add_count_unless_zero(arena, &parts, target->workspace->bad_files, "file", "not imported");
    message_print("%s: %s", cache, parts.count ? texts_join(arena, &parts, ", ") : "nothing new");
    if (counts->overruled)
        message_print("the bundle disagrees with %zu of your notes, settings or schemas, and yours stay; "
                      "`benchtop FILE` shows its own",
                      counts->overruled);
    if (counts->pooled && target->store.merge == MERGE_UNSTATED)
        message_print("%zu run%s joined an order that had one, and their samples are pooled; "
                      "to correct the earlier run instead, import again with --merge replace",
                      counts->pooled, plural(counts->pooled));
}

/* Says which of the first `new_count` labels have commits. Only a label with a hash counts as missing. */
static void print_git_outcome(struct job *job, const struct repository *repository,
                              const struct texts *labels, size_t new_count, const struct commits *commits)
{
    struct texts missing = {0};
    size_t found = 0;
    for (size_t i = 0; i < new_count; i++) {
        if (found < commits->count && commits->items[found].label == labels->items[i])
            found++;
        else if (hash_in_label(job->arena, labels->items[i]))
            *PUSH(job->arena, &missing) = labels->items[i];
    }
    if (found)
        message_print("%s: found the commit of %zu order%s", repository->path, found, plural(found));
    if (found && repository->is_shallow)
        workspace_notice(&job->workspace,
                         "%s: a shallow clone does not know their ancestry; `git fetch --unshallow` gets it",
                         repository->path);
    if (missing.count)
        workspace_notice(
            &job->workspace,
            "%s: has no commit for %zu order%s, such as %s; fetch, and run `benchtop import --git` again",
            repository->path, missing.count, plural(missing.count), missing.items[0]);
    else if (new_count && !commits->count)
        workspace_notice(&job->workspace, "%s: no order is a commit's hash or tag there; --order names one",
                         repository->path);
}

/* Stores the commit of each order whose ancestry is not known yet. If there is such an order, and the clone
 * is not shallow, the other orders are looked up again too, since a new branch may have forked their line. */
static bool import_commits(struct job *job, const struct repository *repository, struct diag *diag)
{
    struct db *db = job->workspace.db;
    struct texts labels = {0};
    struct commits commits;
    if (!db_read_order_labels(db, job->arena, false, &labels, diag))
        return false;
    const size_t new_count = labels.count;
    if ((new_count && !repository->is_shallow &&
         !db_read_order_labels(db, job->arena, true, &labels, diag)) ||
        !git_read_commits(job->arena, repository, &labels, &commits, diag) ||
        !db_write_commits(db, &commits, diag))
        return false;
    print_git_outcome(job, repository, &labels, new_count, &commits);
    return true;
}

/* Opens the cache for writing if it exists. A missing one is created once there is something to store. */
static bool open_cache_if_present(struct workspace *workspace, const char *path, struct diag *diag)
{
    workspace->is_cache = true;
    if (access(path, F_OK) != 0)
        return true;
    workspace->db = db_open(path, DB_WRITE, diag);
    return workspace->db != NULL;
}

static bool run(struct job *job, struct diag *diag)
{
    const struct options *options = job->options;
    struct repository repository = {0};
    if (!job->words.count && !options->git_path)
        return FAIL(diag, NOWHERE, "import needs a file, folder or archive, or - for standard input");
    if (options->git_path && !git_open(job->arena, options->git_path, &repository, diag))
        return false;
    const char *cache = cache_path(job->arena, options->cache, diag);
    if (!cache || !open_cache_if_present(&job->workspace, cache, diag))
        return false;
    struct import_target target = {.workspace = &job->workspace, .store.merge = options->merge};
    struct import_options reading = options->reading;
    reading.machine = options->machine;
    reading.order = options->order;
    reading.test = options->test;
    const bool is_complete = import_input(&target, &(struct input_spec){.paths = job->words}, &reading);
    if (target.files)
        print_outcome(job->arena, cache, &target);
    if (!is_complete)
        return FAIL(diag, NOWHERE, "interrupted; import again to store the rest");
    if (target.has_cache_failed)
        return FAIL(diag, NOWHERE,
                    "stopped there; once the cache can be written to, import again to store the rest");
    if (options->git_path && job->workspace.db && !import_commits(job, &repository, diag))
        return false;
    print_arrivals(job, target.store.counts.runs);
    struct table table = TABLE_OF(columns);
    *PUSH(job->arena, &table.rows) = &target;
    return (!options->format && !options->output_path) || output_table(job, &table, diag);
}

static void print_formats(void)
{
    puts("\nFormats, recognised by content (see `man benchtop-formats`):");
    for (const struct format *const *format = formats; *format; format++)
        if ((*format)->summary)
            printf("  %-12s %s\n", (*format)->name, (*format)->summary);
}

const struct command import_command = {
    .name = "import",
    .arguments = "PATH...",
    .summary = "Store results in the cache, a local SQLite file that other commands read",
    .topic = TOPIC_STORE,
    .label = "store results in the cache",
    .manual = "benchtop-import",
    .details = "A PATH is a file, a folder, an archive, or - for standard input. Each file is\n"
               "stored whole or not at all, and a bad file does not keep the others out.\n"
               "Importing a file again changes nothing. A run is stored under a machine (a\n"
               "configuration that is tracked over time) and an order (a revision).\n",
    .examples = "  benchtop import reports/\n"
                "  benchtop import --git . --order \"$(git rev-parse HEAD)\" results.csv\n"
                "  benchtop import colleague.btop /srv/lnt/data/lnt.db\n"
                "  ssh builder cat report.json | benchtop import -\n",
    .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_STORING | FLAGS_PRINTING,
    .run = run,
    .print_more_help = print_formats,
};
