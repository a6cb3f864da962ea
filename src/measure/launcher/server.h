/* The launcher process itself: starts and times one program for each request. */
#pragma once

#include "src/measure/launcher/protocol.h"

/* Call in a forked process. Returns, with no descendant left, once the socket's other end is closed or a
 * signal asks the process to end. */
void launcher_serve(int socket, const int captures[OUTPUT_STREAM_COUNT]);
