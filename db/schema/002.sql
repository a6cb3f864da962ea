-- Format 2. It only adds tables, so a read-only file of format 1 is read as if they were empty.

-- The events that the explorer has listed. Safe to empty: the events then count as new again.
CREATE TABLE seen_event (
    machine TEXT NOT NULL,
    orders  TEXT NOT NULL,                      -- at which the event began
    PRIMARY KEY (machine, orders)
) WITHOUT ROWID;

-- What a bundle's sender was looking at.
CREATE TABLE bookmark (
    key   TEXT NOT NULL PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- The runs that a bundle has only as the history of the runs that its sender chose.
CREATE TABLE history_run (
    run_id INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE
);

-- A search for changes that a bundle's sender made on a longer history. Safe to empty.
CREATE TABLE search (
    id      INTEGER PRIMARY KEY,
    machine TEXT NOT NULL UNIQUE,
    digest  INTEGER NOT NULL                    -- of the runs, settings and threshold for which it holds
);

CREATE TABLE found_change (
    search_id      INTEGER NOT NULL REFERENCES search ON DELETE CASCADE,
    test           TEXT NOT NULL,
    metric         TEXT NOT NULL,
    unit           TEXT NOT NULL,
    verdict        TEXT NOT NULL,
    is_drift       INTEGER NOT NULL,
    level_before   REAL NOT NULL,               -- in base units
    level_after    REAL NOT NULL,
    previous_point TEXT NOT NULL,               -- each point is ORDER or ORDER#N
    first_point    TEXT NOT NULL,
    last_point     TEXT NOT NULL,
    good_point     TEXT NOT NULL,
    bad_point      TEXT NOT NULL,
    recovery_point TEXT NOT NULL                -- '' for none
);

-- What a run's file said of the commit that was measured. Each text is '' if the file did not say.
CREATE TABLE run_commit (
    run_id  INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
    hash    TEXT NOT NULL,
    time    INTEGER,
    subject TEXT NOT NULL,
    url     TEXT NOT NULL                       -- http or https, without credentials
);

-- The commit that a note blames.
CREATE TABLE note_culprit (
    machine TEXT NOT NULL,
    orders  TEXT NOT NULL,
    test    TEXT NOT NULL,
    metric  TEXT NOT NULL,
    culprit TEXT NOT NULL,
    PRIMARY KEY (machine, orders, test, metric),
    FOREIGN KEY (machine, orders, test, metric) REFERENCES note ON DELETE CASCADE ON UPDATE CASCADE
) WITHOUT ROWID;
