#include <unistd.h>

#include "src/import/formats.h"
#include "ui/cli/commands/import_git.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"
#include "ui/workspace/import.h"

static struct cell read_count(struct cell_context at)
{
    return count_cell(*(const size_t *)(const void *)((const char *)at.row + at.variant));
}

static struct cell read_bad_files(struct cell_context at)
{
    return count_cell(((const struct import_target *)at.row)->workspace->bad_files);
}

#define COUNT(member) .read = read_count, .variant = offsetof(struct import_target, member)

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

static void add_count(struct arena *arena, struct texts *parts, size_t count, const char *noun,
                      const char *rest)
{
    if (count)
        *PUSH(arena, parts) = arena_printf(arena, "%zu %s%s %s", count, noun, plural(count), rest);
}

static void say_outcome(struct arena *arena, const char *cache, const struct import_target *target)
{
    const struct store_counts *counts = &target->store.counts;
    struct texts parts = {0};
    add_count(arena, &parts, counts->runs, "run",
              arena_printf(arena, "with %zu sample%s stored", counts->samples, plural(counts->samples)));
    add_count(arena, &parts, counts->profile_files, "file", "of profiles or traces stored");
    add_count(arena, &parts, counts->schemas, "schema", "stored");
    add_count(arena, &parts, counts->notes, "note", "stored");
    add_count(arena, &parts, counts->settings, "setting", "stored");
    add_count(arena, &parts, counts->commits, "commit", "stored");
    add_count(arena, &parts, counts->replaced, "earlier run", "replaced");
    add_count(arena, &parts, counts->known, "run", "already there");
    add_count(arena, &parts, counts->known_profile_files, "file", "of profiles or traces already there");
    add_count(arena, &parts, target->workspace->bad_files, "file", "not imported");
    message_print("%s: %s", cache, parts.count ? texts_join(arena, &parts, ", ") : "nothing new");
    if (counts->overruled)
        message_print("the bundle disagrees with %zu of your notes, settings or schemas, and yours stay; "
                      "`benchtop FILE` shows its own",
                      counts->overruled);
    if (counts->joined && target->store.merge == MERGE_UNSTATED)
        message_print("%zu run%s joined an order that had one, and their samples are pooled; "
                      "to correct the earlier run instead, import again with --merge replace",
                      counts->joined, plural(counts->joined));
}

/* A cache that does not exist yet is created once there is something to store. */
static bool open_cache(struct workspace *workspace, const char *path, struct diag *diag)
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
    if (!job->words.count && !options->git)
        return FAIL(diag, NOWHERE, "import needs a file, folder or archive, or - for standard input");
    if (options->git && !git_open(job->arena, options->git, &repository, diag))
        return false;
    const char *cache = cache_path(job->arena, options->cache, diag);
    if (!cache || !open_cache(&job->workspace, cache, diag))
        return false;
    struct import_target target = {.workspace = &job->workspace, .store.merge = options->merge};
    struct import_options reading = options->reading;
    reading.machine = options->machine;
    reading.order = options->order;
    reading.test = options->test;
    const bool is_complete = import_input(&target, &(struct input_spec){.paths = job->words}, &reading);
    if (target.files)
        say_outcome(job->arena, cache, &target);
    if (!is_complete)
        return FAIL(diag, NOWHERE, "interrupted; import again to store the rest");
    if (target.has_cache_failed)
        return FAIL(diag, NOWHERE,
                    "stopped there; once the cache can be written to, import again to store the rest");
    if (options->git && job->workspace.db && !commits_import(job, &repository, diag))
        return false;
    struct table table = TABLE_OF(columns);
    *PUSH(job->arena, &table.rows) = &target;
    return (!options->format && !options->output_path) || output_table(job, &table, &text_output, diag);
}

static void list_formats(void)
{
    puts("\nFormats, recognised by content (see `man benchtop-formats`):");
    for (const struct format *const *format = formats; *format; format++)
        if ((*format)->summary)
            printf("  %-12s %s\n", (*format)->name, (*format)->summary);
}

const struct command import_command = {
    .name = "import",
    .arguments = "PATH...",
    .summary = "Store runs in the cache",
    .details = "A PATH is a file, a folder, an archive, or - for standard input. Each file is\n"
               "stored whole or not at all, and storing it again changes nothing.\n",
    .examples = "  benchtop import reports/\n"
                "  benchtop import --git . --order \"$(git rev-parse HEAD)\" results.csv\n"
                "  benchtop import colleague.btop /srv/lnt/data/lnt.db\n"
                "  ssh builder cat report.json | benchtop import -\n",
    .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_STORING | FLAGS_PRINTING,
    .run = run,
    .explain = list_formats,
};
