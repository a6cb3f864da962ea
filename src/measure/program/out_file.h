/* The file that {out} stands for. It has a folder of its own, so that the user may add an extension. */
#pragma once

#include "src/base/diag.h"
#include "src/import/files/file.h"

struct out_file {
    const char *folder, *path; /* absolute */
};

bool out_file_open(struct out_file *out, struct arena *arena, struct diag *diag); /* makes the folder */

void out_file_clear(const struct out_file *out); /* empties the folder */

/* Loads the regular file that the program wrote, under the name "{out}" and any extension. */
bool out_file_load(const struct out_file *out, struct arena *arena, struct file *file, struct diag *diag);
