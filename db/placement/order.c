/* Files of one name that hold the same tests are different orders, named by the folder in which their paths
 * differ. The first such file is stored under its own name, and moves when the second arrives. */
#include "db/placement/placement_private.h"
#include "db/write/find_run.h"
#include "db/write/move_run.h"
#include "src/model/host.h"

/* A stored run or recording. */
struct stored_file {
    int64_t id;
    const char *machine, *order, *source;
};

struct stored_files VEC_OF(struct stored_file);

#define RUNS                                                                                        \
    "SELECT run.id, name, label, source FROM machine CROSS JOIN orders ON machine.id = machine_id " \
    "JOIN run ON orders.id = order_id "
#define PROFILE_FILES "SELECT id, machine, orders, source FROM recording "

static struct stored_files read_files(struct db *db, struct arena *arena, sqlite3_stmt *row)
{
    struct stored_files files = {0};
    while (sql_step(db, row))
        *PUSH(arena, &files) =
            (struct stored_file){sqlite3_column_int64(row, 0), sql_column_text(arena, row, 1),
                                 sql_column_text(arena, row, 2), sql_column_text(arena, row, 3)};
    return files;
}

static struct path_patterns *known_patterns(struct writer *writer)
{
    struct db *db = writer->db;
    struct path_patterns *patterns = &writer->store.placement->patterns;
    if (patterns->arena)
        return patterns;
    patterns->arena = writer->store.placement->arena;
    const struct stored_files files = read_files(
        db, writer->arena,
        QUERY(db, RUNS "WHERE instr(source, label) UNION ALL " PROFILE_FILES "WHERE instr(source, orders)"));
    for (size_t i = 0; i < files.count; i++)
        path_patterns_add(patterns, files.items[i].source, files.items[i].order);
    return patterns;
}

static bool is_named_by_path(struct arena *arena, const struct stored_file *file)
{
    return text_equal(file->order, file->source) ||
           text_equal(file->order, name_without_extensions(arena, file->source));
}

/* A name that looks like a revision may have come from the file's content, so it moves only if asked for. */
static struct folder_order better_order(struct writer *writer, const struct stored_file *file,
                                        bool is_asked_for)
{
    const bool may_move =
        is_named_by_path(writer->arena, file) && (is_asked_for || text_equal(file->order, file->source) ||
                                                  revision_likeness(file->order) == LIKE_WORD);
    const struct folder_order order =
        may_move ? path_patterns_match(known_patterns(writer), writer->arena, file->source)
                 : (struct folder_order){0};
    return text_equal(order.label, file->order) ? (struct folder_order){0} : order;
}

/* The run with which a stored run would be pooled at `label`; else 0. */
static int64_t find_rival_at(struct db *db, const struct stored_file *file, const char *label)
{
    const int64_t order = find_order(db, file->machine, label);
    if (!order)
        return 0;
    struct arena arena = {0};
    const struct stored_run run = copy_stored(db, &arena, file->id, NULL);
    const int64_t rival =
        db->failed ? 0 : find_run(db, order, INT64_MAX, runs_share_series, stored_view(&run));
    arena_release(&arena);
    return rival;
}

/* A run that would be pooled at its folder's order stays where it is, unless it is another configuration. */
static void move_to_folder_order(struct writer *writer, const struct stored_file *run,
                                 struct folder_order order)
{
    struct db *db = writer->db;
    struct stored_file moved = *run;
    if (!order.is_repeat) {
        moved.machine = machine_of_configuration(writer, run->machine, run->source);
        const int64_t rival = find_rival_at(db, &moved, order.label);
        if (rival)
            moved.machine = separate_configurations(writer, moved.machine, run->source, rival);
    }
    if (order.is_repeat || !find_rival_at(db, &moved, order.label))
        move_run(db, run->id, (struct run_place){run->machine, run->order},
                 (struct run_place){moved.machine, order.label});
}

