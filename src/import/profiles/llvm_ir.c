#include "src/import/recordings.h"

static bool recognise(const struct source *source)
{
    (void)source;
    return false;
}

const struct format llvm_ir_format = {.name = "llvm-ir", .recognise = recognise, .is_recording = true};
