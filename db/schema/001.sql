-- Format 1. benchtop-cache(5) describes the tables and the packed vectors.

CREATE TABLE machine (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);

CREATE TABLE orders (
    id         INTEGER PRIMARY KEY,
    machine_id INTEGER NOT NULL REFERENCES machine ON DELETE CASCADE,
    label      TEXT NOT NULL,
    UNIQUE (machine_id, label)
);

CREATE TABLE run (
    id       INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, so an open explorer cannot mistake a run
    order_id INTEGER NOT NULL REFERENCES orders ON DELETE CASCADE,
    digest   INTEGER NOT NULL,
    time     INTEGER,                           -- seconds since 1970, UTC
    source   TEXT NOT NULL,
    format   TEXT NOT NULL,
    tests    INTEGER NOT NULL,
    samples  INTEGER NOT NULL,
    UNIQUE (order_id, digest)
);

CREATE TABLE parameter (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    scope  INTEGER NOT NULL,                    -- 0 machine, 1 run
    key    TEXT NOT NULL,
    value  TEXT NOT NULL,
    PRIMARY KEY (run_id, scope, key)
) WITHOUT ROWID;

CREATE TABLE test (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);

CREATE TABLE test_parameter (
    machine_id INTEGER NOT NULL REFERENCES machine ON DELETE CASCADE,
    test_id    INTEGER NOT NULL REFERENCES test,
    key        TEXT NOT NULL,
    value      TEXT NOT NULL,
    PRIMARY KEY (machine_id, test_id, key)
) WITHOUT ROWID;

-- What the user has said with `set`. By name, so that it also holds for runs that are yet to come.
CREATE TABLE setting (
    key     TEXT NOT NULL,
    machine TEXT NOT NULL,                      -- each of these four is '' for any
    orders  TEXT NOT NULL,
    test    TEXT NOT NULL,
    metric  TEXT NOT NULL,
    digest  INTEGER NOT NULL,                   -- of one run of the order; 0 for all
    value   TEXT NOT NULL,
    UNIQUE (key, machine, orders, test, metric, digest)
);

-- What the user has said with `triage`. By name too, so that it outlasts the runs.
CREATE TABLE note (
    machine TEXT NOT NULL,
    orders  TEXT NOT NULL,
    test    TEXT NOT NULL,                      -- '' for the order's event
    metric  TEXT NOT NULL,                      -- '' for any
    state   TEXT NOT NULL,
    text    TEXT NOT NULL,
    link    TEXT NOT NULL,
    time    INTEGER NOT NULL,                   -- of the last edit
    PRIMARY KEY (machine, orders, test, metric)
) WITHOUT ROWID;

-- What git said of an order's label.
CREATE TABLE commits (
    label   TEXT NOT NULL PRIMARY KEY,
    hash    TEXT NOT NULL,
    depth   INTEGER NOT NULL,                   -- commits on the longest path from a root to it
    line    INTEGER NOT NULL,                   -- names its stretch of history without a fork or merge
    time    INTEGER NOT NULL,
    subject TEXT NOT NULL
) WITHOUT ROWID;

-- The runs that came from an LNT server.
CREATE TABLE pulled (
    url        TEXT NOT NULL,                   -- of the suite, without credentials
    server_run INTEGER NOT NULL,
    listing    TEXT NOT NULL,                   -- what the server said of it; a replaced run says otherwise
    run_id     INTEGER REFERENCES run ON DELETE CASCADE,
    PRIMARY KEY (url, server_run)
) WITHOUT ROWID;
CREATE INDEX pulled_by_run ON pulled (run_id);

-- What a server's machines are called here, since several may share a name there.
CREATE TABLE pulled_machine (
    url            TEXT NOT NULL,
    server_machine INTEGER NOT NULL,
    server_name    TEXT NOT NULL,
    name           TEXT NOT NULL,
    PRIMARY KEY (url, name)
) WITHOUT ROWID;

-- A metric as a file stated it. Schemas complete it when it is read.
CREATE TABLE quantity (
    id         INTEGER PRIMARY KEY,
    machine_id INTEGER NOT NULL REFERENCES machine ON DELETE CASCADE,
    metric     TEXT NOT NULL,
    unit       TEXT NOT NULL,
    suite      TEXT,                            -- NULL unless from LNT; '' if the report named none
    better     INTEGER NOT NULL,                -- 0 unknown, 1 lower, 2 higher
    exactness  INTEGER NOT NULL,                -- 0 unknown, 1 measured, 2 exact
    standing   INTEGER NOT NULL                 -- 0 usual, 1 headline, 2 minor
);
CREATE INDEX quantity_by_metric ON quantity (machine_id, metric);

-- One run's measurements of one quantity, for the tests with ids from 512 * block on.
CREATE TABLE vector (
    id          INTEGER PRIMARY KEY,
    run_id      INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    block       INTEGER NOT NULL,
    quantity_id INTEGER NOT NULL REFERENCES quantity,
    centres     BLOB NOT NULL,
    UNIQUE (run_id, block, quantity_id)
);

-- Apart from the centres, so that drawing a table reads no samples that it does not need.
CREATE TABLE vector_samples (
    vector_id    INTEGER PRIMARY KEY REFERENCES vector ON DELETE CASCADE,
    measurements BLOB NOT NULL
);

CREATE TABLE binaries (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    block  INTEGER NOT NULL,
    hashes BLOB NOT NULL,
    UNIQUE (run_id, block)
);

-- Files of profiles and traces, kept whole. They name their place, and need no run.
CREATE TABLE recording (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    machine   TEXT NOT NULL,
    orders    TEXT NOT NULL,
    test      TEXT NOT NULL,                    -- '' unless it is tied to one
    digest    INTEGER NOT NULL,
    source    TEXT NOT NULL,
    format    TEXT NOT NULL,
    kind      TEXT NOT NULL,                    -- of its first profile; '' for none
    functions INTEGER NOT NULL,
    traces    INTEGER NOT NULL,
    spans     INTEGER NOT NULL,
    UNIQUE (machine, orders, test, digest)
);

CREATE TABLE recording_bytes (
    recording_id INTEGER PRIMARY KEY REFERENCES recording ON DELETE CASCADE,
    size         INTEGER NOT NULL,
    bytes        BLOB NOT NULL                  -- a zlib stream, unless they are `size` bytes
);

-- LNT schemas.
CREATE TABLE suite (
    id           INTEGER PRIMARY KEY,
    name         TEXT NOT NULL UNIQUE,
    order_fields TEXT NOT NULL
);

CREATE TABLE definition (
    suite_id         INTEGER NOT NULL REFERENCES suite ON DELETE CASCADE,
    metric           TEXT NOT NULL,
    title            TEXT NOT NULL,
    unit             TEXT NOT NULL,
    bigger_is_better INTEGER NOT NULL,
    follows_binary   INTEGER NOT NULL,
    is_label         INTEGER NOT NULL,
    PRIMARY KEY (suite_id, metric)
) WITHOUT ROWID;
