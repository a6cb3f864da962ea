/* A file of profiles or traces. The cache keeps the file's bytes, which are parsed again for display. */
#pragma once

#include "src/model/profile/profile.h"

/* What a file holds. */
struct profile_file {
    VEC(struct profile) profiles;          /* the default profile first */
    const struct timeline_trace *timeline; /* may be NULL */
    const struct temporal_traces *traces;  /* may be NULL */
};

/* What the cache knows of a file without parsing it. Like a note, an entry names its machine and order, and
 * needs no run. */
struct profile_file_entry {
    int64_t id; /* in the cache; rises with the order of import */
    const char *machine, *order;
    const char *test; /* "" unless the file is tied to a test */
    const char *source, *format;
    const char *kind;                 /* of its first profile; "" if it has none */
    int64_t functions, traces, spans; /* how many it has */
};

struct profile_file_entries VEC_OF(struct profile_file_entry);

/* A file on its way into the cache. */
struct new_profile_file {
    struct profile_file_entry entry;
    struct profile_file profile_file;
    const char *bytes; /* as the format's reader takes them: UTF-8, unless the format is binary */
    size_t size;
    const struct run *run;   /* a run from the same file, which gives machine and order; may be NULL */
    bool order_is_file_name; /* as in struct run */
    bool lacks_machine;      /* neither the file nor the user names a machine */
};

enum { HAS_PROFILE = 1, HAS_TIMELINE = 2, HAS_TRACES = 4 }; /* bits for what a file holds */

static inline uint32_t profile_file_contents(const struct profile_file_entry *entry)
{
    return (*entry->kind ? HAS_PROFILE : 0U) | (entry->spans ? HAS_TIMELINE : 0U) |
           (entry->traces ? HAS_TRACES : 0U);
}
