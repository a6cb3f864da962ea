/* Runs this same program again, as a child on the same terminal, which can send back a short reply. */
#pragma once

#include "src/base/diag.h"
#include "src/base/text.h"

/* For main(), with its first argument or NULL. Also takes over the descriptor for replies, if the parent gave
 * one, so that the programs which this process starts do not get it. */
void self_process_set_up(const char *name);

struct self_process_result {
    int32_t status;    /* the exit status, or 128 + the number of the signal that ended it */
    const char *reply; /* all that the child gave to self_process_reply() */
};

/* Waits until the child has ended. Meanwhile Ctrl-C is the child's alone. SIGTERM and SIGHUP are passed on,
 * and take effect here afterwards. Fails without self_process_set_up(), as in the process of a test. */
bool self_process_run(struct arena *arena, const struct texts *arguments, struct self_process_result *result,
                      struct diag *diag);

void self_process_reply(const char *text); /* does nothing unless self_process_run() started this process */
