#ifndef BENCHTOP_TEST_TRACE_FILE_H
#define BENCHTOP_TEST_TRACE_FILE_H

/* Writes JSON in which ' stands for ". */
void write_trace(const char *path, const char *text);

#endif
