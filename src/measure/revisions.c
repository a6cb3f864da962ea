#include "src/measure/revisions.h"

#include "src/measure/program/checkout_paths.h"

static const struct step_result built = {STEP_DONE, NULL, NULL};

static void take_notices(const struct revisions *revisions)
{
    const struct texts *notices = checkouts_notices(revisions->checkouts);
    for (size_t i = 0; i < notices->count; i++)
        texts_add_once(revisions->arena, &revisions->steps->status->notices, notices->items[i]);
}

bool revisions_open(struct revisions *revisions, struct diag *diag)
{
    const struct runner_spec *spec = revisions->steps->spec;
    if (!spec->program.count)
        return FAIL(diag, NOWHERE, "name the program to measure, after --");
    revisions->checkouts =
        checkouts_open(revisions->arena, spec->range, spec->is_bisection, spec->build, diag);
    if (revisions->checkouts)
        take_notices(revisions);
    return revisions->checkouts;
}

static bool continue_copying(void *steps, size_t bytes)
{
    (void)bytes;
    return steps_continue(steps, 0);
}

static struct step_result copy_version(const struct revisions *revisions, size_t version, struct arena *arena)
{
    struct steps *steps = revisions->steps;
    struct diag diag;
    if (steps_begin(steps, RUNNER_CHECKING_OUT, version) &&
        checkouts_copy(revisions->checkouts, version, continue_copying, steps, &diag)) {
        take_notices(revisions);
        return built;
    }
    if (steps->status->stop_cause)
        return steps_stopped(steps);
    return (struct step_result){STEP_FAILED,
                                .reason = arena_printf(arena, "could not be checked out: %s", diag.text)};
}

static struct step_result run_build_command(const struct revisions *revisions, size_t version,
                                            struct arena *arena)
{
    struct steps *steps = revisions->steps;
    if (!steps_begin(steps, RUNNER_BUILDING, version))
        return steps_stopped(steps);
    const struct texts words = shell_arguments(arena, steps->spec->build);
    const struct invocation shell =
        invocation_in_copy(arena, &words, checkouts_folder(revisions->checkouts, version));
    const struct launch launch = {
        shell.folder, shell.file, words, &shell.variables, {TO_OUTPUT_FILE, TO_OUTPUT_FILE}};
    struct launch_report report;
    const struct step_result result = steps_run(steps, &launch, arena, &report);
    steps->status->builds += result.status != STEP_STOPPED;
    return result;
}

struct step_result revisions_build(const struct revisions *revisions, size_t version, struct arena *arena)
{
    const enum build_state state = checkouts_build_state(revisions->checkouts, version);
    if (state != BUILD_UNTRIED)
        return state == BUILD_DONE
                   ? built
                   : (struct step_result){STEP_FAILED, .reason = "failed in an earlier search"};
    struct step_result result = copy_version(revisions, version, arena);
    if (result.status != STEP_DONE)
        return result;
    if (revisions->steps->spec->build)
        result = run_build_command(revisions, version, arena);
    if (result.status != STEP_STOPPED)
        checkouts_record_build(revisions->checkouts, version,
                               result.status == STEP_DONE ? BUILD_DONE : BUILD_FAILED);
    return result;
}

static struct copy_paths paths_of(const struct revisions *revisions, size_t version)
{
    struct checkouts *checkouts = revisions->checkouts;
    return (struct copy_paths){checkouts_user_root(checkouts), checkouts_root(checkouts, version),
                               checkouts_folder(checkouts, version)};
}

struct invocation revisions_invocation(const struct revisions *revisions, size_t version)
{
    const struct copy_paths paths = paths_of(revisions, version);
    return invocation_of_revision(revisions->arena, &revisions->steps->spec->program, &paths,
                                  &revisions->steps->status->notices);
}

const char *revisions_explain_failure(const struct revisions *revisions, size_t version, bool has_program,
                                      const char *reason, struct arena *arena)
{
    const struct runner_spec *spec = revisions->steps->spec;
    const struct copy_paths paths = paths_of(revisions, version);
    const char *missing = find_file_missing_from_copy(arena, &spec->program, &paths);
    const char *remedy = spec->build                             ? "the --build command must make it"
                         : texts_have(&spec->program, "--build") ? "put --build before --"
                                                                 : "say how to make it with --build";
    const bool may_be_newer = has_program && version + 1 < checkouts_versions(revisions->checkouts)->count;
    if (!has_program && strpbrk(spec->program.items[0], BLANKS))
        return arena_printf(
            arena, "%s; no shell splits the program, so drop the quotes or put sh -c before them", reason);
    if (missing && may_be_newer)
        return arena_printf(arena,
                            "%s; this revision lacks %s; if git ignores that file, %s; if a later commit "
                            "added it, run a copy from outside your checkout",
                            reason, missing, remedy);
    if (missing)
        return arena_printf(arena,
                            "%s; your checkout has %s, but this revision's copy has only what git tracks; %s",
                            reason, missing, remedy);
    return has_program || !strchr(spec->program.items[0], '/')
               ? reason
               : arena_printf(arena, "%s; %s", reason, remedy);
}
