/* The functions of an indexed profile: a hash table of names, each with its records. */
#pragma once

#include "src/import/profiles/indexed_reader.h"

/* Reads the hash table, and the functions in `items` that it leads to, into the reader's file and symbols. */
bool indexed_read_table(struct indexed_reader *reader, struct extent *table, struct extent *items);
