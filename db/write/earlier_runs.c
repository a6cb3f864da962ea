#include "db/write/earlier_runs.h"

#include <string.h>

#include "db/write/find_run.h"
#include "db/write/move_run.h"
#include "db/write/partial_run.h"
#include "db/write/profile_files.h"
#include "src/base/path.h"
#include "src/model/path_order.h"

/* Deletes a run that the new run with `digest` is a newer version of. An exclusion passes to the new run. */
static void discard_superseded_run(struct writer *writer, int64_t id, const struct stored_run *stored,
                                   int64_t digest)
{
    struct db *db = writer->db;
    EXECUTE(db, "UPDATE OR IGNORE setting SET digest = ? WHERE (machine, orders, digest) = (?, ?, ?)",
            sql_integer(digest), sql_text(stored->run->machine), sql_text(stored->run->order),
            sql_integer(stored->digest));
    writer->store.counts.replaced += discard_run(db, id);
}

static int64_t run_with_digest(struct db *db, int64_t order, uint64_t digest)
{
    return QUERY_INT(db, "SELECT id FROM run WHERE order_id = ? AND digest = ?", sql_integer(order),
                     sql_integer((int64_t)digest));
}

/* Compares the new run with a stored run of equal digest, and deletes the stored run if the result is
 * MEANING_UPDATED. That becomes MEANING_SAME for a copy, which may itself be outdated, and MEANING_DIFFERENT
 * if the stored run is of this import or --merge is reject. */
static enum meaning resolve_equal_digest(struct writer *writer, int64_t id, const struct new_run *run)
{
    struct arena arena = {0};
    const struct stored_run stored = read_stored_run(writer->db, &arena, id, NULL);
    enum meaning meaning =
        writer->db->failed ? MEANING_SAME : compare_meanings(as_batch_run(&stored), run->content);
    if (meaning == MEANING_UPDATED && run->is_copy)
        meaning = MEANING_SAME;
    else if (meaning == MEANING_UPDATED &&
             (id >= writer->store.first_run_id || writer->store.merge == MERGE_REJECT))
        meaning = MEANING_DIFFERENT;
    else if (meaning == MEANING_UPDATED)
        discard_superseded_run(writer, id, &stored, run->digest);
    arena_release(&arena);
    return meaning;
}

/* The stored run with the new run's digest and meaning; else 0. May delete an outdated run. Of runs that
 * differ only in meaning, the first has the plain digest, and this function adds an offset to a later one's
 * `digest`. A copy comes from a cache where another of them may have been first. */
static int64_t find_by_digest(struct writer *writer, struct new_run *run)
{
    const uint64_t plain = (uint64_t)run->digest, offset = meaning_digest(run->content);
    const uint64_t digests[] = {plain + offset, plain - offset, plain};
    for (size_t i = 0; i < COUNT_OF(digests); i++) {
        const int64_t id = run_with_digest(writer->db, run->order, digests[i]);
        if (!id)
            continue;
        if (digests[i] == plain + offset)
            return id;
        const enum meaning meaning = resolve_equal_digest(writer, id, run);
        if (meaning == MEANING_SAME)
            return id;
        if (meaning == MEANING_DIFFERENT && digests[i] == plain)
            run->digest = (int64_t)(plain + offset);
    }
    return 0;
}

/* The order's runs from earlier imports that have the batch's format, and a source that ends in its name. */
static struct ids earlier_runs_from_file(const struct writer *writer, struct arena *arena, int64_t order)
{
    struct db *db = writer->db;
    return sql_all_ids(db, arena,
                       QUERY(db,
                             "SELECT id FROM run WHERE order_id = ?1 AND id < ?2 AND format = ?3 "
                             "AND substr(source, -length(?4)) = ?4 ORDER BY id",
                             sql_integer(order), sql_integer(writer->store.first_run_id),
                             sql_text(writer->batch->format),
                             sql_text(path_file_name(arena, writer->batch->source))));
}

