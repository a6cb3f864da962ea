/* The counters that Google Benchmark's console output has after a row's iterations. */
#pragma once

#include "src/import/harnesses/google/row.h"

struct counter_style {
    struct texts titles;    /* of --benchmark_counters_tabular; none if rows have NAME=VALUE */
    bool marks_binary_size; /* writes Ki and Mi; before version 1.8.3, k and M could mean either */
};

/* The counters' titles, from the text of a header after "Iterations". */
struct texts google_parse_counter_titles(struct arena *arena, const char *text);

/* Adds the counters that `text` starts with; a label may follow them. False if a title has no value. */
bool google_parse_counters(struct arena *arena, const struct counter_style *style, const char *text,
                           struct google_row *row);
