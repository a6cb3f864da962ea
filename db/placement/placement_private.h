/* Private to db/: the steps of a placement. Each needs `writer->store.placement`, whose arena holds the names
 * that they set. */
#pragma once

#include "db/placement/placement.h"
#include "db/write/writer.h"

/* Sends a run to the pool that its host belongs to, if there is one. */
void place_on_pool(struct writer *writer, struct run *run);

/* Gives the hosts with chosen or numbered names their own machines back, where most of those in one of this
 * import's pools have come back to measure another order. */
void split_pools(struct writer *writer);

/* Joins the hosts that turn out to be new with each run. */
void join_hosts(struct writer *writer);

/* For a run or recording whose order is its file's name: gives it the order that its folder names, if any. */
void place_run_by_path(struct writer *writer, struct run *run);
void place_profile_file_by_path(struct writer *writer, struct profile_file_entry *entry, int64_t digest);

/* Moves what is stored under the name `file` to the orders that its folders have turned out to name. NULL
 * stands for all names that do not look like revisions. */
void move_to_folder_orders(struct writer *writer, const char *file);

/* Files of two names that hold the same tests in an order's folder, as COMMIT/gcc.json and COMMIT/clang.json
 * do, are configurations. The one that came later gets a machine of its own, such as "default/gcc". Both
 * functions give the machine for the file `source`, which names `machine`. The second makes the new machine,
 * if `source` and the file of the stored run `rival` are such configurations. */
const char *machine_of_configuration(struct writer *writer, const char *machine, const char *source);
const char *separate_configurations(struct writer *writer, const char *machine, const char *source,
                                    int64_t rival);

/* For a recording that names no machine: gives it the one machine that has its order, and its test if it is
 * tied to one. False if there is no such machine, or several. */
bool place_profile_file_on_machine(struct writer *writer, struct profile_file_entry *entry, int64_t digest);

/* The same for a stored one, after the last file. A notice names several machines that fit. */
void place_late_profile_file(struct writer *writer, int64_t id);
