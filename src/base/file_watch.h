/* Tells when another program has written to a file. That needs Linux, and a writer on the same computer. */
#pragma once

/* A descriptor that can be read once a program that had the file open for writing has closed it. The caller
 * closes the descriptor. -1 if the file cannot be watched. */
int file_watch_open(const char *path);

/* Reads the events that are waiting, so that the descriptor waits for the next write. */
void file_watch_drain(int descriptor);
