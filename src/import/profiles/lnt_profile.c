#include "src/import/recordings.h"

static bool recognise(const struct source *source)
{
    (void)source;
    return false;
}

const struct format lnt_profile_format = {
    .name = "lnt-profile", .recognise = recognise, .is_recording = true};
