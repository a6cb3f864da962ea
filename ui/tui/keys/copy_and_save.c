#include "ui/tui/keys/copy_and_save.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "db/file_kind.h"
#include "src/base/atomic_file.h"
#include "ui/print/file_name.h"
#include "ui/term/terminal.h"
#include "ui/tui/widgets/prompt.h"

enum extent { TABLE, BRIEF, SCREEN };
enum { LARGEST_CLIPPING = 70000 }; /* bytes; terminals drop more than 100,000 of base 64 */
enum { NARROWEST_PAGE = 80 };

/* A table, or else a picture. */
struct excerpt {
    struct table table;
    const struct canvas *picture;
    struct styled_line caption;
};

/* A page lays itself out by the height of its area, but draws on every row down to the area's bottom. */
static const struct canvas *draw_whole_page(struct explorer *explorer, struct arena *arena)
{
    struct screen *screen = explorer->top;
    const int32_t first = screen->page.first, height = screen->page.height,
                  width = MAX(terminal_width(STDOUT_FILENO), NARROWEST_PAGE);
    struct area area = {0};
    for (int32_t pass = 0; pass < 2; pass++) { /* the first finds its length */
        area = canvas_new(arena, width, pass ? screen->page.total : 0);
        area.height = height;
        screen->page.first = 0;
        screen_draw(explorer, screen, area);
    }
    screen->page.first = first;
    return area.canvas;
}

/* Rows that are pasted elsewhere have lost the title line that says what they compare. */
static struct styled_line caption_of(const struct explorer *explorer, struct arena *arena)
{
    struct styled_line caption = {0};
    const struct comparison *report = explorer->report;
    if (!report || !explorer->top->kind->copies_with_orders)
        return caption;
    styled_line_add(arena, &caption, STYLE_BOLD, "%s", report->machine->name);
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (report->run_sets[role].order)
            styled_line_add(arena, &caption, STYLE_PLAIN, "%s %s", role_names[role],
                            run_set_label(arena, report->run_sets[role]));
    return caption;
}

/* A test's statistics do not name it, but each of its samples does. */
static void caption_series(struct screen *screen, struct arena *arena, struct styled_line *caption)
{
    static const char *const names[] = {"test", "metric"};
    const struct table full = screen->kind->share(screen, arena, false);
    for (size_t i = 0; full.rows.count && i < COUNT_OF(names); i++) {
        const struct column *column = table_column(&full, names[i]);
        if (column)
            styled_line_add(arena, caption, STYLE_BOLD, "%s",
                            cell_display(arena, table_cell(arena, column, full.rows.items[0]), 0));
    }
}

static struct excerpt excerpt_of(struct explorer *explorer, struct arena *arena, enum extent extent)
{
    struct screen *screen = explorer->top;
    screen_freshen(explorer, screen);
    struct excerpt excerpt = {.table = screen->list.table, .caption = caption_of(explorer, arena)};
    if (screen->page.height && (extent == SCREEN || !screen->kind->share)) {
        excerpt.picture = draw_whole_page(explorer, arena);
    } else if (screen->kind->share) {
        excerpt.table = screen->kind->share(screen, arena, extent == BRIEF);
        if (extent == BRIEF && screen->kind->copies_with_orders)
            caption_series(screen, arena, &excerpt.caption);
    } else if (extent == BRIEF && excerpt.table.rows.count) {
        excerpt.table.rows.items += screen->list.cursor;
        excerpt.table.rows.count = 1;
    }
    return excerpt;
}

static bool is_empty(const struct excerpt *excerpt)
{
    return !excerpt->picture && !excerpt->table.rows.count;
}

static const char *describe(struct arena *arena, const struct excerpt *excerpt)
{
    const size_t rows = excerpt->table.rows.count;
    return excerpt->picture ? "the page" : arena_printf(arena, "%zu row%s", rows, plural(rows));
}

