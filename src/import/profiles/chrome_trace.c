#include "src/import/recordings.h"

static bool recognise(const struct source *source)
{
    (void)source;
    return false;
}

const struct format chrome_trace_format = {
    .name = "chrome-trace", .recognise = recognise, .is_recording = true};
