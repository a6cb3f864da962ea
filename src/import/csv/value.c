#include "src/import/csv/value.h"

#include <math.h>
#include <string.h>

#include "src/model/commit.h"

/* The parts of a written number, before it is known which mark is the decimal mark. */
struct numeral {
    char digits[400]; /* with points and commas; "_" for a space or apostrophe between digits */
    char exponent[8];
    bool negative;
    const char *rest; /* the text after the number */
};

/* The bytes of the space, apostrophe or underscore that `text` starts with; 0 if there is none. */
static size_t digit_separator_length(const char *text)
{
    static const char *const spacers[] = {" ", "'", "_", "\u00a0", "\u202f", "\u2009", "\u2019"};
    for (size_t i = 0; *text && !is_digit(*text) && i < COUNT_OF(spacers); i++)
        if (starts_with(text, spacers[i]))
            return strlen(spacers[i]);
    return 0;
}

/* Takes apart the number at the start of `text`. False if it has no digits. */
static bool split_numeral(const char *text, struct numeral *numeral)
{
    text += strspn(text, " ");
    const size_t sign = starts_with(text, "\u2212") ? strlen("\u2212") : *text == '-' || *text == '+';
    numeral->negative = sign && *text != '+';
    text += sign;
    size_t length = 0;
    while (length + 1 < sizeof numeral->digits) {
        const size_t spacer = length ? digit_separator_length(text) : 0;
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
    numeral->rest = text + exponent + digit_separator_length(text + exponent);
    return strpbrk(numeral->digits, DIGITS) != NULL;
}

/* Converts the numeral with `mark` as its decimal mark. False unless all other marks group thousands. */
static bool numeral_value(const struct numeral *numeral, char mark, double *number)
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

void dialect_learn_decimal_mark(struct dialect *dialect, const char *text)
{
    struct numeral numeral;
    double unused;
    if (dialect->decimal_mark || !strpbrk(text, ".,") || !split_numeral(text, &numeral))
        return;
    const bool by_point = numeral_value(&numeral, '.', &unused),
               by_comma = numeral_value(&numeral, ',', &unused);
    if (by_point != by_comma)
        dialect->decimal_mark = by_point ? '.' : ',';
}

/* Converts the numeral with the dialect's decimal mark, or else the mark usual beside its separator. Gives
 * VALUE_AMBIGUOUS for the other mark while none is known; and where a mark learnt from another field, which
 * may be a slip, would turn the usual mark into a thousands separator. */
static enum value_kind read_number(const struct dialect *dialect, const struct numeral *numeral,
                                   double *number)
{
    const char usual = dialect->separator == ';' ? ',' : '.', other = usual == ',' ? '.' : ',';
    if (!numeral_value(numeral, (char)(dialect->decimal_mark ? dialect->decimal_mark : usual), number))
        return VALUE_TEXT;
    double unused;
    const bool is_overruled = dialect->separator && dialect->decimal_mark == other &&
                              !dialect->mark_is_stated && strchr(numeral->digits, usual) &&
                              numeral_value(numeral, usual, &unused);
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

static bool is_unit_or_empty(struct arena *arena, const char *text)
{
    return !*text || is_one_of(text, "%|x|\u00d7|rps|qps|tps|fps|iops|cycles") ||
           (!is_digit(*text) && unit_parse(arena, text).known);
}

/* Takes the k of "980k" or "980k ops/s" off the numeral's rest, and returns its factor; else 1. */
static double scan_multiplier(struct numeral *numeral)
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

/* Reads digits and any fraction, after a point or a comma, at `*text`, and moves past them. */
static bool scan_decimal(struct arena *arena, const char **text, double *number)
{
    const char *start = *text;
    const size_t whole = strspn(start, DIGITS);
    const bool has_fraction = (start[whole] == '.' || start[whole] == ',') && is_digit(start[whole + 1]);
    const size_t length = has_fraction ? whole + 1 + strspn(start + whole + 1, DIGITS) : whole;
    char *digits = arena_copy_part(arena, start, length);
    digits[whole] = has_fraction ? '.' : '\0';
    *text += length;
    return whole && number_parse(digits, number);
}

/* Reads all of "1:23.5", which is minutes and seconds, or "0:01:23". */
static bool parse_clock_duration(struct arena *arena, const char *text, double *seconds)
{
    *seconds = 0;
    for (uint32_t parts = 1; parts <= 3; parts++, text++) {
        const size_t digits = strspn(text, DIGITS);
        double part;
        if (!scan_decimal(arena, &text, &part) || (parts > 1 && (digits != 2 || part >= 60)))
            return false;
        *seconds = 60 * *seconds + part;
        if (*text != ':' || part != floor(part))
            return !*text && parts > 1;
    }
    return false;
}

/* Reads all of "1m23.5s" or "1 h 2 min": two parts or more, in falling units. A lone "5m" could be milli. */
static bool parse_unit_duration(struct arena *arena, const char *text, double *seconds)
{
    uint32_t parts = 0;
    *seconds = 0;
    for (double previous = INFINITY; *text; parts++) {
        double number;
        if (!scan_decimal(arena, &text, &number))
            return false;
        text += strspn(text, " ");
        const char *word = arena_copy_part(arena, text, strcspn(text, DIGITS " "));
        const struct unit unit = unit_parse(arena, text_equal(word, "m") ? "min" : word);
        if (!unit.known || !text_equal(unit.base, "s") || scaled(1, unit.scale) >= previous)
            return false;
        previous = scaled(1, unit.scale);
        *seconds += scaled(number, unit.scale);
        text += strlen(word);
        text += strspn(text, " ");
    }
    return parts > 1;
}

/* Reads one number, perhaps with a multiplier and a unit, or a duration. Else the kind is VALUE_TEXT. */
static struct value read_amount(struct arena *arena, const struct dialect *dialect, const char *text)
{
    struct value value = {.kind = VALUE_TEXT, .deviation = NAN, .unit = ""};
    struct numeral numeral;
    text += *text == '~';
    if (!split_numeral(text, &numeral))
        return value;
    value.multiplier = scan_multiplier(&numeral);
    if (is_unit_or_empty(arena, numeral.rest)) {
        value.kind = read_number(dialect, &numeral, &value.number);
        value.number *= value.multiplier;
        value.unit = numeral.rest;
    } else if ((strchr(text, ':') ? parse_clock_duration : parse_unit_duration)(arena, text, &value.number) &&
               isfinite(value.number)) {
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

/* Reads "12.3 ± 0.4 ms", "12.3 ms ± 400 us" or "12.3 (± 3%)". Without such a sign, the kind is VALUE_TEXT. */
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
    struct value value = read_amount(arena, dialect, trim(left));
    const struct value spread = read_amount(arena, dialect, trim(right));
    const bool is_relative = text_equal(spread.unit, "%") && !text_equal(value.unit, "%");
    if (value.kind != VALUE_NUMBER || spread.kind != VALUE_NUMBER)
        return value.kind == VALUE_NUMBER ? spread : value;
    value.unit = *value.unit || is_relative ? value.unit : spread.unit;
    if (value.multiplier == 1 && spread.number > fabs(value.number)) /* "1.2 ± 0.1M" */
        value.number *= spread.multiplier;
    const struct unit own = unit_parse(arena, value.unit),
                      other = *spread.unit ? unit_parse(arena, spread.unit) : own;
    value.deviation = fabs(is_relative ? value.number * spread.number / 100
                                       : spread.number * (other.scale.multiplier * own.scale.divisor) /
                                             (other.scale.divisor * own.scale.multiplier));
    value.kind = is_relative || text_equal(own.base, other.base) ? VALUE_NUMBER : VALUE_TEXT;
    return value;
}

/* A fast path for most cells: digits, perhaps with a point and an exponent or unit of time. Else false. */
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
    /* Both operands are exact, so the quotient is rounded as strtod() would round it. */
    value->number = (double)digits / powers[point ? at - point - 1 : 0];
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
                        "<not counted>|<not supported>|#N/A|#DIV/0!|#VALUE!|#NUM!|#REF!|#NAME?|#NULL!"))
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
    return label_is_hash(text, MIN_COMMIT_DIGITS) && strlen(text) <= MAX_COMMIT_DIGITS;
}

bool cell_time_read(const struct source *source, const struct dialect *dialect, struct field field,
                    int64_t *time, struct diag *diag)
{
    /* Days since 1900, Unix seconds and milliseconds. Each range is 1982 to 2096, and none overlap. */
    static const struct {
        double from, to, epoch, seconds;
    } scales[] = {{30000, 72000, 25569, 86400}, {4e8, 4e9, 0, 1}, {4e11, 4e12, 0, 0.001}};
    struct numeral numeral;
    double number;
    if (split_numeral(field.text, &numeral) && !*numeral.rest &&
        (numeral_value(&numeral, '.', &number) || numeral_value(&numeral, ',', &number))) {
        for (size_t i = 0; i < COUNT_OF(scales); i++) {
            if (number >= scales[i].from && number < scales[i].to) {
                *time = llround((number - scales[i].epoch) * scales[i].seconds);
                return true;
            }
        }
    }
    return source_parse_date(source, field.at, field.text, dialect->date_order, time, diag);
}
