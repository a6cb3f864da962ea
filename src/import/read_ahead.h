/* Private to the importer: reads files ahead on other threads, and settles them in sequence on its own. */
#pragma once

#include "src/import/path_import.h"

/* Has the file read and settled, now or in a later call of either function. The pass must last until then;
 * the file need not. */
void errands_send(struct pass *pass, const struct file *file);

/* Settles all that are on their way, or drops them if the import has been stopped. */
void errands_finish(struct importer *importer);
