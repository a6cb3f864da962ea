#include "src/import/format.h"

extern const struct format lnt_json_format, lnt_plist_format, lnt_schema_format, lnt_text_format, csv_format;

const struct format *const formats[] = {
    &lnt_json_format,
    &lnt_plist_format,
    &lnt_schema_format,
    &csv_format,
    &lnt_text_format, /* after CSV, as a tab-separated row can look like one of its lines */
    NULL,
};

const struct format *format_named(const char *name)
{
    for (const struct format *const *format = formats; *format; format++)
        if ((*format)->summary && is_one_of(name, (*format)->name))
            return *format;
    return is_one_of(name, "tsv") ? &csv_format : NULL;
}

const struct format *format_recognise(const struct source *source, enum format_kind kind)
{
    for (const struct format *const *format = formats; *format; format++) {
        const bool has_json = (*format)->kind == FORMAT_JSON || (*format)->kind == FORMAT_WRAPPED;
        if ((has_json ? (*format)->kind : FORMAT_TEXT) == kind && (*format)->recognise(source))
            return *format;
    }
    return NULL;
}
