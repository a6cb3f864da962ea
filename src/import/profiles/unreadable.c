#include "src/import/recordings.h"

static bool recognise(const struct source *source)
{
    (void)source;
    return false;
}

const struct format unreadable_profile_format = {
    .name = "unreadable-profile", .recognise = recognise, .is_recording = true};
