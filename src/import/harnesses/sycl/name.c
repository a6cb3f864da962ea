/* The names of the compute benchmarks spell out their arguments, each in its own way:
 *
 *     graph_api_benchmark_l0 SubmitGraph with events numKernels:32 ioq 1
 *     memory_benchmark_sycl StreamMemory, placement Device, size 10240
 *     record_and_replay_benchmark_l0 AppendCopy 1, Lvls 4, Rec, emulate
 */
#include <string.h>

#include "src/import/harnesses/sycl/run.h"

#define PROGRAM_MARK "_benchmark_" /* the API follows */

static const struct {
    const char *styled_text, *key, *value;
} styled_line[] = {
    {" in order", "queue", "in order"},
    {" out of order", "queue", "out of order"},
    {" with measure completion", "measureCompletion", "1"},
    {" with events", "events", "1"},
    {" without events", "events", "0"},
    {" not using events", "events", "0"},
    {" with barrier", "barrier", "1"},
    {" without copy offload", "copyOffload", "0"},
};

/* A name has these only when they are set. */
static const char *const replay_flags[] = {"Rec", "Inst", "Dest", "emulate"};

static bool is_number(const char *word)
{
    return *word && !word[strspn(word, DIGITS)];
}

static bool read_joined_pair(struct harness *harness, char *word)
{
    char *sign = strpbrk(word, ":=");
    if (!sign || sign == word || !sign[1] || sign[1] == ':')
        return false;
    *sign = '\0';
    harness_test_parameter(harness, word, sign + 1);
    return true;
}

/* What stands between commas. After the first, two words alone are a key and its value. */
static void read_part(struct harness *harness, char *part, bool is_first)
{
    const char *space = strchr(part, ' '), *key = NULL;
    const bool is_pair = !is_first && space && !strchr(space + 1, ' ');
    for (char *word; (word = strsep(&part, " "));) {
        if (!*word || read_joined_pair(harness, word)) {
            key = NULL;
        } else if (key && (is_pair || is_number(word) || is_one_of(key, "from|to"))) {
            harness_test_parameter(harness, key, word);
            key = NULL;
        } else {
            key = word;
        }
    }
}

void sycl_name_parameters(struct harness *harness, const char *name)
{
    char *rest = arena_copy(harness->sink->arena, name);
    const char *program = strsep(&rest, " "), *mark = strstr(program, PROGRAM_MARK);
    if (mark)
        harness_test_parameter(harness, "api", mark + strlen(PROGRAM_MARK));
    for (size_t i = 0; mark && i < COUNT_OF(styled_line); i++)
        if (strstr(name, styled_line[i].styled_text))
            harness_test_parameter(harness, styled_line[i].key, styled_line[i].value);

    bool is_set[COUNT_OF(replay_flags)] = {false};
    for (bool is_first = true; rest; is_first = false) {
        char *part = trim(strsep(&rest, ","));
        const int32_t flag = find_word(part, replay_flags, COUNT_OF(replay_flags));
        if (flag >= 0)
            is_set[flag] = true;
        else
            read_part(harness, part, is_first);
    }
    for (size_t i = 0; starts_with(program, "record_and_replay") && i < COUNT_OF(replay_flags); i++)
        harness_test_parameter(harness, replay_flags[i], is_set[i] ? "1" : "0");
}
