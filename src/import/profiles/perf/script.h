/* The reader of `perf script` text, through which a perf.data is read too. */
#pragma once

#include "src/import/format.h"

extern const struct format perf_script_format;
