/* Private to db/: the steps of db_merge() that have files of their own. */
#pragma once

#include "db/merge/merger.h"

/* After the runs: copies their schemas, settings, notes and commits, or withholds them; see options.h. */
void merge_annotations(struct merger *merger);

void merge_lnt(struct merger *merger); /* copies all of an LNT instance's database */
