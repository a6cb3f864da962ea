#include "src/import/csv/value.h"

#include <math.h>
#include <string.h>

#include "src/import/csv/duration.h"
#include "src/model/commit.h"

/* A number taken apart, its marks not yet understood. Spaces and apostrophes between digits have
 * become underscores. */
struct numeral {
    char digits[400]; /* with the marks */
    char exponent[8];
    bool negative;
    const char *rest;
};

static size_t spacer_length(const char *text)
{
    static const char *const spacers[] = {" ", "'", "_", "\u00a0", "\u202f", "\u2009", "\u2019"};
    for (size_t i = 0; *text && !is_digit(*text) && i < COUNT_OF(spacers); i++)
        if (starts_with(text, spacers[i]))
            return strlen(spacers[i]);
    return 0;
}

static bool split_numeral(const char *text, struct numeral *numeral)
{
    text += strspn(text, " ");
    const size_t sign = starts_with(text, "\u2212") ? strlen("\u2212") : *text == '-' || *text == '+';
    numeral->negative = sign && *text != '+';
    text += sign;
    size_t length = 0;
    while (length + 1 < sizeof numeral->digits) {
        const size_t spacer = length ? spacer_length(text) : 0;
        if (spacer ? !is_digit(text[spacer]) : !is_digit(*text) && *text != '.' && *text != ',')
            break;
        numeral->digits[length++] = (char)(spacer ? '_' : *text);
        text += MAX(spacer, 1);
    }
    numeral->digits[length] = '\0';
    const size_t lead = *text == 'e' || *text == 'E' ? 1 + (size_t)(text[1] == '+' || text[1] == '-') : 0;
    const size_t power = lead ? strspn(text + lead, DIGITS) : 0,
                 exponent = power && power <= 4 ? lead + power : 0;
    memcpy(numeral->exponent, text, exponent);
    numeral->exponent[exponent] = '\0';
    numeral->rest = text + exponent + spacer_length(text + exponent);
    return strpbrk(numeral->digits, DIGITS) != NULL;
}

/* Reads the numeral with `mark` as its decimal mark. Any other mark must then group thousands. */
static bool read_with(const struct numeral *numeral, char mark, double *number)
{
    char plain[sizeof numeral->digits + sizeof numeral->exponent], *out = plain;
    const char *in = numeral->digits;
    for (bool first = true;; first = false, in++) {
        const size_t group = strspn(in, DIGITS);
        const bool more = in[group] && in[group] != mark;
        if (first ? more && (group < 1 || group > 3 || *in == '0') : group != 3)
            return false;
        out = (char *)memcpy(out, in, group) + group;
        in += group;
        if (!more)
            break;
    }
    if (*in) {
        if (in[1 + strspn(in + 1, DIGITS)])
            return false;
        out = stpcpy(stpcpy(out, "."), in + 1);
    }
    stpcpy(out, numeral->exponent);
    const bool ok = number_parse(plain, number);
    *number = numeral->negative ? -*number : *number;
    return ok;
}

void dialect_learn_number(struct dialect *dialect, const char *text)
{
    struct numeral numeral;
    double unused;
    if (dialect->decimal_mark || !strpbrk(text, ".,") || !split_numeral(text, &numeral))
        return;
    const bool by_point = read_with(&numeral, '.', &unused), by_comma = read_with(&numeral, ',', &unused);
    if (by_point != by_comma)
        dialect->decimal_mark = by_point ? '.' : ',';
}

/* With nothing to go by, the mark that is usual beside this separator is taken as decimal. Another
 * field may be a slip, so it never turns that mark into one for thousands. */
static enum value_kind read_number(const struct dialect *dialect, const struct numeral *numeral,
                                   double *number)
{
    const char usual = dialect->separator == ';' ? ',' : '.', other = usual == ',' ? '.' : ',';
    if (!read_with(numeral, (char)(dialect->decimal_mark ? dialect->decimal_mark : usual), number))
        return VALUE_TEXT;
    double unused;
    const bool is_overruled = dialect->separator && dialect->decimal_mark == other &&
                              !dialect->mark_is_stated && strchr(numeral->digits, usual) &&
                              read_with(numeral, usual, &unused);
    if (is_overruled || (!dialect->decimal_mark && strchr(numeral->digits, other)))
        return VALUE_AMBIGUOUS;
    return isfinite(*number) ? VALUE_NUMBER : VALUE_MISSING;
}

