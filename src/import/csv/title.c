#include "src/import/csv/title.h"

#include <string.h>
#include <strings.h>

#include "src/base/units.h"

#define DURATIONS "time|duration|latency|elapsed|runtime|walltime"
#define UNIT_WORDS \
    "ns|us|\u00b5s|\u03bcs|ms|sec|secs|seconds|nanos|micros|millis|nanoseconds|microseconds|milliseconds"
#define REPETITIONS                                                                                       \
    "run|trial|rep|repeat|repetition|replicate|replica|iteration|iter|sample|round|attempt|try|pass|lap|" \
    "fork|seed|execution|invocation|measurement|observation"
#define TIME_SETTINGS "timeout|limit|target|interval|budget|quota|threshold|sleep"
#define NUMBERINGS "id|index|idx|number|num|no|nr|row|line|seq|i|unnamed|pid"
#define COUNTS \
    "n|count|samples|runs|trials|reps|repeats|repetitions|rounds|iterations|iters|loops|observations"

/* The first entry that fits a title gives its topic. */
static const struct vocabulary {
    enum topic topic;
    const char *words;       /* the title has one of these */
    const char *other_words; /* and, unless this is NULL, all its other words are among these */
} vocabularies[] = {
    {TOPIC_REPETITION, REPETITIONS, NUMBERINGS "|random|job"},
    {TOPIC_ROW_NUMBER, NUMBERINGS, ""},
    {TOPIC_COUNT, COUNTS, NUMBERINGS "|of|total|sample|warmup|measured"},
    {TOPIC_PARAMETER, "param|params|parameter|parameters|arg|args|argument|arguments", NULL},
    {TOPIC_SIZE, TIME_SETTINGS, NULL},
    {TOPIC_MEASURED,
     DURATIONS
     "|times|timing|wall|throughput|bandwidth|speed|speedup|score|qps|rps|tps|fps|iops|hz|flops|gflops|"
     "mflops|gbps|mbps|cycles|instructions|misses|faults|errors|failures|allocs|allocations|allocated|"
     "memory|mem|rss|maxrss|heap|peak|usage|accuracy|efficiency|energy|mean|avg|average|median|"
     "stddev|stdev|compressed|real|sys|gc|pauses|retries|switches",
     NULL},
    {TOPIC_PARAMETER,
     "threads|nthreads|workers|procs|nprocs|processes|ranks|gpus|clients|concurrency|connections|"
     "parallelism|dataset|workload|variant|mode|config|configuration|dtype",
     NULL},
    {TOPIC_MEASURED, UNIT_WORDS, NULL},
    {TOPIC_ENVIRONMENT, "compiler|version|python|java|jdk|gcc|clang|cuda|os|arch|platform|cores|cpus|branch",
     NULL},
    {TOPIC_SIZE,
     "thread|batch|size|n|length|len|bytes|elements|items|rows|cols|columns|width|height|depth|dim|dimension|"
     "level|input|scale|block|chunk|payload",
     NULL},
    {TOPIC_REMARK, "note|notes|comment|comments|description|remark|remarks", NULL},
    {TOPIC_METADATA,
     "author|committer|email|user|subject|message|url|link|log|error|uuid|guid|checksum|temperature|temp|mhz|"
     "loadavg",
     NULL},
};

/* If a title has words of several entries, the earliest entry wins: "StddevLB" is a bound. */
static const struct {
    const char *words;
    enum aggregate_word aggregate;
    bool is_doubtful;
} aggregate_words[] = {
    {"lb|ub|ci|cv|rsd|iqr|mad|sem|moe|var|lower|upper|low|high|lo|hi|range|margin|error|err", WORD_BOUND,
     true},
    {"variance|stderr|confidence|bound|rme|\u00b1", WORD_BOUND, false},
    {"stddev|stdev|deviation|\u03c3", WORD_DEVIATION, false},
    {"std|sd|sigma", WORD_DEVIATION, true},
    {"min|max|minimum|maximum|fastest|slowest|best|worst", WORD_EXTREME, false},
    {"mean|avg|average", WORD_MEAN, false},
    {"median", WORD_MEDIAN, false},
    {COUNTS, WORD_COUNT, true},
    {"total|sum", WORD_TOTAL, true},
};

