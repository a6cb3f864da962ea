#include "db/write/earlier_runs.h"

#include <string.h>

#include "db/write/find_run.h"
#include "db/write/move_run.h"
#include "db/write/partial_run.h"
#include "db/write/profile_files.h"
#include "db/write/pulled.h"
#include "src/base/path.h"
#include "src/model/path_order.h"

/* The new run is the same measurement, so it stays excluded if the old one was. */
static void supersede(struct writer *writer, int64_t id, const struct stored_run *stored, int64_t digest)
{
    struct db *db = writer->db;
    sql_step(db,
             QUERY(db, "UPDATE OR IGNORE setting SET digest = ? WHERE (machine, orders, digest) = (?, ?, ?)",
                   sql_integer(digest), sql_text(stored->run->machine), sql_text(stored->run->order),
                   sql_integer(stored->digest)));
    writer->store.counts.replaced += discard_run(db, id);
}

static int64_t run_with_digest(struct db *db, int64_t order, uint64_t digest)
{
    return sql_first(db, QUERY(db, "SELECT id FROM run WHERE order_id = ? AND digest = ?", sql_integer(order),
                               sql_integer((int64_t)digest)));
}

/* A copy may be an outdated reading itself, so it updates nothing. */
static enum meaning meaning_beside(struct writer *writer, int64_t id, const struct new_run *run)
{
    struct arena arena = {0};
    const struct stored_run stored = copy_stored(writer->db, &arena, id, NULL);
    enum meaning meaning =
        writer->db->failed ? MEANING_SAME : compare_meanings(stored_view(&stored), run->of);
    if (meaning == MEANING_UPDATED && run->is_copy)
        meaning = MEANING_SAME;
    else if (meaning == MEANING_UPDATED &&
             (id >= writer->store.first_run_id || writer->store.merge == MERGE_REJECT))
        meaning = MEANING_DIFFERENT;
    else if (meaning == MEANING_UPDATED)
        supersede(writer, id, &stored, run->digest);
    arena_release(&arena);
    return meaning;
}

/* Of runs that differ only in meaning, the first to arrive has the plain digest. In the cache that a copy
 * comes from, that may have been another one. */
static int64_t find_by_digest(struct writer *writer, struct new_run *run)
{
    const uint64_t plain = (uint64_t)run->digest, offset = meaning_digest(run->of);
    const uint64_t digests[] = {plain + offset, plain - offset, plain};
    for (size_t i = 0; i < COUNT_OF(digests); i++) {
        const int64_t id = run_with_digest(writer->db, run->order, digests[i]);
        if (!id)
            continue;
        if (digests[i] == plain + offset)
            return id;
        const enum meaning meaning = meaning_beside(writer, id, run);
        if (meaning == MEANING_SAME)
            return id;
        if (meaning == MEANING_DIFFERENT && digests[i] == plain)
            run->digest = (int64_t)(plain + offset);
    }
    return 0;
}

/* Those from earlier imports that may come from the batch's file. */
static struct ids runs_of_file(const struct writer *writer, struct arena *arena, int64_t order)
{
    struct db *db = writer->db;
    return collect_ids(db, arena,
                       QUERY(db,
                             "SELECT id FROM run WHERE order_id = ?1 AND id < ?2 AND format = ?3 "
                             "AND substr(source, -length(?4)) = ?4 ORDER BY id",
                             sql_integer(order), sql_integer(writer->store.first_run_id),
                             sql_text(writer->batch->format),
                             sql_text(path_file_name(arena, writer->batch->source))));
}

static int64_t find_other_reading(struct writer *writer, const struct new_run *run)
{
    const struct ids ids =
        candidate_runs(writer->db, writer->arena, runs_of_file(writer, writer->arena, run->order), run->of);
    int64_t found = 0;
    enum reading_relation relation = READING_UNRELATED;
    for (size_t i = 0; relation == READING_UNRELATED && i < ids.count && !writer->db->failed; i++) {
        struct arena arena = {0};
        const struct stored_run stored = copy_stored(writer->db, &arena, ids.items[i], NULL);
        if (!writer->db->failed && !run_is_excerpt(stored.run) && !run_is_excerpt(run->of.run))
            relation = relate_readings(stored_view(&stored), run->of);
        if (relation == READING_PART || (relation == READING_REVISED && run->is_copy))
            found = ids.items[i];
        else if (relation != READING_UNRELATED && writer->store.merge != MERGE_REJECT)
            supersede(writer, ids.items[i], &stored, run->digest);
        else if (relation != READING_UNRELATED)
            writer_reject(writer, run->of.run);
        arena_release(&arena);
    }
    return found;
}

int64_t find_stored_copy(struct writer *writer, struct new_run *run)
{
    struct db *db = writer->db;
    if (!sql_first(db, QUERY(db, "SELECT 1 FROM run WHERE order_id = ?", sql_integer(run->order))))
        return 0;
    if (writer->store.merge == MERGE_ALWAYS)
        return run_with_digest(db, run->order, (uint64_t)run->digest);
    const struct new_run before = *run;
    const size_t replaced = writer->store.counts.replaced;
    const int64_t id = find_by_digest(writer, run);
    const bool is_decided = id || run->digest != before.digest || writer->store.counts.replaced != replaced;
    const bool is_from_file = writer->places_files || run->is_copy; /* not from an LNT instance or server */
    return is_decided || !is_from_file ? id : find_other_reading(writer, run);
}

