/* What travels with the runs. To have a new table travel too, give it a row in `cargoes`. */
#include "db/merge/merger.h"
#include "db/read/catalog.h"
#include "db/write/move_run.h"

enum { DIGEST_COLUMN = NAME_KIND_COUNT, KEY_COLUMN, VALUE_COLUMN, MAX_COLUMNS = 16 };
enum { STATE_COLUMN = KEY_COLUMN, TEXT_COLUMN, LINK_COLUMN };

#define COUNTS(member) .counter = offsetof(struct store_counts, member), .is_counted = true

/* The order of a baseline is what it says, not what it is about. */
#define SAME_SETTING                                                                                      \
    "SELECT 1 FROM setting WHERE (key, test, metric, digest) = (?6, ?3, ?4, ?5) AND machine IN (?1, ?8) " \
    "AND (digest = 0 OR orders = ?2)"

/* A note's time may have come ahead of its state, which was withheld. */
#define EXPECTED_LATER "(time = ?9 AND ?6 = 'expected' AND state != ?6)"

static const char *text_of(const struct argument *arguments, size_t column)
{
    return arguments[column].type == SQLITE_TEXT ? (const char *)arguments[column].bytes.data : "";
}

/* As in "mute true: machine arm, test sort". */
static void list_as_withheld(struct merger *merger, const char *key, const char *value,
                             const struct argument *arguments)
{
    static const char *const kinds[NAME_KIND_COUNT] = {"machine", "order", "test", "metric"};
    struct arena *arena = merger->arena;
    struct texts scope = {0};
    for (size_t kind = 0; kind < NAME_KIND_COUNT; kind++)
        if (*text_of(arguments, kind))
            *PUSH(arena, &scope) = arena_printf(arena, "%s %s", kinds[kind], text_of(arguments, kind));
    *PUSH(arena, &merger->withheld) = arena_printf(
        arena, "%s %s: %s", key, value, scope.count ? texts_join(arena, &scope, ", ") : "any machine");
}

/* A setting that would yield to one of the cache's is not worth listing. */
static bool withhold_setting(struct merger *merger, struct argument *arguments)
{
    struct db *into = merger->writer.db;
    if (sql_first(into, sql_query(into, SAME_SETTING, arguments)))
        return false;
    list_as_withheld(merger, text_of(arguments, KEY_COLUMN), text_of(arguments, VALUE_COLUMN), arguments);
    return true;
}

/* The note's text and link still come along. */
static bool withhold_expectation(struct merger *merger, struct argument *arguments)
{
    struct db *into = merger->writer.db;
    if (!text_equal(text_of(arguments, STATE_COLUMN), "expected") ||
        sql_first(into,
                  sql_query(into,
                            "SELECT 1 FROM note WHERE (machine, orders, test, metric) = (?1, ?2, ?3, ?4) "
                            "AND (state = ?6 OR (state != 'new' AND time > ?9))",
                            arguments)))
        return false;
    list_as_withheld(merger, "state", "expected", arguments);
    arguments[STATE_COLUMN] = sql_text("new");
    return !*text_of(arguments, TEXT_COLUMN) && !*text_of(arguments, LINK_COLUMN);
}

static bool withhold_silently(struct merger *merger, struct argument *arguments)
{
    (void)merger, (void)arguments;
    return true;
}

/* Each `select` starts with what the row bears on: a machine, order, test and metric, each '' for any,
 * and a run's digest or 0. The other statements get its columns as ?1, ?2 and so on. */
