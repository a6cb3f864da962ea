#include "src/import/recordings.h"

static bool recognise(const struct source *source)
{
    (void)source;
    return false;
}

const struct format folded_format = {.name = "folded", .recognise = recognise, .is_recording = true};