static void print_excerpt(const struct excerpt *excerpt, const struct output_format *format, FILE *out)
{
    struct printer printer = {.format = format, .out = out};
    print_styled_line(&printer, &excerpt->caption);
    if (excerpt->caption.count)
        print_gap(&printer);
    if (excerpt->picture)
        print_picture(&printer, excerpt->picture);
    else
        print_table(&printer, &(struct preface){.table = &excerpt->table});
}

/* The caller frees `*text`, also on failure. */
static bool print_to_memory(const struct excerpt *excerpt, char **text, size_t *size)
{
    FILE *out = open_memstream(text, size);
    if (!out)
        return false;
    print_excerpt(excerpt, &markdown_output, out);
    const bool has_failed = ferror(out);
    return fclose(out) == 0 && !has_failed;
}

/* On failure errno is set. */
static bool print_to_new_file(struct arena *arena, const struct excerpt *excerpt,
                              const struct output_format *format, const char *path)
{
    struct atomic_file draft;
    if (access(path, F_OK) == 0) {
        errno = EEXIST;
        return false;
    }
    if (!atomic_file_open(&draft, arena, path))
        return false;
    print_excerpt(excerpt, format, draft.out);
    return atomic_file_commit(&draft);
}

static void copy(struct explorer *explorer, int32_t extent)
{
    struct arena arena = {0};
    char *text = NULL;
    size_t size = 0;
    const struct excerpt excerpt = excerpt_of(explorer, &arena, (enum extent)extent);
    if (is_empty(&excerpt)) {
        explorer_message(explorer, "Nothing to copy.");
    } else if (!print_to_memory(&excerpt, &text, &size) || size > LARGEST_CLIPPING) {
        explorer_message(explorer, "That is too much for a clipboard; w writes a file.");
    } else {
        terminal_send_clipboard(text, size);
        explorer_message(explorer, "Sent %s to the clipboard; if nothing arrives, w writes a file.",
                         describe(&arena, &excerpt));
    }
    free(text);
    arena_release(&arena);
}

static void write_file(struct explorer *explorer, const char *typed)
{
    if (!*typed)
        return;
    struct arena arena = {0};
    const char *home = starts_with(typed, "~/") ? getenv("HOME") : NULL;
    const char *path = home ? arena_printf(&arena, "%s%s", home, typed + 1) : typed;
    const struct output_format *format = output_format_for(path) ? output_format_for(path) : &text_output;
    const struct excerpt excerpt = excerpt_of(explorer, &arena, format->is_human_readable ? SCREEN : TABLE);
    const char *objection = file_name_objection(&arena, path, CONTENT_BY_NAME);
    if (objection)
        explorer_message(explorer, "%s: %s.", typed, objection);
    else if (db_file_kind(path, NULL) == KIND_JOURNAL)
        explorer_message(explorer, "Cannot write %s: SQLite needs that name for a journal.", path);
    else if (is_empty(&excerpt))
        explorer_message(explorer, "Nothing to write.");
    else if (excerpt.picture && !format->picture)
        explorer_message(explorer, "This page is no table; name a .txt or .md file.");
    else if (!print_to_new_file(&arena, &excerpt, format, path))
        explorer_message(explorer, "Cannot write %s: %s.", path, strerror(errno));
    else
        explorer_message(explorer, "Wrote %s to %s as %s.", describe(&arena, &excerpt), path, format->name);
    arena_release(&arena);
}

static void ask_file(struct explorer *explorer)
{
    static const struct prompt_kind kind = {"write to (.md .csv .tsv .json .txt): ", .accept = write_file};
    prompt_open(explorer, &kind, "");
}

static const struct binding bindings[] = {
    {"y", "copy", "copy the row, or a test's statistics", .act_with = copy, BRIEF, "y copy"},
    {"Y", "copy-all", "copy the table, or a test's samples", .act_with = copy, TABLE},
    {"w", "write", "write the table or the page to a new file", .act = ask_file},
};

const struct keymap copy_and_save_keys = KEYMAP("Sharing", bindings);
