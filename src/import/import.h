/* From PATH arguments to batches: finds the files, recognises and reads each, and passes it to the hooks. */
#pragma once

#include "src/import/importer.h"

/* Each path is a file, folder or archive, or "-". A bad file is reported, and the others are still imported.
 * Several files are read at once, but the hooks are called on this thread, in the order of the files. */
void import_paths(struct importer *importer, const char *const *paths, size_t count);

/* Like import_paths(), for a file or archive that is already in memory. */
void import_bytes(struct importer *importer, const char *name, const void *bytes, size_t size);
