/* What Criterion.rs prints is recognised only to say where its samples are. */
#include <string.h>

#include "src/import/format.h"

#define ESTIMATE "time:   ["

/* As in "fib 20   time:   [26.029 us 26.251 us 26.505 us]", perhaps in colour. */
static const char *find_estimate(const char *text)
{
    for (const char *at = text; (at = strstr(at, ESTIMATE)); at++) {
        const char after = at[strlen(ESTIMATE)];
        if (is_digit(after) || after == '\033')
            return at;
    }
    return NULL;
}

/* A log that was saved along with the results is no fault. */
static bool recognise(const struct source *source)
{
    return !source->file->is_member && find_estimate(source->text);
}

static bool refuse(const struct source *source, struct sink *sink, struct diag *diag)
{
    (void)sink;
    return FAIL(diag, source_locate(source, find_estimate(source->text)),
                "Criterion.rs's console output has only rounded estimates; name the folder target/criterion, "
                "where the same `cargo bench` left its samples");
}

const struct format criterion_console_format = {
    .name = "criterion-console",
    .kind = FORMAT_TEXT,
    .recognise = recognise,
    .read = refuse,
};
