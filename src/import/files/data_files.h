/* Tells whether a file is one of a folder's inputs, so that no output overwrites it. */
#pragma once

#include "src/import/text/source.h"

/* Whether the file at `path`, under any of its names, is among the data in `folder`: in a known format, even
 * if faulty; an archive or other binary file; or part of a result that spans several files. */
bool folder_has_input(const char *folder, const char *path, const struct import_options *options);
