/* Private to the importer: parses files in parallel, and stores them in the order queued. */
#pragma once

#include "src/import/path_import.h"

/* Queues `file`, to be stored or reported now or during a later call of either function. `input` must live
 * until then; `file` need not. The file is dropped if the import has been stopped. */
void read_ahead_submit(struct path_import *input, const struct file *file);

/* Stores or reports all queued files, or drops them if the import has been stopped. */
void read_ahead_drain(struct importer *importer);
