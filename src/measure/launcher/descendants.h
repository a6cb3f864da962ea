/* Ends a program's process group and, on Linux, the descendants that have left that group. */
#pragma once

#include <sys/types.h>

/* Has the system make this process the parent of its orphaned descendants, where that is possible. */
void descendants_adopt_orphans(void);

/* Sends SIGTERM to the group and to all children of this process, and SIGKILL to those that do not end
 * soon. Reaps the children. */
void descendants_end(pid_t group);
