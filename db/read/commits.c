#include "db/read/commits.h"

#include "src/base/text.h"
#include "src/model/stated_commit.h"

/* Reads a query's hash, subject, time, link, depth and chain id; NULL if it has no row. */
static const struct commit *read_commit(struct db *db, struct arena *arena, sqlite3_stmt *row)
{
    if (!sql_step(db, row))
        return NULL;
    struct commit *commit = NEW(arena, struct commit, 1);
    *commit = (struct commit){.hash = sql_column_text(arena, row, 0),
                              .subject = sql_column_text(arena, row, 1),
                              .time = sql_column_time(row, 2),
                              .url = sql_column_text(arena, row, 3),
                              .depth = MAX(sqlite3_column_int64(row, 4), 0),
                              .chain_id = sqlite3_column_int64(row, 5)};
    sqlite3_reset(row);
    return commit;
}

const struct commit *scan_run_commit(struct db *db, struct arena *arena, int64_t run_id)
{
    return read_commit(db, arena,
                       QUERY(db, "SELECT hash, subject, time, url, 0, 0 FROM run_commit WHERE run_id = ?",
                             sql_integer(run_id)));
}

/* Completes a commit from the repository that SYCL's runs have as a parameter, in every format of cache. */
static const struct commit *add_github_link(struct db *db, struct arena *arena, const struct order *order,
                                            const struct commit *commit)
{
    const struct run_entry *run = order->runs;
    const char *hash = commit && *commit->hash ? commit->hash : order->label;
    const char *repository =
        label_is_commit(hash, run->format)
            ? sql_first_text(
                  db, arena,
                  QUERY(db, "SELECT value FROM parameter WHERE (run_id, scope, key) = (?, ?, 'github_repo')",
                        sql_integer(run->id), sql_integer(SCOPE_RUN)))
            : NULL;
    return repository ? commit_complete(arena, commit, commit_on_github(arena, repository, hash)) : commit;
}

/* `has_stated` is false if no run of the cache states a commit. */
static const struct commit *scan_stated_commit(struct db *db, struct arena *arena, const struct order *order,
                                               bool has_stated)
{
    const struct commit *commit = NULL;
    for (size_t i = 0; has_stated && i < order->run_count; i++) {
        const struct commit *of_run = scan_run_commit(db, arena, order->runs[i].id);
        if (!commits_agree(commit, of_run))
            return NULL;
        commit = commit ? commit_complete(arena, commit, of_run) : of_run;
    }
    return add_github_link(db, arena, order, commit);
}

static const struct commit *scan_git_commit(struct db *db, struct arena *arena, const char *label)
{
    return read_commit(db, arena,
                       QUERY(db, "SELECT hash, subject, time, '', depth, line FROM commits WHERE label = ?",
                             sql_text(label)));
}

void scan_order_commits(struct db *db, struct arena *arena, struct machine *machine)
{
    const bool has_git = QUERY_INT(db, "SELECT 1 FROM commits"),
               has_stated = QUERY_INT(db, "SELECT 1 FROM run_commit");
    for (size_t i = 0; i < machine->order_count; i++) {
        struct order *order = &machine->orders[i];
        order->commit =
            commit_of_order(arena, order->label, has_git ? scan_git_commit(db, arena, order->label) : NULL,
                            scan_stated_commit(db, arena, order, has_stated));
    }
}
