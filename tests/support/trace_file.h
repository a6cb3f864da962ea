/* Writes Chrome trace files for tests. */
#pragma once

/* Writes JSON in which ' stands for ". */
void write_trace(const char *path, const char *text);
