#include "ui/tui/screen.h"

#include <string.h>

void binding_run(const struct binding *binding, struct explorer *explorer)
{
    if (binding->act)
        binding->act(explorer);
    else
        binding->act_with(explorer, binding->argument);
}

struct screen *screen_new(const struct screen_kind *kind, const struct keymap *general_keys)
{
    struct arena arena = {0};
    struct screen *screen = NEW(&arena, struct screen, 1);
    screen->kind = kind;
    screen->general_keys = general_keys;
    screen->state = arena_alloc(&arena, 1, kind->state_size);
    screen->list.searched_names = kind->searched_names;
    screen->arena = arena;
    return screen;
}

void screen_free(struct screen *screen)
{
    task_cancel(&screen->task);
    if (screen->kind->close)
        screen->kind->close(screen);
    list_clear(&screen->list);
    arena_release(&screen->content);
    struct arena arena = screen->arena; /* which holds the screen itself */
    arena_release(&arena);
}

void screen_ensure_fresh(struct explorer *explorer, struct screen *screen)
{
    if (screen->is_fresh || !screen->kind->refresh)
        return;
    arena_release(&screen->content);
    screen->kind->refresh(explorer, screen);
    screen->is_fresh = true;
}

/* Draws a page at its scroll position, after an unseen pass that measures it and limits that position. */
static void draw_scrolled_page(struct explorer *explorer, struct screen *screen, struct area area)
{
    struct area unseen = area;
    unseen.bottom = unseen.top;
    screen->page.height = MAX(area.height, 1);
    screen->page.total = screen->kind->draw_page(explorer, screen, unseen);
    screen->page.first = MAX(MIN(screen->page.first, screen->page.total - screen->page.height), 0);
    screen->kind->draw_page(explorer, screen, area_scrolled(area, screen->page.first));
}

void screen_draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    screen_ensure_fresh(explorer, screen);
    (screen->kind->draw ? screen->kind->draw : draw_scrolled_page)(explorer, screen, area);
}

void screen_fill_list(struct screen *screen, struct table table)
{
    list_fill(&screen->list, &screen->content, table);
}

struct styled_line screen_caption(const struct screen *screen, struct arena *arena)
{
    if (screen->kind->inherits_caption)
        return screen_caption(screen->below, arena);
    return screen->kind->caption ? screen->kind->caption(screen, arena) : (struct styled_line){0};
}

const struct keymap *screen_keymap(const struct screen *screen, size_t index)
{
    size_t own = 0;
    while (screen->kind->keymaps[own])
        own++;
    return index < own ? screen->kind->keymaps[index] : index == own ? screen->general_keys : NULL;
}

const struct binding *screen_binding(const struct screen *screen, size_t index)
{
    const struct keymap *keymap;
    for (size_t i = 0; (keymap = screen_keymap(screen, i)); i++) {
        if (index < keymap->count)
            return &keymap->bindings[index];
        index -= keymap->count;
    }
    return NULL;
}

static bool key_list_has(const char *keys, const char *key)
{
    for (size_t length = 0; *keys; keys += length + (keys[length] == ' ')) {
        length = strcspn(keys, " ");
        if (length == strlen(key) && strncmp(keys, key, length) == 0)
            return true;
    }
    return false;
}

const struct binding *screen_binding_for(const struct screen *screen, const char *key)
{
    const struct binding *binding;
    for (size_t i = 0; (binding = screen_binding(screen, i)); i++)
        if (key_list_has(binding->keys, key))
            break;
    return binding;
}