static const struct cargo {
    const char *select, *store;
    const char *differs; /* whether the row had to yield to another; may be NULL */
    size_t counter;
    bool is_counted;

    /* May be NULL. For a row that bears on one of the cache's own machines: true keeps the row out. */
    bool (*withhold)(struct merger *merger, struct argument *arguments);
} cargoes[] = {
    {"SELECT '', '', '', metric, 0, name, order_fields FROM suite JOIN definition ON suite_id = id ORDER BY "
     "id",
     "INSERT OR IGNORE INTO suite VALUES (NULL, ?6, ?7)", COUNTS(schemas)},

    {"SELECT '', '', '', '', 0, name, metric, title, unit, bigger_is_better, follows_binary, is_label "
     "FROM suite JOIN definition ON suite_id = id",
     "INSERT OR IGNORE INTO definition SELECT id, ?7, ?8, ?9, ?10, ?11, ?12 FROM suite WHERE name = ?6",
     .differs = "SELECT 1 FROM suite JOIN definition ON suite_id = id "
                "WHERE (name, metric) = (?6, ?7) AND (unit, bigger_is_better) != (?9, ?10)"},

    /* The suite of a report that names none is told from all its machine's metrics, copied or not. */
    {"SELECT name, '', '', '', 0, metric FROM quantity JOIN machine ON machine.id = machine_id "
     "WHERE suite = '' AND EXISTS (SELECT 1 FROM suite)",
     .store = "INSERT INTO quantity SELECT NULL, id, ?6, '', '', 0, 0, 0 FROM machine WHERE name = ?1 "
              "AND NOT EXISTS (SELECT 1 FROM quantity WHERE (machine_id, metric) = (machine.id, ?6))",
     .withhold = withhold_silently},

    /* One for any machine holds only for those that it came with. */
    {"SELECT coalesce(name, machine), orders, test, metric, digest, key, value, machine FROM setting "
     "LEFT JOIN machine ON setting.machine = '' ORDER BY setting.machine = '', setting.rowid",
     "INSERT INTO setting SELECT ?6, ?1, ?2, ?3, ?4, ?5, ?7 WHERE NOT EXISTS (" SAME_SETTING ")",
     SAME_SETTING " AND (orders, value) != (?2, ?7)", COUNTS(settings), .withhold = withhold_setting},

    {"SELECT machine, orders, test, metric, 0, state, text, link, time FROM note",
     "INSERT INTO note VALUES (?1, ?2, ?3, ?4, ?6, ?7, ?8, ?9) "
     "ON CONFLICT (machine, orders, test, metric) DO UPDATE SET time = max(time, ?9), "
     "state = iif(state = 'new' OR (time < ?9 AND ?6 != 'new') OR " EXPECTED_LATER ", ?6, state), "
     "text = iif(time >= ?9, iif(text = '', ?7, text), "
     "iif(?7 = '', text, ?7 || iif(instr(?7, text), '', ' (earlier: ' || text || ')')) "
     "|| iif(?8 = '' OR link IN ('', ?8), '', ' (earlier link: ' || link || ')')), "
     "link = iif(link = '' OR (time < ?9 AND ?8 != ''), ?8, link) "
     "WHERE time < ?9 OR " EXPECTED_LATER
     " OR (state = 'new' AND ?6 != 'new') OR (text = '' AND ?7 != '') OR (link = '' AND ?8 != "
     "'')",
     "SELECT 1 FROM note WHERE (machine, orders, test, metric) = (?1, ?2, ?3, ?4) "
     "AND (?6 NOT IN (state, 'new') OR NOT instr(text, ?7))",
     COUNTS(notes), .withhold = withhold_expectation},

    /* A depth of 0 is not known. */
    {"SELECT '', label, '', '', 0, label, hash, depth, line, time, subject FROM commits",
     "INSERT INTO commits VALUES (iif(instr(?7, ?2) = 1, ?2, ?6), ?7, ?8, ?9, ?10, ?11) "
     "ON CONFLICT (label) DO UPDATE SET depth = ?8, line = ?9 WHERE hash = ?7 AND depth = 0 AND ?8 > 0",
     COUNTS(commits)},
};

static const char *name_at(sqlite3_stmt *row, enum name_kind kind)
{
    const char *name = (const char *)sqlite3_column_text(row, (int)kind);
    return name ? name : "";
}

static const char *copied_as(struct merger *merger, sqlite3_stmt *row, enum name_kind kind)
{
    const int64_t digest = kind == NAME_ORDER ? sqlite3_column_int64(row, DIGEST_COLUMN) : 0;
    return *merger_copied(merger, name_at(row, NAME_MACHINE), kind, name_at(row, kind), digest);
}

static bool bears_on_copy(struct merger *merger, sqlite3_stmt *row)
{
    for (enum name_kind kind = 0; kind < NAME_KIND_COUNT; kind++)
        if (*name_at(row, kind) && !copied_as(merger, row, kind))
            return false;
    return true;
}

/* "" stands for any machine. */
static bool is_own_machine(const struct merger *merger, const char *name)
{
    const int64_t id = find_machine(merger->writer.db, name);
    return *name ? (id && id <= merger->last_own_machine) || texts_have(&merger->how->own_machines, name)
                 : merger->last_own_machine || merger->how->own_machines.count;
}

static void carry(struct merger *merger, const struct cargo *cargo, sqlite3_stmt *row)
{
    struct db *into = merger->writer.db;
    struct store_counts *counts = &merger->writer.store.counts;
    struct argument arguments[MAX_COLUMNS + 1] = {0};
    for (int i = 0; i < sqlite3_column_count(row) && i < MAX_COLUMNS; i++)
        arguments[i] = sql_column(row, i);
    if (*name_at(row, NAME_MACHINE) && merger->how->machine)
        arguments[NAME_MACHINE] = sql_text(merger->how->machine);
    if (*name_at(row, NAME_ORDER) && copied_as(merger, row, NAME_ORDER))
        arguments[NAME_ORDER] = sql_text(copied_as(merger, row, NAME_ORDER));
    if (cargo->withhold && !merger->how->applies_settings &&
        is_own_machine(merger, text_of(arguments, NAME_MACHINE)) && cargo->withhold(merger, arguments))
        return;

    sql_step(into, sql_query(into, cargo->store, arguments));
    const bool is_stored = sqlite3_changes(into->handle);
    if (is_stored && cargo->is_counted)
        ++*(size_t *)(void *)((char *)counts + cargo->counter);
    if (!is_stored && cargo->differs)
        counts->overruled += (size_t)sql_first(into, sql_query(into, cargo->differs, arguments));
}

void merge_rows(struct merger *merger)
{
    const struct schemas own = scan_schemas(merger->writer.db, merger->arena);
    for (const struct cargo *cargo = cargoes; cargo < cargoes + COUNT_OF(cargoes); cargo++) {
        sqlite3_stmt *row = QUERY(merger->from, cargo->select);
        while (merger_is_going(merger) && sql_step(merger->from, row))
            if (!merger->how->merge_subset || bears_on_copy(merger, row))
                carry(merger, cargo, row);
    }
    if (!merger->how->applies_settings)
        withhold_definitions(merger, &own);
}
