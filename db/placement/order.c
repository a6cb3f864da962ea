/* Files of one name that hold the same tests are different orders, named by the folder in which their paths
 * differ. The first such file is stored under its own name, and moves when the second arrives. For patterns,
 * likeness and repeats, see src/model/path_order.h. */
#include "db/placement/placement_private.h"
#include "db/write/find_run.h"
#include "db/write/move_run.h"
#include "src/model/host.h"

/* A stored run or profile file. */
struct stored_file {
    int64_t id;
    const char *machine, *order, *source;
};

struct stored_files VEC_OF(struct stored_file);

#define SELECT_RUNS                                                                                 \
    "SELECT run.id, name, label, source FROM machine CROSS JOIN orders ON machine.id = machine_id " \
    "JOIN run ON orders.id = order_id "
#define SELECT_PROFILE_FILES "SELECT id, machine, orders, source FROM recording "

static struct stored_files collect_stored_files(struct db *db, struct arena *arena, sqlite3_stmt *row)
{
    struct stored_files files = {0};
    while (sql_step(db, row))
        *PUSH(arena, &files) =
            (struct stored_file){sqlite3_column_int64(row, 0), sql_column_text(arena, row, 1),
                                 sql_column_text(arena, row, 2), sql_column_text(arena, row, 3)};
    return files;
}

/* Where orders stand in paths, as far as is known. The first call learns that from the stored files. */
static struct path_patterns *known_patterns(struct writer *writer)
{
    struct db *db = writer->db;
    struct path_patterns *patterns = &writer->store.placement->patterns;
    if (patterns->arena)
        return patterns;
    patterns->arena = writer->store.placement->arena;
    const struct stored_files files = collect_stored_files(
        db, writer->arena,
        QUERY(db, SELECT_RUNS "WHERE instr(source, label) UNION ALL " SELECT_PROFILE_FILES
                              "WHERE instr(source, orders)"));
    for (size_t i = 0; i < files.count; i++)
        path_patterns_add(patterns, files.items[i].source, files.items[i].order);
    return patterns;
}

static bool order_is_own_path_or_name(struct arena *arena, const struct stored_file *file)
{
    return text_equal(file->order, file->source) ||
           text_equal(file->order, name_without_extensions(arena, file->source));
}

/* The order that a stored file's folder names; no label unless the file is still called by its name or path.
 * A name like a revision may have come from the content, so that file moves only if `is_asked_for`. */
static struct folder_order folder_order_for_stored(struct writer *writer, const struct stored_file *file,
                                                   bool is_asked_for)
{
    const bool may_move = order_is_own_path_or_name(writer->arena, file) &&
                          (is_asked_for || text_equal(file->order, file->source) ||
                           revision_likeness(file->order) == LIKE_WORD);
    const struct folder_order order =
        may_move ? path_patterns_match(known_patterns(writer), writer->arena, file->source)
                 : (struct folder_order){0};
    return text_equal(order.label, file->order) ? (struct folder_order){0} : order;
}

/* The id of a run at `label` with whose series the stored run `file` would be pooled; else 0. */
static int64_t find_overlap_at(struct db *db, const struct stored_file *file, const char *label)
{
    const int64_t order = find_order(db, file->machine, label);
    if (!order)
        return 0;
    struct arena arena = {0};
    const struct stored_run run = read_stored_run(db, &arena, file->id, NULL);
    const int64_t overlapping =
        db->failed ? 0 : find_run(db, order, INT64_MAX, runs_share_series, as_batch_run(&run));
    arena_release(&arena);
    return overlapping;
}

/* Moves a stored run to `order`, on its configuration's machine. A run that would be pooled with another
 * there stays where it is, unless the path shows that it is a repeat. */
static void move_to_folder_order(struct writer *writer, const struct stored_file *run,
                                 struct folder_order order)
{
    struct db *db = writer->db;
    struct stored_file moved = *run;
    if (!order.is_repeat) {
        moved.machine = configuration_machine(writer, run->machine, run->source);
        const int64_t overlapping = find_overlap_at(db, &moved, order.label);
        if (overlapping)
            moved.machine = separate_configurations(writer, moved.machine, run->source, overlapping);
    }
    if (order.is_repeat || !find_overlap_at(db, &moved, order.label))
        move_run(db, run->id, (struct run_location){run->machine, run->order},
                 (struct run_location){moved.machine, order.label});
}

