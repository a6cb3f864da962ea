/* `export`: the choice between samples, LNT reports and a bundle, and the table of samples. */
#include <unistd.h>

#include "ui/cli/chosen_runs.h"
#include "ui/cli/commands/export/bundle.h"
#include "ui/cli/commands/export/lnt.h"
#include "ui/cli/output.h"
#include "ui/print/formats.h"
#include "ui/views/history/samples.h"

static bool add_selected_samples(struct job *job, struct arena *arena, const struct run_entry *run,
                                 struct table *table, struct diag *diag)
{
    const struct selection *selection = &job->options->selection;
    struct result_list results;
    if (!db_read_run(job->workspace.db, arena, run, &results, diag))
        return false;
    if (!results.count)
        PUSH(arena, &results); /* a zeroed result gives an empty run its row */
    for (const struct result *result = results.items; result < results.items + results.count; result++)
        if (selection_matches(selection, result->test,
                              result->measurement ? result->measurement->metric : NULL))
            samples_add(arena, table, run, *result);
    return true;
}

/* Prints a run at a time, so that memory never holds more. A failure marks the output as partial. */
static bool stream_samples(struct job *job, const struct run_list *runs, struct diag *diag)
{
    for (size_t i = 0; !job->is_output_partial && i < runs->count; i++) {
        struct arena arena = {0};
        struct table table = samples_table();
        job->is_output_partial = !add_selected_samples(job, &arena, runs->items[i], &table, diag);
        if (!job->is_output_partial)
            print_rows(&job->printer, &table);
        arena_release(&arena);
    }
    return !job->is_output_partial;
}

static bool export_samples(struct job *job, const struct run_list *runs, struct diag *diag)
{
    struct table table = samples_table();
    if (job->options->sorting.column || output_is_human_readable(job)) {
        for (size_t i = 0; i < runs->count; i++)
            if (!add_selected_samples(job, job->arena, runs->items[i], &table, diag))
                return false;
        return output_table(job, &table, diag);
    }
    if (!output_open(job, diag))
        return false;
    print_begin(&job->printer, &(struct preface){.table = &table, .notices = job->workspace.notices});
    if (!stream_samples(job, runs, diag))
        return false;
    print_end(&job->printer);
    return true;
}

static bool run(struct job *job, struct diag *diag)
{
    struct run_list runs;
    struct profile_file_entries profile_files;
    const char *last = job->words.count ? job->words.items[job->words.count - 1] : NULL;
    if (last && !job->options->output_path && is_bundle_name(last) && access(last, F_OK) != 0)
        return FAIL(diag, WHOLE_FILE(last),
                    "there is no such file to read; to write the bundle, put -o before its name");
    if (output_is_bundle(job->options))
        return chosen_profile_files_open(job, &runs, &profile_files, diag) &&
               export_bundle(job, &runs, &profile_files, diag);
    if (!chosen_runs_open(job, &runs, diag))
        return false;
    if (job->options->export_format == EXPORT_LNT)
        return export_lnt(job, &runs, diag);
    return export_samples(job, &runs, diag);
}

const struct command export_command = {
    .name = "export",
    .arguments = "[PATH...]",
    .summary = "Write every sample as CSV, or write a bundle to send to a colleague",
    .topic = TOPIC_STORE,
    .label = "write CSV, or a bundle",
    .manual = "benchtop-export",
    .details = "A bundle is one file with runs, profiles, notes and settings, and with the\n"
               "earlier orders (revisions) that its verdicts need. `benchtop FILE.btop` opens\n"
               "it. -o with .btop, .db or .sqlite writes a bundle, and so does --format sqlite.\n"
               "--format lnt writes LNT reports. `benchtop import` reads CSV and TSV back.\n"
               "--machine and --order may be repeated, and --order A..B is a range.\n"
               "With PATHs, it reads those files or folders and stores nothing. Without any, it\n"
               "reads the cache, which `benchtop import` fills.\n",
    .examples = "  benchtop export old.json new.json -o comparison.btop\n"
                "  benchtop export --machine ci-x86 --last 30 -o regression.btop\n"
                "  benchtop export -o everything.csv\n"
                "  benchtop export --machine ci-x86 --order 1042 --format tsv\n",
    .flag_groups =
        FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_ONE_ORDER | FLAGS_EXPORTING,
    .default_format = &csv_output,
    .writes_export_formats = true,
    .writes_bundles = true,
    .run = run,
};
