/* A list of the temporal traces of one file or two. Such a trace has a run's functions, by first call. */
#pragma once

#include "src/analysis/profile/first_calls.h"
#include "ui/views/catalog/profile_files.h"

struct traced_file {
    const char *label;
    struct first_calls calls;
};

struct traced_files {
    struct traced_file items[2];
    size_t count;
};

/* Finds the first calls in each file. Each must have temporal traces, which are borrowed. */
struct traced_files traced_files_of(struct arena *arena, const struct loaded_files *pair);

struct chosen_trace {
    const struct traced_file *file;
    size_t number; /* of one of the file's traces, from 1; 0 chooses them all */
};

struct listed_trace {
    struct chosen_trace chosen;
    bool is_marked;
};

/* A table of struct listed_trace. `marked` may be zeroed, to mark no trace. */
struct table traces_table(struct arena *arena, const struct traced_files *files, struct chosen_trace marked);

/* How many traces, runs and functions the files have. */
struct styled_line traces_totals(struct arena *arena, const struct traced_files *files);

/* What the command line asks to see. A zeroed choice asks for the functions across all traces. */
struct trace_choice {
    size_t numbers[2]; /* from 1; 0 where none is given */
    bool is_list;      /* asks for the list of traces instead */
};

/* The number of the trace chosen for side 0 or 1. A single number holds for both files. */
size_t trace_number(const struct trace_choice *choice, size_t side);

/* One file or trace to show, or two to compare. */
struct chosen_traces {
    struct chosen_trace items[2];
    size_t count;
};

/* What `choice` names in the files: two sides if there are two files or two numbers, and otherwise one. */
struct chosen_traces traces_choose(const struct traced_files *files, const struct trace_choice *choice);
