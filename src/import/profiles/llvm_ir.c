/* The profile that a module of LLVM IR text was optimised with: its summaries, and its functions' entries. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "src/analysis/profile/summary.h"
#include "src/import/profiles/ir_module.h"
#include "src/import/profiles/new_profile_file.h"

enum { MILLION = 1000000, MAX_FIELDS = 10, MAX_CUTOFFS = 10000 };

/* Where a module has both summaries, LLVM goes by the first. */
static const char *const summary_keys[] = {"!\"CSProfileSummary\"", "!\"ProfileSummary\""};

static const struct {
    const char *name;
    enum profile_kind kind;
} profile_formats[] = {{"!\"InstrProf\"", PROFILE_IR},
                       {"!\"CSInstrProf\"", PROFILE_CS_IR},
                       {"!\"SampleProfile\"", PROFILE_SAMPLE}};

struct reader {
    struct ir_module module;
    struct arena *arena;
    struct diag *diag;
};

/* A summary's `!{!"Key", value}` pairs. LLVM accepts them in one sequence only. */
struct fields {
    const char *at; /* the summary */
    struct field {
        const char *key, *value; /* `value` is NULL if the field is no pair */
    } items[MAX_FIELDS];
    size_t count, next; /* `next` is the first item not yet taken */
};

static bool starts_as_ir(const char *at)
{
    const struct ir_token first = ir_next_token(&at), second = ir_next_token(&at);
    if (ir_is(first, "target"))
        return (ir_is(second, "triple") || ir_is(second, "datalayout")) && ir_is(ir_next_token(&at), "=");
    if (ir_is(first, "define") || ir_is(first, "declare")) {
        const char *name = second.start + strcspn(second.start, "@\r\n");
        return *ir_next_token(&name).start == '@' && ir_is(ir_next_token(&name), "(");
    }
    return (ir_is(first, "source_filename") || (first.length > 1 && strchr("@%$!", *first.start))) &&
           ir_is(second, "=");
}

/* Whether this is IR with a profile; or IR without one that the user named, as a folder may hold many. */
static bool recognise(const struct source *source)
{
    if (!starts_as_ir(source->text))
        return false;
    if (strstr(source->text, summary_keys[0]) || strstr(source->text, summary_keys[1]))
        return true;
    return !(source->file && source->file->is_member) &&
           (find_line(source->text, "define ") || find_line(source->text, "declare ") ||
            find_line(source->text, "target "));
}

static bool operand_is(const char *operand, const char *text)
{
    return ir_is(ir_next_token(&operand), text);
}

static bool fail_expected(const struct reader *reader, const char *at, const char *expected)
{
    return FAIL(reader->diag, source_locate(reader->module.source, ir_next_token(&at).start),
                "expected %s; LLVM would not use this profile either", expected);
}

/* Reads an operand such as `i64 -1`, as an unsigned number of that many bits. */
static bool read_integer(const struct reader *reader, const char *operand, uint64_t *value)
{
    const char *at = operand;
    const struct ir_token type = ir_next_token(&at), number = ir_next_token(&at);
    char *end = NULL;
    const uint64_t bits =
        *type.start == 'i' && is_digit(type.start[1]) ? strtoull(type.start + 1, &end, 10) : 0;
    bool ok = bits && bits <= 64 && end == type.start + type.length;
    if (bits == 1 && (ir_is(number, "true") || ir_is(number, "false"))) {
        *value = ir_is(number, "true");
    } else if (ok) {
        errno = 0;
        *value = strtoull(number.start, &end, 10) & UINT64_MAX >> (64 - bits);
        ok = !errno && end == at && number.length;
    }
    return ok || fail_expected(reader, operand, "an integer such as i64 100");
}

/* Reads an operand such as `double 0.5`, whose bits may also be given in hexadecimal. */
static bool read_ratio(const struct reader *reader, const char *operand, double *ratio)
{
    const char *at = operand;
    bool ok = ir_is(ir_next_token(&at), "double");
    const struct ir_token number = ir_next_token(&at);
    char *end;
    if (starts_with(number.start, "0x")) {
        const uint64_t bits = strtoull(number.start, &end, 16);
        memcpy(ratio, &bits, sizeof bits);
    } else {
        *ratio = strtod(number.start, &end);
    }
    ok = ok && number.length && end == at && isfinite(*ratio) && *ratio >= 0;
    return ok || fail_expected(reader, operand, "a ratio such as double 0.5");
}

static bool read_fields(struct reader *reader, const char *at, struct fields *fields)
{
    struct ir_tuple summary, pair;
    if (!ir_read_tuple(&reader->module, at, MAX_FIELDS, &summary, reader->diag))
        return false;
    if (summary.has_more || !summary.operands.count)
        return fail_expected(reader, at, "a summary of 8 to 10 fields");
    *fields = (struct fields){.at = at, .count = summary.operands.count};
    for (size_t i = 0; i < fields->count; i++) {
        const char *operand = summary.operands.items[i];
        if (!ir_read_tuple(&reader->module, operand, 2, &pair, reader->diag))
            return false;
        const bool is_pair = pair.operands.count == 2 && !pair.has_more;
        fields->items[i] = is_pair ? (struct field){pair.operands.items[0], pair.operands.items[1]}
                                   : (struct field){operand, NULL};
    }
    return true;
}

