/* The functions of an indexed profile: a hash table of names, each with its records. */
#pragma once

#include "src/import/profiles/indexed_reader.h"

/* Reads the hash table, and the functions' records in `items`, to which the table leads. */
bool indexed_read_table(struct indexed_reader *reader, struct extent *table, struct extent *items);
