/* Keeps the symbolic links of a copy from leading into the user's checkout. A build would change the user's
 * files through such a link, and all versions would read the same ones. */
#pragma once

#include "src/base/diag.h"

/* Points each absolute link under `root` that leads into `checkout` at the same place under `root`, or
 * removes the link if there is nothing at that place. `checkout` is a real path. */
bool redirect_links_into_copy(const char *root, const char *checkout, struct diag *diag);
