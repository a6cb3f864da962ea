/* The measured time of the test that a profile is tied to, by which two profiles' shares are scaled. */
#pragma once

#include "src/model/profile/profile_file.h"
#include "ui/workspace/workspace.h"

/* Zeroed if the time is unknown. Only times of the same metric can be compared. */
struct test_time {
    const char *metric;
    double seconds; /* for one unit of the test's work */
    bool is_from_rate;
};

/* The time that a value of the metric stands for. The metric's name is copied into the arena. */
struct test_time test_time_of(struct arena *arena, const struct metric *metric, double value);

/* The test's time at the entry's machine and order: by its headline metric if that is a time or a rate, or
 * else by the first other that is neither minor nor muted. The metric's name lives in the arena. */
struct test_time workspace_test_time(const struct workspace *workspace, struct arena *arena,
                                     const struct profile_file_entry *entry);
