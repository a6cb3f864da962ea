#include "ui/print/formats.h"

#include <string.h>

const struct output_format *const output_formats[] = {&text_output, &markdown_output, &csv_output,
                                                      &tsv_output,  &json_output,     NULL};

static const char bundle_extensions[] = "btop|db|sqlite|sqlite3";

/* Formats that benchtop does not write. An extension that is not listed is allowed for any format. */
static const struct unwritten_format {
    const char *extensions;
    bool is_text;       /* so it may hold any format that --format names */
    const char *advice; /* may be NULL */
} unwritten_formats[] = {
    {"xlsx|xlsm|xlsb|xls|ods|numbers", false, "for a spreadsheet, name a .csv file"},
    {"gz|tgz|bz2|xz|txz|zst|lz4|lzma|br|zip|7z|rar|tar", false, "to compress, use a pipe"},
    {"png|jpg|jpeg|gif|bmp|webp|avif|tif|tiff|ico|pdf|doc|docx|odt|ppt|pptx|odp|epub", false, NULL},
    {"parquet|arrow|feather|avro|orc|h5|hdf5|npy|npz|pkl|pickle|rds|db3|duckdb|pb|pprof|profdata|profraw",
     false, NULL},
    {"html|htm|xhtml|xml|svg|eps|ps|dot|tex|rtf|rst|adoc|yaml|yml|toml|plist|jsonl|ndjson|js|ipynb|sql|"
     "folded",
     true, NULL},
};

/* The extension without its dot; "" if there is none. */
static const char *extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? dot + 1 : "";
}

const struct output_format *output_format_for_path(const char *path)
{
    for (const struct output_format *const *format = output_formats; *format; format++)
        if (is_one_of(extension_of(path), (*format)->extensions))
            return *format;
    return NULL;
}

bool is_bundle_name(const char *path)
{
    return is_one_of(extension_of(path), bundle_extensions);
}

static const char *format_list_text(struct arena *arena)
{
    struct texts names = {0};
    for (const struct output_format *const *format = output_formats; *format; format++)
        *PUSH(arena, &names) = arena_printf(arena, "%s (.%.*s)", (*format)->name,
                                            (int)strcspn((*format)->extensions, "|"), (*format)->extensions);
    return texts_join(arena, &names, ", ");
}

const char *file_name_error(struct arena *arena, const char *path, enum file_content content)
{
    const char *extension = extension_of(path);
    if (content != CONTENT_BUNDLE && is_bundle_name(path))
        return arena_printf(arena, "only `benchtop export` writes a bundle (.%s); the other formats are %s",
                            extension, format_list_text(arena));
    for (size_t i = 0; i < COUNT_OF(unwritten_formats); i++) {
        const struct unwritten_format *format = &unwritten_formats[i];
        if (is_one_of(extension, format->extensions) && !(format->is_text && content == CONTENT_STATED))
            return arena_printf(arena, "cannot write .%s; %s%sthe formats are %s", extension,
                                format->advice ? format->advice : "", format->advice ? "; " : "",
                                format_list_text(arena));
    }
    return NULL;
}
