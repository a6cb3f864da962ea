-- A cache of format 1, with made-up values. Every later release must open it, so it never changes.
PRAGMA application_id = 1114926960;
PRAGMA user_version = 1;
CREATE TABLE machine (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE orders (id INTEGER PRIMARY KEY, machine_id INTEGER NOT NULL REFERENCES machine ON DELETE CASCADE, label TEXT NOT NULL, UNIQUE (machine_id, label));
CREATE TABLE run (id INTEGER PRIMARY KEY AUTOINCREMENT, order_id INTEGER NOT NULL REFERENCES orders ON DELETE CASCADE, digest INTEGER NOT NULL, time INTEGER, source TEXT NOT NULL, format TEXT NOT NULL, tests INTEGER NOT NULL, samples INTEGER NOT NULL, UNIQUE (order_id, digest));
CREATE TABLE parameter (run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE, scope INTEGER NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (run_id, scope, key)) WITHOUT ROWID;
CREATE TABLE test (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE test_parameter (machine_id INTEGER NOT NULL REFERENCES machine ON DELETE CASCADE, test_id INTEGER NOT NULL REFERENCES test, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (machine_id, test_id, key)) WITHOUT ROWID;
CREATE TABLE setting (key TEXT NOT NULL, machine TEXT NOT NULL, orders TEXT NOT NULL, test TEXT NOT NULL, metric TEXT NOT NULL, value TEXT NOT NULL, UNIQUE (key, machine, orders, test, metric));
CREATE TABLE quantity (id INTEGER PRIMARY KEY, machine_id INTEGER NOT NULL REFERENCES machine ON DELETE CASCADE, metric TEXT NOT NULL, unit TEXT NOT NULL, suite TEXT, better INTEGER NOT NULL, exactness INTEGER NOT NULL, standing INTEGER NOT NULL);
CREATE INDEX quantity_by_metric ON quantity (machine_id, metric);
CREATE TABLE vector (id INTEGER PRIMARY KEY, run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE, block INTEGER NOT NULL, quantity_id INTEGER NOT NULL REFERENCES quantity, centres BLOB NOT NULL, UNIQUE (run_id, block, quantity_id));
CREATE TABLE vector_samples (vector_id INTEGER PRIMARY KEY REFERENCES vector ON DELETE CASCADE, measurements BLOB NOT NULL);
CREATE TABLE binaries (run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE, block INTEGER NOT NULL, hashes BLOB NOT NULL, UNIQUE (run_id, block));
CREATE TABLE suite (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, order_fields TEXT NOT NULL);
CREATE TABLE definition (suite_id INTEGER NOT NULL REFERENCES suite ON DELETE CASCADE, metric TEXT NOT NULL, title TEXT NOT NULL, unit TEXT NOT NULL, bigger_is_better INTEGER NOT NULL, follows_binary INTEGER NOT NULL, is_label INTEGER NOT NULL, PRIMARY KEY (suite_id, metric)) WITHOUT ROWID;

INSERT INTO machine VALUES (1, 'box');
INSERT INTO orders VALUES (1, 1, '7');
INSERT INTO run VALUES (1, 1, 0, 1735124806, 'run.csv', 'csv', 2, 3);
INSERT INTO parameter VALUES (1, 0, 'os', 'Linux');
INSERT INTO test VALUES (1, 'parse'), (2, 'sort');
INSERT INTO quantity VALUES (1, 1, 'time', 's', NULL, 0, 0, 1);
INSERT INTO test_parameter VALUES (1, 1, 'size', '64');
INSERT INTO setting VALUES ('better', '', '', 'sort', '', 'higher');
INSERT INTO vector VALUES (1, 1, 0, 1, x'0100000000000000f83f02000000000000001040');
INSERT INTO vector_samples VALUES (1, x'010000020000000000000040000000000000f03f020006010a000000000000000000e03f0000000000001040');
INSERT INTO binaries VALUES (1, 0, x'01006630306400');
