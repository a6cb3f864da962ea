#include "src/import/harnesses/github_action/extra.h"

#include <inttypes.h>
#include <string.h>

#include "src/import/sink.h"

/* Keys that describe the outcome or the occasion of a measurement, and so vary from run to run. */
#define STATISTIC_KEYS                                                                                     \
    "times|iterations|iters|samples|rounds|runs|run|repetition|repetitions|forks|mean|average|avg|median|" \
    "min|max|stddev|stdev|deviation|variance|error|errors|total|elapsed|took|time|duration|date|status"

/* A number may be a measurement, so it is a label only under one of these keys. */
#define SETTING_KEYS                                                                                        \
    "procs|threads|thread|workers|jobs|cores|cpus|gpus|nodes|shards|clients|connections|users|vus|"         \
    "concurrency|parallelism|size|n|length|len|batch|level|depth|width|height|rows|columns|elements|items|" \
    "scale|version|bits|dim|dimensions|input|payload|param|params|arg|args"

enum { MAX_LABELS = 64 }; /* for one result */

/* Whether any word of the text starts with a digit, as in "12 ms" and unlike "arm64". */
static bool has_number(const char *text)
{
    for (const char *at = text; *at; at++)
        if (is_digit(*at) && (at == text || strchr(" \t(+-<>~=:#$", at[-1])))
            return true;
    return false;
}

/* Splits "key: value", "key=value" or "8 procs" in place. Anything else is plain text, with "" for a key. */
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

static bool is_setting_not_measurement(struct extra_label label)
{
    return *label.value && !has_word(label.key, STATISTIC_KEYS) && !has_number(label.key) &&
           (!has_number(label.value) || (has_word(label.key, SETTING_KEYS) && !strchr(label.value, '{')));
}

static struct extra_labels parse_labels(struct arena *arena, const char *extra)
{
    struct extra_labels labels = {0};
    for (char *rest = extra ? arena_copy(arena, extra) : NULL; rest && labels.count < MAX_LABELS;) {
        struct extra_label label = split_label(trim(strsep(&rest, "\r\n,;|")));
        label.position = labels.count;
        if (is_setting_not_measurement(label))
            *PUSH(arena, &labels) = label;
    }
    return labels;
}

/* How often each text has occurred. */
struct text_counter {
    struct interner texts;
    VEC(size_t) counts;
};

/* Where the count of `text` is kept, 0 at first. Valid until the next call. */
static size_t *count_slot(struct arena *arena, struct text_counter *counter, const char *text)
{
    const uint32_t number = intern(arena, &counter->texts, text);
    return number < counter->counts.count ? &counter->counts.items[number] : PUSH(arena, &counter->counts);
}

/* A text for a result's name with the label's key, or its position if keyless. Hashing keeps it short. */
static const char *name_and_key(struct arena *arena, const char *name, struct extra_label label)
{
    return arena_printf(arena, "%" PRIx64 " %zu %s", hash_bytes(0, name, strnlen(name, MAX_NAME_BYTES)),
                        *label.key ? 0 : label.position, label.key);
}

static size_t *label_count_slot(struct arena *arena, struct text_counter *uses, const char *name,
                                struct extra_label label)
{
    return count_slot(arena, uses,
                      arena_printf(arena, "%s\n%s", name_and_key(arena, name, label), label.value));
}

void extra_keys_learn(struct extra_keys *keys, struct arena *arena, const struct extra_row *rows,
                      size_t count)
{
    struct arena scratch = {0};
    struct text_counter names = {0}, uses = {0};
    struct extra_labels *labels = NEW(&scratch, struct extra_labels, count);
    for (size_t i = 0; i < count; i++)
        ++*count_slot(&scratch, &names, rows[i].name);
    for (size_t i = 0; i < count; i++) {
        if (*count_slot(&scratch, &names, rows[i].name) > 1)
            labels[i] = parse_labels(&scratch, rows[i].extra);
        for (size_t j = 0; j < labels[i].count; j++)
            ++*label_count_slot(&scratch, &uses, rows[i].name, labels[i].items[j]);
    }
    for (size_t i = 0; i < count; i++) {
        const size_t rows_with_name = *count_slot(&scratch, &names, rows[i].name);
        for (size_t j = 0; j < labels[i].count; j++)
            if (*label_count_slot(&scratch, &uses, rows[i].name, labels[i].items[j]) < rows_with_name)
                intern(arena, &keys->pairs, name_and_key(&scratch, rows[i].name, labels[i].items[j]));
    }
    arena_release(&scratch);
}

struct extra_labels extra_distinguishing_labels(const struct extra_keys *keys, struct arena *arena,
                                                struct extra_row row)
{
    struct extra_labels labels = parse_labels(arena, keys->pairs.keys.count ? row.extra : NULL);
    size_t kept = 0;
    for (size_t i = 0; i < labels.count; i++)
        if (intern_find(&keys->pairs, name_and_key(arena, row.name, labels.items[i])) >= 0)
            labels.items[kept++] = labels.items[i];
    labels.count = kept;
    return labels;
}