/* An earlier run from the same file that makes the new run needless; else 0. If the new run extends or
 * revises the earlier run, deletes that, or with --merge reject fails. Partial runs are never compared. */
static int64_t find_by_source_file(struct writer *writer, const struct new_run *run)
{
    const struct ids ids = candidate_runs(
        writer->db, writer->arena, earlier_runs_from_file(writer, writer->arena, run->order), run->content);
    int64_t found = 0;
    enum run_overlap relation = RUN_UNRELATED;
    for (size_t i = 0; relation == RUN_UNRELATED && i < ids.count && !writer->db->failed; i++) {
        struct arena arena = {0};
        const struct stored_run stored = read_stored_run(writer->db, &arena, ids.items[i], NULL);
        if (!writer->db->failed && !run_is_partial(stored.run) && !run_is_partial(run->content.run))
            relation = classify_run_overlap(as_batch_run(&stored), run->content);
        if (relation == RUN_SUBSET || (relation == RUN_REVISED && run->is_copy))
            found = ids.items[i];
        else if (relation != RUN_UNRELATED && writer->store.merge != MERGE_REJECT)
            discard_superseded_run(writer, ids.items[i], &stored, run->digest);
        else if (relation != RUN_UNRELATED)
            writer_reject_run(writer, run->content.run);
        arena_release(&arena);
    }
    return found;
}

int64_t find_stored_copy(struct writer *writer, struct new_run *run)
{
    struct db *db = writer->db;
    if (!QUERY_INT(db, "SELECT 1 FROM run WHERE order_id = ?", sql_integer(run->order)))
        return 0;
    if (writer->store.merge == MERGE_ALWAYS)
        return run_with_digest(db, run->order, (uint64_t)run->digest);
    const struct new_run before = *run;
    const size_t replaced = writer->store.counts.replaced;
    const int64_t id = find_by_digest(writer, run);
    const bool is_decided = id || run->digest != before.digest || writer->store.counts.replaced != replaced;
    const bool is_from_file = writer->uses_placement || run->is_copy; /* not from an LNT instance or server */
    return is_decided || !is_from_file ? id : find_by_source_file(writer, run);
}

/* Stores the `kept` results of a replaced run as a partial run, uncounted, with the digest of the whole. The
 * id is new, so that an open explorer notices. */
static void store_remainder(struct writer *writer, struct arena *arena, const struct stored_run *stored,
                            const struct results *kept, const struct new_run *new)
{
    struct run remainder = *stored->run;
    remainder.results = *kept;
    partial_run_mark(arena, &remainder);
    const struct import_state before = writer->store;
    const struct batch_run content = {&stored->batch, &remainder};
    writer_insert_run(writer, &(struct new_run){content, new->machine, new->order, stored->digest, true});
    writer->store = before;
}

/* Takes the series of the new run out of the stored run `id`, as replace_earlier_runs() describes. */
static void replace_run(struct writer *writer, struct arena *arena, int64_t id, const struct new_run *run)
{
    struct db *db = writer->db;
    const struct stored_run stored = read_stored_run(db, arena, id, NULL);
    if (db->failed)
        return;
    const struct batch_run old = as_batch_run(&stored);
    const bool is_same = stored.digest == run->digest || run_supersedes(old, run->content);
    const bool is_corrected = is_same || run_is_correction(old, run->content);
    if (!is_corrected && stored.batch.tests.keys.count && !runs_share_series(old, run->content))
        return;
    const struct results kept =
        is_corrected ? (struct results){0} : results_not_repeated(arena, old, run->content);
    if (is_same)
        discard_superseded_run(writer, id, &stored, run->digest);
    else
        writer->store.counts.replaced += discard_run(db, id);
    if (kept.measurements.count)
        store_remainder(writer, arena, &stored, &kept, run);
    delete_embedded_profiles(writer, old, &kept);
}

