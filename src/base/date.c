#include "src/base/date.h"

#include <string.h>
#include <time.h>

#include "src/base/text.h"

/* Formats for strptime(). Each with a two-digit year follows its longer form, as %y matches half of 2024. */
static const char *const unambiguous_dates[] = {
    "%Y-%m-%d",    "%Y/%m/%d",  "%Y.%m.%d",     "%d.%m.%Y", "%d %b %Y", "%d-%b-%Y", "%b %d, %Y",
    "%b %d %Y",    "%d %b, %Y", "%a, %d %b %Y", "%Y%m%d",   "%d.%m.%y", "%d-%b-%y", "%a %b %d %H:%M:%S %Y",
    "%a %b %d %Y", NULL,
};
static const char *const day_first_dates[] = {"%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y", NULL};
static const char *const month_first_dates[] = {"%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y", NULL};
static const char *const times_of_day[] = {"%I:%M:%S %p", "%I:%M %p", "%H:%M:%S", "%H:%M", "%H-%M-%S", NULL};

/* Adds the time and zone in `text`, if any, to `moment`, which holds a midnight. False if malformed. */
static bool add_time_of_day(const char *text, int64_t *moment)
{
    text += strspn(text, "T_-, ");
    if (!*text)
        return true;
    struct tm clock = {0}, zone = {0};
    const char *rest = NULL;
    for (const char *const *format = times_of_day; *format && !rest; format++) {
        clock = (struct tm){0};
        rest = strptime(text, *format, &clock);
    }
    if (!rest)
        return false;
    if ((*rest == '.' || *rest == ',') && is_digit(rest[1]))
        rest += 1 + strspn(rest + 1, DIGITS);
    rest += strspn(rest, " ");
    if (!is_one_of(rest, "|Z|UTC|GMT")) { /* JavaScript writes "GMT+0200 (CEST)" */
        rest = strptime(rest + (starts_with(rest, "GMT") ? strlen("GMT") : 0), "%z", &zone);
        if (!rest || (*rest && !(starts_with(rest, " (") && ends_with(rest, ")"))))
            return false;
    }
    *moment += clock.tm_hour * 3600 + clock.tm_min * 60 + clock.tm_sec - zone.tm_gmtoff;
    return true;
}

static bool parse_first_fitting(const char *text, const char *const *formats, int64_t *time)
{
    for (; *formats; formats++) {
        struct tm day = {0};
        const char *rest = strptime(text, *formats, &day);
        if (!rest || is_digit(*rest) || day.tm_year < 0 ||
            (text_equal(*formats, "%Y%m%d") && rest - text != 8))
            continue;
        const int written_day = day.tm_mday;
        int64_t moment = timegm(&day); /* turns 30 February into March */
        if (day.tm_mday == written_day && add_time_of_day(rest, &moment)) {
            *time = moment;
            return true;
        }
    }
    return false;
}

enum date_result date_parse(const char *text, enum date_order order, int64_t *time)
{
    if (parse_first_fitting(text, unambiguous_dates, time))
        return DATE_OK;
    int64_t by_day = 0, by_month = 0;
    const bool day_fits = order != MONTH_FIRST && parse_first_fitting(text, day_first_dates, &by_day);
    const bool month_fits = order != DAY_FIRST && parse_first_fitting(text, month_first_dates, &by_month);
    if (!day_fits && !month_fits)
        return DATE_INVALID;
    if (day_fits && month_fits && by_day != by_month)
        return DATE_AMBIGUOUS;
    *time = day_fits ? by_day : by_month;
    return DATE_OK;
}

enum date_order date_infer_order(const char *text)
{
    int64_t unused;
    const bool day_fits = parse_first_fitting(text, day_first_dates, &unused);
    if (day_fits == parse_first_fitting(text, month_first_dates, &unused))
        return DATE_ORDER_UNKNOWN;
    return day_fits ? DAY_FIRST : MONTH_FIRST;
}

bool date_has_year_last(const char *text)
{
    const size_t digits = strspn(text, DIGITS);
    const char *last_dot = strrchr(text, '.');
    if (digits > 2 || !text[digits] || (last_dot && strspn(last_dot + 1, DIGITS) != 4 && !strchr(text, ':')))
        return false;
    int64_t unused;
    return date_parse(text, DATE_ORDER_UNKNOWN, &unused) != DATE_INVALID;
}

struct short_text date_iso(int64_t time)
{
    struct short_text out = {""};
    struct tm parts;
    if (gmtime_r(&(time_t){time}, &parts))
        strftime(out.text, sizeof out.text, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return out;
}

struct short_text date_brief(int64_t time)
{
    struct short_text out = date_iso(time);
    out.text[sizeof "2024-12-25" - 1] = ' ';
    out.text[sizeof "2024-12-25 11:06" - 1] = '\0';
    return out;
}

struct short_text date_only(int64_t time)
{
    struct short_text out = date_iso(time);
    out.text[strcspn(out.text, "T")] = '\0';
    return out;
}

struct short_text date_day(int64_t time, bool with_year)
{
    struct short_text out = {""};
    struct tm parts;
    if (gmtime_r(&(time_t){time}, &parts))
        strftime(out.text, sizeof out.text, with_year ? "%e %b %Y" : "%e %b", &parts);
    memmove(out.text, skip_blanks(out.text), strlen(skip_blanks(out.text)) + 1);
    return out;
}

struct short_text date_month(int64_t time)
{
    struct short_text out = {""};
    struct tm parts;
    if (gmtime_r(&(time_t){time}, &parts))
        strftime(out.text, sizeof out.text, "%b", &parts);
    return out;
}
