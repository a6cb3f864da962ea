#include "src/import/recordings.h"

static bool recognise(const struct source *source)
{
    (void)source;
    return false;
}

const struct format llvm_text_format = {.name = "llvm-text", .recognise = recognise, .is_recording = true};
