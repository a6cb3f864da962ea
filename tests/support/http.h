/* A web server on the loopback interface, which gives the replies that a test prepares. */
#pragma once

#include "tests/support/scratch.h"

/* These also open and close the scratch folder. $HOST becomes 127.0.0.1:PORT. */
void http_open(void);
void http_close(void);

#define HTTP_SUITE(name) \
    TestSuite(name, .init = http_open, .fini = http_close, .timeout = TEST_TIMEOUT_SECONDS)

/* A whole reply, with its length stated. */
const char *http_reply(int status, const char *body);

/* From now on `path` gets these bytes, and then the connection closes. Other paths get LNT's 404. */
void http_serve(const char *path, const char *bytes);

/* As http_serve(), but for one request only, before the lasting reply. Several such replies come in turn. */
void http_serve_once(const char *path, const char *bytes);

/* As a reply: the connection stays open, and nothing comes. */
#define HTTP_SILENCE "silence"

/* The heads of the requests since the last call, which are collected in the file "requests". */
const char *http_requests(void);
