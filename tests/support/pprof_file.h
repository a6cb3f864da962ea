/* Writes pprof's protobuf, by code that shares nothing with the program's own reader. */
#pragma once

#include <stdint.h>
#include <stdio.h>

/* A list of numbers, as two arguments. */
#define NUMBERS(...) \
    (const uint64_t[]){__VA_ARGS__}, sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t)

struct pprof_file {
    FILE *file;
    uint64_t strings; /* how many are written */
};

struct pprof_file pprof_open(const char *path);
void pprof_close(struct pprof_file *out);

void pprof_sample_type(struct pprof_file *out, const char *name, const char *unit);
void pprof_period(struct pprof_file *out, const char *name, const char *unit, uint64_t period);
void pprof_text_field(struct pprof_file *out, uint64_t field, const char *text); /* such as 7, drop_frames */
void pprof_mapping(struct pprof_file *out, uint64_t id, const char *path);

/* Writes a function, and a location of the same id that has only that function. */
void pprof_function(struct pprof_file *out, uint64_t id, const char *name);

/* `functions` and `locations` are ids, the innermost first. A location is in mapping 1. */
void pprof_location(struct pprof_file *out, uint64_t id, const uint64_t *functions, size_t count);
void pprof_sample(struct pprof_file *out, const uint64_t *locations, size_t depth, const uint64_t *values,
                  size_t count);
