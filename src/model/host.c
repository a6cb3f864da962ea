#include "src/model/host.h"

#include <fnmatch.h>
#include <string.h>

#include "src/base/intern.h"
#include "src/base/text.h"

#define POOL_PREFIX "hosted-"
#define SEPARATORS "-_."

/* The formats that name a machine after its host. Clock rates, load and software versions change from run to
 * run, so they do not count as hardware. */
static const struct host_format {
    const char *name;
    const char *hardware[4]; /* keys of machine parameters */
} host_formats[] = {
    {"google-benchmark", {"num_cpus", "caches"}},
    {"pytest-benchmark", {"cpu", "machine", "system", LOGICAL_CPUS_PARAMETER}},
    {"pyperf", {"cpu_model_name", "cpu_count"}},
    {"asv", {"cpu", "num_cpu", "arch"}},
    {"sycl", {"cpu_info", "cpu_count", "gpu_info", "gpu_count"}},
};

static const struct host_format *find_host_format(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(host_formats); i++)
        if (text_equal(host_formats[i].name, name))
            return &host_formats[i];
    return NULL;
}

bool machine_is_pool(const char *machine)
{
    return starts_with(machine, POOL_PREFIX) && strspn(machine + strlen(POOL_PREFIX), HEX_DIGITS) == 6 &&
           strchr(HOST_ENDS, machine[strlen(POOL_PREFIX) + 6]);
}

/* SYCL's machines are HOST/CONFIGURATION, or a configuration alone. */
const char *host_of_machine(struct arena *arena, const char *format, const char *machine)
{
    if (!find_host_format(format) || !machine || is_one_of(machine, "|default") || machine_is_pool(machine) ||
        (text_equal(format, "sycl") && !strchr(machine, '/')))
        return NULL;
    return arena_copy_part(arena, machine, strcspn(machine, HOST_ENDS));
}

const char *pool_name(struct arena *arena, const char *format, const char *machine,
                      const struct parameters *parameters)
{
    const struct host_format *known = find_host_format(format);
    uint64_t digest = 0;
    for (size_t key = 0; known && key < COUNT_OF(known->hardware); key++) {
        const char *value = "";
        for (size_t i = 0; i < parameters->count; i++)
            if (parameters->items[i].scope == SCOPE_MACHINE &&
                text_equal(parameters->items[i].key, known->hardware[key]))
                value = parameters->items[i].value;
        digest = hash_string(digest, value);
    }
    return arena_printf(arena, POOL_PREFIX "%06x%s", (uint32_t)(digest & 0xffffff),
                        machine + strcspn(machine, HOST_ENDS));
}

/* Whether the word is hexadecimal, a long number, or a mix of letters and digits that nobody would choose. */
static bool is_generated_word(const char *word, size_t length)
{
    size_t digits = 0, vowels = 0, alternations = 0;
    for (size_t i = 0; i < length; i++) {
        digits += is_digit(word[i]);
        vowels += strchr("aeiouyAEIOUY", word[i]) != NULL;
        alternations += i && is_digit(word[i]) != is_digit(word[i - 1]);
    }
    const bool is_hexadecimal = strspn(word, HEX_DIGITS) == length;
    return (is_hexadecimal && length >= (digits ? 6 : 8)) || digits >= 5 ||
           (length >= 5 && (alternations >= 3 || (alternations == 2 && !vowels)));
}

enum host_kind host_kind(const char *host)
{
    /* The hosts of GitHub Actions, Azure Pipelines, GitLab and Travis CI. */
    static const char *const services[] = {
        "fv-az[0-9]*",        "runnervm?????*", "pkrvm*", "Mac-[0-9][0-9][0-9][0-9][0-9][0-9]*",
        "runner-*-project-*", "travis-job-*"};
    for (size_t i = 0; i < COUNT_OF(services); i++)
        if (fnmatch(services[i], host, 0) == 0)
            return HOST_CI_SERVICE;
    if (fnmatch("ip-[0-9]*-[0-9]*-[0-9]*-[0-9]*", host, 0) == 0)
        return HOST_GENERATED;
    for (const char *word = host; *(word += strspn(word, SEPARATORS)); word += strcspn(word, SEPARATORS))
        if (is_generated_word(word, strcspn(word, SEPARATORS)))
            return HOST_GENERATED;
    return strpbrk(host, DIGITS) ? HOST_NUMBERED : HOST_NAMED;
}

const char *host_family(struct arena *arena, const char *host)
{
    const enum host_kind kind = host_kind(host);
    return kind == HOST_NUMBERED ? arena_printf(arena, "%.*s0", (int)strcspn(host, DIGITS), host)
           : kind == HOST_NAMED  ? "named"
                                 : "generated";
}
