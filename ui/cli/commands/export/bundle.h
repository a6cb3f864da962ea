/* `export --format sqlite`. */
#ifndef BENCHTOP_EXPORT_BUNDLE_H
#define BENCHTOP_EXPORT_BUNDLE_H

#include "ui/cli/chosen_runs.h"

/* By --format, or else by the name after -o. */
bool bundle_is_wanted(const struct options *options);

/* Of the tests and metrics that the options select. It replaces only a bundle that loses nothing by it. */
bool export_bundle(struct job *job, const struct run_list *runs, const struct recording_entries *recordings,
                   struct diag *diag);

#endif
