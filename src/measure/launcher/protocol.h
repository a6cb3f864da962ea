/* The messages between benchtop and its launcher process, over a stream socket. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum output_stream { STANDARD_OUTPUT, STANDARD_ERROR, OUTPUT_STREAM_COUNT };

/* The first two are the capture files of the two streams. */
enum destination { TO_OUTPUT_FILE, TO_ERROR_FILE, TO_NOWHERE, DESTINATION_COUNT };

/* Followed by NUL-terminated strings: the folder or "", the program's file, the arguments, and the variables
 * of the environment. A request without strings stops the running program, if there is one. */
struct launch_request {
    uint32_t string_bytes, argument_count, variable_count;
    enum destination destinations[OUTPUT_STREAM_COUNT];
};

/* Sent once the program and all that it started have ended. */
struct launch_report {
    int error; /* an errno value if the program did not start, else 0 */
    int wait_status;
    double seconds, cpu_seconds, max_rss_bytes;
    bool was_stopped;  /* so the status and the figures mean nothing */
    bool is_truncated; /* a capture file has only the end of its stream */
};

/* Both transfer all the bytes, and fail if the other process is gone. */
bool send_all(int socket, const void *bytes, size_t size);
bool receive_all(int socket, void *bytes, size_t size);

/* Whether a message or the end of the stream has come. Waits at most `timeout_ms`. */
bool is_readable(int socket, int32_t timeout_ms);
