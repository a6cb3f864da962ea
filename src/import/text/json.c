#include "src/import/text/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/import/text/limits.h"

#define PUNCTUATION "{}[],:"

enum { MAX_JSON_VALUES = 20000000 }; /* in a document; each takes about 100 bytes of memory */

/* The length of the string, bare word, blank or punctuation mark at `at`, which is not the text's end. */
static size_t token_length(const char *at)
{
    if (*at != '"') {
        const size_t length = strcspn(at, PUNCTUATION BLANKS "\"");
        return MAX(length, 1);
    }
    size_t length = 1;
    while (at[length] && at[length] != '"')
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    return length + (at[length] != '\0');
}

/* Overwrites each non-finite number with "" and spaces, so that no position moves. True if there was any. */
static bool blank_non_finite(char *text)
{
    bool found = false;
    for (size_t length; *text; text += length) {
        length = token_length(text);
        char word[16] = "";
        if (length < sizeof word &&
            is_one_of(memcpy(word, text, length), "nan|-nan|inf|-inf|infinity|-infinity")) {
            memset(text, ' ', length);
            text[0] = text[1] = '"';
            found = true;
        }
    }
    return found;
}

/* The UTF-16 code unit of the escape "\uXXXX" at `at`, or 0 if there is no such escape. */
static uint32_t escaped_code_unit(const char *at)
{
    char digits[5] = "";
    if (!starts_with(at, "\\u") || strspn(at + 2, HEX_DIGITS "ABCDEF") < 4)
        return 0;
    return (uint32_t)strtoul(memcpy(digits, at + 2, 4), NULL, 16);
}

/* Overwrites each escaped surrogate that lacks its partner with U+FFFD. True if there was any. JSON allows
 * lone surrogates and Python writes them, but cJSON refuses them. */
static bool replace_lone_surrogates(char *text)
{
    enum { ESCAPE_BYTES = sizeof "\\u0000" - 1, HIGH = 0xd800 >> 10, LOW = 0xdc00 >> 10 };
    bool found = false;
    while ((text = strchr(text, '\\')) && text[1]) {
        const uint32_t top_bits = escaped_code_unit(text) >> 10;
        if (top_bits == HIGH && escaped_code_unit(text + ESCAPE_BYTES) >> 10 == LOW) {
            text += ESCAPE_BYTES;
        } else if (top_bits == HIGH || top_bits == LOW) {
            memcpy(text + 2, (const char[]){'f', 'f', 'f', 'd'}, 4);
            found = true;
        }
        text += 2;
    }
    return found;
}

/* 1 for an opening bracket, -1 for a closing one, else 0. */
static int32_t depth_change(char c)
{
    return (c == '{' || c == '[') - (c == '}' || c == ']');
}

/* Whether the text ends before its first bracket is closed. */
static bool is_unclosed(const char *text)
{
    int64_t depth = 0;
    for (; *text; text += token_length(text))
        if ((depth += depth_change(*text)) <= 0)
            break;
    return depth > 0;
}

const char *json_find_member(const char *object, const char *quoted_key)
{
    int64_t depth = 1;
    for (const char *at = object + 1, *after; *at && depth > 0; at = after) {
        after = skip_blanks(at + token_length(at));
        if (depth == 1 && *after == ':' && starts_with(at, quoted_key))
            return skip_blanks(after + 1);
        depth += depth_change(*at);
    }
    return NULL;
}

/* Fails if the document at `start`, which need not be valid, is nested too deeply or has too many values.
 * Every value but the outermost follows a comma or a bracket. */
static bool check_depth_and_size(const struct source *source, const char *start, struct diag *diag)
{
    int32_t depth = 0, values = 1;
    bool is_quoted = false;
    for (const char *at = skip_blanks(start); *at; at++) {
        is_quoted ^= *at == '"';
        if (is_quoted) {
            at += *at == '\\' && at[1];
            continue;
        }
        depth += depth_change(*at);
        if (depth <= 0)
            break;
        if (depth > MAX_NESTING_DEPTH)
            return fail_too_deep(source_locate(source, at), diag);
        if ((values += depth_change(*at) > 0 || *at == ',') > MAX_JSON_VALUES)
            return FAIL(diag, source_locate(source, at),
                        "more than the limit of %d values in a JSON document", MAX_JSON_VALUES);
    }
    return true;
}

/* Says why parsing stopped at `json_end`: the file is cut off, has a trailing comma, or is just invalid. */
static bool fail_syntax(const struct source *source, struct diag *diag)
{
    const char *end = source->text + source->length, *at = source->json_end;
    if (is_unclosed(source->json_start) && !*next_line(at))
        return FAIL(diag, source_locate(source, end),
                    "the JSON stops before it is closed; was the file cut off?");
    const char *before = at;
    while (before > source->json_start && (before == at || strchr("}]" BLANKS, *before)))
        before--;
    if (*before == ',' && strchr("}]", *skip_blanks(before + 1)))
        return FAIL(diag, source_locate(source, before), "JSON allows no comma after the last item");
    const size_t shown = strcspn(at, "\r\n");
    return FAIL(diag, source_locate(source, at), "not valid JSON near \"%.*s\"", (int)MIN(shown, 30), at);
}

