/* What Catch2's JSON reporter writes is recognised only to name the reporter that has the benchmarks. */
#include "src/import/format.h"
#include "src/import/text/json.h"

/* A log that was saved along with the results is no fault. */
static bool recognise(const struct source *source)
{
    return !source->file->is_member && json_member(json_member(source->json, "metadata"), "catch2-version");
}

static bool refuse(const struct source *source, struct sink *sink, struct diag *diag)
{
    (void)sink;
    return FAIL(diag, json_locate(source, source->json),
                "Catch2's JSON reporter leaves out the benchmarks' results; run them with --reporter xml "
                "--out FILE");
}

const struct format catch2_json_format = {
    .name = "catch2-json",
    .kind = FORMAT_JSON,
    .recognise = recognise,
    .read = refuse,
};
