/* Shows a bundle of compared files as the columns that its sender saw; see bundle/columns.h. */
#pragma once

#include "ui/workspace/workspace.h"

/* If the lone bundle's bookmark has columns, replaces the machines, whose settings must not have been
 * applied, by machines with those columns. Any other bundle stays as it is. */
bool restore_bookmarked_columns(struct workspace *workspace, struct diag *diag);
