#include "ui/cli/commands/export/lnt.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "db/read/catalog.h"
#include "db/read/measurements.h"
#include "src/import/lnt/suite.h"
#include "ui/cli/commands/export/lnt_profiles.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"

enum { NAME_PART_LIMIT = 64, MAX_NAMED = 8 };

/* The metrics concerned follow each. */
static const char *const loss_notices[LOSS_COUNT] = {
    [LOST_METRIC] =
        ("nts has only seconds, bytes and scores; `benchtop set` a unit or a direction, or import "
         "the schema of a suite that defines what was left out"),
    [LOST_STATUS] = "left out skipped results, and failed ones that the suite has no status for, of",
    [LOST_SPREAD] = "LNT has no summaries, so each is one sample, without its n and stddev, of",
    [LOST_HASH] = "left out the binaries' hashes, which have no field in suite",
    [LOST_PROFILE] = "LNT takes only its own profiles, each tied to a test; left out files in the format",
};

struct exporter {
    struct job *job;
    const char *folder; /* NULL when the one report is the job's output */
    struct atomic_folder files;
    struct schemas schemas;
    size_t reports, excluded;

    struct texts suites, stand_ins, lost[LOSS_COUNT], unsorted_machines;
    bool lacks_schema, shares_orders;
};

static void remember(struct exporter *exporter, struct texts *list, const char *text)
{
    texts_add_once(exporter->job->arena, list, arena_copy(exporter->job->arena, text));
}

