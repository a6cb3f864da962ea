/* Git repositories in a test's folder. */
#pragma once

#include "tests/support/scratch.h"

#define USER_REPOSITORY "my project"

/* Configures git, and runs the shell script in a new repository with the branch main. The script may use
 * `commit NAME`, which commits all files with that subject and tag. */
void make_user_repository(const char *script);
void in_user_repository(const char *script); /* runs another such script */

/* A checksum of everything in the repository, its .git included. */
const char *user_repository_state(void);

const char *hash_of(const char *revision);
const char *cached_build_files(void); /* the paths of the stores, their locks and their entries */
