#include "src/model/edit.h"

#include "src/base/text.h"

/* A row without a note shows an inherited state. That goes in `before`, so keeping it counts as no choice. */
struct edit edit_new(const struct settings *settings, const struct annotation *annotation)
{
    struct edit edit = {.before = settings_find(settings, annotation), .after = *annotation};
    if (!annotation->setting.key && note_is_blank(&edit.before.note))
        edit.before.note.state = settings_note_to_edit(settings, &annotation->note, false).state;
    return edit;
}

struct edit edit_inverse(const struct edit *edit)
{
    return (struct edit){.before = edit->after, .after = edit->before, .is_undo = true};
}

struct edit edit_copy(struct arena *arena, const struct edit *edit)
{
    return (struct edit){annotation_copy(arena, &edit->before), annotation_copy(arena, &edit->after),
                         edit->is_undo, edit->continues,
                         edit->conflict ? arena_copy(arena, edit->conflict) : NULL};
}

/* The index of the first edit from `start` on that has the key of `edit`, or the count of the edits. */
static size_t find_same_key(const struct edits *edits, size_t start, const struct edit *edit)
{
    while (start < edits->count && !annotations_share_key(&edits->items[start].after, &edit->after))
        start++;
    return start;
}

struct edits edits_combined(struct arena *arena, const struct edits *edits)
{
    struct edits combined = {0};
    for (size_t i = 0; i < edits->count; i++) {
        const struct edit *last = &edits->items[i], *first = &edits->items[find_same_key(edits, 0, last)];
        if (find_same_key(edits, i + 1, last) == edits->count &&
            !annotations_agree(&first->before, &last->after))
            *PUSH(arena, &combined) = (struct edit){.before = first->before, .after = last->after};
    }
    return combined;
}

bool edits_are_stale(const struct edits *edits, const struct settings *settings)
{
    for (size_t i = 0; i < edits->count; i++) {
        const struct edit *edit = &edits->items[i];
        const struct annotation stored = settings_find(settings, &edit->after);
        if (find_same_key(edits, 0, edit) == i && !annotations_agree(&stored, &edit->before))
            return true;
    }
    return false;
}

/* If another program has meanwhile given the setting a third value, that value replaces the edit's, and the
 * edit gets a conflict. If that program removed the setting, only an undo loses in this way. */
static void merge_setting_edit(struct arena *arena, struct edit *edit, const struct annotation *stored)
{
    const struct setting *theirs = &stored->setting;
    if (annotations_agree(stored, &edit->before) || annotations_agree(stored, &edit->after) ||
        (!theirs->value && !edit->is_undo))
        return;
    const char *target = *theirs->test ? theirs->test : theirs->machine;
    edit->after = *stored;
    edit->conflict =
        arena_printf(arena, "The setting %s%s%s stays %s%s, as another edit left it.", theirs->key,
                     *target ? " of " : "", target, theirs->value ? theirs->value : "unset",
                     *theirs->order && theirs->value && !starts_with(theirs->value, theirs->order)
                         ? arena_printf(arena, " at %s", theirs->order)
                         : "");
}

/* The state, the text, the link or the culprit of a note. A state of new counts as "". */
struct field {
    const char *seen, *wanted, *stored; /* before the edit, after the edit, and in the settings now */
    enum note_field kind;
};

static const char *state_text(enum note_state state)
{
    return state == STATE_NEW ? "" : note_state_names[state];
}

struct three_way_merge {
    struct arena *arena;
    bool is_undo;
    const char *quotations; /* of displaced values, for the end of the note's text */
    bool has_lost_a_field;
};

/* Whether the field gets the user's value. Records any conflict with the stored value in `merge`. */
static bool wanted_value_wins(struct three_way_merge *merge, struct field field)
{
    if (text_equal(field.wanted, field.seen) || text_equal(field.wanted, field.stored))
        return false;
    if (text_equal(field.stored, field.seen))
        return true;
    if (merge->is_undo || (!*field.wanted && *field.stored)) {
        merge->has_lost_a_field = true;
        return false;
    }
    if (*field.stored)
        merge->quotations = note_quote(merge->arena, merge->quotations, field.kind, field.stored);
    return true;
}

static struct note merge_note_fields(struct three_way_merge *merge, const struct edit *edit,
                                     struct note stored)
{
    const struct note *seen = &edit->before.note, *wanted = &edit->after.note;
    struct note merged = stored;
    if (wanted_value_wins(merge, (struct field){seen->text, wanted->text, stored.text, NOTE_FIELD_TEXT}))
        merged.text = wanted->text;
    if (wanted_value_wins(merge, (struct field){seen->link, wanted->link, stored.link, NOTE_FIELD_LINK}))
        merged.link = wanted->link;
    if (wanted_value_wins(merge, (struct field){note_culprit(seen), note_culprit(wanted),
                                                note_culprit(&stored), NOTE_FIELD_CULPRIT}))
        merged.culprit = wanted->culprit;
    if (wanted_value_wins(merge, (struct field){state_text(seen->state), state_text(wanted->state),
                                                state_text(stored.state), NOTE_FIELD_STATE}))
        merged.state = wanted->state;
    if (*merge->quotations)
        merged.text = trim(arena_printf(merge->arena, "%s%s", merged.text, merge->quotations));
    merged.time = MAX(stored.time, wanted->time);
    return merged;
}

/* If another program has changed the note meanwhile, merges that change into the edit, field by field, and
 * describes any conflict. An edit that removes the note loses as a whole. */
static void merge_note_edit(struct arena *arena, struct edit *edit, const struct annotation *stored)
{
    const struct note *seen = &edit->before.note, *theirs = &stored->note;
    const bool is_first_note =
        !edit->is_undo && note_is_blank(theirs) && !*seen->text && !*seen->link && !*note_culprit(seen);
    if (is_first_note || annotations_agree(stored, &edit->before))
        return;
    struct three_way_merge merge = {.arena = arena, .is_undo = edit->is_undo, .quotations = ""};
    const bool removes = !edit->is_undo && note_is_blank(&edit->after.note) && !note_is_blank(theirs);
    edit->after.note = removes ? *theirs : merge_note_fields(&merge, edit, *theirs);
    if (removes || merge.has_lost_a_field || *merge.quotations)
        edit->conflict = arena_printf(arena, "The note on @%s%s%s has another edit, which %s.", theirs->order,
                                      *theirs->test ? " " : "", theirs->test,
                                      *merge.quotations ? "the note now quotes beside yours" : "stays");
}

void edits_apply(struct arena *arena, struct edits *edits, struct settings *settings)
{
    for (size_t i = 0; i < edits->count; i++) {
        struct edit *edit = &edits->items[i];
        const struct annotation stored = settings_find(settings, &edit->after);
        edit->conflict = NULL;
        (stored.setting.key ? merge_setting_edit : merge_note_edit)(arena, edit, &stored);
        edit->before = stored;
        settings_put(settings, arena, &edit->after);
    }
}

const char *edits_conflict_message(struct arena *arena, const struct edits *edits)
{
    struct texts sentences = {0};
    for (size_t i = 0; i < edits->count; i++)
        if (edits->items[i].conflict)
            *PUSH(arena, &sentences) = edits->items[i].conflict;
    return texts_join(arena, &sentences, " ");
}
