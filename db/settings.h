#ifndef BENCHTOP_DB_SETTINGS_H
#define BENCHTOP_DB_SETTINGS_H

#include "db/db.h"
#include "src/model/setting.h"

/* The most general first: a test counts for more than a metric, and that for more than a machine. */
bool db_read_settings(struct db *db, struct arena *arena, struct settings *settings, struct diag *diag);

/* A NULL value removes the setting, and fails if there is none. */
bool db_write_setting(struct db *db, const struct setting *setting, struct diag *diag);

#endif