/* If the next field has this key, moves past it and returns its value; else NULL. */
static const char *take_optional_field(const struct reader *reader, struct fields *fields, const char *key)
{
    const struct field *field = &fields->items[fields->next];
    if (fields->next == fields->count || !field->value ||
        !operand_is(field->key, arena_printf(reader->module.arena, "!\"%s\"", key)))
        return NULL;
    fields->next++;
    return field->value;
}

static const char *take_required_field(const struct reader *reader, struct fields *fields, const char *key)
{
    const char *value = take_optional_field(reader, fields, key);
    if (!value)
        fail_expected(reader, fields->next < fields->count ? fields->items[fields->next].key : fields->at,
                      arena_printf(reader->module.arena, "!{!\"%s\", ...} as field %zu of the summary", key,
                                   fields->next + 1));
    return value;
}

static bool read_kind(const struct reader *reader, struct fields *fields, enum profile_kind *kind)
{
    const char *value = take_required_field(reader, fields, "ProfileFormat");
    for (size_t i = 0; value && i < COUNT_OF(profile_formats); i++) {
        *kind = profile_formats[i].kind;
        if (operand_is(value, profile_formats[i].name))
            return true;
    }
    return value && fail_expected(reader, value, "InstrProf, CSInstrProf or SampleProfile");
}

static bool read_figures(const struct reader *reader, struct fields *fields, struct profile_summary *summary)
{
    const struct {
        const char *key;
        uint64_t *value;
    } figures[] = {{"TotalCount", &summary->total_count},
                   {"MaxCount", &summary->max_count},
                   {"MaxInternalCount", &summary->max_internal_count},
                   {"MaxFunctionCount", &summary->max_function_count},
                   {"NumCounts", &summary->counts},
                   {"NumFunctions", &summary->functions}};
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        const char *value = take_required_field(reader, fields, figures[i].key);
        if (!value || !read_integer(reader, value, figures[i].value))
            return false;
    }
    const char *partial = take_optional_field(reader, fields, "IsPartialProfile");
    const char *ratio = take_optional_field(reader, fields, "PartialProfileRatio");
    uint64_t is_partial = 0;
    if (partial && !read_integer(reader, partial, &is_partial))
        return false;
    summary->is_partial = is_partial;
    return !ratio || read_ratio(reader, ratio, &summary->partial_ratio);
}

static bool read_cutoff(struct reader *reader, const char *at, struct profile_summary *summary)
{
    struct ir_tuple row;
    uint64_t values[3];
    if (!ir_read_tuple(&reader->module, at, COUNT_OF(values), &row, reader->diag))
        return false;
    if (row.operands.count < COUNT_OF(values) || row.has_more)
        return fail_expected(reader, at, "a row such as !{i32 990000, i64 100, i32 1}");
    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (!read_integer(reader, row.operands.items[i], &values[i]))
            return false;
    const size_t count = summary->cutoffs.count;
    if (values[0] > MILLION || (count && values[0] < summary->cutoffs.items[count - 1].millionths))
        return FAIL(reader->diag, source_locate(reader->module.source, row.operands.items[0]),
                    "the cutoffs must rise, and end at %d at most", MILLION);
    *PUSH(reader->arena, &summary->cutoffs) = (struct cutoff){(uint32_t)values[0], values[1], values[2]};
    return true;
}

static bool read_summary(struct reader *reader, const char *at, struct profile *profile)
{
    struct fields fields;
    struct ir_tuple rows;
    if (!read_fields(reader, at, &fields) || !read_kind(reader, &fields, &profile->kind) ||
        !read_figures(reader, &fields, &profile->summary))
        return false;
    const char *detailed = take_required_field(reader, &fields, "DetailedSummary");
    if (!detailed || !ir_read_tuple(&reader->module, detailed, MAX_CUTOFFS, &rows, reader->diag))
        return false;
    if (rows.has_more)
        return FAIL(reader->diag, source_locate(reader->module.source, detailed), "more than %d cutoffs",
                    MAX_CUTOFFS);
    if (!rows.operands.count)
        return fail_expected(reader, detailed, "a list of cutoffs");
    for (size_t i = 0; i < rows.operands.count; i++)
        if (!read_cutoff(reader, rows.operands.items[i], &profile->summary))
            return false;
    summary_set_thresholds(&profile->summary, profile->kind);
    return true;
}

