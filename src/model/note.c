#include "src/model/note.h"

#include <string.h>

#include "src/base/text.h"

const char *const note_state_names[STATE_COUNT] = {"new", "confirmed", "expected", "noise", "fixed"};

const char *note_culprit(const struct note *note)
{
    return note->culprit ? note->culprit : "";
}

bool note_is_blank(const struct note *note)
{
    return note->state == STATE_NEW && !*note->text && !*note->link && !*note_culprit(note);
}

bool notes_share_key(const struct note *a, const struct note *b)
{
    return text_equal(a->machine, b->machine) && text_equal(a->order, b->order) &&
           text_equal(a->test, b->test) && text_equal(a->metric, b->metric);
}

bool note_content_equal(const struct note *a, const struct note *b)
{
    return a->state == b->state && text_equal(a->text, b->text) && text_equal(a->link, b->link) &&
           text_equal(note_culprit(a), note_culprit(b));
}

bool notes_equal(const struct notes *a, const struct notes *b)
{
    bool agree = a->count == b->count;
    for (size_t i = 0; agree && i < a->count; i++) {
        const struct note *note = &a->items[i];
        const struct note other = notes_share_key(note, &b->items[i]) ? b->items[i] : notes_get(b, note);
        agree = note_content_equal(note, &other);
    }
    return agree;
}

struct note notes_get(const struct notes *notes, const struct note *key)
{
    for (size_t i = 0; i < notes->count; i++)
        if (notes_share_key(&notes->items[i], key))
            return notes->items[i];
    return (struct note){key->machine, key->order, key->test, key->metric, STATE_NEW, "", "", 0, ""};
}

static int compare_order_and_test(const void *a, const void *b)
{
    const struct note *left = a, *right = b;
    const int sign = strcmp(left->order, right->order);
    return sign ? sign : strcmp(left->test, right->test);
}

void notes_sort(struct notes *notes)
{
    sort_items(notes->items, notes->count, sizeof *notes->items, compare_order_and_test);
}

static size_t first_not_before(const struct notes *notes, const struct note *key)
{
    size_t low = 0;
    for (size_t high = notes->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (compare_order_and_test(&notes->items[middle], key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct note *notes_find_for_series(const struct notes *notes, const char *order, const char *test,
                                         const struct metric *metric)
{
    const struct note key = {.order = order, .test = test}, *general = NULL;
    for (size_t i = first_not_before(notes, &key);
         i < notes->count && !compare_order_and_test(&notes->items[i], &key); i++) {
        const struct note *note = &notes->items[i];
        if (!*note->metric)
            general = note;
        else if (metric && metric_has_name(metric, note->metric))
            return note;
    }
    return general || !*test ? general : notes_find_for_series(notes, order, "", metric);
}

char *note_quote(struct arena *arena, const char *text, enum note_field field, const char *displaced)
{
    static const char *const captions[] = {"earlier", "earlier link", "earlier state", "earlier culprit"};
    return arena_printf(arena, "%s (%s: %s)", text, captions[field], displaced);
}

/* The merged value of a link or culprit. If `incoming` displaces `old`, the note's text quotes `old`. */
static const char *merge_field(struct arena *arena, struct note *note, enum note_field field, const char *old,
                               const char *incoming, bool is_later)
{
    const char *merged = *incoming && (!*old || is_later) ? incoming : old;
    if (*old && !text_equal(old, merged))
        note->text = trim(note_quote(arena, note->text, field, old));
    return merged;
}

bool note_merge(struct arena *arena, struct note *note, const struct note *incoming)
{
    const struct note old = *note;
    const bool is_later = incoming->time > old.time;
    /* An earlier merge may have brought this very note, and withheld its state. */
    const bool was_withheld = incoming->time == old.time && incoming->state == STATE_EXPECTED;
    if (incoming->state != STATE_NEW && (old.state == STATE_NEW || is_later || was_withheld))
        note->state = incoming->state;
    if (*incoming->text && (!*old.text || is_later))
        note->text = strstr(incoming->text, old.text)
                         ? incoming->text
                         : note_quote(arena, incoming->text, NOTE_FIELD_TEXT, old.text);
    note->link = merge_field(arena, note, NOTE_FIELD_LINK, old.link, incoming->link, is_later);
    note->culprit =
        merge_field(arena, note, NOTE_FIELD_CULPRIT, note_culprit(&old), note_culprit(incoming), is_later);
    note->time = MAX(old.time, incoming->time);
    return is_later || !note_content_equal(note, &old);
}
