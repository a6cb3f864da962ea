#include "src/import/harnesses/github_action/extra.h"

#include <inttypes.h>
#include <string.h>

#include "src/import/sink.h"

/* These describe the outcome or the occasion of a measurement, so they vary from run to run. */
#define STATISTICS                                                                                         \
    "times|iterations|iters|samples|rounds|runs|run|repetition|repetitions|forks|mean|average|avg|median|" \
    "min|max|stddev|stdev|deviation|variance|error|errors|total|elapsed|took|time|duration|date|status"

/* A number may be a measurement, so it is a label only under one of these keys. */
#define SETTINGS                                                                                            \
    "procs|threads|thread|workers|jobs|cores|cpus|gpus|nodes|shards|clients|connections|users|vus|"         \
    "concurrency|parallelism|size|n|length|len|batch|level|depth|width|height|rows|columns|elements|items|" \
    "scale|version|bits|dim|dimensions|input|payload|param|params|arg|args"

enum { LABEL_LIMIT = 64 }; /* for one result */

/* Whether a word starts with a digit, as in "12 ms" and unlike "arm64". */
static bool has_number(const char *text)
{
    for (const char *at = text; *at; at++)
        if (is_digit(*at) && (at == text || strchr(" \t(+-<>~=:#$", at[-1])))
            return true;
    return false;
}

/* Changes `part`. */
static struct extra_label split_label(char *part)
{
    char *sign = strpbrk(part, ":="), *after_digits = part + strspn(part, DIGITS);
    if (sign) {
        *sign = '\0';
        return (struct extra_label){.key = trim(part), .value = trim(sign + 1)};
    }
    if (after_digits == part || *after_digits != ' ')
        return (struct extra_label){.key = "", .value = part};
    *after_digits = '\0';
    return (struct extra_label){.key = trim(after_digits + 1), .value = part};
}

static bool says_what_was_run(struct extra_label label)
{
    return *label.value && !has_word(label.key, STATISTICS) && !has_number(label.key) &&
           (!has_number(label.value) || (has_word(label.key, SETTINGS) && !strchr(label.value, '{')));
}

static struct extra_labels labels_of(struct arena *arena, const char *extra)
{
    struct extra_labels labels = {0};
    for (char *rest = extra ? arena_copy(arena, extra) : NULL; rest && labels.count < LABEL_LIMIT;) {
        struct extra_label label = split_label(trim(strsep(&rest, "\r\n,;|")));
        label.place = labels.count;
        if (says_what_was_run(label))
            *PUSH(arena, &labels) = label;
    }
    return labels;
}

/* How often each text has occurred. */
struct counter {
    struct interner texts;
    VEC(size_t) counts;
};

static size_t *count_of(struct arena *arena, struct counter *counter, const char *text)
{
    const uint32_t number = intern(arena, &counter->texts, text);
    return number < counter->counts.count ? &counter->counts.items[number] : PUSH(arena, &counter->counts);
}

/* The name goes in as a hash, so that many labels of a long name take little memory. */
static const char *pair_of(struct arena *arena, const char *name, struct extra_label label)
{
    return arena_printf(arena, "%" PRIx64 " %zu %s", hash_bytes(0, name, strnlen(name, NAME_LIMIT)),
                        *label.key ? 0 : label.place, label.key);
}

static size_t *uses_of_label(struct arena *arena, struct counter *uses, const char *name,
                             struct extra_label label)
{
    return count_of(arena, uses, arena_printf(arena, "%s\n%s", pair_of(arena, name, label), label.value));
}

void extra_keys_learn(struct extra_keys *keys, struct arena *arena, const struct extra_row *rows,
                      size_t count)
{
    struct arena scratch = {0};
    struct counter names = {0}, uses = {0};
    struct extra_labels *labels = NEW(&scratch, struct extra_labels, count);
    for (size_t i = 0; i < count; i++)
        ++*count_of(&scratch, &names, rows[i].name);
    for (size_t i = 0; i < count; i++) {
        if (*count_of(&scratch, &names, rows[i].name) > 1)
            labels[i] = labels_of(&scratch, rows[i].extra);
        for (size_t j = 0; j < labels[i].count; j++)
            ++*uses_of_label(&scratch, &uses, rows[i].name, labels[i].items[j]);
    }
    for (size_t i = 0; i < count; i++) {
        const size_t namesakes = *count_of(&scratch, &names, rows[i].name);
        for (size_t j = 0; j < labels[i].count; j++)
            if (*uses_of_label(&scratch, &uses, rows[i].name, labels[i].items[j]) < namesakes)
                intern(arena, &keys->pairs, pair_of(&scratch, rows[i].name, labels[i].items[j]));
    }
    arena_release(&scratch);
}

struct extra_labels extra_distinguishing(const struct extra_keys *keys, struct arena *arena,
                                         struct extra_row row)
{
    struct extra_labels labels = labels_of(arena, keys->pairs.keys.count ? row.extra : NULL);
    size_t kept = 0;
    for (size_t i = 0; i < labels.count; i++)
        if (interned(&keys->pairs, pair_of(arena, row.name, labels.items[i])) >= 0)
            labels.items[kept++] = labels.items[i];
    labels.count = kept;
    return labels;
}