static bool is_folder(const char *path)
{
    struct stat status;
    return ends_with(path, "/") || (stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

/* Whatever lies in the folder would go to LNT along with the reports. */
static bool check_folder(const char *path, struct diag *diag)
{
    DIR *folder = opendir(path);
    if (!folder)
        return errno == ENOENT ||
               FAIL(diag, WHOLE_FILE(path), "cannot make a folder for the reports: %s", strerror(errno));
    const struct dirent *entry = readdir(folder);
    while (entry && *entry->d_name == '.')
        entry = readdir(folder);
    const bool is_empty = !entry;
    closedir(folder);
    return is_empty ||
           FAIL(diag, WHOLE_FILE(path), "the folder is not empty; name a new one for the reports");
}

static const char *name_part(struct arena *arena, const char *text)
{
    char *part = arena_copy_part(arena, text, strnlen(text, NAME_PART_LIMIT));
    for (char *at = part; *at; at++)
        if (!is_letter(*at) && !is_digit(*at) && (at == part || !strchr(".-", *at)))
            *at = '_';
    return part;
}

static bool fail_to_write(const struct exporter *exporter, struct diag *diag)
{
    return FAIL(diag, WHOLE_FILE(exporter->folder), "cannot write: %s", strerror(errno));
}

static bool write_in_folder(struct exporter *exporter, const char *name, const char *text, struct diag *diag)
{
    return atomic_folder_add(&exporter->files, name, text) || fail_to_write(exporter, diag);
}

/* Files are numbered so that a shell lists them in the sequence of the runs. */
static bool file_away(struct exporter *exporter, const struct lnt_draft *draft, struct diag *diag)
{
    struct arena *arena = draft->arena;
    const struct order *order = draft->run->order;
    const char *suite = draft->suite_name ? draft->suite_name : "SUITE", *prefix = name_part(arena, suite);
    const size_t known_suites = exporter->suites.count;
    remember(exporter, &exporter->suites, suite);
    if (exporter->suites.count > known_suites && draft->suite && !lnt_suite_is_built_in(draft->suite) &&
        !write_in_folder(exporter, arena_printf(arena, "%s.yaml", prefix),
                         lnt_schema_text(arena, draft->suite), diag))
        return false;
    const char *name =
        arena_printf(arena, "%s-%06zu-%s-%s.json", prefix, exporter->reports + 1,
                     name_part(arena, order->machine->name), name_part(arena, lnt_draft_label(draft)));
    return write_in_folder(exporter, name, draft->text, diag);
}

static bool print_report(struct job *job, const struct lnt_draft *draft, struct diag *diag)
{
    if (!output_open(job, &json_output, diag))
        return false;
    fputs(draft->text, job->printer.out);
    return true;
}

static void take_notes(struct exporter *exporter, const struct lnt_draft *draft)
{
    for (size_t loss = 0; loss < LOSS_COUNT; loss++)
        for (size_t i = 0; i < draft->lost[loss].count; i++)
            remember(exporter, &exporter->lost[loss], draft->lost[loss].items[i]);
    for (size_t i = 0; i < draft->stand_ins.count; i++) {
        const struct stand_in *stand_in = &draft->stand_ins.items[i];
        remember(exporter, &exporter->stand_ins,
                 arena_printf(draft->arena, "%s%s as %s%s%s%s", stand_in->metric.name,
                              *stand_in->metric.unit ? "" : " (no unit)", stand_in->field,
                              *stand_in->suffix ? " of \"TEST" : "", stand_in->suffix,
                              *stand_in->suffix ? "\"" : ""));
    }
    const struct machine *machine = draft->run->order->machine;
    if (machine->basis != BY_NUMBER)
        remember(exporter, &exporter->unsorted_machines, machine->name);
    exporter->lacks_schema = exporter->lacks_schema || !draft->suite;
}

static bool read_chosen(struct job *job, struct lnt_draft *draft, bool *was_empty, struct diag *diag)
{
    struct result_list all;
    if (!db_read_run(job->workspace.db, draft->arena, draft->run, &all, diag))
        return false;
    for (const struct result *result = all.items; result < all.items + all.count; result++)
        if (selection_holds(&job->options->selection, result->test,
                            result->measurement ? result->measurement->metric : NULL))
            *PUSH(draft->arena, &draft->results) = *result;
    *was_empty = !all.count && selection_holds(&job->options->selection, NULL, NULL);
    return db_read_parameters(job->workspace.db, draft->arena, draft->run, &draft->parameters, diag);
}

/* A run of which nothing is left gets no report: in LNT, an empty one would replace the whole one. */
static bool export_run(struct exporter *exporter, const struct run_entry *run, struct diag *diag)
{
    struct arena arena = {0};
    struct lnt_draft draft = {.arena = &arena, .schemas = &exporter->schemas, .run = run};
    bool was_empty;
    bool ok = read_chosen(exporter->job, &draft, &was_empty, diag) &&
              lnt_draft_embed(exporter->job, &draft, diag) && lnt_draft_write(&draft, diag);
    if (ok)
        take_notes(exporter, &draft);
    if (ok && (draft.entry_count || was_empty)) {
        ok = exporter->folder ? file_away(exporter, &draft, diag) : print_report(exporter->job, &draft, diag);
        exporter->reports++;
    }
    arena_release(&arena);
    return ok;
}

static void say_list(struct arena *arena, const char *notice, const struct texts *list)
{
    const struct texts named = {list->items, MIN(list->count, MAX_NAMED), 0};
    if (list->count)
        message_print(
            "%s: %s%s", notice, texts_join(arena, &named, ", "),
            named.count < list->count ? arena_printf(arena, " and %zu more", list->count - named.count) : "");
}

static void say_notices(const struct exporter *exporter)
{
    struct arena *arena = exporter->job->arena;
    say_list(arena, "renamed for LNT's suite nts (import and pull restore the names)", &exporter->stand_ins);
    for (size_t loss = 0; loss < LOSS_COUNT; loss++)
        say_list(arena, loss_notices[loss], &exporter->lost[loss]);
    say_list(arena, "LNT sorts orders by their digits alone, which will not suit those of",
             &exporter->unsorted_machines);
    if (exporter->excluded)
        message_print("left out %zu excluded run%s, which LNT would count like any other", exporter->excluded,
                      plural(exporter->excluded));
    if (exporter->lacks_schema)
        message_print(
            "no known suite has all of these metrics, so they are written as they came, with the order as "
            "llvm_project_revision; if the suite has another order field, import its schema first");
}

/* LNT's usual --merge would keep only the last run of an order. */
static void say_next_step(const struct exporter *exporter)
{
    struct arena *arena = exporter->job->arena;
    const char *folder = shell_quote(arena, exporter->folder),
               *slash = ends_with(exporter->folder, "/") ? "" : "/";
    message_print("%s: %zu report%s written, for", exporter->folder, exporter->reports,
                  plural(exporter->reports));
    for (size_t i = 0; i < exporter->suites.count; i++)
        message_print("  lnt import INSTANCE --testsuite %s%s --select-machine update %s%s%s-*.json",
                      shell_quote(arena, exporter->suites.items[i]),
                      exporter->shares_orders ? " --merge append" : "", folder, slash,
                      name_part(arena, exporter->suites.items[i]));
}

static bool export_runs(struct exporter *exporter, const struct run_entry *const *runs, size_t count,
                        struct diag *diag)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (exporter->folder)
            progress_show(runs[i]->order->label, 0, (double)i / (double)count);
        exporter->shares_orders = exporter->shares_orders || (i && runs[i]->order == runs[i - 1]->order);
        if (runs[i]->is_excluded && (count > 1 || !exporter->job->options->order))
            exporter->excluded++;
        else
            ok = export_run(exporter, runs[i], diag);
    }
    if (ok)
        return atomic_folder_commit(&exporter->files) || fail_to_write(exporter, diag);
    atomic_folder_discard(&exporter->files);
    return false;
}

bool export_lnt(struct job *job, const struct run_entry *const *runs, size_t count, struct diag *diag)
{
    const char *path = output_file(job->options);
    if (count > 1 && !path)
        return FAIL(
            diag, NOWHERE,
            "an LNT report holds one run, and there are %zu; name a folder with -o, or pick a run with "
            "--machine and --order",
            count);
    struct exporter exporter = {.job = job,
                                .folder = path && (count > 1 || is_folder(path)) ? path : NULL,
                                .files = {.arena = job->arena, .path = path}};
    if ((exporter.folder && !check_folder(exporter.folder, diag)) ||
        !db_read_schemas(job->workspace.db, job->arena, &exporter.schemas, diag) ||
        !export_runs(&exporter, runs, count, diag))
        return false;
    say_notices(&exporter);
    if (job->options->filter.text || job->options->selection.metrics.count)
        message_print(
            "only the selected tests are in it; in LNT, it would replace the whole run of its order");
    if (exporter.folder && exporter.reports)
        say_next_step(&exporter);
    return exporter.reports || FAIL(diag, NOWHERE, "nothing is left to write a report of");
}
