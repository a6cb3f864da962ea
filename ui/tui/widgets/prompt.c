#include "ui/tui/widgets/prompt.h"

#include <stdio.h>
#include <string.h>

void prompt_open(struct explorer *explorer, const struct prompt_kind *kind, const char *text)
{
    struct prompt *prompt = &explorer->prompt;
    *prompt = (struct prompt){.kind = kind, .initial_row = explorer->top->list.cursor};
    *explorer->message.text = '\0';
    snprintf(prompt->text, sizeof prompt->text, "%s", text);
    snprintf(prompt->initial_text, sizeof prompt->initial_text, "%s", text);
    prompt->cursor = strlen(prompt->text);
}

void prompt_reopen(struct explorer *explorer)
{
    explorer->prompt.kind = explorer->prompt.accepted_kind;
}

/* These give a position in the text, in bytes, from that of the cursor. */

static size_t previous_character(const char *text, size_t at)
{
    while (at && is_utf8_continuation(text[--at]))
        continue;
    return at;
}

static size_t next_character(const char *text, size_t at)
{
    while (text[at] && is_utf8_continuation(text[++at]))
        continue;
    return at;
}

static size_t after_space_or_slash(const char *text, size_t at)
{
    do
        at = previous_character(text, at);
    while (at && !strchr(" /", text[at - 1]));
    return at;
}

static size_t start_of_text(const char *text, size_t at)
{
    (void)text;
    (void)at;
    return 0;
}

static size_t end_of_text(const char *text, size_t at)
{
    return at + strlen(text + at);
}

static const struct editing_key {
    const char *keys; /* as for is_one_of() */
    size_t (*target)(const char *text, size_t at);
    bool erases; /* what lies between the cursor and the target; else the cursor only moves */
} editing_keys[] = {
    {"Left", previous_character, false},     {"Right", next_character, false},
    {"Home|Ctrl-A", start_of_text, false},   {"End|Ctrl-E", end_of_text, false},
    {"Backspace", previous_character, true}, {"Delete|Ctrl-D", next_character, true},
    {"Ctrl-W", after_space_or_slash, true},  {"Ctrl-U", start_of_text, true},
    {"Ctrl-K", end_of_text, true},
};

static void move_or_erase(struct prompt *prompt, const struct editing_key *key)
{
    const size_t target = key->target(prompt->text, prompt->cursor);
    const size_t first = MIN(target, prompt->cursor), end = MAX(target, prompt->cursor);
    if (key->erases)
        memmove(prompt->text + first, prompt->text + end, strlen(prompt->text + end) + 1);
    prompt->cursor = key->erases ? first : target;
}

static void insert_byte(struct prompt *prompt, char byte)
{
    char *at = prompt->text + prompt->cursor;
    if (strlen(prompt->text) + 1 == sizeof prompt->text)
        return;
    memmove(at + 1, at, strlen(at) + 1);
    *at = byte;
    prompt->cursor++;
}

/* Replaces the text with the longest start that all its completions share, if they share any. */
static void complete_text(struct explorer *explorer, struct prompt *prompt)
{
    struct arena arena = {0};
    const struct texts candidates = prompt->kind->complete(explorer, &arena, prompt->text);
    size_t length = candidates.count ? strlen(candidates.items[0]) : 0;
    for (size_t i = 1; i < candidates.count; i++)
        while (strncmp(candidates.items[0], candidates.items[i], length) != 0)
            length--;
    if (length)
        snprintf(prompt->text, sizeof prompt->text, "%.*s", (int)length, candidates.items[0]);
    prompt->cursor = strlen(prompt->text);
    arena_release(&arena);
}

static void apply_editing_key(struct explorer *explorer, struct prompt *prompt, const char *key)
{
    key = text_equal(key, "Space") ? " " : key;
    if (strlen(key) == 1)
        insert_byte(prompt, *key);
    else if (text_equal(key, "Tab") && prompt->kind->complete)
        complete_text(explorer, prompt);
    for (size_t i = 0; i < COUNT_OF(editing_keys); i++)
        if (is_one_of(key, editing_keys[i].keys))
            move_or_erase(prompt, &editing_keys[i]);
}

