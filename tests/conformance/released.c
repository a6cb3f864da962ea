/* The caches and bundles that released versions wrote, against the answers that those versions gave. */
#include <cJSON.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/scratch.h"

SUITE(released);

/* Cuts one field off CSV text, in place. `end` becomes the byte that followed the field. */
static const char *next_field(char **text, char *end)
{
    char *field = *text, *in = field, *out = field;
    for (bool is_quoted = false; *in && (is_quoted || (*in != ',' && *in != '\n')); in++) {
        if (*in != '"' || (is_quoted && in[1] == '"' && in++))
            *out++ = *in;
        else
            is_quoted = !is_quoted;
    }
    *end = *in;
    *text = in + (*in != '\0');
    *out = '\0';
    return field;
}

/* Cuts one record off CSV text. The record may have gained columns at its end since the release. */
static bool next_record_matches(char **text, const cJSON *recorded, const char *command, size_t number)
{
    char end = ',';
    const cJSON *cell;
    cJSON_ArrayForEach(cell, recorded) {
        const char *found = end == ',' ? next_field(text, &end) : "(no such column)";
        if (!text_equal(found, cell->valuestring)) {
            cr_expect_fail("%s\nrecord %zu: expected \"%s\", found \"%s\"", command, number,
                           cell->valuestring, found);
            return false;
        }
    }
    while (end == ',')
        next_field(text, &end);
    return true;
}

static const char *replace_placeholder(const char *text, const char *placeholder, const char *value)
{
    for (const char *at; (at = strstr(text, placeholder));)
        text = arena_printf(&scratch, "%.*s%s%s", (int)(at - text), text, value, at + strlen(placeholder));
    return text;
}

/* Rows are recorded only for stored data: verdicts may improve. */
static void expect_answer(const char *release, const cJSON *answer)
{
    const char *arguments = replace_placeholder(
        replace_placeholder(answer->string, "{bundle}", "bundle.btop"), "{corpus}", "\"$CORPUS\"");
    const char *command = arena_printf(&scratch, "%s: benchtop %s", release, arguments);
    const cJSON *rows = cJSON_GetObjectItemCaseSensitive(answer, "rows"), *row;
    struct outcome outcome = shell("BENCHTOP_DB=cache.db benchtop %s --format csv", arguments);
    cr_expect_eq(outcome.status, cJSON_GetObjectItemCaseSensitive(answer, "status")->valueint,
                 "%s\ngave status %d: %s", command, outcome.status, outcome.err);
    size_t number = 1;
    if (!next_record_matches(&outcome.out, cJSON_GetObjectItemCaseSensitive(answer, "header"), command,
                             number))
        return;
    cJSON_ArrayForEach(row, rows) {
        if (!next_record_matches(&outcome.out, row, command, ++number))
            return;
    }
    cr_expect(number == 1 || !*outcome.out, "%s\ngave more rows: %.500s", command, outcome.out);
}

static void expect_answers(const char *folder)
{
    output_of("rm -f cache.db* && for name in cache.db bundle.btop answers.json; do "
              "xz -dc '%s'$name.xz >$name || exit; done",
              folder);
    cJSON *answers = cJSON_Parse(read_file("answers.json", NULL));
    cr_assert_gt(cJSON_GetArraySize(answers), 0, "%s has no answers", folder);
    const cJSON *answer;
    cJSON_ArrayForEach(answer, answers) {
        expect_answer(folder, answer);
    }
    cJSON_Delete(answers);
}

Test(released, caches_and_bundles_give_their_stored_data_columns_and_exit_statuses)
{
    glob_t releases;
    cr_assert_eq(glob(arena_printf(&scratch, "%s/released/*/", getenv("CORPUS")), 0, NULL, &releases), 0,
                 "the corpus has no releases");
    for (size_t i = 0; i < releases.gl_pathc; i++)
        expect_answers(releases.gl_pathv[i]);
    globfree(&releases);
}