int32_t status_named(const char *text)
{
    static const char *const words[STATUS_COUNT] = {
        [STATUS_PASS] = "|pass|passed|ok|success|0",
        [STATUS_FAIL] = "fail|failed|failure|error|timeout|crash|crashed|oom|dnf|1",
        [STATUS_XFAIL] = "xfail|2",
        [STATUS_SKIP] = "skip|skipped|unsupported",
    };
    return find_word(text, words, STATUS_COUNT);
}

static bool is_unit(struct arena *arena, const char *text)
{
    return !*text || is_one_of(text, "%|x|\u00d7|rps|qps|tps|fps|iops|cycles") ||
           (!is_digit(*text) && unit_parse(arena, text).known);
}

/* Takes the k of "980k" or "980k ops/s" off the numeral's rest, and returns its factor; else 1. */
static double take_multiplier(struct numeral *numeral)
{
    static const struct {
        const char *suffix;
        double factor;
    } multipliers[] = {{"Ki", 0x1p10}, {"Mi", 0x1p20}, {"Gi", 0x1p30}, {"k", 1e3},
                       {"K", 1e3},     {"M", 1e6},     {"G", 1e9},     {"T", 1e12}};
    for (size_t i = 0; i < COUNT_OF(multipliers); i++) {
        const char *suffix = multipliers[i].suffix;
        if (starts_with(numeral->rest, suffix) && strchr(" /", numeral->rest[strlen(suffix)])) {
            numeral->rest += strlen(suffix) + (numeral->rest[strlen(suffix)] == ' ');
            return multipliers[i].factor;
        }
    }
    return 1;
}

/* One number, perhaps with a multiplier and a unit; or a duration. */
static struct value read_amount(struct arena *arena, const struct dialect *dialect, const char *text)
{
    struct value value = {.kind = VALUE_TEXT, .deviation = NAN, .unit = ""};
    struct numeral numeral;
    text += *text == '~';
    if (!split_numeral(text, &numeral))
        return value;
    value.multiplier = take_multiplier(&numeral);
    if (is_unit(arena, numeral.rest)) {
        value.kind = read_number(dialect, &numeral, &value.number);
        value.number *= value.multiplier;
        value.unit = numeral.rest;
    } else if (duration_parse(arena, text, &value.number)) {
        value.kind = VALUE_NUMBER;
        value.unit = "s";
    }
    return value;
}

/* Where the sign of "12 ± 1" stands, and its length; NULL if the text has none. */
static const char *find_plus_minus(const char *text, size_t *length)
{
    static const char *const signs[] = {"\u00b1", "+/-", "+-"};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        const char *sign = strstr(text, signs[i]);
        *length = strlen(signs[i]);
        if (sign)
            return sign;
    }
    return NULL;
}

/* Reads "12.3 ± 0.4 ms", "12.3 ms ± 400 us" or "12.3 (± 3%)". */
static struct value read_with_deviation(struct arena *arena, const struct dialect *dialect, const char *text)
{
    size_t sign_length;
    const char *sign = find_plus_minus(text, &sign_length);
    if (!sign)
        return read_amount(arena, dialect, "");
    char *left = trim(arena_copy_part(arena, text, (size_t)(sign - text))),
         *right = arena_copy(arena, sign + sign_length);
    char *bracket = strchr(right, ')');
    if (bracket && ends_with(left, "(")) {
        left[strlen(left) - 1] = '\0';
        memmove(bracket, bracket + 1, strlen(bracket));
    }
    struct value centre = read_amount(arena, dialect, trim(left));
    const struct value spread = read_amount(arena, dialect, trim(right));
    const bool is_relative = text_equal(spread.unit, "%") && !text_equal(centre.unit, "%");
    if (centre.kind != VALUE_NUMBER || spread.kind != VALUE_NUMBER)
        return centre.kind == VALUE_NUMBER ? spread : centre;
    centre.unit = *centre.unit || is_relative ? centre.unit : spread.unit;
    if (centre.multiplier == 1 && spread.number > fabs(centre.number)) /* "1.2 ± 0.1M" */
        centre.number *= spread.multiplier;
    const struct unit own = unit_parse(arena, centre.unit),
                      other = *spread.unit ? unit_parse(arena, spread.unit) : own;
    centre.deviation = fabs(is_relative ? centre.number * spread.number / 100
                                        : spread.number * (other.scale.multiplier * own.scale.divisor) /
                                              (other.scale.divisor * own.scale.multiplier));
    centre.kind = is_relative || text_equal(own.base, other.base) ? VALUE_NUMBER : VALUE_TEXT;
    return centre;
}