static const char *const side_words[] = {
    [SIDE_BEFORE] = "before|old|baseline|base|previous|prev|reference|ref|original|main|master",
    [SIDE_AFTER] = "after|new|current|candidate|contender|patched|patch|optimized|optimised|head|pr|branch",
    [SIDE_CHANGE] = "change|delta|\u0394|diff|difference|speedup|ratio|relative|improvement|gain",
};

/* Cuts "(unit)" or "[unit]" off the end of a title and returns the unit; NULL if there is none. */
static char *cut_bracketed_unit(char *name)
{
    static const char *const brackets[][2] = {{"(", ")"}, {"[", "]"}, {"\uff08", "\uff09"}};
    for (size_t i = 0; i < COUNT_OF(brackets); i++) {
        char *open = NULL;
        for (char *at = name; *at && (at = strstr(at + 1, brackets[i][0])); open = at)
            continue;
        if (open && ends_with(name, brackets[i][1])) {
            name[strlen(name) - strlen(brackets[i][1])] = '\0';
            *open = '\0';
            return trim(open + strlen(brackets[i][0]));
        }
    }
    return NULL;
}

/* Cuts a last word such as the "ms" of "time_ms" off a title and returns it, or NULL. The word must be
 * nothing but a unit: "time_min" is a minimum, and "ops_per_ms" a rate. */
static char *cut_trailing_unit(char *name)
{
    size_t end = strlen(name);
    while (end && !strchr("_ /", name[end - 1]))
        end--;
    char *unit = name + end;
    const bool is_rate = has_word(name, "per") || (strchr(name, '/') && !has_word(name, DURATIONS));
    if (end < 2 || is_rate || !is_one_of(unit, "ns|us|\u00b5s|ms|s|sec|secs|seconds|kB|MB|KiB|MiB") ||
        (is_one_of(unit, "s") && !has_word(name, DURATIONS)))
        return NULL;
    name[end - 1] = '\0';
    if (ends_with(name, " in") || ends_with(name, "_in") || ends_with(name, " /"))
        name[strlen(name) - (ends_with(name, "/") ? 2 : 3)] = '\0';
    return unit;
}

static bool is_word_character(char c)
{
    return is_letter(c) || is_digit(c) || (uint8_t)c >= 0x80;
}

/* The lower-case words, split at punctuation, camel humps and digits. "#" gives "number"; "+-" gives "±". */
static struct texts split_words(struct arena *arena, const char *text)
{
    struct texts words = {0};
    while (*text) {
        size_t length = 0;
        while (is_word_character(text[length]) &&
               (!length || (is_digit(text[length]) == is_digit(text[length - 1]) &&
                            !(is_upper(text[length]) && text[length - 1] >= 'a'))))
            length++;
        if (length)
            *PUSH(arena, &words) = lowercase(arena_copy_part(arena, text, length));
        else if (*text == '#' || starts_with(text, "+/-") || starts_with(text, "+-"))
            *PUSH(arena, &words) = *text == '#' ? "number" : "\u00b1";
        text += MAX(length, 1);
    }
    return words;
}

/* The index of the first word that is one of `wanted`; the count of words if there is none. */
static size_t find_among(const struct texts *words, const char *wanted)
{
    size_t index = 0;
    while (index < words->count && !is_one_of(words->items[index], wanted))
        index++;
    return index;
}

static bool matches_vocabulary(const struct vocabulary *vocabulary, const struct texts *words)
{
    for (size_t i = 0; vocabulary->other_words && i < words->count; i++)
        if (!is_one_of(words->items[i], vocabulary->words) &&
            !is_one_of(words->items[i], vocabulary->other_words))
            return false;
    return find_among(words, vocabulary->words) < words->count;
}

static enum topic guess_topic(struct arena *arena, const struct title *title, struct texts words)
{
    if (!words.count || is_one_of(title->words, "unnamed 0")) /* as pandas writes its index */
        return TOPIC_ROW_NUMBER;
    if (is_one_of(title->words, "sample size|sample count|run count|iteration count"))
        return TOPIC_COUNT;
    const struct unit unit = unit_parse(arena, title->unit);
    const bool is_time_or_rate = unit.known && !text_equal(unit.base, "B");
    if (is_time_or_rate)
        return find_among(&words, TIME_SETTINGS) < words.count ? TOPIC_SIZE : TOPIC_MEASURED;
    for (size_t i = 0; i < COUNT_OF(vocabularies); i++)
        if (matches_vocabulary(&vocabularies[i], &words))
            return vocabularies[i].topic;
    return unit.known || title_is_numbered_repeat(title) ? TOPIC_MEASURED : TOPIC_UNKNOWN;
}

