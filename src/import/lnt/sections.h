/* The container of LNT's version 2 profiles: eight sections of numbers and strings, four of them in bzip2. */
#pragma once

#include "src/base/diag.h"
#include "src/base/text.h"

enum section_name {
    SECTION_HEADER,
    SECTION_NAMES,       /* of the counters, such as "cycles" */
    SECTION_TOTALS,      /* of each counter */
    SECTION_PERCENTAGES, /* each instruction's share of each counter */
    SECTION_ADDRESSES,   /* of the instructions */
    SECTION_TEXTS,       /* each instruction's offset in the pool */
    SECTION_POOL,        /* the instructions' texts */
    SECTION_FUNCTIONS,   /* with each one's offsets into the percentages, addresses and texts */
    SECTION_COUNT,
};

/* A cursor in one section. After the file's first error, every read gives zero or an empty string. */
struct section {
    struct sections *file;
    const char *name;
    char *bytes;     /* a copy, unpacked */
    size_t size, at; /* `at` is the cursor, an offset into `bytes` */
    size_t start;    /* in the file */
    bool is_packed;  /* in bzip2, in the file */
};

/* Set the first three members and zero the rest. */
struct sections {
    struct arena *arena;
    const char *path; /* may be NULL */
    struct diag *diag;

    struct section items[SECTION_COUNT];
    bool has_failed;
};

/* Whether the bytes start like such a profile. The file may be cut off anywhere after its second byte. */
bool sections_recognise(const char *bytes, size_t size);

/* Reads the table of sections, and unpacks the sections into `file->items`. */
bool sections_open(struct sections *file, const char *bytes, size_t size);

/* Fails the file, with the reason `fault` and the cursor's position, unless the file has failed already. */
void section_fail(const struct section *section, const char *fault);

/* Each reads one item and moves the cursor past it, or fails the file. A number is in ULEB128. */
uint64_t section_read_number(struct section *section);
uint64_t section_read_number_below(struct section *section, uint64_t limit, const char *fault);
float section_read_percentage(struct section *section);
const char *section_read_string(struct section *section); /* UTF-8; terminated in place, in `bytes` */
