#include "src/import/profiles/ir_module.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_word_part(char c)
{
    return is_letter(c) || is_digit(c) || c == '.' || c == '_' || c == '-' || c == '+' || c == '$';
}

static const char *skip_blanks_and_comments(const char *at)
{
    for (;;) {
        if (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r') {
            at++;
        } else if (at[0] == '\xc2' && at[1] == '\xa0') { /* a no-break space, as copied from a web page */
            at += 2;
        } else if (*at == ';') {
            at = next_line(at);
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

struct ir_token ir_next_token(const char **at)
{
    const char *start = skip_blanks_and_comments(*at), *end = start;
    end += *end == '!' || *end == '@' || *end == '%' || *end == '#';
    if (*end == '"') {
        end += 1 + strcspn(end + 1, "\""); /* a quote within is spelled \22 */
        end += *end != '\0';
    } else {
        while (is_word_part(*end))
            end++;
        end += end == start && *end;
    }
    *at = end;
    return (struct ir_token){start, (size_t)(end - start)};
}

static struct ir_token peek_token(const char *at)
{
    return ir_next_token(&at);
}

bool ir_is(struct ir_token token, const char *text)
{
    return token.length == strlen(text) && !memcmp(token.start, text, token.length);
}

static bool is_utf8(const char *text, const char *end)
{
    while (text < end)
        if (utf8_next(&text) <= 0)
            return false;
    return true;
}

const char *ir_unescape(struct arena *arena, struct ir_token token)
{
    const size_t quotes = token.length > 2 && token.start[1] == '"', length = token.length - 1 - 2 * quotes;
    const char *written = arena_copy_part(arena, token.start + 1 + quotes, length);
    if (!strchr(written, '\\'))
        return written;
    char *text = NEW(arena, char, length + 1), *end = text;
    for (const char *at = written; *at; at++) {
        if (*at == '\\' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2])) {
            *end++ = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *end++ = *at;
            at += at[0] == '\\' && at[1] == '\\';
        }
    }
    /* A leading \01 only tells the code generator to leave the name alone. */
    return is_utf8(text, end) ? text + (*text == '\1') : written;
}

/* 1 for an opening bracket, -1 for a closing one, else 0. */
static int32_t depth_change(struct ir_token token)
{
    const char c = *token.start;
    return (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
}

/* Moves from just after an opening bracket to just after its partner. False if the text ends first. */
static bool skip_brackets(const char **at)
{
    for (int64_t depth = 1; depth;) {
        const struct ir_token token = ir_next_token(at);
        if (!token.length)
            return false;
        depth += depth_change(token);
    }
    return true;
}

/* A function's use of an attribute group such as `#3`, which is usually defined later. */
struct group_use {
    size_t function; /* an index into the module's functions */
    struct ir_token group;
};

struct scan {
    struct ir_module *module;
    const char *at;               /* just after the current token */
    struct ir_function *function; /* whose definition is being scanned, or NULL */
    VEC(struct group_use) group_uses;
    struct interner cold_groups;
};

/* Records an attribute group if it is cold, as in `attributes #3 = { cold nounwind }`. */
static void scan_attributes(struct scan *scan)
{
    const char *at = scan->at;
    const struct ir_token group = ir_next_token(&at);
    if (!ir_is(ir_next_token(&at), "=") || !ir_is(ir_next_token(&at), "{"))
        return;
    for (struct ir_token token;
         (token = ir_next_token(&at)).length && *token.start != '}' && *token.start != '{';)
        if (ir_is(token, "cold"))
            intern_bytes(scan->module->arena, &scan->cold_groups, group.start, group.length);
}

/* Records where the value of `!7 = !{…}` or of the module flags starts. */
static bool scan_node(struct scan *scan, struct ir_token name, struct diag *diag)
{
    struct ir_module *module = scan->module;
    const char *node = peek_token(scan->at).start + 1;
    if (ir_is(name, "!llvm.module.flags"))
        *PUSH(module->arena, &module->flags) = node;
    if (!is_digit(name.start[1]))
        return true;
    if (intern_bytes(module->arena, &module->numbers, name.start, name.length) < module->nodes.count)
        return FAIL(diag, source_locate(module->source, name.start),
                    "%.*s is defined twice; give each module a file of its own", (int)MIN(name.length, 40),
                    name.start);
    *PUSH(module->arena, &module->nodes) = node;
    return true;
}

/* Takes the function's name, attributes or metadata from a token after `define` and outside brackets. */
static void scan_signature(struct scan *scan, struct ir_token token)
{
    struct ir_function *function = scan->function;
    if (!function->name.length) {
        if (*token.start == '@')
            function->name = token;
    } else if (*token.start == '#') {
        *PUSH(scan->module->arena, &scan->group_uses) =
            (struct group_use){scan->module->functions.count - 1, token};
    } else if (ir_is(token, "cold")) {
        function->is_cold = true;
    } else if (ir_is(token, "!prof")) {
        function->prof = scan->at;
    } else if (ir_is(token, "!PGOFuncName")) {
        function->pgo_name = scan->at;
    }
}

static bool scan_token(struct scan *scan, struct ir_token token, struct diag *diag)
{
    struct ir_module *module = scan->module;
    if ((uint8_t)*token.start < ' ' || (uint8_t)*token.start > '~')
        return FAIL(diag, source_locate(module->source, token.start),
                    "a colour code or other character that IR has only inside quotes");
    if (depth_change(token) < 0)
        return FAIL(diag, source_locate(module->source, token.start), "this bracket closes nothing");
    if (depth_change(token))
        return skip_brackets(&scan->at) || FAIL(diag, source_locate(module->source, token.start),
                                                "this bracket is never closed; is the file cut short?");
    const bool is_assigned = *token.start != '"' && ir_is(peek_token(scan->at), "=");
    const bool is_define = ir_is(token, "define"), is_attributes = ir_is(token, "attributes");
    if (!is_assigned && !is_define && !is_attributes && !ir_is(token, "declare")) {
        if (scan->function)
            scan_signature(scan, token);
        return true;
    }
    if (scan->function && !scan->function->name.length)
        return FAIL(diag, source_locate(module->source, token.start), "the function before this has no name");
    scan->function = is_define ? PUSH(module->arena, &module->functions) : NULL;
    if (is_attributes)
        scan_attributes(scan);
    return !is_assigned || *token.start != '!' || scan_node(scan, token, diag);
}

bool ir_scan(struct ir_module *module, struct diag *diag)
{
    struct scan scan = {.module = module, .at = module->source->text};
    for (struct ir_token token; (token = ir_next_token(&scan.at)).length;)
        if (!scan_token(&scan, token, diag))
            return false;
    if (scan.function && !scan.function->name.length)
        return FAIL(diag, source_locate(module->source, scan.at),
                    "the last function has no name; is the file cut short?");
    const size_t cold_count = scan.cold_groups.keys.count;
    for (size_t i = 0; i < scan.group_uses.count; i++) {
        const struct group_use *use = &scan.group_uses.items[i];
        if (intern_bytes(module->arena, &scan.cold_groups, use->group.start, use->group.length) < cold_count)
            module->functions.items[use->function].is_cold = true;
    }
    return true;
}

/* Moves past the comma or brace that ends an operand. True for a comma. */
static bool skip_operand(const char **at)
{
    for (struct ir_token token; (token = ir_next_token(at)).length && depth_change(token) >= 0;) {
        if (*token.start == ',')
            return true;
        if (depth_change(token))
            skip_brackets(at);
    }
    return false;
}

bool ir_read_tuple(struct ir_module *module, const char *at, size_t limit, struct ir_tuple *tuple,
                   struct diag *diag)
{
    *tuple = (struct ir_tuple){0};
    struct ir_token token = ir_next_token(&at);
    if (*token.start == '!' && is_digit(token.start[1])) {
        const uint32_t number = intern_bytes(module->arena, &module->numbers, token.start, token.length);
        if (number >= module->nodes.count)
            return FAIL(diag, source_locate(module->source, token.start),
                        "%.*s is not defined; is the file cut short?", (int)MIN(token.length, 40),
                        token.start);
        at = module->nodes.items[number];
        token = ir_next_token(&at);
    }
    if (ir_is(token, "distinct"))
        token = ir_next_token(&at);
    tuple->has_more = ir_is(token, "!") && ir_is(ir_next_token(&at), "{") && !ir_is(peek_token(at), "}");
    while (tuple->has_more && tuple->operands.count < limit) {
        *PUSH(module->arena, &tuple->operands) = skip_blanks_and_comments(at);
        tuple->has_more = skip_operand(&at);
    }
    return true;
}
