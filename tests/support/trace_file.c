#include "tests/support/trace_file.h"

#include <string.h>

#include "tests/support/scratch.h"

void write_trace(const char *path, const char *text)
{
    char *json = arena_copy(&scratch, text);
    for (char *quote; (quote = strchr(json, '\''));)
        *quote = '"';
    write_file(path, json);
}