void move_to_folder_orders(struct writer *writer, const char *file_name)
{
    struct db *db = writer->db;
    const struct stored_files profile_files = collect_stored_files(
        db, writer->arena,
        QUERY(db, SELECT_PROFILE_FILES "WHERE iif(?1 IS NULL, instr(source, orders), orders = ?1)",
              sql_text(file_name)));
    for (size_t i = 0; i < profile_files.count; i++) {
        const char *label = folder_order_for_stored(writer, &profile_files.items[i], file_name).label;
        if (label)
            EXECUTE(db, "UPDATE OR REPLACE recording SET orders = ? WHERE id = ?", sql_text(label),
                    sql_integer(profile_files.items[i].id));
    }
    const struct stored_files runs = collect_stored_files(
        db, writer->arena,
        file_name ? QUERY(db, SELECT_RUNS "WHERE label = ? ORDER BY run.id", sql_text(file_name))
                  : QUERY(db, SELECT_RUNS "WHERE instr(source, label) ORDER BY run.id"));
    for (size_t i = 0; i < runs.count; i++) {
        const struct stored_file *run = &runs.items[i];
        const struct folder_order order = folder_order_for_stored(writer, run, file_name);
        if (order.label)
            move_to_folder_order(writer, run, order);
    }
}

/* The order, if any, that the known patterns give the batch's file, which is called `file_name`. The first
 * time that a name gets an order, the stored files of that name move to their folders' orders too. */
static struct folder_order adopt_folder_order(struct writer *writer, const char *file_name)
{
    struct placement *placement = writer->store.placement;
    const char *source = writer->batch->source;
    struct folder_order order = path_patterns_match(known_patterns(writer), writer->arena, source);
    if (!order.label)
        return order;
    path_patterns_add(&placement->patterns, source, order.label);
    const size_t known = placement->folder_files.keys.count;
    if (!known)
        move_to_folder_orders(writer, NULL);
    if (intern(placement->arena, &placement->folder_files, file_name) == known)
        move_to_folder_orders(writer, file_name);
    order.label = arena_copy(placement->arena, order.label);
    return order;
}

/* Whether a folder of this likeness may be an order of its own, although --merge says that the file belongs
 * with the stored runs. A commit always may, as may any folder without --merge. Within one import a number
 * may too, and so may a word unless --merge is append. */
static bool may_be_other_order(const struct writer *writer, enum revision_likeness likeness,
                               bool is_same_import)
{
    const enum merge_policy merge = writer->store.merge;
    return merge == MERGE_UNSTATED || likeness == LIKE_COMMIT ||
           (is_same_import && (merge != MERGE_APPEND || likeness == LIKE_NUMBER));
}

/* The lesser likeness of the folders that tell the batch's file from `other`; -1 if they cannot be orders. */
static int32_t likeness_of_folders(struct writer *writer, const struct stored_file *other,
                                   bool is_same_import)
{
    const char *source = writer->batch->source;
    const struct folder_order ours = distinguishing_folder(writer->arena, source, other->source),
                              theirs = distinguishing_folder(writer->arena, other->source, source);
    const enum revision_likeness likeness = MIN(ours.likeness, theirs.likeness);
    return ours.label && theirs.label && order_is_own_path_or_name(writer->arena, other) &&
                   may_be_other_order(writer, likeness, is_same_import)
               ? (int32_t)likeness
               : -1;
}

/* Records that the folders in which the batch's file and the path `other` differ are orders. */
static void learn_patterns(struct writer *writer, const char *other)
{
    struct path_patterns *patterns = known_patterns(writer);
    const char *source = writer->batch->source;
    path_patterns_add(patterns, source, distinguishing_folder(writer->arena, source, other).label);
    path_patterns_add(patterns, other, distinguishing_folder(writer->arena, other, source).label);
}

static bool has_generated_host(struct writer *writer, const char *machine)
{
    const char *host = host_of_machine(writer->arena, writer->batch->format, machine);
    return host && host_kind(host) >= HOST_GENERATED;
}

enum file_match { MATCH_OTHER_TESTS, MATCH_SAME_FILE, MATCH_OTHER_RESULTS };

/* Whether the stored run `id` is an earlier import of the same file, perhaps moved or changed, or else has
 * other results for a series of `run`, or neither. */
static enum file_match compare_with_stored(struct writer *writer, int64_t id, const struct run *run)
{
    struct arena arena = {0};
    const struct stored_run stored = read_stored_run(writer->db, &arena, id, NULL);
    const struct batch_run old = as_batch_run(&stored), fresh = {writer->batch, run};
    enum file_match match = MATCH_OTHER_TESTS;
    if (!writer->db->failed && id < writer->store.first_run_id &&
        ((uint64_t)stored.digest == run_digest(writer->batch, run) ||
         classify_run_overlap(old, fresh) != RUN_UNRELATED))
        match = MATCH_SAME_FILE;
    else if (!writer->db->failed && runs_share_series(old, fresh))
        match = MATCH_OTHER_RESULTS;
    arena_release(&arena);
    return match;
}

/* Learns patterns from a stored file of the same name with other results for the same tests, unless this very
 * file is stored. Folders that are mere words may stand for machines, so count only within a machine. */
