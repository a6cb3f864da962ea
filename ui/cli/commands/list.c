/* `list`: a table of machines, runs, tests or the like. Each kind is a row of `listings`. */
#include "src/base/suggest.h"
#include "src/model/profile/profile_lookup.h"
#include "ui/cli/chosen_runs.h"
#include "ui/cli/launch_explorer.h"
#include "ui/cli/output.h"
#include "ui/views/catalog/notes.h"
#include "ui/views/catalog/profile_files.h"
#include "ui/views/catalog/runs.h"
#include "ui/views/catalog/series.h"
#include "ui/views/catalog/settings.h"
#include "ui/views/report/parameters.h"
#include "ui/workspace/open.h"

/* Each of these functions adds the rows of one machine. `runs` are those that --order chooses, at least one.
 */
static bool add_machine(struct job *job, const struct run_list *runs, struct table *table, struct diag *diag)
{
    (void)diag;
    *PUSH(job->arena, &table->rows) = runs->items[0]->order->machine;
    return true;
}

static bool add_runs(struct job *job, const struct run_list *runs, struct table *table, struct diag *diag)
{
    (void)diag;
    for (size_t i = 0; i < runs->count; i++)
        runs_add(job->arena, table, (struct run_row){.run = runs->items[i]});
    return true;
}

static bool add_parameters(struct job *job, const struct run_list *runs, struct table *table,
                           struct diag *diag)
{
    for (size_t i = 0; i < runs->count; i++)
        if (!parameters_add(job->workspace.db, job->arena, table, runs->items[i], diag))
            return false;
    return true;
}

static bool add_tests(struct job *job, const struct run_list *runs, struct table *table, struct diag *diag)
{
    struct series_list list;
    if (job->options->order)
        return FAIL(diag, NOWHERE,
                    "tests and metrics are listed over all orders; `benchtop export` takes --order");
    if (!db_read_series_list(job->workspace.db, job->arena, runs->items[0]->order->machine, &list, diag))
        return false;
    for (size_t i = 0; i < list.count; i++)
        if (selection_matches(&job->options->selection, list.items[i].series.test,
                              list.items[i].series.metric))
            *PUSH(job->arena, &table->rows) = &list.items[i];
    return true;
}

static bool add_metrics(struct job *job, const struct run_list *runs, struct table *table, struct diag *diag)
{
    struct table tests = tests_table();
    if (!add_tests(job, runs, &tests, diag))
        return false;
    metrics_add(job->arena, table, &tests);
    return true;
}

/* Whether `machine` starts with a --machine, or none is given. "" stands for every machine, so it passes. */
static bool machine_is_listed(const struct options *options, const char *machine)
{
    for (size_t i = 0; i < options->machines.count; i++)
        if (starts_with(machine, options->machines.items[i]))
            return true;
    return !options->machines.count || !*machine;
}

static void add_settings(struct job *job, struct table *table)
{
    for (size_t i = 0; i < job->workspace.settings.count; i++)
        if (machine_is_listed(job->options, job->workspace.settings.items[i].machine))
            *PUSH(job->arena, &table->rows) = &job->workspace.settings.items[i];
}

/* Whether --order is a date that means the order with these names. */
static bool is_order_of_date(const struct job *job, const char *machine_name, const char *label)
{
    const struct machine *machine = machines_find(&job->workspace.machines, machine_name);
    return machine && date_means_order(job->options->order, machine_find_order(machine, label));
}

static void add_notes(struct job *job, struct table *table)
{
    const struct notes *notes = &job->workspace.settings.notes;
    for (size_t i = 0; i < notes->count; i++)
        if (machine_is_listed(job->options, notes->items[i].machine) &&
            (!job->options->order || starts_with(notes->items[i].order, job->options->order) ||
             is_order_of_date(job, notes->items[i].machine, notes->items[i].order)))
            *PUSH(job->arena, &table->rows) = &notes->items[i];
}

/* Adds the selected files with any of the `contents`. --order is a prefix, unless a file has it in full. */
static void add_profile_files(struct job *job, struct table *table, uint32_t contents)
{
    const struct options *options = job->options;
    const struct profile_file_entries *entries = &job->workspace.profile_files;
    bool (*matches)(const char *, const char *) =
        profile_files_exist_at(entries, NULL, options->order) ? text_equal : starts_with;
    for (size_t i = 0; i < entries->count; i++) {
        const struct profile_file_entry *entry = &entries->items[i];
        if ((profile_file_contents(entry) & contents) && machine_is_listed(options, entry->machine) &&
            (!options->order || matches(entry->order, options->order) ||
             (matches == starts_with && is_order_of_date(job, entry->machine, entry->order))) &&
            (!options->filter.text || pattern_matches(&options->filter, entry->test)))
            *PUSH(job->arena, &table->rows) = entry;
    }
}

