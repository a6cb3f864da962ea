/* What files of results say about the commit that they measured. Nothing about its author is kept. A stated
 * commit has no label or ancestry, and NULL stands for one of which nothing is known. */
#pragma once

#include "src/model/run.h"

enum commit_field { COMMIT_HASH, COMMIT_DATE, COMMIT_SUBJECT, COMMIT_URL };

/* The field that a parameter or column such as "commit_date" or "Git subject" holds; -1 for none. */
int32_t commit_field_named(const char *name);

bool is_epoch_seconds(const char *text); /* whether it is a time since 1970, as git's %ct writes it */

/* Gives the run's commit a field, unless it has that field, or `text` is NULL or no valid value. A message is
 * cut to its subject, and a link must be http or https and loses its credentials. */
void run_state_commit(struct arena *arena, struct run *run, enum commit_field field, const char *text);

/* The run's commit, completed from parameters that name its fields. */
const struct commit *run_stated_commit(struct arena *arena, const struct run *run);

/* What may be stored of a parameter: NULL if it names a commit's author; of a message, the subject. */
const char *parameter_storable_value(struct arena *arena, const struct parameter *parameter);

/* Whether both may be one commit. Their hashes decide, or else their subjects and times. */
bool commits_agree(const struct commit *a, const struct commit *b);

/* `preferred`, with its unknown fields taken from `other` if the two agree. */
const struct commit *commit_complete(struct arena *arena, const struct commit *preferred,
                                     const struct commit *other);

/* The commit of an order. Git's answer wins, and gains the stated link. But a tag is no name of one commit
 * for all projects, so it yields to a file that states another hash. */
const struct commit *commit_of_order(struct arena *arena, const char *label, const struct commit *from_git,
                                     const struct commit *stated);

/* The commit with its page on GitHub; NULL unless `repository` is like "owner/name" or the URL of that. */
const struct commit *commit_on_github(struct arena *arena, const char *repository, const char *hash);
