#include "ui/cli/commands/export/bundle.h"

#include <unistd.h>

#include "ui/cli/messages.h"
#include "ui/cli/output.h"
#include "ui/workspace/bundle/bundle.h"

static bool write_and_commit_bundle(struct job *job, const struct bundle *bundle, struct diag *diag)
{
    if (!output_open(job, diag))
        return false;
    if (isatty(fileno(job->printer.out)))
        return FAIL(diag, NOWHERE, "a bundle is not text; say -o FILE");
    return bundle_write(bundle, &job->workspace, job->printer.out, diag) && output_commit(job, diag);
}

bool export_bundle(struct job *job, const struct run_list *runs,
                   const struct profile_file_entries *profile_files, struct diag *diag)
{
    const struct bundle_request request = {.runs = *runs,
                                           .profile_files = *profile_files,
                                           .selection = job->options->selection,
                                           .omits_history = job->options->omits_history,
                                           .columns = columns_of_two_paths(job->arena, &job->workspace),
                                           .path = output_file(job->options)};
    struct bundle bundle;
    bool ok = bundle_make(&bundle, &job->workspace, &request, diag);
    progress_hide();
    ok = ok && write_and_commit_bundle(job, &bundle, diag);
    db_close(bundle.db);
    if (ok && job->output.target)
        message_print("%s: %s", request.path, bundle_contents_text(job->arena, &bundle));
    return ok;
}
