#include "db/write/settings.h"

#include "db/sql.h"
#include "src/base/text.h"

static void read_settings_and_notes(struct db *db, struct arena *arena, struct settings *settings)
{
    *settings = (struct settings){0};
    sqlite3_stmt *row = QUERY(db, "SELECT key, value, machine, test, metric, orders, digest FROM setting "
                                  "ORDER BY test != '', metric != '', machine != '', rowid");
    while (sql_step(db, row))
        *PUSH(arena, settings) = (struct setting){
            sql_column_text(arena, row, 0), sql_column_text(arena, row, 1), sql_column_text(arena, row, 2),
            sql_column_text(arena, row, 3), sql_column_text(arena, row, 4), sql_column_text(arena, row, 5),
            sqlite3_column_int64(row, 6)};
    row = QUERY(
        db, "SELECT machine, orders, test, metric, state, text, link, time, culprit FROM " NOTES_WITH_CULPRITS
            "ORDER BY time");
    while (sql_step(db, row)) {
        const int32_t state = find_word(sql_column_text(arena, row, 4), note_state_names, STATE_COUNT);
        *PUSH(arena, &settings->notes) = (struct note){
            sql_column_text(arena, row, 0),
            sql_column_text(arena, row, 1),
            sql_column_text(arena, row, 2),
            sql_column_text(arena, row, 3),
            state < 0 ? STATE_NEW : (enum note_state)state,
            sql_column_text(arena, row, 5),
            sql_column_text(arena, row, 6),
            sqlite3_column_int64(row, 7),
            sql_column_text(arena, row, 8),
        };
    }
}

bool db_read_settings(struct db *db, struct arena *arena, struct settings *settings, struct diag *diag)
{
    sql_begin(db, DB_READ);
    read_settings_and_notes(db, arena, settings);
    return sql_end(db, diag);
}

static void write_or_delete_setting(struct db *db, const struct setting *setting)
{
    const struct argument order = sql_text(setting->order);
    EXECUTE(db,
            "DELETE FROM setting WHERE (key, machine, test, metric, digest) = (?, ?, ?, ?, ?) AND "
            "(digest = 0 OR orders = ?)",
            sql_text(setting->key), sql_text(setting->machine), sql_text(setting->test),
            sql_text(setting->metric), sql_integer(setting->digest), order);
    if (setting->value)
        EXECUTE(db, "INSERT INTO setting VALUES (?, ?, ?, ?, ?, ?, ?)", sql_text(setting->key),
                sql_text(setting->machine), order, sql_text(setting->test), sql_text(setting->metric),
                sql_integer(setting->digest), sql_text(setting->value));
}

static void write_or_delete_annotation(struct db *db, const struct annotation *annotation)
{
    if (annotation->setting.key) {
        write_or_delete_setting(db, &annotation->setting);
        return;
    }
    const struct note *note = &annotation->note;
    EXECUTE(db, "DELETE FROM note WHERE (machine, orders, test, metric) = (?, ?, ?, ?)",
            sql_text(note->machine), sql_text(note->order), sql_text(note->test), sql_text(note->metric));
    if (!note_is_blank(note))
        EXECUTE(db, "INSERT INTO note VALUES (?, ?, ?, ?, ?, ?, ?, ?)", sql_text(note->machine),
                sql_text(note->order), sql_text(note->test), sql_text(note->metric),
                sql_text(note_state_names[note->state]), sql_text(note->text), sql_text(note->link),
                sql_integer(note->time));
    if (*note_culprit(note))
        EXECUTE(db, "INSERT INTO note_culprit VALUES (?, ?, ?, ?, ?)", sql_text(note->machine),
                sql_text(note->order), sql_text(note->test), sql_text(note->metric), sql_text(note->culprit));
}

bool db_write_annotations(struct db *db, const struct annotation *annotations, size_t count,
                          struct diag *diag)
{
    sql_begin(db, DB_WRITE);
    for (size_t i = 0; i < count; i++)
        write_or_delete_annotation(db, &annotations[i]);
    return sql_end(db, diag);
}

bool db_write_settings(struct db *db, const struct settings *settings, struct diag *diag)
{
    sql_begin(db, DB_WRITE);
    for (size_t i = 0; i < settings->count; i++)
        write_or_delete_setting(db, &settings->items[i]);
    for (size_t i = 0; i < settings->notes.count; i++)
        write_or_delete_annotation(db, &(struct annotation){.note = settings->notes.items[i]});
    return sql_end(db, diag);
}

bool db_apply_edits(struct db *db, struct arena *arena, struct edits *edits, struct diag *diag)
{
    struct arena scratch = {0};
    struct settings stored;
    sql_begin(db, DB_WRITE);
    read_settings_and_notes(db, &scratch, &stored);
    edits_apply(&scratch, edits, &stored);
    for (size_t i = 0; i < edits->count; i++) {
        struct edit *edit = &edits->items[i];
        *edit = edit_copy(arena, edit);
        if (!annotations_agree(&edit->before, &edit->after))
            write_or_delete_annotation(db, &edit->after);
    }
    const bool ok = sql_end(db, diag);
    arena_release(&scratch);
    return ok;
}
