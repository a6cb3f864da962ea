/* A file of profiles or traces. The cache keeps its bytes, and it is read again when it is shown. */
#pragma once

#include "src/model/profile/profile.h"

/* What a file holds. */
struct profile_file {
    VEC(struct profile) profiles;          /* the one to show first leads */
    const struct timeline_trace *timeline; /* may be NULL */
    const struct temporal_traces *traces;  /* may be NULL */
};

/* What is known of one without reading it. Like a note, it names its place, and needs no run. */
struct profile_file_entry {
    int64_t id; /* in the cache; rises with the order of import */
    const char *machine, *order;
    const char *test; /* "" unless it is tied to one */
    const char *source, *format;
    const char *kind;                 /* of its first profile; "" if it has none */
    int64_t functions, traces, spans; /* how many it has */
};

struct profile_file_entries VEC_OF(struct profile_file_entry);

/* One on its way into the cache. */
struct new_profile_file {
    struct profile_file_entry entry;
    struct profile_file profile_file;
    const char *bytes; /* that its format reads: UTF-8 unless that is binary */
    size_t size;
    const struct run *run; /* of the same file, whose machine and order it takes; may be NULL */
    bool order_is_file_name;
    bool lacks_machine; /* neither the file nor the user names one */
};

/* A set of these says which recordings are meant. */
enum { HAS_PROFILE = 1, HAS_TIMELINE = 2, HAS_TRACES = 4 };
uint32_t profile_file_contents(const struct profile_file_entry *entry);
