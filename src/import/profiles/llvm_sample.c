#include "src/import/recordings.h"

static bool recognise(const struct source *source)
{
    (void)source;
    return false;
}

const struct format llvm_sample_format = {
    .name = "llvm-sample", .recognise = recognise, .is_recording = true};
