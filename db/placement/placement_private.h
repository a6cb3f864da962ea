/* Private to db/: the steps of placement. Each needs `writer->store.placement`, whose arena holds the names
 * that the step sets. A pool is one machine for the short-lived hosts that have the same hardware. */
#pragma once

#include "db/write/writer.h"

/* An SQL condition: the machine's `name` is ?1, alone or followed by a space and the words of a build. */
#define IS_MACHINE_OF_HOST "name >= ?1 AND name < ?1 || '!'"

/* Gives the run the machine of its build, and first renames the machines of the host's other builds if the
 * run's is new. Alone among these steps, it also works without a placement, and then gives no notices. */
void place_build(struct writer *writer, struct run *run);

/* Moves the stored runs of the host or pool `name` to the machines of their builds. */
void separate_builds(struct writer *writer, const char *name);

/* Notes the run's host for pool_hosts(), unless the user stated the machine. Gives the run the host's pool if
 * that exists, the host is no machine yet, and it has a generated name or is in the pool already. */
void place_on_pool(struct writer *writer, struct run *run);

/* Gives the hosts with chosen or numbered names their own machines back, in each of this import's pools where
 * most such hosts have come back to measure another order. */
void split_pools(struct writer *writer);

/* Moves the runs of hosts that turn out to be short-lived to their pools. */
void pool_hosts(struct writer *writer);

/* Both give a run or profile file, whose order is its file's name, the order that its folder names, if any;
 * stored files may move too. A run may also get its configuration's machine. A run that would still be pooled
 * with another file's gets its path as its order with MERGE_BY_PATH, or else on a pool its time. */
void place_run_by_path(struct writer *writer, struct run *run);
void place_profile_file_by_path(struct writer *writer, struct profile_file_entry *entry, int64_t digest);

/* Moves what is stored at the order `file_name` to the orders that its folders have turned out to name. NULL
 * stands for all orders that are whole paths, or are file names that do not look like revisions. */
void move_to_folder_orders(struct writer *writer, const char *file_name);

/* Files of two names that hold the same tests in an order's folder, as COMMIT/gcc.json and COMMIT/clang.json
 * do, are configurations. The later configuration gets a machine of its own, such as "default/gcc". Both
 * functions return the machine for the file `source`, which names `machine`. If `source` and the file of
 * `other_run` have such names, separate_configurations() first moves the later one's runs, with a notice. */
const char *configuration_machine(struct writer *writer, const char *machine, const char *source);
const char *separate_configurations(struct writer *writer, const char *machine, const char *source,
                                    int64_t other_run);

/* Gives a profile file that names no machine, and any stored copy of it, the one machine that has the file's
 * order, and its test if it is tied to one. False if there is no such machine, or several. */
bool place_profile_file_on_machine(struct writer *writer, struct profile_file_entry *entry, int64_t digest);

/* The same for a stored profile file, after the import's last file. Adds a notice if several fit. */
void place_stored_profile_file(struct writer *writer, int64_t id);
