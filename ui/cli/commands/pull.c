/* `pull`: copies new runs from an LNT server to the cache. */
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "db/write/pulled.h"
#include "src/base/suggest.h"
#include "src/remote/curlrc.h"
#include "src/remote/lnt_client.h"
#include "ui/cli/arrivals.h"
#include "ui/cli/interrupt.h"
#include "ui/cli/job.h"
#include "ui/cli/messages.h"
#include "ui/workspace/import.h"

enum { DEFAULT_TIMEOUT_S = 60, MAX_UNANSWERED = 2, MAX_BAD_REPLIES = 10, MAX_LISTED = 20 };

struct wanted_run {
    const struct server_machine *machine;
    const struct server_run *run;
};

struct pull {
    struct job *job;
    struct lnt_server server;
    struct import_target target;
    const char *cache; /* its path */
    VEC(struct wanted_run) wanted;
    struct texts notices;                           /* printed so far, without their locations */
    size_t known_runs, removed_runs, replaced_runs; /* the first two were not fetched */
    size_t unanswered, bad_replies; /* how many of the latest requests in a row got no reply, or a bad one */

    const char *task; /* for the progress bar */
    double done;      /* from 0 to 1 */
};

/* Called during a request, with the bytes received so far. Returns false to cancel the request. */
static bool show_progress(void *context, size_t bytes)
{
    const struct pull *pull = context;
    char text[256];
    snprintf(text, sizeof text, "%.200s%s%s", pull->task, bytes ? ", " : "",
             bytes ? unit_format((double)bytes, "B").text : "");
    progress_show(text, 0, pull->done);
    return !interrupt_was_caught();
}

/* Counts and prints a failed request for a machine or a run. Returns whether to go on, which one bad page
 * allows, but Ctrl-C, a wish to retry later, or too many failures in a row do not. */
static bool record_answer(struct pull *pull, enum request_result answer, struct diag *diag)
{
    if (interrupt_was_caught() || answer == REQUEST_RETRY_LATER)
        return false;
    if (answer != REQUEST_OK)
        message_print("%s", diag->text);
    pull->job->workspace.bad_files += answer != REQUEST_OK;
    pull->unanswered = answer == REQUEST_FAILED ? pull->unanswered + 1 : 0;
    pull->bad_replies = answer == REQUEST_BAD_REPLY ? pull->bad_replies + 1 : 0;
    return (pull->unanswered < MAX_UNANSWERED && pull->bad_replies < MAX_BAD_REPLIES) ||
           FAIL(diag, NOWHERE, "one request after another fails; pull again later to fetch the rest");
}

static bool fetch_schema_and_machines(struct pull *pull, struct sink *schema,
                                      struct server_machines *machines, struct diag *diag)
{
    struct lnt_reply reply = {0};
    pull->task = "the list of machines";
    const enum request_result answer = lnt_server_get(&pull->server, "schema", &reply, diag);
    bool ok = answer == REQUEST_OK && lnt_read_schema_reply(&reply.source, schema, diag);
    lnt_reply_release(&reply);
    if (answer == REQUEST_NOT_FOUND) {
        message_print("%s", diag->text);
        return FAIL(diag, NOWHERE,
                    "the server has no such suite or database; copy the address of the suite's page");
    }
    ok = ok && lnt_server_get(&pull->server, "machines", &reply, diag) == REQUEST_OK &&
         lnt_read_machines_reply(&reply.source, pull->job->arena, machines, diag);
    lnt_reply_release(&reply);
    return ok;
}

static bool is_called(const struct server_machine *machine, const char *name)
{
    return text_equal(machine->name, name) || text_equal(machine->server_name, name);
}

static bool check_machine_exists(struct arena *arena, const struct server_machines *machines,
                                 const char *name, struct diag *diag)
{
    struct texts all = {0}, similar = {0};
    const char *part = lowercase(arena_copy(arena, name));
    for (size_t i = 0; i < machines->count; i++) {
        const struct server_machine *machine = &machines->items[i];
        if (is_called(machine, name))
            return true;
        *PUSH(arena, &all) = machine->name;
        if (strstr(lowercase(arena_copy(arena, machine->name)), part))
            *PUSH(arena, &similar) = machine->name;
    }
    struct texts named = similar.count ? similar : all;
    named.count = MIN(named.count, MAX_LISTED);
    const char *list = arena_printf(
        arena, "it has %s%s", named.count ? texts_join(arena, &named, ", ") : "none",
        named.count < all.count ? arena_printf(arena, " and %zu more", all.count - named.count) : "");
    return FAIL(diag, NOWHERE, "the server has no machine \"%s\"; %s", name,
                did_you_mean(arena, name, &all, list));
}

