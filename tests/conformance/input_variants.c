/* Each real file, as Windows, an editor or a CI log would leave it: the same values or a message. */
#include <string.h>

#include "tests/support/scratch.h"

SUITE(input_variants);

/* Each command prints a variant of the file `plain`. */
static const char *const variants[] = {
    "sed 's/$/\r/' plain",
    "printf '\\357\\273\\277'; cat plain",
    "printf 'Running the benchmarks...\\n+ ./run --repeat 3\\n\\n'; cat plain",
    "cat plain; printf '\\nDone in 12.5 s\\nProcess completed with exit code 0.\\n'",
    "sed 's/^/2024-12-25T11:06:46.1234567Z /' plain",
    "gzip -1 <plain",
};

/* Returns how many variants were refused. */
static size_t check_file(const char *path)
{
    const struct outcome plain =
        shell("gzip -dcf <%s >plain && benchtop export - <plain", shell_quote(&scratch, path));
    size_t refused = 0;
    for (size_t i = 0; plain.status == 0 && i < COUNT_OF(variants); i++) {
        const struct outcome varied = shell("(%s) | benchtop export -", variants[i]);
        const bool is_refused = varied.status == 2 && strstr(varied.err, "stdin:");
        cr_expect(is_refused || (varied.status == 0 && text_equal(varied.out, plain.out)), "%s, after %s",
                  path, variants[i]);
        if (is_refused)
            cr_log_info("%s, after %s: %s", path, variants[i], varied.err);
        refused += is_refused;
    }
    return refused;
}

Test(input_variants, no_file_gives_other_values_in_silence)
{
    char *paths =
        output_of("sed 1d \"$CORPUS\"/runs/expected.tsv | cut -f1 | sort -u | sed \"s|^|$CORPUS/runs/|\"");
    size_t files = 0, refused = 0;
    for (const char *path; (path = strsep(&paths, "\n")) && *path; files++)
        refused += check_file(path);
    cr_expect_gt(files, 50);
    cr_log_info("%zu files; %zu dressings were refused", files, refused);
}
