/* Asking an LNT server for one page of its API, through the curl program. */
#pragma once

#include "src/import/text/json.h"
#include "src/remote/lnt_address.h"

struct lnt_server {
    struct lnt_address address;
    size_t timeout;     /* seconds for which the server may be silent */
    const char *curlrc; /* the user's options, from curlrc_connection_options() */
    int64_t pause_ms;   /* to wait before the next request */

    /* Called several times a second with the bytes so far; false ends the request as interrupted. */
    bool (*may_continue)(void *context, size_t bytes);
    void *context;
};

enum request_result {
    REQUEST_OK,
    REQUEST_NOT_FOUND,   /* LNT has no such machine, run or page */
    REQUEST_BAD_REPLY,   /* this page is bad, but others may be good */
    REQUEST_FAILED,      /* the server is out of reach, or lets nobody in */
    REQUEST_RETRY_LATER, /* the server wants no request for longer than is worth waiting */
};

/* Zeroed, a reply is ready for a request. */
struct lnt_reply {
    struct arena arena;
    struct import_options options; /* stays zeroed; `source` must point to some options */
    struct texts order_fields;     /* likewise only for `source` to point to */
    struct source source;          /* named by its URL, and parsed */
};

/* Requests a page of the API. Tries up to three times if the failure may be temporary, and waits as
 * Retry-After asks. Follows redirects only within the server, since curl sends the user's headers and cookies
 * wherever it goes. Any result but REQUEST_OK sets `diag`. */
enum request_result lnt_server_get(struct lnt_server *server, const char *page, struct lnt_reply *reply,
                                   struct diag *diag);
void lnt_reply_release(struct lnt_reply *reply);