/* Partial runs count as earlier whatever their ids: a previous file of this import may have left them. */
void replace_earlier_runs(struct writer *writer, const struct new_run *run)
{
    struct db *db = writer->db;
    const struct ids earlier =
        sql_all_ids(db, writer->arena,
                    QUERY(db,
                          "SELECT id FROM run WHERE order_id = ? AND (id < ? OR EXISTS "
                          "(SELECT 1 FROM parameter WHERE (run_id, scope, key) = (run.id, ?, ?)))",
                          sql_integer(run->order), sql_integer(writer->store.first_run_id),
                          sql_integer(SCOPE_RUN), sql_text(PARTIAL_RUN_PARAMETER)));
    const struct ids ids = candidate_runs(db, writer->arena, earlier, run->content);
    for (size_t i = 0; i < ids.count; i++) {
        struct arena arena = {0};
        replace_run(writer, &arena, ids.items[i], run);
        arena_release(&arena);
    }
}

/* The order that a run would have if its file named none: its day if `by_day`, and else the file's name. */
static const char *fallback_order(struct arena *arena, const struct batch *batch, const struct run *run,
                                  bool by_day)
{
    if (!by_day)
        return name_without_extensions(arena, batch->source);
    return run->time == NO_TIME ? "" : arena_copy_part(arena, date_iso(run->time).text, strlen("2024-12-25"));
}

/* The results of all runs of the batch that have one machine and fallback order. */
struct combined_run {
    struct run run;
    bool keeps_order; /* some of the runs still have that order */
};

/* Removes the file's earlier runs that `combined` supersedes, or with --merge replace corrects, and their
 * order if that leaves it empty. Overwrites the time of `combined`. */
static void remove_runs_superseded_by(struct writer *writer, struct run *combined)
{
    struct db *db = writer->db;
    struct arena arena = {0};
    const int64_t order = find_order(db, combined->machine, combined->order);
    const struct ids ids = earlier_runs_from_file(writer, &arena, order);
    for (size_t i = 0; i < ids.count; i++) {
        const struct stored_run stored = read_stored_run(db, &arena, ids.items[i], NULL);
        if (db->failed)
            break;
        const struct batch_run old = as_batch_run(&stored), fresh = {writer->batch, combined};
        combined->time = stored.run->time;
        if (writer->store.merge == MERGE_REPLACE ? run_is_correction(old, fresh) : run_supersedes(old, fresh))
            writer->store.counts.replaced += discard_run(db, ids.items[i]);
    }
    if (ids.count)
        delete_empty_order(db, order);
    arena_release(&arena);
}

/* Combines the batch's runs by fallback order, and removes the stored runs that those combinations repeat. */
static void remove_runs_at_fallback_orders(struct writer *writer, bool by_day)
{
    struct arena arena = {0};
    const struct batch *batch = writer->batch;
    struct interner keys = {0};
    VEC(struct combined_run) groups = {0};
    for (size_t i = 0; i < batch->runs.count; i++) {
        const struct run *run = batch->runs.items[i];
        const char *order = fallback_order(&arena, batch, run, by_day);
        const uint32_t number = intern(&arena, &keys, arena_printf(&arena, "%s/%s", order, run->machine));
        struct combined_run *group = number < groups.count ? &groups.items[number] : PUSH(&arena, &groups);
        group->run.machine = run->machine;
        group->run.order = order;
        group->keeps_order = group->keeps_order || run->order_is_file_name || text_equal(run->order, order);
        const bool is_stored = !group->keeps_order && find_order(writer->db, run->machine, order);
        for (size_t j = 0; is_stored && j < run->results.measurements.count; j++)
            *PUSH(&arena, &group->run.results.measurements) = run->results.measurements.items[j];
    }
    for (size_t i = 0; i < groups.count; i++)
        if (!groups.items[i].keeps_order && groups.items[i].run.results.measurements.count)
            remove_runs_superseded_by(writer, &groups.items[i].run);
    arena_release(&arena);
}

void remove_outdated_pooled_runs(struct writer *writer)
{
    remove_runs_at_fallback_orders(writer, false);
    if (text_equal(writer->batch->format, "csv")) /* only CSV falls back on days */
        remove_runs_at_fallback_orders(writer, true);
}
