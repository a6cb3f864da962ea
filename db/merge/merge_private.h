/* Private to db/: the steps of db_merge() that have files of their own. */
#pragma once

#include "db/merge/merger.h"

/* After the runs of a cache or bundle: copies its schemas, settings, notes and commits. */
void merge_annotations(struct merger *merger);

/* Copies all of an LNT instance's database. */
void merge_lnt(struct merger *merger);
