/* One of the tables that `trace` prints for people. */
#pragma once

#include "ui/cli/command.h"

/* After a gap: its first rows and how many are left, or with --all every row. Nothing if it is empty. */
void print_trace_part(struct job *job, struct table table);
