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
}

static void erase_last_character(char *text)
{
    size_t length = strlen(text);
    while (length && is_utf8_continuation(text[--length]))
        continue;
    text[length] = '\0';
}

static void erase_to_space_or_slash(char *text)
{
    do
        erase_last_character(text);
    while (*text && !strchr(" /", text[strlen(text) - 1]));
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
    arena_release(&arena);
}

static void apply_editing_key(struct explorer *explorer, struct prompt *prompt, const char *key)
{
    const size_t length = strlen(prompt->text);
    key = text_equal(key, "Space") ? " " : key;
    if (text_equal(key, "Backspace"))
        erase_last_character(prompt->text);
    else if (text_equal(key, "Ctrl-W"))
        erase_to_space_or_slash(prompt->text);
    else if (text_equal(key, "Ctrl-U"))
        prompt->text[0] = '\0';
    else if (text_equal(key, "Tab") && prompt->kind->complete)
        complete_text(explorer, prompt);
    else if (strlen(key) == 1)
        snprintf(prompt->text + length, sizeof prompt->text - length, "%s", key);
}

bool prompt_handle_key(struct explorer *explorer, const char *key)
{
    struct prompt *prompt = &explorer->prompt;
    const struct prompt_kind *kind = prompt->kind;
    if (is_one_of(key, "Up|Down|PgUp|PgDn|Ctrl-L"))
        return false;
    if (text_equal(key, "Enter")) {
        char text[MAX_TYPED_BYTES]; /* `accept` may open the next prompt */
        memcpy(text, prompt->text, sizeof text);
        prompt->kind = NULL;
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

void prompt_draw(struct explorer *explorer, struct area line)
{
    const struct prompt *prompt = &explorer->prompt;
    struct arena *arena = line.canvas->arena;
    const char *shown = visible(arena, prompt->text);
    int32_t x = draw_text(line, 0, 0, STYLE_BOLD, prompt->kind->label);
    for (int32_t excess = x + visible_width(shown) + 1 - line.width; excess > 0 && *shown;)
        excess -= code_width(utf8_next(&shown));
    x = draw_text(line, draw_text(line, x, 0, STYLE_PLAIN, shown), 0, STYLE_REVERSED, " ");
    if (prompt->kind->complete) {
        const struct texts candidates = prompt->kind->complete(explorer, arena, prompt->text);
        draw_text(line, x + 2, 0, STYLE_FAINT, texts_join(arena, &candidates, "  "));
    }
}
