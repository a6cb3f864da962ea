#include "src/import/recordings.h"

static bool recognise(const struct source *source)
{
    (void)source;
    return false;
}

const struct format llvm_indexed_format = {
    .name = "llvm-indexed", .recognise = recognise, .is_recording = true};