/* If the flag `!{i32 1, !"Key", value}` is a summary, puts its value in `summaries`, by `summary_keys`. */
static bool read_flag(struct reader *reader, const char *at, const char **summaries)
{
    struct ir_tuple flag;
    if (!ir_read_tuple(&reader->module, at, 3, &flag, reader->diag))
        return false;
    for (size_t i = 0; flag.operands.count == 3 && i < COUNT_OF(summary_keys); i++) {
        if (!operand_is(flag.operands.items[1], summary_keys[i]))
            continue;
        if (summaries[i] || flag.has_more)
            return fail_expected(reader, at, "one flag for each summary, with three operands");
        summaries[i] = flag.operands.items[2];
    }
    return true;
}

static bool find_summaries(struct reader *reader, const char **summaries)
{
    for (size_t i = 0; i < reader->module.flags.count; i++) {
        struct ir_tuple flags;
        if (!ir_read_tuple(&reader->module, reader->module.flags.items[i], SIZE_MAX, &flags, reader->diag))
            return false;
        for (size_t k = 0; k < flags.operands.count; k++)
            if (!read_flag(reader, flags.operands.items[k], summaries))
                return false;
    }
    return summaries[0] || summaries[1] ||
           FAIL(reader->diag, WHOLE_FILE(reader->module.source->path),
                "is LLVM IR with no ProfileSummary among its module flags; compile it with -fprofile-use or "
                "-fprofile-sample-use");
}

/* Sets the function's counts from its !prof at `at`. As in LLVM, -1 and synthetic estimates set nothing. */
static bool read_entry_count(struct reader *reader, const char *at, struct function *function)
{
    struct ir_tuple prof;
    uint64_t count;
    if (!ir_read_tuple(&reader->module, at, 2, &prof, reader->diag))
        return false;
    if (prof.operands.count < 2 || !operand_is(prof.operands.items[0], "!\"function_entry_count\""))
        return true;
    if (!read_integer(reader, prof.operands.items[1], &count))
        return false;
    if (count != UINT64_MAX) {
        function->count = function->hottest = function->entries = count;
        function->has_count = function->has_entries = true;
    }
    return true;
}

/* Sets `name` to the !PGOFuncName, or to the symbol if that name is missing or taken, as by a clone. */
static bool read_name(struct reader *reader, const struct ir_function *defined, struct interner *used_names,
                      const char **name)
{
    struct ir_token token = defined->name;
    struct ir_tuple node = {0};
    if (defined->pgo_name && !ir_read_tuple(&reader->module, defined->pgo_name, 1, &node, reader->diag))
        return false;
    if (node.operands.count && starts_with(node.operands.items[0], "!\"")) {
        const struct ir_token written = ir_next_token(&node.operands.items[0]);
        const size_t count = used_names->keys.count;
        if (intern_bytes(reader->module.arena, used_names, written.start, written.length) == count)
            token = written;
    }
    *name = ir_unescape(reader->arena, token);
    return true;
}

static bool add_functions_with_heat(struct reader *reader, struct profile *profile)
{
    struct interner used_names = {0};
    double total = 0;
    for (size_t i = 0; i < reader->module.functions.count; i++) {
        const struct ir_function *defined = &reader->module.functions.items[i];
        struct function *function = PUSH(reader->arena, &profile->functions);
        if (!read_name(reader, defined, &used_names, &function->name) ||
            (defined->prof && !read_entry_count(reader, defined->prof, function)))
            return false;
        function->heat =
            function->has_count ? classify_heat(&profile->summary, function->count) : HEAT_UNCLASSIFIED;
        if (defined->is_cold && function->heat != HEAT_HOT)
            function->heat = HEAT_COLD;
        total += (double)function->count;
    }
    for (size_t i = 0; i < profile->functions.count; i++) {
        struct function *function = &profile->functions.items[i];
        function->share = function->has_count && total > 0 ? (double)function->count / total : NAN;
    }
    return true;
}

static bool read_profiles(struct reader *reader, struct profile_file *file)
{
    const char *summaries[COUNT_OF(summary_keys)] = {0};
    if (!ir_scan(&reader->module, reader->diag) || !find_summaries(reader, summaries))
        return false;
    for (size_t i = 0; i < COUNT_OF(summaries); i++) {
        struct profile profile = {.has_stated_summary = true};
        if (!summaries[i])
            continue;
        if (!read_summary(reader, summaries[i], &profile) || !add_functions_with_heat(reader, &profile))
            return false;
        const bool is_name_taken = file->profiles.count && file->profiles.items[0].kind == profile.kind;
        profile.name = is_name_taken ? "plain" : profile_kind_names[profile.kind];
        *PUSH(reader->arena, &file->profiles) = profile;
    }
    return true;
}

static bool read_module(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct arena scratch = {0};
    struct reader reader = {{source, .arena = &scratch}, sink->arena, diag};
    const bool ok = read_profiles(&reader, &sink_new_profile_file(sink, source)->profile_file);
    arena_release(&scratch);
    return ok;
}

const struct format llvm_ir_format = {
    .name = "llvm-ir",
    .summary = "LLVM IR text that was compiled with a profile",
    .recognise = recognise,
    .read = read_module,
    .is_profile_file = true,
};
