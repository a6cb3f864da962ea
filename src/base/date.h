/* Parses and formats times, which are seconds since 1970 in UTC. A time without a zone is taken as UTC. */
#pragma once

#include "src/base/number.h"

#define NO_TIME INT64_MIN

enum { SECONDS_PER_DAY = 24 * 60 * 60 };

enum date_order { DATE_ORDER_UNKNOWN, DAY_FIRST, MONTH_FIRST }; /* how to read 01/02/2024 */

enum date_result { DATE_OK, DATE_AMBIGUOUS, DATE_INVALID }; /* ambiguous: day and month could swap */

/* Reads a date in any common spelling, with an optional time and zone. Sets `time` only for DATE_OK. */
enum date_result date_parse(const char *text, enum date_order order, int64_t *time);

/* The date order that `text` proves, as 31/01/2024 does; otherwise DATE_ORDER_UNKNOWN. */
enum date_order date_infer_order(const char *text);

/* Whether `text` is a date like 31/01/2024, which does not sort by its numbers. False for 1.2.10. */
bool date_has_year_last(const char *text);

struct short_text date_iso(int64_t time);                 /* 2024-12-25T11:06:46Z */
struct short_text date_brief(int64_t time);               /* 2024-12-25 11:06 */
struct short_text date_only(int64_t time);                /* 2024-12-25 */
struct short_text date_day(int64_t time, bool with_year); /* 25 Dec, or 25 Dec 2024 */
struct short_text date_month(int64_t time);               /* Dec */
