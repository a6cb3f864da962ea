#include "ui/cli/commands/export/lnt.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "db/read/catalog.h"
#include "db/read/measurements.h"
#include "db/read/profile_files.h"
#include "src/base/base64.h"
#include "src/export/lnt_report.h"
#include "src/import/lnt/suite.h"
#include "src/import/profiles/lnt_profile.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"

enum { MAX_NAME_PART_BYTES = 64, MAX_LISTED = 8 };

/* What to say of each kind of loss, before the names that it concerns. nts is LNT's default test suite. */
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
    size_t reports, excluded; /* reports written, and excluded runs left out */

    /* For the messages at the end: */
    struct texts suites, aliases, lost[LOSS_COUNT], machines_not_by_number;
    bool lacks_schema, shares_orders; /* some run fits no known suite; some order has several runs */
};

static void add_once(struct exporter *exporter, struct texts *list, const char *text)
{
    texts_add_once(exporter->job->arena, list, arena_copy(exporter->job->arena, text));
}

static bool is_folder(const char *path)
{
    struct stat status;
    return ends_with(path, "/") || (stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

/* Passes if the folder is missing, or has only hidden files. Any other would go to LNT with the reports. */
static bool check_folder_is_empty(const char *path, struct diag *diag)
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

/* `text`, shortened, and with `_` for each character that is not safe in a file name. */
static const char *safe_file_name(struct arena *arena, const char *text)
{
    char *part = arena_copy_part(arena, text, strnlen(text, MAX_NAME_PART_BYTES));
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

/* Adds the report, and the schema of a new suite, to the folder. Reports are numbered so that a shell lists
 * them in the sequence of the runs. */
static bool write_report_file(struct exporter *exporter, const struct lnt_draft *draft, struct diag *diag)
{
    struct arena *arena = draft->arena;
    const struct order *order = draft->run->order;
    const char *suite = draft->suite_name ? draft->suite_name : "SUITE",
               *prefix = safe_file_name(arena, suite);
    const size_t known_suites = exporter->suites.count;
    add_once(exporter, &exporter->suites, suite);
    if (exporter->suites.count > known_suites && draft->suite && !lnt_suite_is_built_in(draft->suite) &&
        !write_in_folder(exporter, arena_printf(arena, "%s.yaml", prefix),
                         lnt_schema_text(arena, draft->suite), diag))
        return false;
    const char *name = arena_printf(arena, "%s-%06zu-%s-%s.json", prefix, exporter->reports + 1,
                                    safe_file_name(arena, order->machine->name),
                                    safe_file_name(arena, lnt_draft_order_label(draft)));
    return write_in_folder(exporter, name, draft->text, diag);
}

static void collect_notices(struct exporter *exporter, const struct lnt_draft *draft)
{
    for (size_t loss = 0; loss < LOSS_COUNT; loss++)
        for (size_t i = 0; i < draft->lost[loss].count; i++)
            add_once(exporter, &exporter->lost[loss], draft->lost[loss].items[i]);
    for (size_t i = 0; i < draft->aliases.count; i++) {
        const struct metric_alias *alias = &draft->aliases.items[i];
        add_once(exporter, &exporter->aliases,
                 arena_printf(draft->arena, "%s%s as %s%s%s%s", alias->metric.name,
                              *alias->metric.unit ? "" : " (no unit)", alias->field,
                              *alias->suffix ? " of \"TEST" : "", alias->suffix, *alias->suffix ? "\"" : ""));
    }
    const struct machine *machine = draft->run->order->machine;
    if (machine->basis != BY_NUMBER)
        add_once(exporter, &exporter->machines_not_by_number, machine->name);
    exporter->lacks_schema |= !draft->suite;
}

/* The state of the choice among one test's profiles, which are visited from the newest back. */
struct candidates {
    const struct profile_file_entry *chosen;
    size_t own_count; /* how many of those visited came in the run's own file */
    bool has_results; /* the report has results of this test */
};

struct profile_choices {
    struct lnt_draft *draft;
    struct interner tests;
    VEC(struct candidates) by_test; /* by the number in `tests` */
};

static struct candidates *find_or_add_test(struct profile_choices *choices, const char *test)
{
    const uint32_t number = intern(choices->draft->arena, &choices->tests, test);
    if (number == choices->by_test.count)
        PUSH(choices->draft->arena, &choices->by_test);
    return &choices->by_test.items[number];
}

/* How many runs came from the file `source`, among `first` and the later runs of its order. */
static size_t count_runs_from(const struct run_entry *first, const char *source)
{
    size_t count = 0;
    for (const struct run_entry *run = first; run < first->order->runs + first->order->run_count; run++)
        count += text_equal(run->source, source);
    return count;
}

/* Chooses `entry` for its test if it is the run's best so far. Best is a profile from the run's own file; if
 * that file had several runs of the order, the Nth newest run gets the Nth newest profile. Next best is the
 * newest profile from a file that had none of the order's runs. */
static void consider_profile(struct profile_choices *choices, const struct profile_file_entry *entry)
{
    const struct run_entry *run = choices->draft->run;
    struct candidates *candidates = find_or_add_test(choices, entry->test);
    if (text_equal(entry->source, run->source)
            ? candidates->own_count++ < count_runs_from(run, run->source)
            : !candidates->chosen && !count_runs_from(run->order->runs, entry->source))
        candidates->chosen = entry;
}

static bool embed_profile(struct job *job, struct lnt_draft *draft, const struct profile_file_entry *entry,
                          struct diag *diag)
{
    size_t size;
    const char *bytes = db_read_profile_file_bytes(job->workspace.db, draft->arena, entry, &size, diag);
    if (bytes)
        *PUSH(draft->arena, &draft->profiles) =
            (struct embedded_profile){entry->test, base64_encode(draft->arena, bytes, size)};
    return bytes != NULL;
}

/* Adds each selected test's LNT profile at the run's order to the draft, whose results must have been read.
 * Lists the order's other profile files as lost. */
static bool embed_profiles(struct job *job, struct lnt_draft *draft, struct diag *diag)
{
    const struct order *order = draft->run->order;
    struct profile_choices choices = {.draft = draft};
    for (size_t i = job->workspace.profile_files.count; i-- > 0;) {
        const struct profile_file_entry *entry = &job->workspace.profile_files.items[i];
        if (!text_equal(entry->order, order->label) || !text_equal(entry->machine, order->machine->name))
            continue;
        if (*entry->test && text_equal(entry->format, LNT_PROFILE_FORMAT))
            consider_profile(&choices, entry);
        else
            texts_add_once(draft->arena, &draft->lost[LOST_PROFILE], entry->format);
    }
    const size_t count = choices.by_test.count;
    for (size_t i = 0; count && i < draft->results.count; i++)
        find_or_add_test(&choices, draft->results.items[i].test)->has_results = true;
    for (size_t i = count; i-- > 0;) {
        const struct candidates *candidates = &choices.by_test.items[i];
        const struct profile_file_entry *entry = candidates->chosen;
        if (entry &&
            (candidates->has_results || selection_matches(&job->options->selection, entry->test, NULL)) &&
            !embed_profile(job, draft, entry, diag))
            return false;
    }
    return true;
}

/* Reads the selected results and the parameters. `was_empty`: no results, and no --filter or --metric. */
static bool read_results(struct job *job, struct lnt_draft *draft, bool *was_empty, struct diag *diag)
{
    struct result_list all;
    if (!db_read_run(job->workspace.db, draft->arena, draft->run, &all, diag))
        return false;
    for (const struct result *result = all.items; result < all.items + all.count; result++)
        if (selection_matches(&job->options->selection, result->test,
                              result->measurement ? result->measurement->metric : NULL))
            *PUSH(draft->arena, &draft->results) = *result;
    *was_empty = !all.count && selection_matches(&job->options->selection, NULL, NULL);
    return db_read_run_parameters(job->workspace.db, draft->arena, draft->run, &draft->parameters, diag);
}

/* Writes the run's report, unless every result is left out: in LNT, an empty one would replace the run. */
static bool export_run(struct exporter *exporter, const struct run_entry *run, struct diag *diag)
{
    struct arena arena = {0};
    struct lnt_draft draft = {.arena = &arena, .schemas = &exporter->schemas, .run = run};
    bool was_empty;
    bool ok = read_results(exporter->job, &draft, &was_empty, diag) &&
              embed_profiles(exporter->job, &draft, diag) && lnt_draft_render(&draft, diag);
    if (ok)
        collect_notices(exporter, &draft);
    if (ok && (draft.entry_count || was_empty)) {
        ok = exporter->folder ? write_report_file(exporter, &draft, diag) : output_open(exporter->job, diag);
        if (ok && !exporter->folder)
            fputs(draft.text, exporter->job->printer.out);
        exporter->reports++;
    }
    arena_release(&arena);
    return ok;
}

static void print_notice_if_any(struct arena *arena, const char *notice, const struct texts *list)
{
    if (list->count)
        message_print("%s: %s", notice, join_first_names(arena, *list, MAX_LISTED));
}

static void print_notices(const struct exporter *exporter)
{
    struct arena *arena = exporter->job->arena;
    print_notice_if_any(arena, "renamed for LNT's suite nts (import and pull restore the names)",
                        &exporter->aliases);
    for (size_t loss = 0; loss < LOSS_COUNT; loss++)
        print_notice_if_any(arena, loss_notices[loss], &exporter->lost[loss]);
    print_notice_if_any(arena, "LNT sorts orders by their digits alone, which will not suit those of",
                        &exporter->machines_not_by_number);
    if (exporter->excluded)
        message_print("left out %zu excluded run%s, which LNT would count like any other", exporter->excluded,
                      plural(exporter->excluded));
    if (exporter->lacks_schema)
        message_print(
            "no known suite has all of these metrics, so they are written as they came, with the order as "
            "llvm_project_revision; if the suite has another order field, import its schema first");
}

/* Prints an `lnt import` for each suite. LNT's default --merge keeps only the last run of an order. */
static void print_import_commands(const struct exporter *exporter)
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
                      safe_file_name(arena, exporter->suites.items[i]));
}

/* Exports the runs and commits the folder, or discards it. Skips excluded runs, but not a lone --order. */
static bool export_runs(struct exporter *exporter, const struct run_list *runs, struct diag *diag)
{
    bool ok = true;
    for (size_t i = 0; ok && i < runs->count; i++) {
        if (exporter->folder)
            progress_show(runs->items[i]->order->label, 0, (double)i / (double)runs->count);
        exporter->shares_orders |= i && runs->items[i]->order == runs->items[i - 1]->order;
        if (runs->items[i]->is_excluded && (runs->count > 1 || !exporter->job->options->order))
            exporter->excluded++;
        else
            ok = export_run(exporter, runs->items[i], diag);
    }
    if (ok)
        return atomic_folder_commit(&exporter->files) || fail_to_write(exporter, diag);
    atomic_folder_discard(&exporter->files);
    return false;
}

bool export_lnt(struct job *job, const struct run_list *runs, struct diag *diag)
{
    const char *path = output_file(job->options);
    if (runs->count > 1 && !path)
        return FAIL(
            diag, NOWHERE,
            "an LNT report holds one run, and there are %zu; name a folder with -o, or pick a run with "
            "--machine and --order",
            runs->count);
    struct exporter exporter = {.job = job,
                                .folder = path && (runs->count > 1 || is_folder(path)) ? path : NULL,
                                .files = {.arena = job->arena, .path = path}};
    if ((exporter.folder && !check_folder_is_empty(exporter.folder, diag)) ||
        !db_read_schemas(job->workspace.db, job->arena, &exporter.schemas, diag) ||
        !export_runs(&exporter, runs, diag))
        return false;
    print_notices(&exporter);
    if (job->options->filter.text || job->options->selection.metrics.count)
        message_print(
            "only the selected tests are in it; in LNT, it would replace the whole run of its order");
    if (exporter.folder && exporter.reports)
        print_import_commands(&exporter);
    return exporter.reports || FAIL(diag, NOWHERE, "nothing is left to write a report of");
}