/* Most cells are digits with at most a point and a usual unit, which need none of the care that the others
 * get. */
static bool read_plain_number(const struct dialect *dialect, const char *text, struct value *value)
{
    static const double powers[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    uint64_t digits = 0;
    const char *at = text, *point = NULL;
    for (; is_digit(*at) || (*at == '.' && !point && at > text); at++) {
        point = *at == '.' ? at : point;
        digits = *at == '.' ? digits : 10 * digits + (uint64_t)(*at - '0');
    }
    const bool point_is_decimal =
        dialect->decimal_mark ? dialect->decimal_mark == '.' : dialect->separator != ';';
    if (at == text || (point && !point_is_decimal))
        return false;
    if (*at == 'e' || (size_t)(at - text) >= COUNT_OF(powers))
        return number_parse(text, &value->number) && isfinite(value->number);
    value->number =
        (double)digits / powers[point ? at - point - 1 : 0]; /* both are exact, so it rounds as strtod does */
    value->unit = at + (*at == ' ');
    return !*at || is_one_of(value->unit, "ms|ns|us|s");
}

struct value value_read(struct arena *arena, const struct dialect *dialect, const char *text)
{
    struct value value = {.kind = *text ? VALUE_NUMBER : VALUE_MISSING, .deviation = NAN, .unit = ""};
    if (!*text || read_plain_number(dialect, text, &value))
        return value;
    value = read_amount(arena, dialect, text);
    if (value.kind == VALUE_TEXT)
        value = read_with_deviation(arena, dialect, text);
    if (value.kind != VALUE_TEXT)
        return value;
    const int32_t status = status_named(text);
    if (is_one_of(text, "-|--|?|\u2013|\u2014|n/a|na|null|none|nan|-nan|inf|+inf|-inf|infinity|-infinity|"
                        "#N/A|#DIV/0!|#VALUE!|#NUM!|#REF!|#NAME?|#NULL!"))
        value.kind = VALUE_MISSING;
    else if (status > STATUS_PASS)
        value = (struct value){.kind = VALUE_STATUS, .deviation = NAN, .status = (enum status)status};
    value.unit = "";
    return value;
}

struct value value_read_leniently(struct arena *arena, const char *text)
{
    const struct value value = value_read(arena, &(struct dialect){.decimal_mark = '.'}, text);
    return value.kind == VALUE_TEXT && strpbrk(text, ",.")
               ? value_read(arena, &(struct dialect){.decimal_mark = ','}, text)
               : value;
}

bool looks_numeric(struct arena *arena, const char *text)
{
    return value_read_leniently(arena, text).kind == VALUE_NUMBER;
}

bool is_like_hash(const char *text)
{
    return label_is_hash(text, SHORTEST_HASH) && strlen(text) <= LONGEST_HASH;
}

bool time_read(const struct source *source, const struct dialect *dialect, struct field field, int64_t *time,
               struct diag *diag)
{
    /* The ranges cover the years 1982 to 2096, and do not overlap. */
    static const struct {
        double from, to, zero, seconds;
    } counts[] = {{30000, 72000, 25569, 86400}, {4e8, 4e9, 0, 1}, {4e11, 4e12, 0, 0.001}};
    struct numeral numeral;
    double number;
    if (split_numeral(field.text, &numeral) && !*numeral.rest &&
        (read_with(&numeral, '.', &number) || read_with(&numeral, ',', &number))) {
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            if (number >= counts[i].from && number < counts[i].to) {
                *time = llround((number - counts[i].zero) * counts[i].seconds);
                return true;
            }
        }
    }
    return source_parse_date(source, field.at, field.text, dialect->date_order, time, diag);
}
