/* Detects that another program has written to a file. Needs Linux, and a writer on the same computer. */
#pragma once

/* Returns a descriptor that becomes readable when a program that had the file open for writing closes the
 * file. The caller closes the descriptor. -1 if the file cannot be watched. */
int file_watch_open(const char *path);

/* Reads the events that are waiting, so that the descriptor waits for the next write. */
void file_watch_drain(int descriptor);
