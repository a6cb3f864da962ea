#include "src/import/csv/value.h"

#include <math.h>
#include <string.h>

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
        text += GREATER(spacer, 1);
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
    if (dialect->decimal_mark || !split_numeral(text, &numeral))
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
        [STATUS_FAIL] = "fail|failed|failure|error|timeout|crash|crashed|1",
        [STATUS_XFAIL] = "xfail|2",
        [STATUS_SKIP] = "skip|skipped|unsupported",
    };
    return find_word(text, words, STATUS_COUNT);
}

static bool is_unit(struct arena *arena, const char *text)
{
    return !*text || text_equal(text, "%") || (!is_digit(*text) && unit_parse(arena, text).known);
}

struct value value_read(struct arena *arena, const struct dialect *dialect, const char *text)
{
    struct value value = {.kind = VALUE_TEXT, .unit = ""};
    struct numeral numeral;
    if (split_numeral(text, &numeral)) {
        value.unit = numeral.rest;
        if (is_unit(arena, value.unit))
            value.kind = read_number(dialect, &numeral, &value.number);
    }
    if (value.kind != VALUE_TEXT)
        return value;
    const int32_t status = status_named(text);
    if (is_one_of(text, "|-|--|?|\u2013|\u2014|n/a|na|null|none|nan|-nan|inf|+inf|-inf|infinity|-infinity|"
                        "#N/A|#DIV/0!|#VALUE!|#NUM!|#REF!|#NAME?|#NULL!"))
        value.kind = VALUE_MISSING;
    else if (status > STATUS_PASS)
        value = (struct value){.kind = VALUE_STATUS, .status = (enum status)status};
    value.unit = "";
    return value;
}

bool looks_numeric(struct arena *arena, const char *text)
{
    return value_read(arena, &(struct dialect){.decimal_mark = '.'}, text).kind == VALUE_NUMBER ||
           value_read(arena, &(struct dialect){.decimal_mark = ','}, text).kind == VALUE_NUMBER;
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
    return source_date(source, field.at, field.text, dialect->date_order, time, diag);
}