static bool keep_named_machines(struct job *job, struct server_machines *machines, struct diag *diag)
{
    const struct texts *names = &job->options->machines;
    for (size_t i = 0; i < names->count; i++)
        if (!check_machine_exists(job->arena, machines, names->items[i], diag))
            return false;
    size_t kept = 0;
    for (size_t i = 0; i < machines->count; i++) {
        bool is_chosen = !names->count;
        for (size_t j = 0; j < names->count; j++)
            is_chosen = is_chosen || is_called(&machines->items[i], names->items[j]);
        if (is_chosen)
            machines->items[kept++] = machines->items[i];
    }
    machines->count = kept;
    return true;
}

/* Adds to `pull->wanted` the new runs within --last (with --all, the others too), and counts the rest. A
 * stale run is wanted however old it is, or else the cache would keep what the server has corrected. */
static bool queue_wanted_runs(struct pull *pull, struct server_machine *machine, struct diag *diag)
{
    struct job *job = pull->job;
    enum pull_state *held = NEW(job->arena, enum pull_state, machine->runs.count);
    if (!db_match_pulled_runs(job->workspace.db, pull->server.address.api, machine, held, diag))
        return false;
    lnt_mark_recent(machine, job->options->last ? job->options->last : SIZE_MAX);
    const size_t wanted_before = pull->wanted.count;
    for (size_t i = 0; i < machine->runs.count; i++) {
        const struct server_run *run = &machine->runs.items[i];
        if (held[i] == PULL_STALE || (run->is_recent && (held[i] == PULL_NEW || job->options->wants_all)))
            *PUSH(job->arena, &pull->wanted) = (struct wanted_run){machine, run};
        else if (held[i] == PULL_REMOVED)
            pull->removed_runs += run->is_recent;
        else
            pull->known_runs += run->is_recent;
    }
    if (pull->wanted.count > wanted_before && !text_equal(machine->name, machine->server_name))
        message_print("several machines are called %s; the one with id %" PRId64 " is stored as \"%s\"",
                      machine->server_name, machine->id, machine->name);
    return true;
}

/* Fetches the machine's list of runs, and queues the wanted ones. Returns whether to go on. */
static bool fetch_run_list(struct pull *pull, struct server_machine *machine, struct diag *diag)
{
    struct arena *arena = pull->job->arena;
    struct lnt_reply reply = {0};
    pull->task = arena_printf(arena, "the list of runs of %s", machine->name);
    enum request_result answer =
        lnt_server_get(&pull->server, arena_printf(arena, "machines/%" PRId64, machine->id), &reply, diag);
    if (answer == REQUEST_OK && !lnt_read_machine_reply(&reply.source, arena, machine, diag))
        answer = REQUEST_BAD_REPLY;
    lnt_reply_release(&reply);
    return record_answer(pull, answer, diag) &&
           (answer != REQUEST_OK || queue_wanted_runs(pull, machine, diag));
}

/* Prints the notices that are new apart from their location, as one about a run tends to hold for all. */
static void print_new_notices(struct pull *pull, const struct sink *sink)
{
    for (size_t i = 0; i < sink->notices.count; i++) {
        const char *notice = sink->notices.items[i];
        const size_t known = pull->notices.count;
        texts_add_once(pull->job->arena, &pull->notices,
                       arena_copy(pull->job->arena, notice + strcspn(notice, " ")));
        if (pull->notices.count > known)
            message_print("%s", notice);
    }
}

static bool store_run(struct pull *pull, const struct sink *sink, const struct server_run *run,
                      struct diag *diag)
{
    print_new_notices(pull, sink);
    return import_batch(&pull->target, &sink->batch, diag) &&
           db_record_pulled_run(pull->job->workspace.db, pull->server.address.api, run,
                                pull->target.store.last_run_id, &pull->replaced_runs, diag);
}

/* Fetches and stores the wanted run at `index`. Returns whether to go on, as record_answer() does. */
static bool fetch_run(struct pull *pull, const char *suite, size_t index, struct diag *diag)
{
    const struct wanted_run *wanted = &pull->wanted.items[index];
    struct lnt_reply reply = {.options.machine = wanted->machine->name};
    struct sink sink = {.arena = &reply.arena};
    pull->task = arena_printf(pull->job->arena, "%s, run %zu of %zu", wanted->machine->name, index + 1,
                              pull->wanted.count);
    pull->done = (double)index / (double)pull->wanted.count;
    enum request_result answer = lnt_server_get(
        &pull->server, arena_printf(pull->job->arena, "runs/%" PRId64, wanted->run->id), &reply, diag);
    if (answer == REQUEST_OK && !lnt_read_run_reply(&reply.source, suite, &sink, diag))
        answer = REQUEST_BAD_REPLY;
    const bool ok = (answer != REQUEST_OK || store_run(pull, &sink, wanted->run, diag)) &&
                    record_answer(pull, answer, diag);
    lnt_reply_release(&reply);
    return ok;
}

