#include "ui/tui/keys/copy_and_save.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "db/file_kind.h"
#include "src/base/atomic_file.h"
#include "ui/print/formats.h"
#include "ui/term/terminal.h"
#include "ui/tui/keys/export_bundle.h"
#include "ui/tui/widgets/prompt.h"

enum extent { TABLE, BRIEF, SCREEN }; /* all rows; one row, or a brief table; the page as drawn */
enum { MAX_CLIPBOARD_BYTES = 70000 }; /* terminals drop more than 100,000 bytes of base 64 */
enum { MIN_PAGE_WIDTH = 80 };

/* What is copied or written: `picture`, or the table if that is NULL. */
struct capture {
    struct table table;
    const struct canvas *picture;
    struct styled_line caption;
};

/* Draws all of the front page on a new canvas, laid out as for the height that the page has on screen. */
static const struct canvas *draw_whole_page(struct explorer *explorer, struct arena *arena)
{
    struct screen *screen = explorer->top;
    const int32_t first = screen->page.first, height = screen->page.height,
                  width = MAX(terminal_width(STDOUT_FILENO), MIN_PAGE_WIDTH);
    struct area area = {0};
    for (int32_t pass = 0; pass < 2; pass++) { /* the first pass finds the page's length */
        area = canvas_new(arena, width, pass ? screen->page.total : 0);
        area.height = height;
        screen->page.first = 0;
        screen_draw(explorer, screen, area);
    }
    screen->page.first = first;
    return area.canvas;
}

/* Names the report's machine and orders, if the front screen `copies_with_orders`; else empty. */
static struct styled_line report_caption(const struct explorer *explorer, struct arena *arena)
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

/* Adds the test and metric of the first row of the screen's full export, since a brief one lacks them. */
static void add_series_to_caption(struct screen *screen, struct arena *arena, struct styled_line *caption)
{
    static const char *const names[] = {"test", "metric"};
    const struct table full = screen->kind->export_table(screen, arena, false);
    for (size_t i = 0; full.rows.count && i < COUNT_OF(names); i++) {
        const struct column *column = table_column(&full, names[i]);
        if (column)
            styled_line_add(arena, caption, STYLE_BOLD, "%s",
                            cell_display(arena, table_cell(arena, column, full.rows.items[0]), 0));
    }
}

/* Captures the front screen. A page that has no `export_table` is a picture whatever the extent. */
static struct capture capture_screen(struct explorer *explorer, struct arena *arena, enum extent extent)
{
    struct screen *screen = explorer->top;
    screen_ensure_fresh(explorer, screen);
    struct capture capture = {.table = screen->list.table, .caption = report_caption(explorer, arena)};
    if (screen->page.height && (extent == SCREEN || !screen->kind->export_table)) {
        capture.picture = draw_whole_page(explorer, arena);
    } else if (screen->kind->export_table) {
        capture.table = screen->kind->export_table(screen, arena, extent == BRIEF);
        if (extent == BRIEF && screen->kind->copies_with_orders)
            add_series_to_caption(screen, arena, &capture.caption);
    } else if (extent == BRIEF && capture.table.rows.count) {
        capture.table.rows.items += screen->list.cursor;
        capture.table.rows.count = 1;
    }
    return capture;
}

static bool is_empty(const struct capture *capture)
{
    return !capture->picture && !capture->table.rows.count;
}

static const char *describe_capture(struct arena *arena, const struct capture *capture)
{
    const size_t rows = capture->table.rows.count;
    return capture->picture ? "the page" : arena_printf(arena, "%zu row%s", rows, plural(rows));
}

static void print_capture(const struct capture *capture, const struct output_format *format, FILE *out)
{
    struct printer printer = {.format = format, .out = out};
    print_styled_line(&printer, &capture->caption);
    if (capture->caption.count)
        print_gap(&printer);
    if (capture->picture)
        print_picture(&printer, capture->picture);
    else
        print_table(&printer, &(struct preface){.table = &capture->table});
}