/* While a thread parses, cJSON takes its nodes from this arena, which halves the cost of a document. */
static _Thread_local struct arena *node_arena;

static void *allocate_node(size_t size)
{
    return node_arena ? arena_alloc(node_arena, 1, size) : malloc(size);
}

static void free_node(void *node)
{
    if (!node_arena)
        free(node);
}

/* The hooks are global and unguarded, so they are set before main(), and thus before any thread starts. */
__attribute__((constructor)) static void set_cjson_allocator(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate_node, free_node});
}

/* Parses the text at `json_start` as it stands, and sets `json` and `json_end`. */
static bool parse_document(struct source *source)
{
    const size_t length = source->length - (size_t)(source->json_start - source->text);
    source->json_nodes = (struct arena){0};
    node_arena = &source->json_nodes;
    source->json = cJSON_ParseWithLengthOpts(source->json_start, length, &source->json_end, false);
    node_arena = NULL;
    if (!source->json)
        arena_release(&source->json_nodes);
    return source->json != NULL;
}

bool json_parse(struct source *source, const char *start, struct diag *diag)
{
    json_release(source);
    source->json_start = source->json_end = start;
    if (source->length / 2 >= MAX_JSON_VALUES && !check_depth_and_size(source, start, diag))
        return false;
    if (parse_document(source))
        return true;
    char *text = source->text + (start - source->text);
    const bool had_non_finite = blank_non_finite(text), had_surrogates = replace_lone_surrogates(text);
    if ((had_non_finite || had_surrogates) && parse_document(source))
        return true;
    return check_depth_and_size(source, start, diag) && fail_syntax(source, diag);
}

void json_release(struct source *source)
{
    if (source->json)
        arena_release(&source->json_nodes);
    source->json = NULL;
}

/* Adds to `count` the values in the tree `value` that come before `wanted`. True if the tree has `wanted`. */
static bool count_values_before(const cJSON *value, const cJSON *wanted, size_t *count)
{
    if (value == wanted)
        return true;
    ++*count;
    for (const cJSON *child = value->child; child; child = child->next)
        if (count_values_before(child, wanted, count))
            return true;
    return false;
}

/* Where `value` starts in the text; the document's start if `value` is not part of the document. */
static const char *find_in_text(const struct source *source, const cJSON *value)
{
    size_t before = 0;
    if (!count_values_before(source->json, value, &before))
        return source->json_start;
    const char *at = source->json_start;
    for (const char *after; at < source->json_end; at = after) {
        after = skip_blanks(at + token_length(at));
        const bool is_value = !strchr("}],:", *at) && *after != ':';
        if (is_value && before-- == 0)
            break;
    }
    return at;
}

struct location json_locate(const struct source *source, const cJSON *value)
{
    return source_locate(source, find_in_text(source, value));
}

bool json_fail_expected(const struct source *source, const cJSON *value, const char *what, struct diag *diag)
{
    const char *at = find_in_text(source, value);
    if (*at == '{' || *at == '[')
        return FAIL(diag, source_locate(source, at), "expected %s, found %s", what,
                    *at == '{' ? "an object" : "a list");
    const size_t length = token_length(at);
    return FAIL(diag, source_locate(source, at), "expected %s, found %.*s", what, (int)MIN(length, 60), at);
}

const cJSON *json_member(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_string(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(json_member(object, key));
}

const cJSON *json_required_list(const struct source *source, const char *key, struct diag *diag)
{
    const cJSON *list = json_member(source->json, key);
    if (cJSON_IsArray(list))
        return list;
    char what[64];
    snprintf(what, sizeof what, "a list of \"%s\"", key);
    json_fail_expected(source, list ? list : source->json, what, diag);
    return NULL;
}

bool json_number(const cJSON *value, double *number)
{
    if (cJSON_IsString(value) && number_parse(value->valuestring, number))
        return true;
    *number = cJSON_IsNumber(value) ? value->valuedouble : NAN;
    return cJSON_IsNumber(value) || (cJSON_IsString(value) && !*value->valuestring);
}

const char *json_text(struct arena *arena, const cJSON *value)
{
    if (!value || cJSON_IsNull(value))
        return NULL;
    if (cJSON_IsString(value))
        return value->valuestring;
    if (cJSON_IsNumber(value))
        return arena_copy(arena, number_exact(value->valuedouble).text);
    char *printed = cJSON_PrintUnformatted(value);
    if (!printed)
        out_of_memory();
    const char *text = arena_copy(arena, printed);
    cJSON_free(printed);
    return text;
}

const char *json_text_verbatim(const struct source *source, struct arena *arena, const cJSON *value)
{
    if (!cJSON_IsNumber(value))
        return json_text(arena, value);
    const char *at = find_in_text(source, value);
    return arena_copy_part(arena, at, token_length(at));
}

bool json_date(const struct source *source, const cJSON *value, int64_t *time, struct diag *diag)
{
    const enum date_order order = source->options->date_order;
    if (!cJSON_IsString(value))
        return json_fail_expected(source, value, "a date such as \"2024-12-25T11:06:46\"", diag);
    return date_parse(value->valuestring, order, time) == DATE_OK ||
           source_parse_date(source, find_in_text(source, value), value->valuestring, order, time, diag);
}
