/* Reading the heads of HTTP responses. */
#include "src/remote/http.h"

#include "tests/support/scratch.h"

SUITE(http);

Test(http, the_body_follows_the_last_head)
{
    const char *output = "HTTP/1.1 200 Connection established\r\n\r\nHTTP/2 429\r\na: b\r\n\r\n\r\nbody",
               *head;
    expect_text(output + http_skip_heads(&scratch, output, &head), "\r\nbody");
    expect_text(head, "HTTP/2 429\r\na: b\r\n\r\n");
    cr_expect_eq(http_skip_heads(&scratch, "HTTP/1.1 200 OK", &head), 15);
}

Test(http, retry_after_is_seconds_or_a_date)
{
    static const int64_t now = 784111777; /* date -d '1994-11-06 08:49:37 UTC' +%s */
    static const struct {
        const char *fields;
        int64_t seconds;
    } cases[] = {
        {"retry-after:120 ", 120},
        {"Retry-After: 99999999999999999999", INT64_MAX},
        {"Retry-After: Sun, 06 Nov 1994 08:50:07 GMT", 30},
        {"Retry-After: Sunday, 06-Nov-94 08:50:07 GMT", 30},
        {"Retry-After: Sun Nov  6 08:50:07 1994", 30},
        {"Retry-After: Sun, 06 Nov 1994 08:50:07 GMT\r\nDate: Sun, 06 Nov 1994 08:50:00 GMT", 7},
        {"Retry-After: Sat, 05 Nov 1994 08:50:07 GMT", 0},
        {"Retry-After: -5", 0},
        {"Retry-After: soon", 0},
        {"X-Retry-After: 5", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *head = arena_printf(&scratch, "HTTP/1.1 503 Busy\r\n%s\r\n\r\n", cases[i].fields);
        cr_expect_eq(http_retry_after(&scratch, head, now), cases[i].seconds, "%s", cases[i].fields);
    }
}