bool prompt_handle_key(struct explorer *explorer, const char *key)
{
    struct prompt *prompt = &explorer->prompt;
    const struct prompt_kind *kind = prompt->kind;
    if (is_one_of(key, kind->is_shown_whole ? "Ctrl-L" : "Up|Down|PgUp|PgDn|Ctrl-L"))
        return false;
    if (text_equal(key, "Enter")) {
        char text[MAX_TYPED_BYTES]; /* `accept` may open the next prompt */
        memcpy(text, prompt->text, sizeof text);
        prompt->kind = NULL;
        prompt->accepted_kind = kind;
        if (kind->accept)
            kind->accept(explorer, text);
        return true;
    }
    const bool cancels =
        is_one_of(key, "Esc|Ctrl-C|Ctrl-G") || (text_equal(key, "Backspace") && !*prompt->text);
    if (cancels)
        prompt->kind = NULL;
    else
        apply_editing_key(explorer, prompt, key);
    if (kind->on_change)
        kind->on_change(explorer,
                        cancels && !text_equal(key, "Backspace") ? prompt->initial_text : prompt->text);
    return true;
}

static const char *shown_before_cursor(struct arena *arena, const struct prompt *prompt)
{
    return visible(arena, arena_copy_part(arena, prompt->text, prompt->cursor));
}

/* The text from the cursor on, with a blank for the cursor to stand on at the end. */
static const char *shown_from_cursor(struct arena *arena, const struct prompt *prompt)
{
    return prompt->text[prompt->cursor] ? visible(arena, prompt->text + prompt->cursor) : " ";
}

/* The first character of a text from visible(), with its combining marks. Moves past them. */
static const char *take_glyph(struct arena *arena, const char **shown)
{
    const char *start = *shown;
    utf8_next(shown);
    for (const char *next = *shown; *next && !code_width(utf8_next(&next));)
        *shown = next;
    return arena_copy_part(arena, start, (size_t)(*shown - start));
}

void prompt_draw(struct explorer *explorer, struct area line)
{
    const struct prompt *prompt = &explorer->prompt;
    struct arena *arena = line.canvas->arena;
    const char *before = shown_before_cursor(arena, prompt), *after = shown_from_cursor(arena, prompt),
               *under = take_glyph(arena, &after);
    int32_t x = draw_text(line, 0, 0, STYLE_BOLD, prompt->kind->label);
    for (int32_t excess = x + visible_width(before) + visible_width(under) - line.width;
         excess > 0 && *before;)
        excess -= code_width(utf8_next(&before));
    x = draw_text(line, draw_text(line, x, 0, STYLE_PLAIN, before), 0, STYLE_REVERSED, under);
    x = draw_text(line, x, 0, STYLE_PLAIN, after);
    if (prompt->kind->complete) {
        const struct texts candidates = prompt->kind->complete(explorer, arena, prompt->text);
        draw_text(line, x + 2, 0, STYLE_FAINT, texts_join(arena, &candidates, "  "));
    }
}

/* The cells that the glyph at `shown` needs on its row: those of its whole word if it starts one that fits a
 * row. */
static int32_t cells_needed(struct arena *arena, const char *shown, bool starts_word, int32_t width)
{
    const int32_t word = visible_width(arena_copy_part(arena, shown, starts_word ? strcspn(shown, " ") : 0));
    return word && word <= width ? word : visible_width(take_glyph(arena, &shown));
}

/* Rows break before a word, and every space keeps its cell, so that the cursor can stand on it. */
int32_t prompt_draw_whole(const struct explorer *explorer, struct area area)
{
    struct arena *arena = area.canvas->arena;
    const char *before = shown_before_cursor(arena, &explorer->prompt);
    const char *shown = arena_printf(arena, "%s%s", before, shown_from_cursor(arena, &explorer->prompt));
    int32_t x = 0, y = 0;
    bool starts_word = true;
    for (const char *cursor = shown + strlen(before); *shown;) {
        const uint16_t style = shown == cursor ? STYLE_REVERSED : STYLE_PLAIN;
        if (x && x + cells_needed(arena, shown, starts_word, area.width) > area.width) {
            x = 0;
            y++;
        }
        starts_word = *shown == ' ';
        x = draw_text(area, x, y, style, take_glyph(arena, &shown));
    }
    return y + 1;
}
