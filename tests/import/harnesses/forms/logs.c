/* Every text form, as terminals, Windows and CI services save it. */
#include "tests/support/forms.h"

SUITE(forms_in_logs);

#define COLUMNS "test metric unit status value statistic n stddev"

Test(forms_in_logs, decorations_change_no_value)
{
    static const char *const files[] = {"jmh.log",        "jmh.csv",       "jmh-gc.scsv",   "jmh.text",
                                        "libtest.txt",    "bencher.txt",   "criterion.txt", "google-1.7.txt",
                                        "google-1.9.txt", "hyperfine.csv", "hyperfine.md",  "hyperfine.txt"};
    static const char *const decorations[] = {
        "sed 's/$/\\r/'",
        "printf '\\357\\273\\277'; cat",
        "sed 's/.*/\\x1b[32m&\\x1b[0m/'",
        "(echo '##[group]Run ./bench'; cat; echo 'Post job cleanup.') | sed "
        "'s/^/2024-12-25T11:06:46.1234567Z /'",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *plain = columns_of(COLUMNS, arena_printf(&scratch, "export " FORMS "%s", files[i]));
        for (size_t j = 0; j < COUNT_OF(decorations); j++) {
            output_of("tr -d '\\r' <" FORMS "%s | (%s) >r", files[i], decorations[j]);
            expect_text(columns_of(COLUMNS, "export r"), plain);
        }
    }
}

Test(forms_in_logs, a_folder_gives_its_json_and_not_the_same_run_again)
{
    output_of("mkdir d && cp " FORMS "hyperfine.* d");
    expect_text(columns_of("format", "list runs d"), "hyperfine");
    expect_part(shell("benchtop list runs d").err, "skipped 3 CSV or log files");
}