static const struct listing {
    const char *name;
    struct table (*table)(void);
    bool (*add_for_machine)(struct job *job, const struct run_list *runs, struct table *table,
                            struct diag *diag);
    void (*add_all)(struct job *job, struct table *table); /* or this, for rows that need no runs */
    uint32_t contents; /* or this: the HAS_ bits of the profile files to list */
    bool has_tests;    /* so that --filter and --metric apply */
    const char *tab;   /* the explorer's; NULL if no tab shows these rows */
} listings[] = {
    {"machines", machines_table, add_machine, .tab = "Runs"},
    {"runs", runs_table, add_runs, .tab = "Runs"},
    {"tests", tests_table, add_tests, .has_tests = true},
    {"metrics", metrics_table, add_metrics, .has_tests = true},
    {"parameters", parameters_table, add_parameters, .tab = "Runs"},
    {"settings", settings_table, .add_all = add_settings},
    {"notes", notes_table, .add_all = add_notes},
    {"profiles", profile_files_table, .contents = HAS_PROFILE, .has_tests = true, .tab = "Profiles"},
    {"traces", profile_files_table, .contents = HAS_TIMELINE | HAS_TRACES, .has_tests = true,
     .tab = "Traces"},
};

static const struct listing *choose_listing(struct job *job, struct diag *diag)
{
    struct texts names = {0};
    for (const struct listing *listing = listings; listing < listings + COUNT_OF(listings); listing++) {
        if (job->words.count && is_one_of(job->words.items[0], listing->name))
            return listing;
        *PUSH(job->arena, &names) = listing->name;
    }
    const char *choices =
        arena_printf(job->arena, "say what to list: %s", texts_join(job->arena, &names, ", "));
    if (job->words.count)
        diag_set(diag, NOWHERE, "there is no list of \"%s\"; %s", job->words.items[0],
                 did_you_mean(job->arena, job->words.items[0], &names, choices));
    else
        diag_set(diag, NOWHERE, "%s", choices);
    return NULL;
}

static bool check_options(const struct options *options, const struct listing *listing, struct diag *diag)
{
    if (!listing->has_tests && (options->filter.text || options->selection.metrics.count))
        return FAIL(diag, NOWHERE, "--filter and --metric choose tests, so they do not apply to %s",
                    listing->name);
    if (!listing->tab && options->wants_explorer)
        return FAIL(diag, NOWHERE, "the explorer has no list of %s", listing->name);
    return !listing->contents || !options->selection.metrics.count ||
           FAIL(diag, NOWHERE, "--metric does not apply to %s", listing->name);
}

static bool add_rows_of_machines(struct job *job, const struct listing *listing,
                                 const struct input_spec *input, struct table *table, struct diag *diag)
{
    struct machines machines;
    struct run_list runs = {0};
    if (!open_and_select_machines(job, input, &machines, diag))
        return false;
    if (!machines.count && !fail_without_runs(job, diag))
        workspace_notice(&job->workspace, "%s", diag->text);
    else if (!choose_runs(job, &machines, &job->options->orders, &runs, diag))
        return false;
    for (size_t first = 0, end = 0; first < runs.count; first = end) {
        while (end < runs.count && runs.items[end]->order->machine == runs.items[first]->order->machine)
            end++;
        if (!listing->add_for_machine(job, &(struct run_list){runs.items + first, end - first, 0}, table,
                                      diag))
            return false;
    }
    return true;
}

static bool add_rows(struct job *job, const struct listing *listing, const struct input_spec *input,
                     struct table *table, struct diag *diag)
{
    if (listing->add_for_machine)
        return add_rows_of_machines(job, listing, input, table, diag);
    if (listing->contents ? !workspace_open(&job->workspace, input, diag) ||
                                !check_machine_prefixes(job, &job->workspace, diag)
                          : !selected_machines_open(job, input, &(struct selected_machines){0}, diag))
        return false;
    if (listing->contents)
        add_profile_files(job, table, listing->contents);
    else
        listing->add_all(job, table);
    return true;
}

static bool run(struct job *job, struct diag *diag)
{
    const struct listing *listing = choose_listing(job, diag);
    if (!listing || !check_options(job->options, listing, diag))
        return false;
    const struct input_spec input = {.paths = {job->words.items + 1, job->words.count - 1, 0}};
    struct selected_machines machines;
    if (explorer_is_requested(job->options))
        return selected_machines_open(job, &input, &machines, diag) &&
               launch_explorer(job, machines.items, (struct start_screen){.tab = listing->tab}, diag);
    struct table table = listing->table();
    return add_rows(job, listing, &input, &table, diag) && output_table(job, &table, diag);
}

const struct command list_command = {
    .name = "list",
    .arguments = "WHAT [PATH...]",
    .summary = "List the machines, runs, tests or other things that benchtop knows",
    .topic = TOPIC_STORE,
    .label = "machines, runs, tests...",
    .manual = "benchtop-import",
    .details = "WHAT is machines, runs, tests, metrics, parameters, settings, notes, profiles or\n"
               "traces. For machines, runs and parameters, --order A..B is a range.\n"
               "With PATHs, it reads those files or folders and stores nothing. Without any, it\n"
               "reads the cache, which `benchtop import` fills.\n",
    .examples = "  benchtop list machines\n"
                "  benchtop list runs --machine ci-x86\n"
                "  benchtop list tests --filter '^sort/' --format csv\n",
    .flag_groups =
        FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_ONE_ORDER | FLAGS_EXPLORING,
    .run = run,
};