static void learn_patterns_from_runs(struct writer *writer, const struct run *run)
{
    struct db *db = writer->db;
    const struct stored_files same_named = collect_stored_files(
        db, writer->arena, QUERY(db, SELECT_RUNS "WHERE label = ? ORDER BY run.id", sql_text(run->order)));
    const char *other = NULL;
    for (size_t i = 0; i < same_named.count; i++) {
        const struct stored_file *file = &same_named.items[i];
        const bool is_same_import = file->id >= writer->store.first_run_id;
        const bool is_one_machine =
            text_equal(file->machine, run->machine) ||
            (has_generated_host(writer, file->machine) && has_generated_host(writer, run->machine));
        if (likeness_of_folders(writer, file, is_same_import) < (is_one_machine ? LIKE_WORD : LIKE_NUMBER))
            continue;
        const enum file_match match = compare_with_stored(writer, file->id, run);
        if (match == MATCH_SAME_FILE)
            return;
        other = match == MATCH_OTHER_RESULTS ? file->source : other;
    }
    if (other)
        learn_patterns(writer, other);
}

/* The id of another file's run with whose series `run` would be pooled at its order. 0 if there is none, or
 * if the order seems to have `run` already: by its path with MERGE_BY_PATH, and otherwise by its time. */
static int64_t find_overlap(struct writer *writer, const struct run *run)
{
    struct db *db = writer->db;
    const int64_t order = find_order(db, run->machine, run->order);
    const bool is_stored =
        QUERY_INT(db, "SELECT 1 FROM run WHERE order_id = ?1 AND iif(?2, source = ?3, time = ?4)",
                  sql_integer(order), sql_integer(writer->store.merge == MERGE_BY_PATH),
                  sql_text(writer->batch->source), sql_integer(run->time));
    return is_stored ? 0
                     : find_run(db, order, writer->first_run_id, runs_share_series,
                                (struct batch_run){writer->batch, run});
}

/* Gives the run its configuration's machine, and separates configurations if the run shows a new one. A file
 * that is stored already under another name, or that --merge puts with the stored runs, shows none. */
static void place_configuration(struct writer *writer, struct run *run)
{
    struct db *db = writer->db;
    const char *source = writer->batch->source;
    run->machine = configuration_machine(writer, run->machine, source);
    const int64_t order = find_order(db, run->machine, run->order);
    const int64_t overlapping =
        find_run(db, order, writer->first_run_id, runs_share_series, (struct batch_run){writer->batch, run});
    if (overlapping && may_be_other_order(writer, LIKE_WORD, overlapping >= writer->store.first_run_id) &&
        compare_with_stored(writer, overlapping, run) == MATCH_OTHER_RESULTS)
        run->machine = separate_configurations(writer, run->machine, source, overlapping);
}

void place_run_by_path(struct writer *writer, struct run *run)
{
    struct arena *arena = writer->store.placement->arena;
    struct folder_order order = adopt_folder_order(writer, run->order);
    if (!order.label) {
        learn_patterns_from_runs(writer, run);
        order = adopt_folder_order(writer, run->order);
    }
    run->order = order.label ? order.label : run->order;
    run->order_is_file_name = !order.is_repeat;
    if (order.is_repeat)
        return;
    if (order.label)
        place_configuration(writer, run);
    if (writer->store.merge == MERGE_BY_PATH && find_overlap(writer, run)) {
        run->order = writer->batch->source;
    } else if (!order.label && machine_is_pool(run->machine) && run->time != NO_TIME &&
               find_overlap(writer, run)) {
        run->order = arena_copy(arena, date_iso(run->time).text);
        run->order_is_file_name = false;
    }
}

static void learn_patterns_from_profile_files(struct writer *writer, const struct profile_file_entry *entry,
                                              int64_t digest)
{
    struct db *db = writer->db;
    const struct stored_files same_named = collect_stored_files(
        db, writer->arena,
        QUERY(db,
              SELECT_PROFILE_FILES "WHERE (machine, orders, test, format) = (?, ?, ?, ?) "
                                   "AND (digest != ? OR id >= ?)",
              sql_text(entry->machine), sql_text(entry->order), sql_text(entry->test),
              sql_text(entry->format), sql_integer(digest),
              sql_integer(writer->store.first_profile_file_id)));
    for (size_t i = 0; i < same_named.count; i++) {
        const struct stored_file *file = &same_named.items[i];
        if (likeness_of_folders(writer, file, file->id >= writer->store.first_profile_file_id) >= 0)
            learn_patterns(writer, file->source);
    }
}

void place_profile_file_by_path(struct writer *writer, struct profile_file_entry *entry, int64_t digest)
{
    const char *label = adopt_folder_order(writer, entry->order).label;
    if (!label) {
        learn_patterns_from_profile_files(writer, entry, digest);
        label = adopt_folder_order(writer, entry->order).label;
    }
    entry->order = label ? label : entry->order;
}
