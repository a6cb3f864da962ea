/* Keys that take a screen's table out of the terminal. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "ui/print/printer.h"
#include "ui/tui/explorer.h"
#include "ui/tui/terminal.h"

enum { WHOLE, BRIEF };
enum { LARGEST_CLIPPING = 70000 }; /* bytes; terminals drop more than 100,000 of base 64 */

static struct table shared_table(struct screen *screen, struct arena *arena, bool in_brief)
{
    if (screen->kind->share)
        return screen->kind->share(screen, arena, in_brief);
    struct table table = screen->list.table;
    if (in_brief && table.rows.count) {
        table.rows.items += screen->list.cursor;
        table.rows.count = 1;
    }
    return table;
}

/* Closes `out`. Returns the number of rows, or -1 with errno set. */
static int64_t print_shared(struct screen *screen, bool in_brief, const struct output_format *format,
                            FILE *out)
{
    if (!out)
        return -1;
    struct arena arena = {0};
    const struct table table = shared_table(screen, &arena, in_brief);
    print_table(&(struct printer){.format = format, .out = out}, &(struct preface){.table = &table});
    arena_release(&arena);
    const bool has_failed = ferror(out);
    return fclose(out) != 0 || has_failed ? -1 : (int64_t)table.rows.count;
}

static void copy(struct explorer *explorer, int32_t extent)
{
    char *text = NULL;
    size_t size = 0;
    const int64_t rows =
        print_shared(explorer->top, extent == BRIEF, &markdown_output, open_memstream(&text, &size));
    if (rows > 0 && size <= LARGEST_CLIPPING) {
        terminal_send_clipboard(text, size);
        explorer_say(explorer, "Sent %zu row%s to the clipboard; if nothing arrives, w writes a file.",
                     (size_t)rows, plural((size_t)rows));
    } else {
        explorer_say(explorer,
                     rows > 0 ? "That is too much for a clipboard; w writes a file." : "Nothing to copy.");
    }
    free(text);
}

static void write_file(struct explorer *explorer, const char *typed)
{
    if (!*typed)
        return;
    struct arena arena = {0};
    const char *home = starts_with(typed, "~/") ? getenv("HOME") : NULL;
    const char *path = home ? arena_printf(&arena, "%s%s", home, typed + 1) : typed;
    const struct output_format *format = output_format_for(path) ? output_format_for(path) : &text_output;
    const int64_t rows = print_shared(explorer->top, false, format, fopen(path, "wx"));
    if (rows < 0)
        explorer_say(explorer, "Cannot write %s: %s.", path, strerror(errno));
    else
        explorer_say(explorer, "Wrote %zu row%s to %s as %s.", (size_t)rows, plural((size_t)rows), path,
                     format->name);
    arena_release(&arena);
}

static void ask_file(struct explorer *explorer, int32_t unused)
{
    static const struct prompt_kind kind = {"write to (.md .csv .tsv .json .txt): ", .accept = write_file};
    (void)unused;
    prompt_open(explorer, &kind, "");
}

static const struct binding bindings[] = {
    {"y", "copy", "copy the row, or a test's statistics", copy, BRIEF, "y copy"},
    {"Y", "copy-all", "copy the table, or a test's samples", copy, WHOLE, NULL},
    {"w", "write", "write that to a new file", ask_file, 0, NULL},
};

const struct keymap sharing_keys = KEYMAP("Sharing", bindings);
