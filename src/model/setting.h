/* What the user says of series and runs, overriding what their files say. */
#pragma once

#include "src/model/machine.h"

struct setting {
    const char *key, *value;
    const char *machine, *test, *metric; /* each "" for any */
    const char *order;                   /* of a baseline or an excluded run; else "" */
    int64_t digest;                      /* of that run; else 0 */
};

/* All that the user has said. Of two settings that apply, the later holds. */
struct settings {
    struct setting *items;
    size_t count, capacity;
    struct notes notes;
};

/* What a key is about. */
enum setting_scope { OF_SOME_SERIES, OF_ANY_SERIES, OF_TEST, OF_MACHINE, OF_RUN };

struct setting_key {
    const char *name;
    enum setting_scope scope;
    const char *values; /* as for is_one_of(); NULL for any text */
    void (*apply)(struct arena *arena, struct metric *metric, const char *value); /* for series */
};

extern const struct setting_key setting_keys[]; /* a NULL name last */

struct setting baseline_setting(const struct order *order, const char *name);

/* It names the run by its content, so a better run at the same order is not excluded with it. */
struct setting exclusion_setting(struct arena *arena, const struct run_entry *run, bool is_excluded);

/* One thing that the user says or takes back: a setting if that has a key, and otherwise a note. A NULL value
 * or a blank note removes what is there. */
struct annotation {
    struct setting setting;
    struct note note;
};

/* Borrows its texts. */
void settings_put(struct settings *settings, struct arena *arena, const struct annotation *annotation);

/* What the settings hold at an amendment's place: a removal, if they hold nothing there. */
struct annotation settings_at(const struct settings *settings, const struct annotation *place);

bool annotations_share_key(const struct annotation *a, const struct annotation *b);

/* Of two at one place: whether they say the same. */
bool annotations_agree(const struct annotation *a, const struct annotation *b);

struct annotation annotation_copy(struct arena *arena, const struct annotation *annotation);

/* Whether there is one with the same key and scope. */
bool settings_hold(const struct settings *settings, const struct setting *setting);

/* The note at a place, also if it was made under another name of the test or, `in_any_metric`, for all of its
 * metrics. If there is none, a new one with the state that the place has from its test or its event. */
struct note settings_note_to_edit(const struct settings *settings, const struct note *place,
                                  bool in_any_metric);

/* The name that a test goes by, after all of its aliases. */
const char *settings_test_name(const struct settings *settings, const char *machine, const char *test);
