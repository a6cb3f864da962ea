#include "src/remote/git_process.h"

#include "src/base/text.h"

enum { MAX_OUTPUT_BYTES = 1 << 30 }; /* the ancestry of ten million commits */

static const char *const environment_changes[] = {
    GIT_REPOSITORY_VARIABLES, "GIT_OPTIONAL_LOCKS=0",

    /* A partial clone fetches each object that it lacks, with whatever ssh command or helper its
     * configuration names. A git that is too old for the first variable starts the fetch, and the second
     * denies it every transport. */
    "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", NULL};

static const char *const *command_line(struct arena *arena, const struct git_call *call,
                                       const char *const *arguments)
{
    const char *const start[] = {
        "git", "-C", call->folder, "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"};
    struct texts words = {0};
    for (size_t i = 0; i < COUNT_OF(start); i++)
        *PUSH(arena, &words) = start[i];
    if (call->git_dir) {
        *PUSH(arena, &words) = arena_printf(arena, "--git-dir=%s", call->git_dir);
        *PUSH(arena, &words) = "--work-tree=."; /* the one that a removed submodule configures is gone */
    }
    for (; *arguments; arguments++)
        *PUSH(arena, &words) = *arguments;
    *PUSH(arena, &words) = NULL;
    return words.items;
}

char *git_run(struct arena *arena, struct git_call *call, const char *const *arguments, struct diag *diag)
{
    struct process_result *result = &call->result;
    const struct process git = {.arguments = command_line(arena, call, arguments),
                                .input = call->input,
                                .input_size = call->input_size,
                                .variables = environment_changes,
                                .max_output_bytes = MAX_OUTPUT_BYTES,
                                .on_progress = call->on_progress,
                                .context = call->context};
    if (!process_run(arena, &git, result, diag))
        result->status = -1;
    else if (result->status)
        diag_set(diag, WHOLE_FILE(call->folder), "git says: %.*s", (int)strcspn(result->errors, "\n"),
                 result->errors);
    return result->status ? NULL : result->output;
}

char *git_line(char *output)
{
    if (output && ends_with(output, "\n"))
        output[strlen(output) - 1] = '\0';
    return output;
}
