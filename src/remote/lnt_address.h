/* Where a suite lives on an LNT server. */
#pragma once

#include "src/base/diag.h"

struct lnt_address {
    const char *api;        /* https://host/prefix/api/db_default/v4/nts: safe to show and to store */
    const char *secret_api; /* the same with the user and password, if any were given */
};

/* Parses the URL of any page of the suite or its API. No message quotes it: it may hold a password. */
bool lnt_address_parse(struct arena *arena, const char *url, struct lnt_address *address, struct diag *diag);

/* Any URL without its user, password, query and fragment. */
const char *url_without_secrets(struct arena *arena, const char *url);

/* The URL to request when `url` redirects to the absolute URL `target`; it has the user and password of
 * `url`. NULL if the target has another scheme, host or port, except from http to https on their default
 * ports. */
const char *url_redirected(struct arena *arena, const char *url, const char *target);