static void print_outcome(const struct pull *pull)
{
    const struct store_counts *counts = &pull->target.store.counts;
    const size_t known = pull->known_runs + counts->known, failed = pull->job->workspace.bad_files;
    struct arena *arena = pull->job->arena;
    message_print("%s: %s%s%s%s%s", pull->cache,
                  counts->runs ? arena_printf(arena, "%zu run%s with %zu sample%s stored", counts->runs,
                                              plural(counts->runs), counts->samples, plural(counts->samples))
                               : "nothing new",
                  pull->replaced_runs
                      ? arena_printf(arena, ", %zu replaced as on the server", pull->replaced_runs)
                      : "",
                  known ? arena_printf(arena, ", %zu run%s already there", known, plural(known)) : "",
                  pull->removed_runs ? arena_printf(arena, ", %zu removed run%s left out without --all",
                                                    pull->removed_runs, plural(pull->removed_runs))
                                     : "",
                  failed ? arena_printf(arena, ", %zu request%s failed", failed, plural(failed)) : "");
}

/* Stores the schema, then the wanted runs. The cache is not touched until the server has proved to be LNT. */
static bool pull_suite(struct pull *pull, struct diag *diag)
{
    struct sink schema = {.arena = pull->job->arena, .batch.source = pull->server.address.api};
    struct server_machines machines;
    if (!fetch_schema_and_machines(pull, &schema, &machines, diag) ||
        !import_batch(&pull->target, &schema.batch, diag) ||
        !db_name_pulled_machines(pull->job->workspace.db, pull->job->arena, pull->server.address.api,
                                 &machines, diag) ||
        !keep_named_machines(pull->job, &machines, diag))
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < machines.count; i++) {
        pull->done = (double)i / (double)machines.count;
        ok = fetch_run_list(pull, &machines.items[i], diag);
    }
    for (size_t i = 0; ok && i < pull->wanted.count; i++)
        ok = fetch_run(pull, schema.batch.schemas.items->suite, i, diag);
    print_outcome(pull);
    return ok;
}

static bool run(struct job *job, struct diag *diag)
{
    const struct options *options = job->options;
    if (job->words.count != 1)
        return FAIL(diag, NOWHERE, "pull needs one URL: that of a suite's page on an LNT server");
    if (access(job->words.items[0], F_OK) == 0)
        return FAIL(diag, WHOLE_FILE(job->words.items[0]), "pull takes a URL; `benchtop import` reads files");
    struct pull pull = {
        .job = job,
        .server = {.timeout = options->timeout_s ? options->timeout_s : DEFAULT_TIMEOUT_S,
                   .curlrc = curlrc_connection_options(job->arena),
                   .may_continue = show_progress,
                   .context = &pull},
        .target = {.workspace = &job->workspace, .store.merge = MERGE_APPEND},
        .cache = cache_path(job->arena, options->cache, diag),
    };
    if (!pull.cache || !lnt_address_parse(job->arena, job->words.items[0], &pull.server.address, diag))
        return false;

    interrupt_catch(NULL);
    const bool ok = pull_suite(&pull, diag);
    interrupt_restore();
    progress_hide();
    if (ok && !interrupt_was_caught())
        print_arrivals(job, pull.target.store.counts.runs);
    return interrupt_was_caught() ? FAIL(diag, NOWHERE, "interrupted; pull again to fetch the rest") : ok;
}

const struct command pull_command = {
    .name = "pull",
    .arguments = "URL",
    .summary = "Copy new runs from an LNT server to the cache",
    .topic = TOPIC_STORE,
    .label = "fetch from an LNT server",
    .manual = "benchtop-export",
    .details = "URL is the address of a suite's page, as the browser shows it. Each run is\n"
               "stored as it arrives, so an interrupted pull resumes. A run that the server\n"
               "replaced is replaced here too; a run that you removed stays removed.\n"
               "curl does the fetching, with your proxy settings, ~/.netrc, and the proxy,\n"
               "certificates and credentials of ~/.curlrc.\n",
    .examples = "  benchtop pull https://lnt.example.org/db_default/v4/nts --last 50\n"
                "  benchtop pull https://lnt.example.org/db_default/v4/nts --machine ci-x86\n",
    .flag_groups = FLAGS_CACHE | FLAGS_PULLING,
    .run = run,
};
