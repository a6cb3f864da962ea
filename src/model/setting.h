/* Settings and notes: what the user says about series and runs. Settings override what files say. */
#pragma once

#include "src/model/machine.h"

struct setting {
    const char *key, *value;
    const char *machine, *test, *metric; /* each "" for any */
    const char *order;                   /* of a baseline or an excluded run; else "" */
    int64_t digest;                      /* of an excluded run; else 0 */
};

/* All settings and notes. If two settings apply, the later in the list wins. */
struct settings {
    struct setting *items;
    size_t count, capacity;
    struct notes notes;
};

/* What a setting applies to. FOR_NAMED_SERIES needs a test or a metric; FOR_ANY_SERIES needs neither.
 * FOR_ALL_SERIES takes neither, and its value names a metric. */
enum setting_scope { FOR_NAMED_SERIES, FOR_ANY_SERIES, FOR_ALL_SERIES, FOR_TEST, FOR_MACHINE, FOR_RUN };

struct setting_key {
    const char *name;
    enum setting_scope scope;
    const char *values; /* the valid values, as for is_one_of(); NULL for any text */
    void (*apply)(struct arena *arena, struct metric *metric, const char *value); /* for series */
};

extern const struct setting_key setting_keys[]; /* a NULL name last */

struct setting baseline_setting(const struct order *order, const char *name); /* pins the order */

/* Excludes the run, or withdraws its exclusion. The setting names the run by its digest, so a better run at
 * the same order is not excluded too. */
struct setting exclusion_setting(struct arena *arena, const struct run_entry *run, bool is_excluded);

/* A setting if `setting.key` is set, and otherwise a note. A NULL value or a blank note is a removal. Two
 * annotations share a key if they are about the same thing, such as one test's threshold or one event. */
struct annotation {
    struct setting setting;
    struct note note;
};

/* Stores the annotation in place of any with the same key. Borrows the annotation's texts. */
void settings_put(struct settings *settings, struct arena *arena, const struct annotation *annotation);

/* The stored annotation with the same key as `key`; a removal if there is none. */
struct annotation settings_find(const struct settings *settings, const struct annotation *key);

bool annotations_share_key(const struct annotation *a, const struct annotation *b);

/* Whether two annotations with the same key have the same content. */
bool annotations_agree(const struct annotation *a, const struct annotation *b);

struct annotation annotation_copy(struct arena *arena, const struct annotation *annotation);

/* Whether a stored setting shares its key with `setting`. */
bool settings_contain(const struct settings *settings, const struct setting *setting);

/* The note with the same key as `key`, also if it was made under another name of the test or, with
 * `in_any_metric`, for all of the test's metrics. If there is none, a new note that inherits its state from
 * the test's or the event's note. */
struct note settings_note_to_edit(const struct settings *settings, const struct note *key,
                                  bool in_any_metric);

/* A test's name after following its aliases. Aliases that form a circle, as merged ones may, are ignored. */
const char *settings_test_name(const struct settings *settings, const char *machine, const char *test);
