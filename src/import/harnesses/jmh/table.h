/* Parses the lines of JMH's table of results, and the scores that its log prints in the same way. */
#pragma once

#include "src/import/harnesses/console.h"
#include "src/import/harnesses/jmh/results.h"

struct jmh_header {
    struct console_words titles; /* "Benchmark", "(KEY)" for each parameter, "Mode" and so on */
    size_t parameter_count;
};

struct jmh_row {
    struct jmh_benchmark benchmark;
    const char *label; /* NULL for the primary metric */
    struct jmh_score score;
};

enum jmh_line { JMH_OTHER_TEXT, JMH_DAMAGED_ROW, JMH_ROW };

bool jmh_parse_header(struct arena *arena, const char *line,
                      struct jmh_header *header); /* set only if true */
enum jmh_line jmh_parse_row(struct arena *arena, const struct jmh_header *header, const char *line,
                            struct jmh_row *row);

/* Parses all of `text` as "12.5 ns/op", "5 12.5 ± 0.2 ns/op" or "≈ 10⁻⁴ B/op", however the signs were
 * encoded. */
bool jmh_parse_score(struct arena *arena, const char *text, struct jmh_score *score);

/* Makes spaces of the middle dot in "·gc.count" or "run·p0.50", however it was encoded. Returns `label`. */
char *jmh_clean_label(char *label);