void move_to_folder_orders(struct writer *writer, const char *file)
{
    struct db *db = writer->db;
    const struct stored_files profile_files = read_files(
        db, writer->arena,
        QUERY(db, PROFILE_FILES "WHERE iif(?1 IS NULL, instr(source, orders), orders = ?1)", sql_text(file)));
    for (size_t i = 0; i < profile_files.count; i++) {
        const char *label = better_order(writer, &profile_files.items[i], file).label;
        if (label)
            sql_step(db, QUERY(db, "UPDATE OR REPLACE recording SET orders = ? WHERE id = ?", sql_text(label),
                               sql_integer(profile_files.items[i].id)));
    }
    const struct stored_files runs =
        read_files(db, writer->arena,
                   file ? QUERY(db, RUNS "WHERE label = ? ORDER BY run.id", sql_text(file))
                        : QUERY(db, RUNS "WHERE instr(source, label) ORDER BY run.id"));
    for (size_t i = 0; i < runs.count; i++) {
        const struct stored_file *run = &runs.items[i];
        const struct folder_order order = better_order(writer, run, file);
        if (order.label)
            move_to_folder_order(writer, run, order);
    }
}

/* The order that the known patterns give the batch's file, which is called `file`. */
static struct folder_order take_folder_order(struct writer *writer, const char *file)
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
    if (intern(placement->arena, &placement->folder_files, file) == known)
        move_to_folder_orders(writer, file);
    order.label = arena_copy(placement->arena, order.label);
    return order;
}

/* With --merge, the user says that the file belongs with what is there, unless its folder plainly disagrees.
 */
static bool may_be_other_order(const struct writer *writer, enum revision_likeness likeness,
                               bool is_same_import)
{
    const enum merge merge = writer->store.merge;
    return merge == MERGE_UNSTATED || likeness == LIKE_COMMIT ||
           (is_same_import && (merge != MERGE_APPEND || likeness == LIKE_NUMBER));
}

/* How plainly the folders of the batch's file and of a namesake are orders; -1 if they are none. */
static int32_t likeness_of_folders(struct writer *writer, const struct stored_file *namesake,
                                   bool is_same_import)
{
    const char *source = writer->batch->source;
    const struct folder_order ours = path_difference(writer->arena, source, namesake->source),
                              theirs = path_difference(writer->arena, namesake->source, source);
    const enum revision_likeness likeness = MIN(ours.likeness, theirs.likeness);
    return ours.label && theirs.label && is_named_by_path(writer->arena, namesake) &&
                   may_be_other_order(writer, likeness, is_same_import)
               ? (int32_t)likeness
               : -1;
}

static void learn_folders(struct writer *writer, const char *other)
{
    struct path_patterns *patterns = known_patterns(writer);
    const char *source = writer->batch->source;
    path_patterns_add(patterns, source, path_difference(writer->arena, source, other).label);
    path_patterns_add(patterns, other, path_difference(writer->arena, other, source).label);
}

static bool has_generated_host(struct writer *writer, const char *machine)
{
    const char *host = host_of_machine(writer->arena, writer->batch->format, machine);
    return host && host_kind(host) >= HOST_GENERATED;
}

enum namesake { NAMESAKE_OTHER_TESTS, NAMESAKE_SAME_FILE, NAMESAKE_OTHER_RESULTS };

/* A file that an earlier import has stored may since have been moved or copied. */
static enum namesake judge_namesake(struct writer *writer, int64_t id, const struct run *run)
{
    struct arena arena = {0};
    const struct stored_run stored = copy_stored(writer->db, &arena, id, NULL);
    const struct batch_run old = stored_view(&stored), fresh = {writer->batch, run};
    enum namesake namesake = NAMESAKE_OTHER_TESTS;
    if (!writer->db->failed && id < writer->store.first_run_id &&
        ((uint64_t)stored.digest == run_digest(writer->batch, run) ||
         relate_readings(old, fresh) != READING_UNRELATED))
        namesake = NAMESAKE_SAME_FILE;
    else if (!writer->db->failed && runs_share_series(old, fresh))
        namesake = NAMESAKE_OTHER_RESULTS;
    arena_release(&arena);
    return namesake;
}