/* The rest is stored anew, so that an open explorer notices. As an excerpt, it keeps the digest of the whole.
 */
static void store_rest(struct writer *writer, struct arena *arena, const struct stored_run *stored,
                       const struct results *kept, const struct new_run *beside)
{
    struct run rest = *stored->run;
    rest.results = *kept;
    excerpt_mark(arena, &rest);
    const struct store before = writer->store;
    writer_insert(writer, &(struct new_run){
                              {&stored->batch, &rest}, beside->machine, beside->order, stored->digest, true});
    writer->store = before;
}

static void replace_run(struct writer *writer, struct arena *arena, int64_t id, const struct new_run *run)
{
    struct db *db = writer->db;
    const struct stored_run stored = copy_stored(db, arena, id, NULL);
    if (db->failed)
        return;
    const struct batch_run old = stored_view(&stored);
    const bool is_same = stored.digest == run->digest || run_supersedes(old, run->of);
    const bool is_corrected = is_same || run_is_correction(old, run->of);
    if (!is_corrected && stored.batch.tests.keys.count && !runs_share_series(old, run->of))
        return;
    const struct results kept =
        is_corrected ? (struct results){0} : results_not_repeated(arena, old, run->of);
    if (is_same)
        supersede(writer, id, &stored, run->digest);
    else
        writer->store.counts.replaced += discard_run(db, id);
    if (kept.measurements.count)
        store_rest(writer, arena, &stored, &kept, run);
    delete_embedded_profiles(writer, old, &kept);
}

/* What an earlier file of this import left of a run is an excerpt with a new id. */
void replace_earlier_runs(struct writer *writer, const struct new_run *run)
{
    struct db *db = writer->db;
    const struct ids earlier =
        collect_ids(db, writer->arena,
                    QUERY(db,
                          "SELECT id FROM run WHERE order_id = ? AND (id < ? OR EXISTS "
                          "(SELECT 1 FROM parameter WHERE (run_id, scope, key) = (run.id, ?, ?)))",
                          sql_integer(run->order), sql_integer(writer->store.first_run_id),
                          sql_integer(SCOPE_RUN), sql_text(EXCERPT_PARAMETER)));
    const struct ids ids = candidate_runs(db, writer->arena, earlier, run->of);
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
struct pooled_run {
    struct run run;
    bool keeps_order; /* some of the runs still have that order */
};

static void remove_pooled(struct writer *writer, struct run *pooled)
{
    struct db *db = writer->db;
    struct arena arena = {0};
    const int64_t order = find_order(db, pooled->machine, pooled->order);
    const struct ids ids = runs_of_file(writer, &arena, order);
    for (size_t i = 0; i < ids.count; i++) {
        const struct stored_run stored = copy_stored(db, &arena, ids.items[i], NULL);
        if (db->failed)
            break;
        const struct batch_run old = stored_view(&stored), fresh = {writer->batch, pooled};
        pooled->time = stored.run->time;
        if (writer->store.merge == MERGE_REPLACE ? run_is_correction(old, fresh) : run_supersedes(old, fresh))
            writer->store.counts.replaced += discard_run(db, ids.items[i]);
    }
    if (ids.count)
        delete_empty_order(db, order);
    arena_release(&arena);
}

static void remove_pooled_by(struct writer *writer, bool by_day)
{
    struct arena arena = {0};
    const struct batch *batch = writer->batch;
    struct interner places = {0};
    VEC(struct pooled_run) pools = {0};
    for (size_t i = 0; i < batch->runs.count; i++) {
        const struct run *run = batch->runs.items[i];
        const char *order = fallback_order(&arena, batch, run, by_day);
        const uint32_t number = intern(&arena, &places, arena_printf(&arena, "%s/%s", order, run->machine));
        struct pooled_run *pool = number < pools.count ? &pools.items[number] : PUSH(&arena, &pools);
        pool->run.machine = run->machine;
        pool->run.order = order;
        pool->keeps_order = pool->keeps_order || run->order_is_file_name || text_equal(run->order, order);
        const bool is_stored = !pool->keeps_order && find_order(writer->db, run->machine, order);
        for (size_t j = 0; is_stored && j < run->results.measurements.count; j++)
            *PUSH(&arena, &pool->run.results.measurements) = run->results.measurements.items[j];
    }
    for (size_t i = 0; i < pools.count; i++)
        if (!pools.items[i].keeps_order && pools.items[i].run.results.measurements.count)
            remove_pooled(writer, &pools.items[i].run);
    arena_release(&arena);
}

void remove_pooled_reading(struct writer *writer)
{
    remove_pooled_by(writer, false);
    if (text_equal(writer->batch->format, "csv")) /* only tables fall back on days */
        remove_pooled_by(writer, true);
}