static void set_aggregate_and_base(struct arena *arena, struct title *title, const struct texts *words)
{
    struct texts base = {0};
    size_t earliest = COUNT_OF(aggregate_words);
    for (size_t i = 0; i < words->count; i++) {
        size_t entry = 0;
        while (entry < COUNT_OF(aggregate_words) && !is_one_of(words->items[i], aggregate_words[entry].words))
            entry++;
        const bool is_confidence_level = earliest == 0 && is_digit(*words->items[i]); /* the 95 of "ci95" */
        if (entry == COUNT_OF(aggregate_words) && !is_confidence_level &&
            !is_one_of(words->items[i], UNIT_WORDS "|dev|standard|of|pct|percent"))
            *PUSH(arena, &base) = words->items[i];
        earliest = MIN(earliest, entry);
    }
    title->base = texts_join(arena, &base, " ");
    if (earliest == COUNT_OF(aggregate_words))
        return;
    title->aggregate = aggregate_words[earliest].aggregate;
    title->aggregate_is_doubtful = aggregate_words[earliest].is_doubtful && !strstr(title->words, "std dev");
}

static void set_side(struct arena *arena, struct title *title, const struct texts *words)
{
    struct texts others = {0};
    for (size_t i = 0; i < words->count; i++) {
        const int32_t side = find_word(words->items[i], side_words, COUNT_OF(side_words));
        if (side > SIDE_NONE && (!title->side || side == SIDE_CHANGE)) {
            title->side = (enum comparison_side)side;
            title->side_word = words->items[i];
        } else {
            *PUSH(arena, &others) = words->items[i];
        }
    }
    title->name_without_side = texts_join(arena, &others, "_");
}

/* Parses the title `text`, whose `name` and `unit` are already apart. Puts `name` in lower case, in place. */
static struct title analyse_title(struct arena *arena, const char *text, char *name, const char *unit)
{
    const struct texts words = split_words(arena, name);
    struct title title = {text, lowercase(name), unit, .words = texts_join(arena, &words, " ")};
    title.is_percentage = strchr(name, '%') || find_among(&words, "pct|percent") < words.count;
    title.topic = guess_topic(arena, &title, words);
    set_aggregate_and_base(arena, &title, &words);
    set_side(arena, &title, &words);
    return title;
}

struct title title_parse(struct arena *arena, const char *text)
{
    text = trim(arena_copy(arena, text));
    char *name = arena_copy(arena, text);
    const char *unit = cut_bracketed_unit(name);
    if (unit && !unit_parse(arena, unit).known && title_parse_without_unit(arena, unit).aggregate)
        return title_parse_without_unit(arena, text); /* "Time (max)" */
    unit = unit ? unit : cut_trailing_unit(name);
    char *space = strrchr(name, ' '), *word = space ? space + 1 : name;
    if (!unit && *word != '/' && strchr(word, '/') &&
        unit_parse(arena, word).known) { /* "ops/sec", "read MB/s" */
        if (!space)
            return analyse_title(arena, text, arena_copy(arena, dimension_name(unit_parse(arena, word).base)),
                                 word);
        *space = '\0';
        unit = word;
    }
    return analyse_title(arena, text, trim(name), unit ? unit : "");
}

struct title title_parse_without_unit(struct arena *arena, const char *text)
{
    return analyse_title(arena, text, arena_copy(arena, text), "");
}

bool title_is_among(const struct title *title, const struct texts *names)
{
    for (size_t i = 0; i < names->count; i++)
        if (strcasecmp(names->items[i], title->text) == 0 || strcasecmp(names->items[i], title->name) == 0)
            return true;
    return false;
}

bool title_is_numbered_repeat(const struct title *title)
{
    char word[16] = "";
    const size_t length = strcspn(title->words, " ");
    const char *number = title->words + length;
    number += starts_with(number, " number ") ? strlen(" number ") : *number == ' ';
    return *number && !number[strspn(number, DIGITS)] &&
           is_one_of(memcpy(word, title->words, MIN(length, sizeof word - 1)), REPETITIONS);
}

bool title_takes_row_unit(const struct title *title)
{
    return title_is_numbered_repeat(title) ||
           has_word(title->name,
                    DURATIONS "|mean|average|avg|median|min|max|p|stddev|stdev|sd|error|score|result") ||
           title->side == SIDE_BEFORE || title->side == SIDE_AFTER;
}