/* False on failure. The caller frees `*text` either way. */
static bool print_markdown_to_memory(const struct capture *capture, char **text, size_t *size)
{
    FILE *out = open_memstream(text, size);
    if (!out)
        return false;
    print_capture(capture, &markdown_output, out);
    const bool has_failed = ferror(out);
    return fclose(out) == 0 && !has_failed;
}

/* False, with errno set, if the file exists already or cannot be written. */
static bool print_to_new_file(struct arena *arena, const struct capture *capture,
                              const struct output_format *format, const char *path)
{
    struct atomic_file file;
    if (access(path, F_OK) == 0) {
        errno = EEXIST;
        return false;
    }
    if (!atomic_file_open(&file, arena, path))
        return false;
    print_capture(capture, format, file.out);
    return atomic_file_commit(&file);
}

/* Copies an enum extent of the front screen as Markdown. A message tells if it is empty or too large. */
static void copy_to_clipboard(struct explorer *explorer, int32_t extent)
{
    struct arena arena = {0};
    char *text = NULL;
    size_t size = 0;
    const struct capture capture = capture_screen(explorer, &arena, (enum extent)extent);
    if (is_empty(&capture)) {
        explorer_message(explorer, "Nothing to copy.");
    } else if (!print_markdown_to_memory(&capture, &text, &size) || size > MAX_CLIPBOARD_BYTES) {
        explorer_message(explorer, "That is too much for a clipboard; w writes a file.");
    } else {
        terminal_send_clipboard(text, size);
        explorer_message(explorer, "Sent %s to the clipboard; if nothing arrives, w writes a file.",
                         describe_capture(&arena, &capture));
    }
    free(text);
    arena_release(&arena);
}

/* Saves the front screen as a new file, in its extension's format or else as text, and says how it went. */
static void write_capture(struct explorer *explorer, const char *path)
{
    struct arena arena = {0};
    const struct output_format *format =
        output_format_for_path(path) ? output_format_for_path(path) : &text_output;
    const struct capture capture =
        capture_screen(explorer, &arena, format->is_human_readable ? SCREEN : TABLE);
    const char *objection = file_name_error(&arena, path, CONTENT_BY_NAME);
    if (objection)
        explorer_message(explorer, "%s: %s.", path, objection);
    else if (db_file_kind(path, NULL) == KIND_JOURNAL)
        explorer_message(explorer, "Cannot write %s: SQLite needs that name for a journal.", path);
    else if (is_empty(&capture))
        explorer_message(explorer, "Nothing to write.");
    else if (capture.picture && !format->picture)
        explorer_message(explorer, "This page is no table; name a .txt or .md file.");
    else if (!print_to_new_file(&arena, &capture, format, path))
        explorer_message(explorer, "Cannot write %s: %s.", path, strerror(errno));
    else
        explorer_message(explorer, "Wrote %s to %s as %s.", describe_capture(&arena, &capture), path,
                         format->name);
    arena_release(&arena);
}

static void write_file(struct explorer *explorer, const char *typed)
{
    struct arena arena = {0};
    const char *path = typed_path(&arena, typed);
    if (is_bundle_name(path) && screen_binding_for(explorer->top, export_keys.bindings->keys))
        export_to_bundle(explorer, path);
    else if (*path)
        write_capture(explorer, path);
    arena_release(&arena);
}

static void prompt_for_file(struct explorer *explorer)
{
    static const struct prompt_kind kind = {"write to (.md .csv .tsv .json .txt): ", .accept = write_file};
    prompt_open(explorer, &kind, "");
}

static const struct binding bindings[] = {
    {"y", "copy", "copy the row, or a test's statistics", .act_with = copy_to_clipboard, BRIEF, "y copy"},
    {"Y", "copy-all", "copy the table, or a test's samples", .act_with = copy_to_clipboard, TABLE},
    {"w", "write", "write the table or the page to a new file", .act = prompt_for_file},
};

const struct keymap copy_and_save_keys = KEYMAP("Sharing", bindings);
