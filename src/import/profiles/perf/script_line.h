/* The lines of `perf script`, whose fields depend on -F, on the recording and on perf's version. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "src/import/profiles/slice.h"

/* "401136 main+0x1f (/usr/bin/a)". A missing field is empty. */
struct script_frame {
    struct slice address, symbol, object; /* without offsets and brackets */
    bool is_inlined;
};

/* The first line of a sample: "COMMAND PID/TID [CPU] TIME: PERIOD EVENT: FRAME", all of it optional. */
struct script_header {
    struct slice period, event; /* a missing field is empty */
    bool has_time;
    const char *frame; /* where the only frame of a sample without a call chain starts; may be NULL */
};

/* Each parses the line from `at` to its end. False unless the first word is an address. */
bool script_parse_frame(const char *at, struct script_frame *frame);
struct script_header script_parse_header(const char *at);
