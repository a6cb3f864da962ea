/* `pull` against the recorded replies of a real LNT, in the corpus that $CORPUS names. */
#include <stdlib.h>

#include "tests/support/http.h"
#include "tests/support/tsv.h"

HTTP_SUITE(pull);

static void serve_recorded_replies(void)
{
    const struct tsv index = tsv_parse(output_of("cat \"$CORPUS\"/lnt/api/index.tsv"));
    for (size_t i = 0; i < index.rows.count; i++) {
        const char *file = tsv_text(&index, i, "file");
        if (*file && text_equal(tsv_text(&index, i, "method"), "GET"))
            http_serve(
                tsv_text(&index, i, "path"),
                http_reply((int)tsv_number(&index, i, "status"),
                           read_file(arena_printf(&scratch, "%s/lnt/api/%s", getenv("CORPUS"), file), NULL)));
    }
}

Test(pull, yields_what_the_servers_database_holds)
{
    serve_recorded_replies();
    output_of("for suite in nts compile; do benchtop pull http://$HOST/db_default/v4/$suite || exit; done");
    output_of("benchtop import --db file.db \"$CORPUS\"/lnt/public/instance/lnt.db");
    expect_text(output_of("benchtop export"), output_of("benchtop export --db file.db"));
    expect_part(output_of("benchtop import \"$CORPUS\"/lnt/public/instance/lnt.db 2>&1"),
                "21 runs already there");
    const char *directions = columns_of("metric better", "list metrics");
    expect_part(directions, "execution_time|lower");
    expect_no_part(directions, "_time|higher");
}

Test(pull, passes_on_what_the_server_complains_of)
{
    serve_recorded_replies();
    output_of("cp \"$CORPUS\"/lnt/api/error-database.json body");
    http_serve("/api/db_nosuch/v4/nts/schema", http_reply(404, read_file("body", NULL)));
    expect_refusal("benchtop pull http://$HOST/db_nosuch/v4/nts", "\"Unknown database.\"");
}
