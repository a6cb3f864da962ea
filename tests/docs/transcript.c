#include "tests/docs/transcript.h"

enum block_kind { NO_BLOCK, CONSOLE_BLOCK, SCRIPT_BLOCK };

struct reader {
    struct transcript examples;
    const char *path;
    size_t line, block;
    enum block_kind kind;
};

static struct example *last_example(const struct reader *reader)
{
    return reader->examples.count ? &reader->examples.items[reader->examples.count - 1] : NULL;
}

static void open_block(struct reader *reader, enum block_kind kind)
{
    reader->kind = kind;
    reader->block++;
}

static void read_block_line(struct reader *reader, const char *line)
{
    struct example *last = last_example(reader);
    const bool follows_command = last && last->block == reader->block;
    const bool has_prompt = starts_with(line, "$ ");
    if (!*skip_blanks(line))
        return;
    if (follows_command && ends_with(last->command, "\\")) {
        last->command = arena_printf(&scratch, "%s\n%s", last->command, line);
    } else if (has_prompt || reader->kind == SCRIPT_BLOCK) {
        *PUSH(&scratch, &reader->examples) = (struct example){.command = has_prompt ? line + 2 : line,
                                                              .line = reader->line,
                                                              .block = reader->block,
                                                              .has_prompt = has_prompt};
    } else {
        cr_assert(follows_command, "%s:%zu: output without a command", reader->path, reader->line);
        *PUSH(&scratch, &last->output) = line;
    }
}

static void read_markdown_line(struct reader *reader, char *line)
{
    if (text_equal(line, "```console"))
        open_block(reader, CONSOLE_BLOCK);
    else if (text_equal(line, "```sh"))
        open_block(reader, SCRIPT_BLOCK);
    else if (starts_with(line, "```"))
        reader->kind = NO_BLOCK;
    else if (reader->kind != NO_BLOCK)
        read_block_line(reader, line);
}

/* In place. `\e` is a backslash, `\&` is nothing, and `\-` is a hyphen. */
static char *without_roff_escapes(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in != '\\' || !in[1])
            *out++ = *in;
        else if (*++in != '&')
            *out++ = (char)(*in == 'e' ? '\\' : *in);
    }
    *out = '\0';
    return text;
}

static void read_manual_line(struct reader *reader, char *line)
{
    static const char keys[] = ".It Ic ", screen[] = ".\\\" Screen: ";
    struct example *last = last_example(reader);
    if (starts_with(line, ".Bd -literal")) {
        open_block(reader, CONSOLE_BLOCK);
    } else if (text_equal(line, ".Ed")) {
        reader->kind = NO_BLOCK;
    } else if (reader->kind != NO_BLOCK) {
        read_block_line(reader, without_roff_escapes(line));
    } else if (starts_with(line, keys)) {
        cr_assert(last, "%s:%zu: keys without a command", reader->path, reader->line);
        *PUSH(&scratch, &last->keystrokes) =
            (struct keystroke){.keys = without_roff_escapes(line + strlen(keys))};
    } else if (starts_with(line, screen)) {
        cr_assert(last && last->keystrokes.count, "%s:%zu: a screen without keys", reader->path,
                  reader->line);
        last->keystrokes.items[last->keystrokes.count - 1].screen = line + strlen(screen);
    }
}

static struct transcript read_document(const char *path, void (*read_line)(struct reader *, char *))
{
    struct reader reader = {.path = path};
    for (char *rest = read_file(path, NULL); rest;) {
        reader.line++;
        read_line(&reader, strsep(&rest, "\n"));
    }
    return reader.examples;
}

struct transcript transcript_of_markdown(const char *path)
{
    return read_document(path, read_markdown_line);
}

struct transcript transcript_of_manual(const char *path)
{
    return read_document(path, read_manual_line);
}