/* Folders that are mere words may as well stand for machines, so they count only on one machine. */
static void learn_from_runs(struct writer *writer, const struct run *run)
{
    struct db *db = writer->db;
    const struct stored_files namesakes = read_files(
        db, writer->arena, QUERY(db, RUNS "WHERE label = ? ORDER BY run.id", sql_text(run->order)));
    const char *other = NULL;
    for (size_t i = 0; i < namesakes.count; i++) {
        const struct stored_file *file = &namesakes.items[i];
        const bool is_same_import = file->id >= writer->store.first_run_id;
        const bool is_one_machine =
            text_equal(file->machine, run->machine) ||
            (has_generated_host(writer, file->machine) && has_generated_host(writer, run->machine));
        if (likeness_of_folders(writer, file, is_same_import) < (is_one_machine ? LIKE_WORD : LIKE_NUMBER))
            continue;
        const enum namesake namesake = judge_namesake(writer, file->id, run);
        if (namesake == NAMESAKE_SAME_FILE)
            return;
        other = namesake == NAMESAKE_OTHER_RESULTS ? file->source : other;
    }
    if (other)
        learn_folders(writer, other);
}

/* The run of another file, with which `run` would be pooled at its order; else 0. */
static int64_t find_rival(struct writer *writer, const struct run *run)
{
    struct db *db = writer->db;
    const int64_t order = find_order(db, run->machine, run->order);
    const bool is_stored =
        sql_first(db, QUERY(db, "SELECT 1 FROM run WHERE order_id = ?1 AND iif(?2, source = ?3, time = ?4)",
                            sql_integer(order), sql_integer(writer->store.merge == MERGE_BY_PATH),
                            sql_text(writer->batch->source), sql_integer(run->time)));
    return is_stored ? 0
                     : find_run(db, order, writer->first_run_id, runs_share_series,
                                (struct batch_run){writer->batch, run});
}

/* A file that is stored already under another name, or that --merge puts with the stored runs, is no new
 * configuration. */
static void place_configuration(struct writer *writer, struct run *run)
{
    struct db *db = writer->db;
    const char *source = writer->batch->source;
    run->machine = machine_of_configuration(writer, run->machine, source);
    const int64_t order = find_order(db, run->machine, run->order);
    const int64_t rival =
        find_run(db, order, writer->first_run_id, runs_share_series, (struct batch_run){writer->batch, run});
    if (rival && may_be_other_order(writer, LIKE_WORD, rival >= writer->store.first_run_id) &&
        judge_namesake(writer, rival, run) == NAMESAKE_OTHER_RESULTS)
        run->machine = separate_configurations(writer, run->machine, source, rival);
}

void place_run_by_path(struct writer *writer, struct run *run)
{
    struct arena *arena = writer->store.placement->arena;
    struct folder_order order = take_folder_order(writer, run->order);
    if (!order.label) {
        learn_from_runs(writer, run);
        order = take_folder_order(writer, run->order);
    }
    run->order = order.label ? order.label : run->order;
    run->order_is_file_name = !order.is_repeat;
    if (order.is_repeat)
        return;
    if (order.label)
        place_configuration(writer, run);
    if (writer->store.merge == MERGE_BY_PATH && find_rival(writer, run)) {
        run->order = writer->batch->source;
    } else if (!order.label && machine_is_pool(run->machine) && run->time != NO_TIME &&
               find_rival(writer, run)) {
        run->order = arena_copy(arena, date_iso(run->time).text);
        run->order_is_file_name = false;
    }
}

static void learn_from_profile_files(struct writer *writer, const struct profile_file_entry *entry,
                                     int64_t digest)
{
    struct db *db = writer->db;
    const struct stored_files namesakes =
        read_files(db, writer->arena,
                   QUERY(db,
                         PROFILE_FILES "WHERE (machine, orders, test, format) = (?, ?, ?, ?) "
                                       "AND (digest != ? OR id >= ?)",
                         sql_text(entry->machine), sql_text(entry->order), sql_text(entry->test),
                         sql_text(entry->format), sql_integer(digest),
                         sql_integer(writer->store.first_profile_file_id)));
    for (size_t i = 0; i < namesakes.count; i++) {
        const struct stored_file *file = &namesakes.items[i];
        if (likeness_of_folders(writer, file, file->id >= writer->store.first_profile_file_id) >= 0)
            learn_folders(writer, file->source);
    }
}

void place_profile_file_by_path(struct writer *writer, struct profile_file_entry *entry, int64_t digest)
{
    const char *label = take_folder_order(writer, entry->order).label;
    if (!label) {
        learn_from_profile_files(writer, entry, digest);
        label = take_folder_order(writer, entry->order).label;
    }
    entry->order = label ? label : entry->order;
}
