/* The keys that sort a list, without a terminal. */
#include <string.h>

#include "tests/support/scratch.h"
#include "ui/tui/tabs.h"

SUITE(sorting_keys);

static struct cell read_word(struct cell_context context)
{
    return text_cell(context.row);
}

/* Fills the list, and returns the column's name, which is made anew each time as with files side by side. */
static char *fill(struct screen *screen)
{
    char *name = arena_copy(&scratch, "B vs A");
    struct column *column = NEW(&scratch, struct column, 1);
    struct table table = {.columns = column, .column_count = 1};
    *column = (struct column){name, name, .read = read_word};
    *PUSH(&scratch, &table.rows) = "apple";
    *PUSH(&scratch, &table.rows) = "berry";
    list_fill(&screen->list, &scratch, table);
    screen->is_fresh = true;
    return name;
}

static void press_key(struct screen *screen, const char *key)
{
    binding_run(screen_binding_for(screen, key), &(struct explorer){.top = screen});
}

Test(sorting_keys, the_underline_and_the_sorting_outlast_the_table)
{
    struct screen *screen = screen_new(tab_kinds[REPORT_TAB], NULL);
    char *name = fill(screen);
    press_key(screen, "l");
    memset(name, '?', strlen(name));
    name = fill(screen);
    expect_text(screen->list.underlined, "B vs A");

    press_key(screen, "]");
    expect_text(screen->list.table.rows.items[0], "berry");
    memset(name, '?', strlen(name));
    fill(screen);
    expect_text(screen->list.table.rows.items[0], "berry");
    screen_free(screen);
}
