#include "src/model/note.h"

#include <string.h>

#include "src/base/text.h"

const char *const state_names[STATE_COUNT] = {"new", "confirmed", "expected", "noise", "fixed"};

bool note_is_blank(const struct note *note)
{
    return note->state == STATE_NEW && !*note->text && !*note->link;
}

bool notes_share_key(const struct note *a, const struct note *b)
{
    return text_equal(a->machine, b->machine) && text_equal(a->order, b->order) &&
           text_equal(a->test, b->test) && text_equal(a->metric, b->metric);
}

bool note_agrees(const struct note *a, const struct note *b)
{
    return a->state == b->state && text_equal(a->text, b->text) && text_equal(a->link, b->link);
}

bool notes_agree(const struct notes *a, const struct notes *b)
{
    bool agree = a->count == b->count;
    for (size_t i = 0; agree && i < a->count; i++) {
        const struct note *note = &a->items[i];
        const struct note other = notes_share_key(note, &b->items[i]) ? b->items[i] : notes_at(b, note);
        agree = note_agrees(note, &other);
    }
    return agree;
}

struct note notes_at(const struct notes *notes, const struct note *place)
{
    for (size_t i = 0; i < notes->count; i++)
        if (notes_share_key(&notes->items[i], place))
            return notes->items[i];
    return (struct note){place->machine, place->order, place->test, place->metric, STATE_NEW, "", "", 0};
}

static int compare_places(const void *a, const void *b)
{
    const struct note *left = a, *right = b;
    const int order = strcmp(left->order, right->order);
    return order ? order : strcmp(left->test, right->test);
}

void notes_sort(struct notes *notes)
{
    sort_items(notes->items, notes->count, sizeof *notes->items, compare_places);
}

static size_t first_from(const struct notes *notes, const struct note *place)
{
    size_t low = 0;
    for (size_t high = notes->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (compare_places(&notes->items[middle], place) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct note *notes_find(const struct notes *notes, const char *order, const char *test,
                              const struct metric *metric)
{
    const struct note place = {.order = order, .test = test}, *general = NULL;
    for (size_t i = first_from(notes, &place); i < notes->count && !compare_places(&notes->items[i], &place);
         i++) {
        const struct note *note = &notes->items[i];
        if (!*note->metric)
            general = note;
        else if (metric && metric_is_called(metric, note->metric))
            return note;
    }
    return general || !*test ? general : notes_find(notes, order, "", metric);
}
